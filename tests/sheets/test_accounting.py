"""Every filled row is read, refused, a heading, or passed over for a reason."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.helpers import HEAD, built_in, by_name, previewed, rated, saved, workbook
from units.sheets import formats, tally, writing

ROWS = st.sampled_from(
    [
        HEAD.split(","),
        ["Speed", "Vehicle", "Armor", "Calibre"],
        ["Name", "Speed"],
        ["Fahrzeug", "Kanone", "Panzerung", "Tempo"],
        [None, "cm", "in", "km/h"],
        ["Heavy tanks"],
        [None, None, None, None, None, "a stray note"],
        ["---", "---", "---"],
        ["Total", 150, 100, 50],
        [None, 75, 50, 25],
        [],
        *[["{unit}", 75, 50, 25]] * 4,
        ["{unit}", "#REF!", 50, 25],
        ["{unit}", "MG", "none", "about 26 mph"],
    ]
)


@settings(max_examples=150)
@given(st.lists(st.lists(ROWS, min_size=1, max_size=12).filter(any), min_size=1, max_size=3), st.booleans())
def test_the_counts_add_up_and_every_unit_is_read_or_named(sheets, as_text):
    written = {}
    for index, rows in enumerate(sheets[:1] if as_text else sheets, 1):
        written[f"Sheet{index}"] = [
            [f"Unit {index} {number}" if cell == "{unit}" else cell for cell in row]
            for number, row in enumerate(rows, 1)
        ]
    if as_text:
        data = "\n".join("\t".join(str(cell or "") for cell in row) for row in written["Sheet1"])
    else:
        data = saved(workbook(**written))

    preview = rated(data)

    assert [each.rows for each in preview.tallies] == [sum(map(bool, rows)) for rows in written.values()]
    for each in preview.tallies:
        assert each.read + each.refused + each.headings + each.passed_over == each.rows
    assert sum(each.read for each in preview.tallies) == len(preview.read)
    assert sum(each.refused for each in preview.tallies) == len(preview.refused)
    assert sum(each.passed_over for each in preview.tallies) == len(preview.passed_over)
    kept = {(row.layout.sheet.name, row.number) for row in preview.reading.rows}
    doubted = {tuple(each.cell.split("!A")) for each in preview.passed_over if each.severity == "warning"}
    for title, rows in written.items():
        for number, row in enumerate(rows, 1):
            if row and str(row[0]).startswith("Unit") and row[1] != "MG":
                assert (title, number) in kept or (title, str(number)) in doubted


def test_our_own_workbook_has_no_warning_and_nothing_unread():
    preview = previewed(writing.to_xlsx(built_in()))

    assert (preview.problems, preview.unread) == ([], [])
    assert tally.Tally("Vehicles", rows=195, read=194, refused=0, headings=1, passed_over=0) in preview.tallies


def test_rows_above_the_headings_are_named_and_stop_any_removal():
    preview = previewed(f"My tanks\nTiger I,88,100,24\n{HEAD}\nM4 Sherman,75,51,24", remove=True)

    assert [(each.severity, each.cell) for each in preview.passed_over] == [
        ("note", "Sheet1!A1"),
        ("warning", "Sheet1!A2"),
    ]
    assert [each.cell for each in preview.warnings] == ["Sheet1!A2"]
    assert preview.removed == []


def test_a_title_or_a_footnote_does_not_stop_a_removal():
    assert len(previewed(f"My tanks\n{HEAD}\nM4 Sherman,75,51,24\n* rough", remove=True).removed) == 194 - 1


def test_rows_under_unknown_headings_are_not_read_by_the_headings_above():
    text = f"{HEAD}\nM4,75,51,24\n\nFahrzeug,Tempo,Kanone,Panzerung\nLuchs,37,20,30"
    assert (list(by_name(rated(text))), [each.cell for each in rated(text).unread]) == (["M4"], ["Sheet1!A5"])

    second_table = rated(text).reading.layouts[1].key
    pointed_at = rated(text, choices={second_table: dict(enumerate(["name", "speed_mph", "gun_mm", "armour_mm"]))})

    assert by_name(pointed_at)["Luchs"].new.stats["gun_mm"] == 20


def test_tables_side_by_side_are_both_read():
    preview = rated(f"{HEAD},,{HEAD}\nM4,75,51,24,,Tiger,88,100,24\nM3,37,38,36")

    assert {name: each.new.stats["gun_mm"] for name, each in by_name(preview).items()} == {
        "M4": 75,
        "M3": 37,
        "Tiger": 88,
    }
    assert (preview.problems, preview.tallies) == ([], [tally.Tally("Sheet1", 3, 2, 0, 1, 0)])


def test_like_warnings_are_grouped_with_the_rare_ones_first():
    rows = [f"Tank {number},75,{number}-80,25" for number in range(10, 70)]
    preview = rated("\n".join([HEAD, *rows, "Portee,40,,30"]))

    assert [(len(group), group[0].cell) for group in tally.grouped(preview.warnings)] == [
        (1, "Sheet1!C62"),
        (60, "Sheet1!C2"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Gun,Armour,Speed,Notes\nAlder,76,2,25,20",
        "Name,Gun mm,Armour mm,Speed mph,Notes\nAlder,75,12,5,20,fast",
        "Name,Gun mm,Armour mm,Speed mph,Crew\nAlder,76,2,25,20",
        "Name,Gun mm,Armour mm,Speed mph,Maker\nAlder,75,12,5,20\nBirch,75,50,25,Ganz\nCedar,75,50,25,Ganz",
    ],
)
def test_a_decimal_comma_that_shifts_a_row_is_warned_of(text):
    assert any("decimal comma" in each.message and each.cell.endswith("2") for each in rated(text).problems)


def test_a_preview_that_the_first_release_stored_still_opens():
    book = formats.grid.Book.loads(b'[[["",[[1,["Name","Gun"]],[2,["M4",["error","#REF!"]]]]]],[]]')

    assert book.sheets[0].rows[1] == (2, ["M4", formats.grid.Fault("error", "#REF!")])
