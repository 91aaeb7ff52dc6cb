"""The exports that release 0.1.0 wrote. Beside each is the list that it was made from, and the totals that it had."""

import json
from pathlib import Path

import pytest

from tests.support import report_of
from units.rules.evaluation import evaluate

from .forms import opened, told

SAMPLES = Path(__file__).parent / "samples" / "0.1.0"
GAMES = ("gev", "wwii", "ground-war", "stargrunt", "one-hour")


def entries(report):
    return [(each.path, each.item.key, each.copies, each.entry.name, each.options) for each in report.force.everything]


def read(name):
    reading = opened((SAMPLES / name).read_bytes())
    made = json.loads((SAMPLES / f"{name.partition('.')[0]}.json").read_text(encoding="utf-8"))
    return reading, evaluate(reading.army, reading.catalogue), made


@pytest.mark.parametrize("ending", ["csv", "xlsx", "full.txt", "full.md"])
@pytest.mark.parametrize("game", GAMES)
def test_a_full_export_gives_the_whole_list(game, ending):
    reading, report, made = read(f"{game}.{ending}")
    original = report_of(made["list"])
    assert (entries(report), report.settings) == (entries(original), original.settings)
    assert (report.army.name, report.army.notes) == (original.army.name, original.army.notes)
    assert (report.as_json()["totals"], report.legal, reading.unread) == (made["totals"], made["legal"], ())
    assert not any("in the export, and" in sentence for sentence in told(reading))


@pytest.mark.parametrize("ending", ["compact.txt", "compact.md"])
@pytest.mark.parametrize(
    ("game", "unsaid"),
    [("gev", "Helicopter prices"), ("wwii", "Nations"), ("ground-war", "Infantry per transport")],
)
def test_compact_text_gives_the_units_and_limits_and_names_the_settings_that_it_lacks(game, unsaid, ending):
    reading, report, made = read(f"{game}.{ending}")
    original = report_of(made["list"])
    assert entries(report) == entries(original)
    assert [meter.limit for meter in report.meters] == [meter.limit for meter in original.meters]
    assert "does not give these settings" in reading.remarks[0]
    assert unsaid in reading.remarks[0]


def test_the_side_follows_from_the_totals_that_compact_text_shows():
    assert read("ground-war.compact.txt")[1].force.settings["side"] == "attacker"


def test_a_unit_that_only_its_name_tells_is_pointed_out():
    reading, report, made = read("stargrunt.compact.txt")
    assert entries(report) == entries(report_of(made["list"]))
    assert [each.entry.name for each in reading.understood if each.remark] == [
        "Command Squad",
        "First Squad",
        "Second Squad",
    ]


def test_a_name_is_not_taken_for_a_unit_that_has_another_price():
    text = (SAMPLES / "gev.compact.txt").read_text(encoding="utf-8")
    reading = opened(text.replace("3 × Heavy Tank: 3 AU", "3 × My Heavy Tank: 9 AU").encode())
    assert reading.army.units[0].unit == "My Heavy Tank"
    assert any("no unit My Heavy Tank" in sentence for sentence in told(reading))


@pytest.mark.parametrize("ending", ["csv", "full.txt", "compact.txt"])
def test_an_option_of_nought_that_was_left_out_shows_as_another_price(ending):
    # A small hull: 10 × (2 + 0) ÷ 33 with no second move, and 10 × (2 + 2) ÷ 33 with the usual one.
    reading, _, _ = read(f"gev-unsaid.{ending}")
    (remark,) = (each for each in reading.remarks if each.startswith("1 × Helicopter: 0.61 AU"))
    assert "and 1.21 AU" in remark
