"""Every figure and unit in a cell is used, or warned of."""

import math
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from units.rules.refusal import Refusal
from units.sheets import cells

#: How many of the stored unit each is, and how people write it.
UNITS = {
    "mm": (1, ["mm", "MM", "millimetres", "мм"]),
    "cm": (10, ["cm", "centimeters"]),
    "in": (Fraction("25.4"), ["in", "inch", "inches", '"', "”"]),
    "mph": (1, ["mph", "MPH", "m.p.h.", "miles per hour"]),
    "km/h": (1 / Fraction("1.609344"), ["km/h", "kph", "kmh", "km/hr", "k/h", "Km/H"]),
}
MEASURED_IN = {"gun_mm": ["mm", "cm", "in"], "armour_mm": ["mm", "cm", "in"], "speed_mph": ["mph", "km/h"]}
HARMLESS = {
    "gun_mm": ["{}", "{} KwK 40 L/48", "M3 {}", "{} D-25T", "{} gun", "1 x {}", "{}[2]"],
    "armour_mm": ["{}", "{} @12°", "{} at 55°", "front {}", "about {}", "{} (hull)"],
    "speed_mph": ["{}", "{} (road)", "about {}", "{} on roads", "~{}"],
}


def read(text, key, unit=""):
    return cells.read(text, "vehicle", key, unit)


@st.composite
def spellings(draw):
    """A column, a quantity as it may be written, and its value."""
    key = draw(st.sampled_from(list(MEASURED_IN)))
    factor, names = UNITS[draw(st.sampled_from(MEASURED_IN[key]))]
    tenths = draw(st.integers(10, 150) if factor > 1 else st.integers(200, 1_200))
    digits = str(tenths // 10) + (f"{draw(st.sampled_from('.,'))}{tenths % 10}" if tenths % 10 else "")
    form = draw(st.sampled_from(["{}{}", "{} {}", "{}\xa0{}", "{} ({})"]))
    exact = Fraction(tenths, 10) * factor
    value = math.floor(exact + Fraction(1, 2)) if factor < 1 else exact
    return key, form.format(digits, draw(st.sampled_from(names))), value


def is_taken_in_silence(text, key):
    try:
        return not read(text, key).warning
    except Refusal:
        return False


@settings(max_examples=300)
@given(spellings(), st.data())
def test_a_cell_in_any_supported_spelling_reads_as_its_value(spelling, data):
    key, text, value = spelling
    in_words = data.draw(st.sampled_from(HARMLESS[key])).format(text)

    assert read(in_words, key)[:2] == (value, "")


@settings(max_examples=300)
@given(
    spellings(), st.integers(9, 999), st.sampled_from(["{} {}", "{} / {}", "{}, {}", "{} ({})", "{} or {}", "{}-{}"])
)
def test_a_cell_with_an_extra_figure_is_never_taken_in_silence(spelling, extra, form):
    key, text, value = spelling
    could_restate = any(abs(extra * factor - value) <= max(1, value / 30) for factor, _ in UNITS.values())
    assume(not could_restate)

    assert not is_taken_in_silence(form.format(text, extra), key)


@settings(max_examples=200)
@given(
    st.sampled_from(list(MEASURED_IN)),
    st.integers(20, 99),
    st.sampled_from(["{} {}", "{}{}", "{} ({})"]),
    st.sampled_from(["knots", "m", "dm", "ft", "yards", "m/s", "kg", "lignes", "wersts", "%", "′", "寸"]),
    st.sampled_from(["", "usual"]),
)
def test_a_cell_with_an_unknown_unit_is_never_taken_in_silence(key, number, form, unit, heading):
    try:
        found = read(form.format(number, unit), key, MEASURED_IN[key][0] if heading else "")
    except Refusal:
        return
    assert unit in found.warning


@pytest.mark.parametrize(
    ("text", "calibre", "implies"),
    [
        ("37mmL53, MG, MG", 37, {"mg": True}),
        ("2 x 7.92 mm MG\n75 mm", 75, {"mg": True}),
        ("2-pdr + Besa 7.92", 40, {"mg": True}),
        ("19-K 45MM", 45, {}),
        ("Type 3 75mm tank gun", 75, {}),
        ("3-pdr (47 mm)", 47, {}),
        ("twin 20 mm", 20, {"guns": 2}),
        ("2 cm Flakvierling 38", 20, {"guns": 4}),
        ("20 mm x4", 20, {"guns": 4}),
        ("Quad .50 cal", "12.7", {"guns": 4}),
        ("7.92×57mm MG 34", "7.92", {"mg": True, "gun_class": "mg"}),
        ("2 Browning MGs", 0, {"guns": 2, "mg": True, "gun_class": "mg"}),
    ],
)
def test_a_guns_cell_gives_its_cannon_and_what_else_it_says(text, calibre, implies):
    found = read(text, "gun_mm")

    assert (found.value, found.warning, dict(found.implies)) == (Fraction(calibre), "", implies)


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("gun_mm", "75/18", 75),
        ("gun_mm", "16 x 132 mm", 132),
        ("gun_mm", "3.7cm KwK L/45, 131 rounds", 37),
        ("armour_mm", "50²", 50),
        ("armour_mm", "50+", 50),
        ("armour_mm", "side 30 mm", 30),
        ("armour_mm", "30+30/20", 60),
        ("speed_mph", "12 off-road", 12),
        ("speed_mph", "25 mph, 190 km", 25),
    ],
)
def test_the_warning_shows_the_cell_and_what_was_taken(key, text, value):
    found = read(text, key)

    assert found.value == value
    assert text in found.warning
    assert f"{value} {MEASURED_IN[key][0]} was taken" in found.warning


def test_a_bare_figure_that_is_restated_in_brackets_has_the_other_unit():
    assert [read(text, "speed_mph")[:2] for text in ("25 (40 km/h)", "40 (25 mph)")] == [(25, ""), (25, "")]


def test_a_fraction_is_one_only_of_an_inch():
    assert [read("1 1/2", "armour_mm", "in").value, read("1/2", "armour_mm").value] == [Fraction("38.1"), 2]
