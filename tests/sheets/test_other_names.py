"""A row that calls a catalogue's vehicle by another name."""

import pytest

from tests.sheets.helpers import HEAD, previewed


@pytest.mark.parametrize(
    ("name", "like"),
    [
        ("King Tiger", "Tiger II. To change that one"),
        ("Panzer 4 H", "Panzer IV H."),
        ("Pz.Kpfw. IV Ausf. J", "Panzer IV J."),
        ("Hetzers", "Hetzer."),
        ("Jagdtigre", "Jagdtiger."),
        ("Panzer V", "Panther D, Panther A or Panther G. To change one of those"),
        ("Panzer IV", "Panzer IV H or 1 more."),
    ],
)
def test_it_changes_nothing_and_is_new_with_a_warning_that_names_the_vehicle(name, like):
    preview = previewed(f"{HEAD}\n{name},75,80,25")
    assert ([change.new.name for change in preview.new], preview.changed) == ([name], [])
    [warning] = preview.warnings
    assert like in warning.message


def test_it_is_warned_of_beside_a_row_for_that_vehicle_too():
    [warning] = previewed(f"{HEAD}\nTiger II,88,150,24\nKing Tiger,88,150,24").warnings
    assert "King Tiger is taken as new, but looks like Tiger II" in warning.message


@pytest.mark.parametrize("row", ["T-44,85,90,32,USSR", "Marder I,75,12,22,Germany", "T-34/76,76,45,33,Germany"])
def test_another_designation_or_a_captured_vehicle_is_simply_new(row):
    preview = previewed(f"{HEAD},Nation\n{row}")
    assert (len(preview.new), preview.warnings) == (1, [])
