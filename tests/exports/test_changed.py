"""Exports under another catalogue, and those that people or spreadsheets have changed since."""

import csv
import io
import subprocess
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sheets.helpers import office
from tests.support import shipped
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList, Entry
from units.sheets import lists

from .forms import FORMS, TEXTS, export, opened, paste, told, totals

FORD = ArmyList(
    "gev",
    (
        Entry("heavy-tank", 3),
        Entry("missile-tank", 2, {"sam": True}, name="Jäger"),
        Entry("micv", 2, children=(Entry("infantry", 3),)),
        Entry("helicopter", 1, {"second_move": 0}, name="=cmd"),
        Entry("helicopter-base"),
    ),
    {"armour_units": 12 + Fraction(1, 33), "packs_pro_rata": True},
    "Ford",
)


def club(**heavy_tank):
    tank = shipped("gev").items["heavy-tank"]
    changed = replace(tank, stats={**tank.stats, **heavy_tank})
    added = replace(shipped("gev").items["micv"], key="big-micv", name="Big MICV", home_made=True)
    return shipped("gev").overlaid([changed, added], "Club", "1", warn=False)


@pytest.mark.parametrize("form", FORMS)
def test_another_catalogues_prices_are_named_and_never_used(form):
    reading = opened(export(FORD, form, club(armour_units=2)))
    assert reading.army == FORD
    assert reading.remarks[0] == "3 × Heavy Tank: 6 AU in the export, and 3 AU here."
    assert not any("MICV" in remark or "Jäger" in remark for remark in reading.remarks)


WITH_A_STRANGER = ArmyList("gev", (Entry("big-micv", 2, children=(Entry("infantry", 3),)), Entry("gev")))


@pytest.mark.parametrize("form", FORMS)
def test_a_home_made_unit_comes_back_under_the_catalogue_that_has_it(form):
    reading = opened(export(WITH_A_STRANGER, form, club()), club())
    assert reading.army == WITH_A_STRANGER
    assert not reading.remarks


@pytest.mark.parametrize("form", FORMS)
def test_a_unit_that_the_catalogue_lacks_is_named_and_keeps_its_passengers(form):
    data = export(WITH_A_STRANGER, form, club())
    reading = opened(data)
    report = evaluate(reading.army, reading.catalogue)
    assert "no unit Big MICV" in reading.remarks[0]
    assert "Download JSON" in reading.remarks[0]
    assert "unknown-unit" in [problem.code for problem in report.errors]
    assert (report.totals["armour_units"], report.totals["squads"]) == (1, 6)
    assert (opened(data, club()).army, told(opened(data, club()))) == (WITH_A_STRANGER, [])


def test_in_a_paste_that_unit_is_handed_back_until_a_candidate_is_picked():
    data = export(WITH_A_STRANGER, "compact", club()).replace(b"Big MICV", b"MICVs")
    reading = paste(data)
    (unread,) = reading.unread
    assert (unread.line, unread.candidates[0].key) == (3, "micv")
    assert reading.army.units == (Entry("infantry", 6), Entry("gev"))
    assert paste(data, chosen={unread.place: "micv"}).army.units[0] == Entry("micv", 2, {}, (Entry("infantry", 3),))


@pytest.mark.parametrize("form", TEXTS)
def test_edited_text_is_read_with_what_was_added(form):
    text = export(FORD, form).decode().replace("3 × Heavy Tank", "4 x heavy tank")
    text = f"```\n{text}\n2 howitzer\n7 zzyzx\n```".replace("\n", "\r\n")
    for reading in (paste(text.encode()), opened(text.encode())):
        assert reading.army == replace(FORD, units=(Entry("heavy-tank", 4), *FORD.units[1:], Entry("howitzer", 2)))
        assert [each.text for each in reading.unread] == ["7 zzyzx"]
        assert reading.remarks[0] == "4 × Heavy Tank: 3 AU in the export, and 4 AU here."


def test_some_lines_of_an_export_are_read_for_a_rule_set():
    some = b"\n".join(export(FORD, "compact").splitlines()[3:7])
    assert paste(some, ruleset="gev").army.units == FORD.units[:3]


def test_an_option_or_a_setting_that_cannot_be_read_is_handed_back():
    reading = paste(
        export(FORD, "full").replace(b"Second move: 0", b"Second move: far").replace(b": Exact", b": Cheap")
    )
    assert [each.text for each in reading.unread] == ["Helicopter prices: Cheap", "Second move: far"]


