"""Lists in everyday words: loose counts, asides, sizes in titles, and squads of "men"."""

import re
from dataclasses import replace

import pytest

from tests.rules.test_pasted import copies, expect_sound, read
from tests.support import shipped
from units.rules import limits, registry
from units.rules.listtext import pasted
from units.rules.listtext.result import LEFT_OUT
from units.rules.refusal import Refusal
from units.rules.tree import Entry

RECIPE = "Pancakes\n\n2 eggs\n1 cup of flour\n300 ml milk\na pinch of salt\nWhisk it all, and fry until it is golden."


def offered(unread):
    return [item.key for item in unread.candidates]


@pytest.mark.parametrize(
    "text",
    [
        "3x rifle squad (8 men, 1 SAW) regular",
        "Squad (8 blokes, 1 SAW)",
        "Squad (1 SAW, sniper)",
        "Squad: 1 SAW, some Gauss Rifles",
        "3x Squad\n8 men\n1 SAW",
        "Squad 1\n  Base: 4 Gauss Rifles\n  Base: 3 men, 1 SAW",
        "3x rifle squad (8 men)",
        "3x fire team (4 Gauss Rifles)",
        "0 Squads\n  4 Gauss Rifles",
    ],
)
def test_a_squad_is_read_whole_or_not_at_all(text):
    text = f"Squad: 2 Plasma Guns\n{text}"
    reading = read("stargrunt", text)
    expect_sound(reading, text)
    assert copies(reading) == {"platoon": 1, "squad": 1, "base": 1, "plasma-gun": 2}


@pytest.mark.parametrize(("members", "gunners"), [("8 men, 1 SAW", 3), ("8 men", 0)])
def test_a_pick_completes_the_squad(members, gunners):
    reading = read("stargrunt", f"3x rifle squad ({members}) regular", at_1_2="advanced-rifle")
    counted = copies(reading)
    assert (counted["squad"], counted.get("saw", 0), reading.unread) == (3, gunners, ())
    assert counted["advanced-rifle"] == 3 * 8 - gunners


@pytest.mark.parametrize(
    "text",
    [
        "1st Squad - regular 2 - 8 men, 7x advanced rifle, 1 SAW",
        "Squad (8 men)\n  7 advanced rifles\n  1 SAW",
        "1st sqd: 7 advanced rifles, 1 SAW, 8 men",
        "8 man squad: 7 advanced rifles, 1 SAW",
    ],
)
def test_a_head_count_that_the_members_add_up_to_adds_nobody(text):
    reading = read("stargrunt", text)
    expect_sound(reading, text)
    counted = copies(reading)
    assert (counted["squad"], counted["advanced-rifle"], counted["saw"], reading.unread) == (1, 7, 1, ())
    assert any("is taken as" in each.remark for each in reading.understood)


def test_a_head_count_asks_only_about_the_rest():
    text = "rifle squad (8 men, 1 SAW)"
    assert "the other 7" in read("stargrunt", text).unread[1].reason
    assert "the other 7" in read("stargrunt", text, at_1_2="advanced-rifle").understood[1].remark


@pytest.mark.parametrize("members", ["7 troopers + 1 plasma gun", "1 plasma gun and 7 men", "sgt, 6 men, 1 plasma gun"])
def test_a_plain_addition_is_no_head_count(members):
    picks = dict.fromkeys(("at_1_2", "at_1_3"), "advanced-rifle")
    counted = copies(read("stargrunt", f"Squad: {members}", **picks))
    assert (counted["advanced-rifle"], counted["plasma-gun"]) == (7, 1)


@pytest.mark.parametrize("rank", ["sgt", "Lt", "1 cpl", "leader"])
def test_a_rank_is_asked_about(rank):
    text = f"2nd sqd: {rank}, 6 advanced rifles"
    assert [each.text for each in read("stargrunt", text).unread if each.holds_a_squad] == [rank]
    assert copies(read("stargrunt", text, at_1_2="advanced-rifle"))["advanced-rifle"] == 7


@pytest.mark.parametrize("part", ["1 GMS/P", "partial armour", "some Gauss Rifles"])
def test_a_squad_goes_in_without_a_part_that_is_left_out(part):
    reading = read("stargrunt", f"Squad (6 advanced rifles, 1 SAW)\nSquad - 4 SAW, {part}", at_2_3=LEFT_OUT)
    assert (copies(reading)["saw"], [each.text for each in reading.unread]) == (5, [part])


