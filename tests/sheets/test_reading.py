import io
import sys
import zipfile

import pytest

from tests.sheets.helpers import HEAD, SAMPLES, by_name, previewed, rated, saved, workbook
from units.rules.refusal import Refusal, TooLarge
from units.sheets import formats, isolation

SHERMAN = {"offense": 3, "range": 3, "defense": 3, "moves": 3, "second_move": 0, "points": 72}


def edited(data, part, change):
    """A zipped file with one part changed."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return stream.getvalue()


def ods_with(row):
    end = b'<table:table-row table:style-name="ro1" table:number-rows-repeated'
    return edited((SAMPLES / "error-cell.ods").read_bytes(), "content.xml", lambda xml: xml.replace(end, row + end))


@pytest.mark.parametrize(
    "text",
    [
        "Name|Gun|Armor|Speed\rJäger|75|51|24\r",
        "| Name | Gun | Armor | Speed |\n|---|---|---|---|\n| Jäger | 75 | 51 | 24 |\n",
        "sep=;\nName;Gun;Armor;Speed\nJäger;75;51;24",
        "Name    Gun mm    Armour    Speed\nJäger   75        51        24",
        "Tanks, guns, and more\n\nName\tGun\tArmour\tSpeed\n\tcm\tin\tkm/h\nJäger\t7,5\t2\t39",
        "Unit,Main,Main,Top\nName,Gun,Armour,Speed\nJäger,75,51,24",
        f"{HEAD}\n{HEAD}\nJäger,75,51,24",
        f"{HEAD}\nSpeed,Name,Gun,Armour\n24,Jäger,75,51",
        "Name,Gun,Armour,Speed,Range\nJäger,75,51,24,190",
        "Name,Offense,Range,Defense,Moves\nJäger,3,3,3,3",
    ],
)
def test_a_table_is_found_however_it_is_laid_out(text):
    preview = rated(text)
    assert {name: change.figures for name, change in by_name(preview).items()} == {"Jäger": SHERMAN}
    assert not preview.refused


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Panzerjäger", each) for each in ("utf-16-be", "utf-16-le", "utf-32", "mac_roman", "cp850")),
        ("Родина", "cp1251"),
    ],
)
def test_each_common_encoding_gives_the_name_as_typed(name, encoding):
    assert list(by_name(rated(f"{HEAD}\n{name},75,51,24".encode(encoding)))) == [name]


@pytest.mark.parametrize(
    ("row", "cell", "cause"),
    [
        ("m4  sherman,75,51,24", "A3", "same name and nation"),
        ("T-34,76,2,45,33", "E3", "decimal comma"),
        ("T-34,76,45,", "D3", "Speed mph is empty"),
        ("T\x00-34,76,45,33", "A3", "is not text"),
        ("T-34,76", "D3", "Speed mph is empty"),
    ],
)
def test_a_doubtful_row_is_refused_and_the_others_are_read(row, cell, cause):
    preview = rated(f"{HEAD}\nM4 Sherman,75,51,24\n{row}")
    [[error]] = [each.errors for each in preview.refused]
    assert (error.cell, list(by_name(preview))) == (f"Sheet1!{cell}", ["M4 Sherman"])
    assert cause in error.message


def test_empty_armour_warns_only_for_a_cannon_that_is_not_towed():
    preview = rated(f"{HEAD},Type\nPortee,40,,30,\nTruck,,,30,\nJeep,7.62,,60,\nPaK,75,,,towed gun")
    assert [change.figures["defense"] for change in preview.read] == [1] * 4
    assert [(problem.severity, problem.cell) for problem in preview.problems] == [("warning", "Sheet1!C2")]


def test_a_line_that_only_heads_a_group_is_passed_over_with_a_warning():
    preview = rated(f"{HEAD}\nAMERICAN\nM4,75,51,24")
    assert (list(by_name(preview)), [each.cell for each in preview.warnings]) == (["M4"], ["Sheet1!A2"])


def test_a_row_of_totals_is_no_vehicle_and_a_gun_of_n_a_is_pointed_out():
    preview = rated(f"{HEAD}\nM4,75,51,24\nTruck,n/a,0,30\nTotal,75,51,54")
    assert list(by_name(preview)) == ["M4", "Truck"]
    assert {each.cell for each in preview.warnings} == {"Sheet1!B3", "Sheet1!A4"}


def test_a_column_that_is_not_recognised_is_named_and_can_be_pointed_at():
    text = "Name,Kanone,Armour,Tempo km/h\nM4,75,51,39"
    assert "Gun mm or Speed mph" in rated(text).reading.lacking[0].message
    preview = rated(text, choices={0: {1: "gun_mm", 3: "speed_mph"}})
    assert (preview.reading.lacking, by_name(preview)["M4"].figures) == ([], SHERMAN)


def test_a_table_with_no_headings_loses_no_row_once_its_columns_are_pointed_at():
    preview = rated(
        "M4\t75\t51\t24\nM3\t37\t38\t36", choices={0: dict(enumerate(["name", "gun_mm", "armour_mm", "speed_mph"]))}
    )
    assert list(by_name(preview)) == ["M4", "M3"]


def test_every_sheet_of_vehicles_and_infantry_is_read_and_another_table_is_mentioned():
    head = HEAD.split(",")
    book = workbook(
        US=[head, ["M4", 75, 51, 24]],
        Dice=[["a", "b", "c"], [1, 2, 3]],
        UK=[head, ["Comet", 76.2, 76, 32]],
        HWINF=[["Unit", "Attack", "Range", "Defense", "Move", "Cost"], ["Flamer", 3, 1, 1, 1, 21]],
    )
    preview = rated(saved(book))
    assert [(each.new.kind, each.new.name) for each in preview.read] == [
        ("vehicle", "M4"),
        ("vehicle", "Comet"),
        ("infantry", "Flamer"),
    ]
    assert [problem.cell for problem in preview.problems] == ["Dice!A1"]


def test_a_cell_merged_downwards_serves_each_row():
    book = workbook(US=[HEAD.split(","), ["M4", 75, 51, 24], ["M4A1", None, 51, 24]])
    book["US"].merge_cells("B2:B3")
    assert by_name(rated(saved(book)))["M4A1"].figures == SHERMAN


def far_cell(text):
    return (
        b'<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row><table:table-row>'
        b'<table:table-cell table:number-columns-repeated="90"/><table:table-cell office:value-type="string">'
        b"<text:p>%s</text:p></table:table-cell></table:table-row>" % text
    )


def test_a_stray_space_far_down_an_ods_does_no_harm_and_a_stray_word_is_named():
    assert isolation.read(ods_with(far_cell(b"<text:s/>"))) == formats.read((SAMPLES / "error-cell.ods").read_bytes())
    with pytest.raises(TooLarge, match="CM900007"):
        isolation.read(ods_with(far_cell(b"oops")))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<html><body><table><tr><td>Name", "web page"),
        (b"%PDF-1.7", "PDF"),
        (b"\x7fELF\x02\x01\x00\x00\x00\x00\x03", "some other file"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ((SAMPLES / "legacy.xls").read_bytes()[:3000], "cut short"),
        ((SAMPLES / "calc.ods").read_bytes()[:3000], "cut short"),
        (f'{HEAD}\n"Easy Eight,76,64,29\nM4,75,51,24\n'.encode(), "Row 2 opens a quotation mark"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_says_what_it_is(data, cause):
    with pytest.raises(Refusal, match=cause):
        previewed(data)


def test_the_limits_on_size_and_rows_are_stated():
    with pytest.raises(TooLarge, match="10 MB"):
        isolation.read(b"x" * (10 * 2**20 + 1))
    with pytest.raises(TooLarge, match="100 MB"):
        isolation.read(edited(saved(workbook(A=[])), "xl/styles.xml", lambda _: b" " * (100 * 2**20 + 1)))
    rows = [HEAD, *(f"T{number},75,51,24" for number in range(20_001))]
    assert len(rated("\n".join(rows[:-1])).read) == 20_000
    with pytest.raises(TooLarge, match="20,000 filled rows"):
        rated("\n".join(rows))


def busy_workbook(filling):
    data = saved(workbook(A=[["x"]]))
    return edited(data, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"</sheetData>", filling + b"</sheetData>"))


def test_a_file_that_keeps_the_parser_busy_is_stopped(monkeypatch):
    monkeypatch.setattr(isolation, "STALL_SECONDS", 0.5)
    with pytest.raises(TooLarge, match=r"0\.5 seconds with no progress"):
        isolation.read(busy_workbook(b"<row/>" * 3_000_000))


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have no memory limit to set.")
def test_a_file_that_swells_the_parser_ends_only_the_child(monkeypatch):
    monkeypatch.setattr(isolation, "MEMORY_BYTES", 120 * 2**20)
    with pytest.raises(TooLarge, match="more than the limit of"):
        isolation.read(busy_workbook(b'<row><c r="A9" t="n"/>' + b'<c t="n"/>' * 2_000_000 + b"</row>"))


def test_the_child_gives_the_same_cells_and_refusals_as_this_process():
    data = (SAMPLES / "bad-rows.xlsx").read_bytes()
    assert isolation.read(data) == formats.read(data)
    with pytest.raises(Refusal, match="cut short"):
        isolation.read(data[:2000])
