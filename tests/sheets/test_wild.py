"""Tables as other people write them. samples/wild/expected.json has the right values."""

import json

import pytest

from tests.sheets.helpers import SAMPLES, by_name, rated
from units.sheets.output import plain

WILD = SAMPLES / "wild"
EXPECTED = json.loads((WILD / "expected.json").read_text(encoding="utf-8"))


def has(change, values):
    found = {**change.new.stats, **change.figures}
    return all(value == (found[key] if isinstance(value, bool) else plain(found[key])) for key, value in values.items())


def test_every_file_has_its_expected_values():
    assert {path.name for path in WILD.iterdir()} == {*EXPECTED, "expected.json"}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_row_is_read_rightly_or_where_it_is_doubtful_is_named(name):
    preview = rated((WILD / name).read_bytes())
    vehicles = by_name(preview)
    places = {each.cell.partition("!") for each in (*preview.problems, *preview.passed_over)}

    for vehicle, values in EXPECTED[name]["read"].items():
        assert has(vehicles[vehicle], values), vehicle
    for vehicle, expected in EXPECTED[name]["read_or_named"].items():
        values = {key: value for key, value in expected.items() if key not in ("row", "sheet")}
        is_named = any(
            sheet == expected.get("sheet") or cell[1:] == str(expected.get("row")) for sheet, _, cell in places
        )
        assert is_named or has(vehicles[vehicle], values), vehicle
    assert preview.reading.lacking == []


def test_a_hidden_sheet_is_named_and_not_read():
    preview = rated((WILD / "hidden-sheet.xlsx").read_bytes())

    assert list(by_name(preview)) == ["Alder"]
    assert ['"Old" is hidden' in each.message for each in preview.warnings] == [True]