@pytest.mark.parametrize("between", ["\n\n", "\nSupport:\n", "\nWeapons team - "])
def test_a_soldier_set_apart_neither_waits_for_a_squad_nor_joins_one(between):
    reading = read("stargrunt", f"Squad: 4 Gauss Rifles\nSquad - 8 men, 1 SAW{between}1 plasma gun")
    assert (copies(reading)["plasma-gun"], copies(reading)["squad"]) == (1, 2)


def test_the_subject_of_a_post_gives_way_to_a_title():
    text = "Re: my Normandy list - thoughts??\nKampfgruppe Meyer (Germans, 1944) 100pts\n2 Tiger I"
    reading = read("wwii", text)
    assert reading.army.name.startswith("Kampfgruppe Meyer")
    assert (reading.army.settings["points"], reading.unread) == (100, ())


def test_a_short_name_with_a_letter_too_many_is_offered():
    assert offered(read("wwii", "1 Pumma").unread[0]) == ["sdkfz-234-2-puma"]


def test_the_example_is_given_once():
    reasons = [each.reason for each in read("gev", "1 GEV\n2 eggs\n3 onions").unread]
    assert ["Write each unit" in reason for reason in reasons] == [True, False]


def test_passengers_that_do_not_fit_are_told_how_many_would():
    assert "room for only 3" in read("gev", "1 GEV-PC with 5 INF").understood[1].remark


@pytest.mark.parametrize(
    ("ruleset", "text", "unit"),
    [
        *(("stargrunt", text, "advanced-rifle") for text in ("4 riflemen", "8 men", "1 sniper")),
        ("stargrunt", "1 machine gunner", "saw"),
        ("one-hour", "2x infantry", "troops"),
        ("one-hour", "1 tank", "vehicle"),
        ("one-hour", "artillery", "vehicle"),
    ],
)
def test_an_ordinary_word_is_offered_units(ruleset, text, unit):
    (unread,) = read(ruleset, text).unread
    assert unit in offered(unread)


@pytest.mark.parametrize(
    ("ruleset", "top", "settings", "name"),
    [
        ("wwii", "Germans 500 pts", {"points": 500}, "Germans"),
        ("wwii", "500 pts Germans", {"points": 500}, "Germans"),
        ("wwii", "Germans 1944 - 1,500 points", {"points": 1500}, "Germans 1944"),
        ("wwii", "River crossing (~100pts)", {"points": 100}, "River crossing"),
        ("wwii", "500 pts", {"points": 500}, ""),
        ("wwii", "Points: 500\nYear: 1944", {"points": 500, "year": 1944}, ""),
        ("wwii", "My list, 400 pts\nBudget: 500 pts", {"points": 500}, "My list"),
        ("wwii", "Nations: uk and USA", {"nations": ("UK", "USA")}, ""),
        ("gev", "My defence 14 AU", {"armour_units": 14}, "My defence"),
        ("gev", "My defence (14 AU, 10 squads)", {"armour_units": 14, "squads": 10}, "My defence"),
        ("ground-war", "Side: attacker\nCreds: 100", {"side": "attacker", "creds": 100}, ""),
    ],
)
def test_a_size_or_a_setting_at_the_top_is_taken_and_told(ruleset, top, settings, name):
    reading = read(ruleset, f"{top}\n2 infantry\nTotal: 7 pts")
    assert (reading.army.settings, reading.army.name, reading.unread) == (settings, name, ())
    assert len(reading.remarks) == len(settings)


@pytest.mark.parametrize(
    ("ruleset", "text"),
    [
        *(("wwii", f"My list {size} pts\n2 INF") for size in ("524/1000", "500-600", "1.500", "1 500")),
        ("wwii", "Maus 300 pts\n2 INF"),
        ("wwii", "2 INF\nPoints: 524"),
        ("gev", "My list (~100pts)\n2 INF"),
    ],
)
def test_a_doubtful_size_leaves_the_limit_and_says_so(ruleset, text):
    reading = read(ruleset, text)
    (remark,) = reading.remarks
    assert (reading.army.settings, "stays at its default" in remark) == ({}, True)