def test_a_missing_message_is_reported_and_two_lists_are_refused():
    first, _, third = export(ArmyList("gev", (Entry("gev"),) * 300), "compact").split(b"\n(Split")
    assert "Missing: part 2" in paste(first + b"\n(Split" + third).unread[0].reason
    with pytest.raises(Refusal, match="more than one list"):
        paste(export(FORD, "full") + b"\n" + export(FORD, "compact"))
    with pytest.raises(Refusal, match="holds 2 lists"):
        opened(lists.many_to_xlsx([("Ann", evaluate(FORD, shipped("gev")))] * 2))
    with pytest.raises(Refusal, match=r"for Ogre/G\.E\.V\."):
        paste(export(FORD, "full"), ruleset="wwii")


RETYPED = {
    "B2": "3.0",
    "B3": "\N{FULLWIDTH DIGIT TWO}",
    "I2": "1.8E+01",
    "F6": "0,909090909090909",
    "C5": "micv",
    "A8": "TOTAL",
}


def resaved(changes=(), delimiter=",", encoding="utf-8"):
    rows = list(csv.reader(io.StringIO(export(FORD, "csv").decode("utf-8-sig"))))
    rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
    for cell, value in dict(changes).items():
        rows[int(cell[1:]) - 1][ord(cell[0]) - ord("A")] = value
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return stream.getvalue().encode(encoding)


@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "utf-8-sig"), (",", "utf-8"), ("\t", "utf-16")])
def test_a_csv_saved_another_way_is_the_same_list(delimiter, encoding):
    reading = opened(resaved(RETYPED, delimiter, encoding))
    assert (reading.army, told(reading)) == (FORD, [])


def test_cells_copied_from_a_spreadsheet_are_the_same_list():
    assert paste(resaved(delimiter="\t")).army == FORD


def test_an_edited_count_is_taken_and_an_edited_price_is_not():
    reading = opened(resaved({"B2": "5", "F3": "1"}))
    assert totals(reading)["armour_units"] == 5 + 3 + 2 + Fraction(30, 33)
    assert reading.remarks[0].startswith("5 × Heavy Tank: 3 AU · 18 VP in the export, and 5 AU · 30 VP here")
    assert reading.remarks[1] == "2 × Jäger (Missile Tank): 1 AU in the export, and 3 AU here."


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [
        ("B2", "three", "must be a number"),
        ("B2", "", "must be a number"),
        ("B2", "0", "at least 1"),
        ("B2", "1.5", "whole number"),
        ("B2", "1001", "limit of 1,000"),
        ("B5", "5", "shared evenly"),
        ("C5", "Truck", "no unit called"),
        ("A2", "Light Tank", "K2 says Heavy Tank"),
        ("E3", "Lasers", "unknown option"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named(cell, value, cause):
    (unread,) = opened(resaved({cell: value})).unread
    assert f"Cell {cell}: " in unread.reason
    assert cause in unread.reason


def test_a_sheet_without_a_needed_column_or_its_game_is_refused():
    with pytest.raises(Refusal, match="no column is headed Options"):
        opened(resaved({"E1": "Extras"}))
    with pytest.raises(Refusal, match='"Game" is missing'):
        opened(export(FORD, "csv").partition(b"Total")[0])


@pytest.mark.parametrize(
    ("form", "saved_as"),
    [("xlsx", "xlsx"), ("xlsx", "ods"), ("xlsx", "csv:Text - txt - csv (StarCalc):59,34,76"), ("csv", "xlsx")],
)
def test_what_libreoffice_saves_is_the_same_list(tmp_path, form, saved_as):
    (tmp_path / f"ford.{form}").write_bytes(export(FORD, form))
    opening = ["--infilter=CSV:44,34,76"] if form == "csv" else []
    convert = [*office(tmp_path), *opening, "--convert-to", saved_as, "--outdir", "out", f"ford.{form}"]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True, timeout=180)
    (saved,) = (tmp_path / "out").iterdir()
    reading = opened(saved.read_bytes())
    assert (reading.army, told(reading)) == (FORD, [])


@pytest.mark.parametrize("form", ["full", "compact-markdown", "csv"])
@given(data=st.data())
def test_a_damaged_export_is_refused_or_has_each_line_accounted_for(form, data):
    text = export(FORD, form).decode()
    marks = st.sampled_from(["", "\n", "(", ")", ": ", ", ", " · ", "“", "9" * 50, "\x00", "> ", "  ", '"', "/0"])
    for place, cut, mark in data.draw(st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 9), marks))):
        text = text[:place] + mark + text[place + cut :]
    try:
        reading = paste(text.encode(), ruleset="gev")
    except Refusal:
        return
    evaluate(reading.army, reading.catalogue)
    if form != "csv":
        accounted = {each.line for each in (*reading.understood, *reading.unread, *reading.passed_over)}
        assert accounted >= {number for number, line in enumerate(text.splitlines(), 1) if line.strip()}
