import io
import random
import re
from dataclasses import replace

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.helpers import built_in, by_name, previewed, recalculated, saved
from units.rules import itemfile
from units.rules.wwii import GAME, kinds
from units.sheets import formulas, identity, output, writing
from units.sheets.grid import text_of

HEADINGS = (
    "Name, Nation, Type, Year, Gun mm, Gun class, Guns, Second gun mm, Second guns, Fires all, MG, Armour mm, "
    "Speed mph, FRONT, Rear, Turntable, Open, Amphibious, Skirts, Light chassis, Carries, Tows, "
    "Offense, Range, Defense, Moves, Second move, Points, Figures, Key, Also called"
)
TABLES = [item for item in built_in() if item.key.startswith("table-")]


def opened(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def test_the_workbook_has_its_sheets_headings_formulas_and_results():
    data = writing.to_xlsx(built_in())
    book, results = opened(data), opened(data, data_only=True)["Vehicles"]
    sheet = book["Vehicles"]
    assert book.sheetnames == ["Instructions", "Vehicles", "Infantry", "Tables"]
    assert ", ".join(cell.value for cell in sheet[1]) == HEADINGS
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:AE395")
    assert sheet.data_validations.count >= 4
    assert {cell.data_type for row in sheet["W2:AB395"] for cell in row} == {"f"}
    sherman = next(row for row in results.values if row[0] == "M4 Sherman")
    assert sherman[22:28] == (3, 3, 3, 3, 0, 72)


def test_the_formulas_use_only_functions_that_every_spreadsheet_has():
    used = set(re.findall(r"([A-Z.]+)\(", " ".join(formulas.FORMULAS.values())))
    logic = {"IF", "OR", "AND", "N", "ISTEXT", "ISNUMBER"}
    assert used <= logic | {"LOOKUP", "COUNT", "MAX", "INT", "ROUND", "FIND", "LOWER", "TRIM"}


def test_an_overridden_rating_is_a_plain_number_in_a_marked_cell():
    sheet = opened(writing.to_xlsx(previewed("Name,Offense\nPanzer I B,4").laid_over(built_in())))["Vehicles"]
    assert (sheet["W2"].value, sheet["W2"].font.b) == (4, True)
    assert sheet["W2"].fill.fgColor.rgb != sheet["X2"].fill.fgColor.rgb


@pytest.mark.parametrize("write", [writing.to_xlsx, writing.to_csv])
def test_the_built_in_catalogue_comes_back_unchanged(write):
    preview = previewed(write(built_in()))
    assert (preview.items, preview.problems, len(by_name(preview))) == ([], [], 194)


def test_the_blank_template_imports_as_nothing():
    preview = previewed(writing.to_xlsx(built_in(), blank=True))
    assert (preview.items, preview.refused, preview.unchanged) == ([], [], [])
    assert [problem.message for problem in preview.problems] == ["There are no rows under the headings."]


AWKWARD = ["=1+1", "+Ace", "-", "@x", "'=x", "''", "251/1", "007", "1e3", "#REF!", "TRUE", 'a,"b";c', "<r>&</r>"]
AWKWARD += ["_x0041_", "Name", "2026-06-14", "Т-34 «Родина»", "九七式", "none", "{=A1}", "---", "sep=;", "a|b", "😀"]
WORDS = st.one_of(st.sampled_from(AWKWARD), st.text("abÄßя'\"=,; -", min_size=1, max_size=8)).map(
    lambda text: " ".join(text.split()) or "x"
)
SIZES = st.integers(0, 30_000).map(lambda hundredths: hundredths / 100)
STATS = st.fixed_dictionaries(
    {"gun_mm": SIZES, "armour_mm": SIZES, "speed_mph": SIZES, "nation": WORDS},
    optional={
        "type": st.sampled_from(kinds.TYPES) | WORDS,
        "year": st.integers(1914, 1950),
        "gun_class": st.sampled_from(list(kinds.GUN_CLASSES)),
        "second_gun_mm": SIZES,
        "also_called": st.lists(WORDS, max_size=3).map("|".join),
        "tows": st.sampled_from(list(kinds.TOWS)),
        "points": SIZES.map(lambda points: round(points + 5000, 2)),
        **dict.fromkeys(("guns", "second_guns", "carries"), st.integers(0, 4)),
        **dict.fromkeys(("front", "fires_all", "mg", "open"), st.booleans()),
        **dict.fromkeys(("offense", "defense", "second_move"), st.integers(8, 12)),
    },
)


@settings(max_examples=30)
@given(
    st.lists(st.tuples(WORDS, STATS), min_size=1, max_size=12, unique_by=lambda each: identity.folded(each[0])),
    st.integers(1, 44),
)
def test_any_catalogue_comes_back_unchanged_with_its_thresholds(vehicles, threshold):
    raw = (
        {"key": f"v{n}", "name": name, "kind": "vehicle", "stats": stats} for n, (name, stats) in enumerate(vehicles)
    )
    units = [itemfile.read_item(each, GAME) for each in raw]
    armour = replace(TABLES[3], stats={"from": f"0, {threshold}, 45.5", "defense": "1, 3, 5"})
    items = [*TABLES[:3], armour, *TABLES[4:], *units]
    data = writing.to_xlsx(items)
    assert previewed(data, TABLES).items == [armour, *units]
    for written in (data, writing.to_csv(items)):
        preview = previewed(written, items)
        assert (preview.items, preview.refused, len(preview.unchanged)) == ([], [], len(units))


def test_an_override_that_equals_our_rating_stays_one():
    items = [
        replace(item, stats={**item.stats, "offense": 3}) if item.key == "m4-sherman" else item for item in built_in()
    ]
    assert previewed(writing.to_csv(items), items).items == []


def test_libreoffice_agrees_with_python_after_the_inputs_are_edited(tmp_path):
    book = opened(writing.to_xlsx(built_in()))
    sheet, chance = book["Vehicles"], random.Random(1)
    sizes = (0, 7.92, 19.99, 20, 30, 45, 54.9, 55, 59, 59.999, 60, 70, 76.2, 85, 100, 120, 125, 150)
    flags = (None, 0, 1, "x", "Yes", True, "1", "TRUE", " ja ", "✓", "no", "0")
    inputs = {
        "C": ("tank", "Towed gun", None, "AT gun", " field  gun "),
        "F": (None, *kinds.GUN_CLASSES, "Machine gun", "Howitzer", "standard", "HMG", "-"),
        "M": (0, 1, 9, 10, 29.5, 30, 45, 55),
        **dict.fromkeys("EHL", (None, *sizes)),
        **dict.fromkeys("GIU", (None, 0, 1, 1.4, 2, 2.5, 3)),
        **dict.fromkeys("JNO", flags),
    }
    for row in range(2, 196, 2):
        sheet[f"L{row}"] = sheet[f"L{row}"].value + 20
    for row in range(196, 395):
        sheet[f"A{row}"] = f"New {row}"
        for column, values in inputs.items():
            sheet[f"{column}{row}"] = chance.choice(values)
    for column, value in zip("AELM", ("Typed", 75, 51, 24), strict=True):
        sheet[f"{column}395"] = value
    sheet["W3"] = 9
    book["Tables"]["J3"], book["Tables"]["J4"], book["Tables"]["J5"] = 150, 8, 5
    data = recalculated(book, tmp_path).read_bytes()
    theirs = {row[0]: row[22:28] for row in list(opened(data, data_only=True)["Vehicles"].values)[1:]}
    ours = by_name(previewed(saved(book)))
    assert len(ours) == 394
    assert theirs == {name: tuple(change.figures.values()) for name, change in ours.items()}
    assert theirs["Typed"] == (3, 3, 3, 3, 0, 72)
    assert previewed(data).overrides == 1
    # Saved as CSV, the results are plain numbers, and any that differed from ours would pass for the player's own.
    as_csv = output.to_csv([text_of(cell) for cell in row] for row in opened(data, data_only=True)["Vehicles"].values)
    assert previewed(as_csv, previewed(data).laid_over(built_in())).overrides == 1


def test_a_stored_result_of_our_own_formula_is_never_taken_for_the_players_rating():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Type", "Gun mm", "Moves", "Points"])
        sheet.write_row(1, 0, ["PaK 36", "AT gun", 37])
        # The first release's formula knew only the type "towed gun".
        sheet.write_formula(1, 3, '=IF(B2="towed gun",1,LOOKUP(N(M2),Tables!$B$18:$U$18,Tables!$B$19:$U$19))', None, 4)
        sheet.write_formula(1, 4, "=20+5", None, 25)

    (change,) = previewed(stream.getvalue()).read

    assert (change.figures["moves"], change.overridden) == (1, ["Points"])
