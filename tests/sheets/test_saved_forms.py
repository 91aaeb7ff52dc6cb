"""One table, in the other forms that people and programs save."""

import io
import subprocess

import pytest
import xlsxwriter

from tests.sheets.helpers import HEAD, by_name, office, rated, saved, workbook
from tests.sheets.test_reading import edited


def facts(preview):
    keys = ("gun_mm", "armour_mm", "speed_mph")
    return {name: tuple(each.new.stats[key] for key in keys) for name, each in by_name(preview).items()}


def dressed_workbook():
    """A unit in a number's format, a raised footnote mark, a hidden row and a hidden sheet."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet("Tanks")
        in_kmh = book.add_format({"num_format": '0" km/h"'})
        sheet.write_row(0, 0, ["Name", "Gun", "Armour", "Speed"])
        sheet.write_row(1, 0, ["Alder", 75])
        sheet.write_rich_string(1, 2, "50", book.add_format({"font_script": 1}), "2")
        sheet.write_row(2, 0, ["Birch", 37, 20])
        sheet.write_column(1, 3, [40, 48], in_kmh)
        sheet.set_row(2, None, None, {"hidden": True})
        old = book.add_worksheet("Old")
        old.write_row(0, 0, HEAD.split(","))
        old.write_row(1, 0, ["Scrapped", 88, 100, 20])
        old.hide()
    return stream.getvalue()


@pytest.mark.parametrize(
    "extension", ["xlsx", *(pytest.param(each, marks=pytest.mark.slow) for each in ("xls", "ods"))]
)
def test_what_a_cell_shows_counts_in_every_format(extension, tmp_path):
    data = dressed_workbook()
    if extension != "xlsx":
        (tmp_path / "tanks.xlsx").write_bytes(data)
        convert = [*office(tmp_path), "--convert-to", extension, "tanks.xlsx"]
        subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True, timeout=180)
        data = (tmp_path / f"tanks.{extension}").read_bytes()

    preview = rated(data)

    assert facts(preview) == {"Alder": (75, 50, 25), "Birch": (37, 20, 30)}
    assert {each.cell for each in preview.warnings} == {"Old!A1", "Tanks!C2", "Tanks!A3"}


def test_a_style_that_openpyxl_does_not_know_does_no_harm():
    data = saved(workbook(Tanks=[HEAD.split(","), ["Alder", 75, 50, 25]]))
    odd = edited(data, "xl/styles.xml", lambda xml: xml.replace(b"<patternFill />", b'<patternFill patternType="x"/>'))

    assert odd != data
    assert facts(rated(odd)) == {"Alder": (75, 50, 25)}


@pytest.mark.parametrize(
    "text",
    [
        'Name,Gun,Armour,Speed\nOld,75,30,20\nAlder,",50,25',
        'Name;Gun;Armour;Speed;Notes\r\nAlder;7,5 cm;50;25;"one; two\r\nthree; four; five"\r\n;;;;\r\n',
        "Name | Gun | Armour | Speed\n--- | --- | --- | ---\n[Alder](/wiki/A_(b)) | 75 mm<br>MG | 50 | 25",
        "+------+-----+\n| Name | Gun | Armour | Speed |\n+======+=====+\n| Alder | 75 | 50 | 25 |",
        "Name    Gun   Armour   Speed\n-----   ---   ------   -----\nAlder   75    50       25",
        '\ufeff"Name","Gun","Armour","Speed"\n"Alder","75","50","25"\n"Name","Gun","Armour","Speed"\n',
    ],
)
def test_text_as_it_is_typed_or_pasted(text):
    preview = rated(text)

    assert facts(preview)["Alder"] == (75, 50, 25)
    assert not preview.refused


def test_polish_in_windows_1250_keeps_its_letters():
    text = f"{HEAD}\nCzołg średni,75,50,25\nCiągnik gąsienicowy,,0,20"

    assert list(facts(rated(text.encode("cp1250")))) == ["Czołg średni", "Ciągnik gąsienicowy"]


def test_an_accent_far_down_a_long_file_is_kept():
    rows = [f"Prototype {number} of a very long list of them,75,50,25" for number in range(5_000)]

    assert "Turán" in facts(rated("\n".join([HEAD, *rows, "Turán,40,50,29"])))
