"""The built-in catalogues agree with the tables that they come from."""

from fractions import Fraction

import pytest

from tests.support import ROOT, data_rows, shipped

TABLES = {
    "gev": ("gev-units.csv", "gev-ogres.csv"),
    "wwii": ("wwii-vehicles.csv", "wwii-infantry.csv"),
    "ground-war": ("ground-war-units.csv",),
    "stargrunt": ("stargrunt-weapons.csv",),
}
EVERY_TABLE = [(ruleset, name) for ruleset, names in TABLES.items() for name in names]
DESCRIBING = {"key", "name", "kind", "source", "note"}


def agrees(value, cell):
    """An empty cell is nothing, a flag is 0 or 1, and a choice is stored by its key."""
    if isinstance(value, str):
        return cell.lower() in (value.lower(), value.lower().replace("-", "/"), value.removeprefix("d"))
    return Fraction(cell or 0) == (value or 0)


@pytest.mark.parametrize(("ruleset", "name"), EVERY_TABLE)
def test_each_row_of_a_table_is_in_the_catalogue_with_its_figures(ruleset, name):
    rows = data_rows(name)
    compared = set()
    for row in rows:
        item = shipped(ruleset).items[row["key"]]
        assert item.name == row["name"]
        assert item.source == row.get("source", item.source)
        assert item.note == row.get("note", item.note)
        for column in row.keys() & item.stats.keys():
            assert agrees(item.stats[column], row[column]), (row["key"], column)
            compared.add(column)
        # A figure that its kind has no stat for must be nothing.
        for column in row.keys() - item.stats.keys() - DESCRIBING:
            assert row[column] in ("", "0", "none"), (row["key"], column)
    assert compared == rows[0].keys() - DESCRIBING


def test_the_wwii_catalogue_has_no_unit_that_its_tables_lack():
    listed = {row["key"] for name in TABLES["wwii"] for row in data_rows(name)}
    assert shipped("wwii").units.keys() == listed


def test_each_vehicle_has_the_other_names_of_its_table():
    listed = {row["key"]: row["also_called"] for row in data_rows("wwii-names.csv")}
    vehicles = shipped("wwii").of_kind("vehicle")
    assert listed.keys() <= {item.key for item in vehicles}
    for item in vehicles:
        assert item.stats["also_called"] == listed.get(item.key, "")


def test_the_readme_counts_the_unchecked_vehicles():
    rows = data_rows("wwii-vehicles.csv")
    unchecked = sum(row["figures"] == "recalled" for row in rows)
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    assert f"{unchecked} of the {len(rows)} vehicles" in readme
