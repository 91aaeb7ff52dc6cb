import contextlib
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.helpers import HEAD, rated
from units.rules import itemfile
from units.rules.refusal import Refusal
from units.rules.wwii import GAME
from units.sheets import cells, headings
from units.sheets.grid import Fault


def read(cell, key, unit=""):
    return cells.read(cell, "vehicle", key, unit)


@pytest.mark.parametrize(
    ("key", "cell", "value"),
    [
        *(("gun_mm", cell, 75) for cell in (75, 75.0, " 75 ", "75mm", "7,5 cm", "7.5 cm KwK 40 L/48", "M3 75 mm")),
        *(("gun_mm", cell, 75) for cell in ("75 L/48", "75 KwK 40", "75 mm (2.95 in)", "75\xa0mm[2]", "7.5E+01")),
        *(("gun_mm", cell, 40) for cell in ("2-pdr", "QF 2 pounder", "2pdr (40mm)", "４０")),
        *(("gun_mm", cell, "76.2") for cell in ("3in", '3"', "3-inch M5", "17 pdr", 76.2, 76.19999999999999)),
        ("gun_mm", "6-pounder", 57),
        ("gun_mm", "25 pdr", "87.6"),
        ("gun_mm", ".50 cal", "12.7"),
        *(("armour_mm", cell, "38.1") for cell in ("1.5 in", "1 1/2 in", '1½"')),
        *(("armour_mm", cell, 80) for cell in ("80 mm at 55°", "80 @ 55°", "front 80", "8 cm", "80 mm (1943)")),
        *(("speed_mph", cell, 26) for cell in ("42 km/h (26 mph)", "26 mph / 42 kph", "42 km/h", "about 26 mph")),
        ("speed_mph", "31.5 km/h", 20),
        ("points", "33,5", "33.5"),
        ("year", 1943.0, 1943),
    ],
)
def test_a_figure_is_read_however_it_is_written(key, cell, value):
    assert read(cell, key)[:2] == (Fraction(value), "")


@pytest.mark.parametrize(
    ("key", "cell", "value"),
    [
        ("armour_mm", "20-78 mm", 78),
        ("armour_mm", "1–3 in", "76.2"),
        ("armour_mm", "10–78 mm (0.39–3.07 in)", 78),
        ("armour_mm", "80/30/20", 80),
        ("speed_mph", "25 road, 12 off road", 25),
        ("speed_mph", "40/20 km/h", 25),
        ("year", "1943-45", 1943),
        ("offense", 2.5, 3),
    ],
)
def test_a_choice_between_figures_comes_with_a_warning(key, cell, value):
    found = read(cell, key)
    assert found.value == Fraction(value)
    assert found.warning


@pytest.mark.parametrize(
    ("key", "cell", "cause"),
    [
        *(("gun_mm", cell, "two different guns") for cell in ("75 mm + 37 mm", "75/37", "75 mm and 2-pdr", "75, 37")),
        ("gun_mm", "75 mm and 2x37mm", "more than one gun"),
        ("gun_mm", "KwK 40", "must be a number"),
        ("gun_mm", "3 pdr", "only 2, 6, 17 and 25"),
        ("gun_mm", "25 mph", "unit"),
        ("speed_mph", "12 knots", "unit"),
        ("gun_mm", "#REF!", "error"),
        ("gun_mm", "=B2*2", "no stored result"),
        *(("armour_mm", cell, "date") for cell in ("14-Jun", "2026-06-14", "14/06/2026", Fault("date", "x"))),
        *(("armour_mm", cell, "negative") for cell in (-1, "-20 mm", "−20")),
        ("armour_mm", "1,234", "more than one way"),
        ("armour_mm", 46187, "limit"),
        ("armour_mm", True, "must be a number"),
        ("front", "80", "must be 1, x, yes"),
        ("gun_class", "laser", "must be one of"),
        ("points", -5, "negative"),
        ("name", "x" * 201, "limit is 200"),
    ],
)
def test_a_cell_that_cannot_be_trusted_is_refused_with_its_cause(key, cell, cause):
    with pytest.raises(Refusal, match=cause):
        read(cell, key)


def test_flags_are_read_in_each_usual_form():
    assert [read(cell, "open").value for cell in (1, 1.0, "x", "X", "Yes", "TRUE", True)] == [True] * 7
    assert not any(read(cell, "open").value for cell in (0, "no", "FALSE", False, "-"))


def test_a_cell_may_say_how_many_guns_or_give_both_moves():
    assert read("2 × 20 mm", "gun_mm") == (20, "", (("guns", 2),))
    assert read("4+1", "moves") == (4, "", (("second_move", 1),))


def test_a_unit_in_the_cell_wins_over_the_one_in_the_heading():
    assert [read(cell, "speed_mph", "km/h").value for cell in (40, "40 mph")] == [25, 40]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (" VEHICLE ", ("name", "")),
        ("Main armament", ("gun_mm", "")),
        ("Calibre (cm)", ("gun_mm", "cm")),
        ("gun_mm", ("gun_mm", "mm")),
        ("GunMM", ("gun_mm", "mm")),
        ("Armor thickness in mm", ("armour_mm", "mm")),
        ("Armour (in)", ("armour_mm", "in")),
        ("Front (mm)", ("armour_mm", "mm")),
        ("Max.\nspeed [km/h]", ("speed_mph", "km/h")),
        ("Offence", ("offense", "")),
        ("Range (hexes)", ("range", "")),
        ("Pts", ("points", "")),
        ("Top speed", ("speed_mph", "")),
        *((text, None) for text in ("Off-road", "Armor (top)", "Hull rear", "Turret front")),
        *((text, None) for text in ("Range (km)", "Armour (side)", "Rear (mm)", "Speed (knots)", "Weight", "")),
    ],
)
def test_a_heading_is_known_by_its_usual_names_and_never_by_a_near_miss(text, meaning):
    found = headings.meaning(text)
    assert (found and found[:2]) == meaning


_PARTS = "0|1|75|7.5|,|.|/|-|–| |x|×|mm|cm|in|pdr|mph|km/h|(|)|½|²|٣|e|E9|=|#|+|L/|cal|°|\"|'|1/2|Jun|\n|\x00|gun|speed"
TEXTS = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(_PARTS.split("|")), max_size=9).map("".join))
CELLS = st.one_of(TEXTS, st.integers(), st.floats(allow_nan=False, allow_infinity=False), st.booleans())


@settings(max_examples=400)
@given(CELLS, st.sampled_from(range(4)))
def test_any_cell_in_any_column_is_refused_or_gives_a_value_that_can_be_stored(cell, unit):
    for kind, columns in cells.COLUMNS.items():
        for key, column in columns.items():
            units = headings.UNITS.get(key, ("",))
            try:
                value = cells.read(cell, kind, key, units[unit % len(units)]).value
            except Refusal:
                continue
            assert value is None or column.read(column.write(value)) == value


@settings(max_examples=400)
@given(TEXTS)
def test_any_heading_is_unknown_or_names_a_column(text):
    found = headings.meaning(text)
    assert found is None or any(found.key in columns for columns in cells.COLUMNS.values())


@settings(max_examples=200)
@given(st.booleans(), st.lists(st.lists(TEXTS, max_size=6).map(",".join), max_size=5))
def test_any_text_is_refused_or_gives_items_that_can_be_stored(headed, lines):
    items = []
    with contextlib.suppress(Refusal):
        items = rated("\n".join([HEAD] * headed + lines)).items
    assert [itemfile.read_item(itemfile.write_item(item, GAME), GAME) for item in items] == items
