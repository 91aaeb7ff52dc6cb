import json

import pytest
from django.core.management import CommandError, call_command

from tests.server import Site
from tests.sheets.helpers import SAMPLES, by_name, previewed, rated
from units.models import CatalogueRevision

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def run(capsys, *arguments):
    code = 0
    try:
        call_command(*map(str, arguments))
    except SystemExit as stop:
        code = stop.code
    except CommandError as fault:
        return fault.returncode, capsys.readouterr().out or str(fault)
    return code, capsys.readouterr().out


@pytest.mark.parametrize("name", EXPECTED)
def test_rate_sheet_gives_each_sample_its_exit_code_and_figures(db, capsys, name):
    revisions = CatalogueRevision.objects.count()
    code, out = run(capsys, "rate_sheet", SAMPLES / name, "--json")
    printed, expect = json.loads(out), EXPECTED[name]
    found = {each["name"]: each for each in printed["vehicles"]}
    assert (code, list(found)) == (expect["exit"], list(expect["vehicles"]))
    assert all(found[vehicle].items() >= figures.items() for vehicle, figures in expect["vehicles"].items())
    if code == 1:
        assert [each["cell"] for each in printed["problems"]] == [f"Tanks!{cell}" for cell in expect["cells"]]
    assert CatalogueRevision.objects.count() == revisions


def test_rate_sheet_writes_a_workbook_of_what_it_read(db, capsys, tmp_path):
    code, out = run(capsys, "rate_sheet", SAMPLES / "own-ratings.xls", "--output", tmp_path / "out.xlsx")
    assert (code, "33 points (the sheet's" in out) == (0, True)
    assert by_name(rated((tmp_path / "out.xlsx").read_bytes()))["M4 Sherman"].figures["offense"] == 7
    assert run(capsys, "rate_sheet", tmp_path / "out.xlsx", "--output", tmp_path / "out.xlsx")[0] == 2


def test_rate_sheet_names_a_missing_column_or_file(db, capsys, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Gun,Armour,Tempo\nM4,75,51,24")
    code, out = run(capsys, "rate_sheet", tmp_path / "a.csv")
    assert (code, "recognised as Speed mph" in out) == (2, True)
    assert run(capsys, "rate_sheet", tmp_path / "none.csv")[0] == 2


@pytest.mark.parametrize("extension", ["xlsx", "csv"])
def test_export_sheet_writes_the_built_in_catalogue(db, capsys, tmp_path, extension):
    assert run(capsys, "export_sheet", tmp_path / f"all.{extension}")[0] == 0
    preview = previewed((tmp_path / f"all.{extension}").read_bytes())
    assert (len(by_name(preview)), preview.items) == (194, [])


def test_export_sheet_refuses_another_format_or_a_missing_folder(db, capsys, tmp_path):
    assert [run(capsys, "export_sheet", tmp_path / name)[0] for name in ("all.pdf", "no/all.csv")] == [2, 2]


def test_rate_sheet_prints_only_json_on_an_empty_data_folder(tmp_path):
    done = Site(tmp_path).manage("rate_sheet", SAMPLES / "semicolons.csv", "--json")
    assert json.loads(done.stdout)["vehicles"][1].items() >= {"name": "T-34/76", "gun_mm": 76.2, "points": 78}.items()