@pytest.mark.parametrize("line", ["Year: soon", "Points: -5", "Points: 12 AU", "Nation: Narnia"])
def test_a_setting_that_cannot_be_read_is_handed_back(line):
    reading = read("wwii", f"{line}\n2 INF")
    assert (reading.army.settings, [each.text for each in reading.unread]) == ({}, [line])


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("a couple of lt tanks", {"light-tank": 2}),
        ("2 more heavy tanks", {"heavy-tank": 2}),
        ("another howitzer", {"howitzer": 1}),
        ("another 3 GEVs and a couple more MSL", {"gev": 3, "missile-tank": 2}),
        ("4 HVY/3 MSL/2 GEV", {"heavy-tank": 4, "missile-tank": 3, "gev": 2}),
    ],
)
def test_counts_in_everyday_words(text, units):
    reading = read("gev", text, at_1_1="light-tank")
    assert (copies(reading), reading.unread) == (units, ())


def test_a_slash_in_a_designation_starts_no_count():
    assert len(read("wwii", "2 Tiger I/70 tanks").unread) == 1
    assert not read("wwii", "2 Tiger I/70 tanks").army.units
    assert copies(read("wwii", "2 Tiger I/3 Hetzer")) == {"tiger-i": 2, "hetzer": 3}


@pytest.mark.parametrize("name", ["light tanks", "tanks"])
@pytest.mark.parametrize("count", ["some", "a few", "several", "lots of", "3-4", "about 3", "a few more"])
def test_a_vague_count_needs_a_number_whatever_is_picked(count, name):
    reading = read("gev", f"{count} {name}", at_1_1="light-tank")
    assert not reading.army.units
    assert "A number is needed" in reading.unread[0].reason


def test_a_pick_with_no_count_says_that_it_is_one():
    assert "No count" in read("gev", "umpteen light tanks", at_1_1="light-tank").understood[0].remark


@pytest.mark.parametrize(
    ("ruleset", "text", "cause"), [("wwii", "no King Tigers this time", "none"), ("gev", "-1 GEV", "only adds")]
)
def test_what_takes_away_adds_nothing(ruleset, text, cause):
    reading = read(ruleset, text)
    assert (reading.army.units, cause in reading.unread[0].reason) == ((), True)


@pytest.mark.parametrize(("text", "count"), [("Tiger I x2 (one is the CO)", 2), ("Tiger I (one is the CO)", 1)])
def test_an_aside_that_names_no_unit_is_a_remark(text, count):
    reading = read("wwii", text)
    assert (reading.army.units, reading.unread) == ((Entry("tiger-i", count),), ())
    assert "one is the CO" in reading.understood[0].remark


@pytest.mark.parametrize("ruleset", registry.games())
def test_a_recipe_is_no_list_and_the_example_reads(ruleset):
    with pytest.raises(Refusal, match="does not look like a list") as refused:
        read(ruleset, RECIPE)
    example = re.search("“(.+)”", refused.value.cause)[1]
    assert [each.entry.count for each in read(ruleset, example).understood] == [2]
    assert example in read(ruleset, "2 eggs").unread[0].reason


def test_a_line_past_the_limit_is_handed_back_and_the_rest_is_read():
    reading = read("gev", f"{'2 GEV ' * 30_000}\n3 HVY")
    assert copies(reading) == {"heavy-tank": 3}
    assert "the limit is 2,000" in reading.unread[0].reason


def test_lines_past_the_limit_of_clauses_are_handed_back():
    reading = read("gev", f"{'GEV, ' * 100}\n" * 61)
    assert (copies(reading), [each.line for each in reading.unread]) == ({"gev": limits.PASTE_CLAUSES}, [61])


def test_the_home_made_mark_picks_the_players_unit():
    tank = shipped("gev").items["heavy-tank"]
    own = [replace(tank, key="badger", name="Badger", home_made=True), replace(tank, key="mine", home_made=True)]
    catalogue = shipped("gev").overlaid(own, "Mine", "1")
    text = "1 × Badger (home-made)\n2 × Heavy Tank (home-made)\n3 × GEV (home-made)"
    reading = pasted.read(text, lambda key: catalogue, "gev")
    assert [(each.entry, each.remark) for each in reading.understood] == [(Entry("badger"), ""), (Entry("mine", 2), "")]
    assert [each.line for each in reading.unread] == [3]
