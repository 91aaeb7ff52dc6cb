"""Lists as people type them."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from tests.rules.forum_posts import BACK, OVER, POSTS
from tests.support import cases, shipped, shipped_designs
from units.rules import limits, listfile, registry
from units.rules.catalogue import Approved
from units.rules.evaluation import evaluate
from units.rules.force import Force
from units.rules.listtext import pasted
from units.rules.refusal import Refusal, TooLarge
from units.rules.tree import Entry, walk


def read(ruleset, text, **chosen):
    picks = {place.removeprefix("at_").replace("_", "."): key for place, key in chosen.items()}
    return pasted.read(text, shipped, ruleset, picks, lambda key: shipped_designs(key).values())


def copies(reading):
    counted = Counter()
    for piece in Force(reading.army, reading.catalogue).everything:
        counted[piece.entry.unit] += piece.copies
    return dict(counted)


def holding(unit, *children, count=1, name=""):
    return Entry(unit, count, children=children, name=name)


def text_of(post):
    return "\n".join(line for line, _ in post)


def expect_sound(reading, text):
    """Every filled line is accounted for, and the list is one that a file could hold."""
    typed = re.split(r"\r\n|\r|\n", text)
    told = {each.line for each in (*reading.understood, *reading.unread, *reading.passed_over)}
    assert told >= {number for number, line in enumerate(typed, 1) if any(map(str.isalnum, line))}
    assert told <= {number for number, line in enumerate(typed, 1) if line.strip()}
    assert all(each.reason for each in reading.unread)
    assert all(item.key in reading.catalogue.units for each in reading.unread for item in each.candidates)
    assert len({each.place for each in reading.unread}) == len(reading.unread)
    entries = list(walk(reading.army.units))
    assert len({entry.id for entry in entries}) == len(entries)
    assert {each.entry.id for each in reading.understood} <= {entry.id for entry in entries}
    assert listfile.loads(listfile.dumps(reading.army, reading.catalogue), shipped)[0] == reading.army
    assert "unknown-unit" not in {problem.code for problem in evaluate(reading.army, reading.catalogue).problems}


@pytest.mark.parametrize("case", cases("pasted.jsonl"), ids=lambda case: case["title"])
def test_a_worked_text_gives_its_answer(case):
    reading = read(case["request"]["ruleset"], case["request"]["text"])
    assert copies(reading) == case["expect"]["units"]
    assert [each.line for each in reading.unread] == case["expect"]["unread"]


@pytest.mark.parametrize("title", POSTS)
def test_each_line_of_a_forum_post_is_read_as_labelled(title):
    ruleset, post = POSTS[title]
    reading = read(ruleset, text_of(post))
    expect_sound(reading, text_of(post))
    got = []
    for number, (line, _) in enumerate(post, 1):
        units = [each.entry.unit for each in reading.understood if each.line == number]
        is_back = any(each.line == number for each in reading.unread)
        got.append((line, ", ".join(units + [BACK] * is_back) or (OVER if line else "")))
    assert got == [(line, re.sub(r"(^|(?<=, ))\d+ ", "", label)) for line, label in post]
    labelled = Counter()
    for count, unit in re.findall(r"(\d+) ([\w-]+)", ", ".join(label for _, label in post)):
        labelled[unit] += int(count)
    if ruleset != "stargrunt":
        assert copies(reading) == labelled


def test_a_platoon_keeps_its_squads_their_names_and_their_bases():
    (platoon,) = read("stargrunt", text_of(POSTS["A platoon by squads"][1])).army.units
    assert (platoon.name, platoon.options) == ("NAC Marine Platoon", {"quality": "veteran"})
    first, second = holding("base", Entry("advanced-rifle-gl", 4)), (Entry("advanced-rifle-gl", 3), Entry("saw"))
    assert platoon.children == (
        holding("squad", first, holding("base", *second), name="Command Squad"),
        holding("squad", holding("base", Entry("gauss-rifle", 4), Entry("gauss-saw"))),
        replace(shipped_designs("stargrunt")["plasma-squad"], count=2),
    )


def test_soldiers_alone_are_housed_five_to_a_base():
    bases = holding("base", Entry("basic-rifle", 5)), holding("base", Entry("basic-rifle", 2), Entry("saw"))
    assert read("stargrunt", "7 Basic Rifles\nSAW").army.units == (holding("platoon", holding("squad", *bases)),)


def test_members_are_counted_for_each_formation():
    reading = read("stargrunt", "3 squads of 2 bases of 4 Gauss Rifles")
    assert copies(reading) == {"platoon": 1, "squad": 3, "base": 6, "gauss-rifle": 24}
    assert "24 in all" in reading.understood[-1].remark


@pytest.mark.parametrize("ruleset", registry.games())
@pytest.mark.parametrize("form", ["{}", "3 {}", "3x {}", "{} x3", "- {} (3)", "7. {}: 3", "three {} [40 pts]"])
def test_every_unit_is_read_by_its_name_and_by_its_key(ruleset, form):
    catalogue = shipped(ruleset)
    for item in catalogue.on_offer:
        is_numbered = item.kind in catalogue.game.numbered and form.endswith(("(3)", ": 3"))
        count = 1 if form == "{}" or is_numbered else 3
        for name in (item.name, item.key):
            reading = read(ruleset, form.format(name))
            assert [(each.entry.unit, each.entry.count) for each in reading.understood] == [(item.key, count)], name
            assert not reading.unread


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2x Tiger I",
            "2 x Tiger I",
            "2×Tiger I",
            "x2 Tiger I",
            "2*Tiger I",
            "2xTiger I",
            "(2) Tiger I",
            "2 - Tiger I",
        ),
        *("Tiger I x2", "Tiger I × 2", "Tiger I 2x", "Tiger I (x2)", "Tiger I [2]", "Tiger I, 2", "Tiger I = 2"),
        *("Tiger I *2", "Tiger I\t2", "2\tTiger I", "Tiger I qty: 2", "Tiger 1 (2)", "２ Ｔｉｇｅｒ Ｉ", "2 Tiger Is"),
        *("Two Tiger I", "a pair of Tiger Is", "2 of Tiger I", "2 German Tiger I tanks", "3) 2 Tiger I", "• 2 Tiger I"),
        *(
            "**2x** _Tiger I_",
            "`2 Tiger I`",
            "2 Tiger I.",
            "2x Tiger I (2)",
            "2 Tiger I (Panzer VI)",
            "Tiger I\nTiger I",
        ),
    ],
)
def test_the_ways_to_write_a_count(text):
    reading = read("wwii", text)
    assert (reading.army.units, reading.unread) == ((Entry("tiger-i", 2),), ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 Tiger I", "at least 1"),
        ("Tiger I x0", "at least 1"),
        ("-2 Tiger I", "negative"),
        ("Tiger I x-2", "negative"),
        ("2.5 Tiger I", "whole number"),
        ("2,5 Tiger I", "whole number"),
        ("½ Tiger I", "whole number"),
        ("2 or 3 Tiger I", "whole number"),
        ("1001 Tiger I", "limit is 1,000"),
        ("1,001 Tiger I", "limit is 1,000"),
        pytest.param(f"{'9' * 1900} Tiger I", "limit is 1,000", id="1,900 digits"),
        ("2 Tiger I x3", "2 or 3"),
        ("2 3 Tiger I", "2 or 3"),
        ("3 x 3 Tiger I", "3 or 3"),
        ("2+ Tiger I", "whole number"),
        ("Tiger I: 2 painted", "1 or 2"),
        ("Tiger I (two in reserve)", "1 or two"),
        ("3 StuG III B, 1 with added skirts", "Only some"),
        ("2 Tiger I (999)", "2 or 999"),
        ("Tiger I (150)", "count or a price"),
        ("88 Flak 36", "part of the name"),
    ],
)
def test_a_bad_or_doubtful_count_is_handed_back_with_its_cause(text, cause):
    reading = read("wwii", text)
    (unread,) = reading.unread
    assert (reading.army.units, unread.text, unread.candidates) == ((), text, ())
    assert cause in unread.reason


def test_a_bare_number_that_is_the_catalogues_price_is_no_second_count():
    # A howitzer is 2 armour units.
    assert copies(read("gev", "3\tHowitzer\t6\nHowitzer\t4\t2\t8")) == {"howitzer": 7}


@pytest.mark.parametrize("text", ["2,Tiger I", "Tiger 1 x 2", "2 Tiger I ..... 300", "2x Tiger I = 300"])
def test_counts_beside_other_numbers_and_marks(text):
    reading = read("wwii", text)
    assert (reading.army.units, reading.unread) == ((Entry("tiger-i", 2),), ())


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Ogre\n20 INF", 1),
        ("# Ogre Mk VII\n20 INF\n\nOgre", 4),
        ("Heavy armour\n20 INF", 1),
        ("10 INF\nInfantry\n10 INF", 2),
        ("Infantry (20 squads)\n- 20 INF", 1),
        ("20 INF\nTotal: 20 INF", 2),
        ("20 INF\nScout", 2),
    ],
)
def test_a_line_that_could_be_two_things_is_asked_about(text, line):
    reading = read("gev", text)
    assert (copies(reading), {each.line for each in reading.unread}) == ({"infantry": 20}, {line})


@pytest.mark.parametrize("cell", ["", "n/a", "inf", "#REF!", "2e0", "about 2"])
def test_a_row_whose_count_is_no_number_is_handed_back(cell):
    reading = read("wwii", f"Unit,Qty,Points\nTiger I,{cell},280\nHetzer,two,100")
    assert (copies(reading), [each.line for each in reading.unread]) == ({"hetzer": 2}, [2])


def test_a_row_that_a_cell_breaks_over_lines_is_handed_back_whole():
    reading = read("wwii", 'Unit,Qty\n"Tiger I\nPanther G\n(late)",2\n"Hetzer",3')
    assert (copies(reading), [each.line for each in reading.unread]) == ({"hetzer": 3}, [2, 3, 4])


def test_numbers_that_run_down_the_lines_are_no_counts():
    reading = read("gev", "(1) HVY\n(2) MSL\n(3) 4 GEV")
    assert copies(reading) == {"heavy-tank": 1, "missile-tank": 1, "gev": 4}
    assert "number of the line" in reading.understood[1].remark
    assert copies(read("gev", "1 HVY\n2 MSL\n3 GEV")) == {"heavy-tank": 1, "missile-tank": 2, "gev": 3}
    assert copies(read("gev", "-2 HVY\n-3 MSL")) == {"heavy-tank": 2, "missile-tank": 3}


@pytest.mark.parametrize(
    ("ruleset", "text", "options"),
    [
        ("gev", "Missile Tank with SAM", {"sam": True}),
        ("gev", "MSL + SAMs", {"sam": True}),
        ("gev", "MSL\n  + SAM", {"sam": True}),
        ("gev", "MSL (no SAM)", {}),
        ("gev", "3 INF (mortar)", {"heavy_weapon": "mortar"}),
        ("gev", "3 mortar infantry", {"heavy_weapon": "mortar"}),
        ("gev", "INF w/ heavy machine guns x3", {"heavy_weapon": "hmg"}),
        (
            "gev",
            "Large helicopter (speed 4/3, fuel: 6)",
            {"size": "large", "first_move": 4, "second_move": 3, "fuel": 6},
        ),
        ("wwii", "StuG III B, added skirts", {"added_skirts": True}),
        ("ground-war", "Heavy Mech with 2 nukes and a damper", {"nukes": 2, "dampers": 1}),
        (
            "one-hour",
            "Troops, models: 8, medium armour, heavy weapons",
            {"models": 8, "armour": "medium", "weapon": "heavy-weapons"},
        ),
        ("one-hour", "Veteran Orks (12 models)", {"models": 12, "weapon": "assault", "experience": "veteran"}),
        ("stargrunt", "Elite platoon in heavy power armour", {"quality": "elite", "armour": "heavy-power"}),
    ],
)
def test_options_in_plain_words(ruleset, text, options):
    reading = read(ruleset, text)
    assert ([entry.options for entry in reading.army.units], reading.unread) == ([options], ())
    assert "Not used" not in reading.understood[0].remark


@pytest.mark.parametrize(
    ("ruleset", "text"),
    [("gev", "3 INF with mortar and HMG"), ("ground-war", "Tanks with 1001 nukes"), ("gev", "10 INF with 2 mortars")],
)
def test_options_that_cannot_be_met_are_handed_back(ruleset, text):
    reading = read(ruleset, text)
    assert len(reading.unread) == 1
    assert not any(entry.options for entry in reading.army.units)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("2 HVY (painted red)", "painted red"),
        ("2 HVY with SAM", "SAM"),
        ("2 HVY - my favourites", "my favourites"),
        ("2 Howitzres", "Howitzres"),
        ("Heavy Tanks", "No count"),
    ],
)
def test_what_was_not_used_or_was_put_right_is_told(text, told):
    (understood,) = read("gev", text).understood
    assert told in understood.remark
    assert not understood.entry.options


def test_a_ready_made_design_is_copied_by_its_name():
    gunship = shipped_designs("gev")["gunship"]
    (entry,) = read("gev", "2 gunship helicopters").army.units
    assert (entry, entry.design) == (replace(gunship, count=2), "gunship")
    assert "Marine Tactical Squad" in read("one-hour", "2 Tactical Squads").unread[0].reason
    assert copies(read("one-hour", "5 units of Terminators")) == {"troops": 5}


def test_a_catalogues_own_units_and_approved_designs_are_known():
    built_in = shipped("gev")
    wasp = replace(built_in.items["helicopter"], approved=(Approved("Wasp", {"fuel": 5}),))
    own = replace(built_in.items["gev"], key="own", name="Smith & Jones Raider")
    catalogue = built_in.overlaid([wasp, own], "Club", "1")
    reading = pasted.read("2 Wasps, 3 Smith & Jones Raiders", lambda key: catalogue, "gev")
    assert reading.army.units == (Entry("helicopter", 2, {"fuel": 5}, name="Wasp"), Entry("own", 3))


@pytest.mark.parametrize(
    ("text", "carriers"),
    [
        ("MICV\n  3 INF", 1),
        ("- MICV\n\t- INF x3", 1),
        ("MICV:\n- 3 INF", 1),
        ("MICV (3 INF)", 1),
        ("MICV with 2 INF and 1 INF", 1),
        ("2 MICV, each with 3 INF", 2),
        ("2 MICV\n  3 INF each", 2),
        ("2 MICVs carrying 6 INF", 2),
    ],
)
def test_passengers_go_aboard(text, carriers):
    reading = read("gev", text)
    assert (reading.army.units, reading.unread) == ((holding("micv", Entry("infantry", 3), count=carriers),), ())


@pytest.mark.parametrize("text", ["2 MICV\n3 INF", "2 MICV\n 3 INF", "2 MICV, 3 INF", "2 MICV\n  3 INF in all"])
def test_those_that_are_not_aboard_stand_beside(text):
    assert read("gev", text).army.units == (Entry("micv", 2), Entry("infantry", 3))


def test_passengers_that_may_be_in_each_or_in_all_are_handed_back():
    reading = read("gev", "2 MICV\n  2 INF")
    assert copies(reading) == {"micv": 2}
    assert "2 in each MICV, or 2 in all" in reading.unread[0].reason


def test_a_choice_settles_one_part_and_moves_no_other():
    text = "2 Panzer IV, added skirts, 3 Panther\nTiger"
    asked = {each.place: [item.key for item in each.candidates] for each in read("wwii", text).unread}
    assert list(asked) == ["1.1", "1.2", "2.1"]
    assert asked["1.2"][:3] == ["panther-d", "panther-a", "panther-g"]
    assert asked["2.1"][:2] == ["tiger-i", "tiger-ii"]
    reading = read("wwii", text, at_1_1="panzer-iv-d", at_1_2="panther-g", at_2_1="hetzer")
    assert reading.army.units == (Entry("panzer-iv-d", 2, {"added_skirts": True}), Entry("panther-g", 3))
    assert [each.place for each in reading.unread] == ["2.1"]


@pytest.mark.parametrize("unit", ["Maus", "**Maus**", "Maus:", "## Maus", "Panzer VIII", "Heavy artillery", "- Tanks"])
def test_what_may_be_a_unit_that_we_lack_is_no_heading(unit):
    reading = read("wwii", f"- 1 Hetzer\n\n{unit}\n- 2 Tiger I")
    assert ([each.line for each in reading.unread], reading.passed_over) == ([3], ())


@pytest.mark.parametrize("first", ["Maus", "Maus\n", "**Maus**", "Panzer VIII\n", "2 Space Marines\n", "Space Marines"])
def test_nor_is_it_a_title(first):
    reading = read("wwii", f"{first}\n2 Tiger I")
    assert ([each.line for each in reading.unread], reading.army.name) == ([1], "")


def test_a_heading_that_is_also_a_units_name_adds_no_unit_unasked():
    assert copies(read("gev", "**Infantry**\n20 INF")) == {"infantry": 20}
    reading = read("gev", "Infantry\n20 INF")
    assert (copies(reading), [each.line for each in reading.unread]) == ({"infantry": 20}, [1])


@pytest.mark.parametrize(
    "title",
    ["# River crossing", "River crossing\n====", "**River crossing**", "River crossing\n", "Name: River crossing"],
)
def test_a_title_names_the_list(title):
    reading = read("gev", f"{title}\n2 GEV")
    assert (reading.army.name, reading.unread) == ("River crossing", ())


@pytest.mark.parametrize(
    ("top", "ruleset"),
    [
        ("Ogre/G.E.V.", "gev"),
        ("Rule set: gev", "gev"),
        ("Game: Ogre", "gev"),
        ("Raid (GEV-WWII)", "wwii"),
        ("My WW2 list", "wwii"),
    ],
)
def test_the_text_may_name_its_rule_set(top, ruleset):
    reading = read(None, f"{top}\n2 infantry")
    assert (reading.army.ruleset, reading.unread, len(reading.understood)) == (ruleset, (), 1)


@pytest.mark.parametrize(
    ("ruleset", "text", "cause"),
    [
        (None, "GEV\n2 HVY", "does not name its game"),
        ("gev", "Stargrunt\n2 HVY", "Line 1 says that this list is for Stargrunt"),
        ("chess", "2 HVY", "unknown rule set"),
        ("gev", " \n\ufeff\n", "empty"),
        ("gev", "Dear all,\nsee you on Tuesday at the usual place.", "does not look like a list"),
        ("gev", "Total: 12 AU", "does not look like a list"),
        pytest.param("gev", "GEV\n" * 2001, "limit is 2,000", id="2,001 lines"),
    ],
)
def test_a_whole_text_is_refused_with_its_cause(ruleset, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(ruleset, text)


def test_the_limit_of_size_is_in_bytes():
    assert copies(read("gev", "GEV".ljust(limits.PASTE_BYTES))) == {"gev": 1}
    with pytest.raises(TooLarge, match="200 KB"):
        read("gev", "GEV " + "é" * (limits.PASTE_BYTES // 2))


def test_a_count_past_the_limit_goes_on_in_another_entry():
    assert read("gev", "GEV\n" * limits.PASTE_LINES).army.units == (Entry("gev", 1000), Entry("gev", 1000))


@pytest.mark.parametrize(
    ("ruleset", "text", "limit"),
    [
        ("gev", "1000 GEV\n" * 21, "20,000 pieces"),
        ("gev", "\n".join(f'GEV "a{number}", GEV "b{number}"' for number in range(1001)), "2,000 entries"),
        ("stargrunt", "1000 SAW\n" * 6, "2,000 entries"),
        ("stargrunt", "1000 Squads\n  1000 Bases", "20,000 pieces"),
    ],
    ids=["pieces", "entries", "supplied formations", "multiplied out"],
)
def test_what_the_list_has_no_room_for_is_handed_back(ruleset, text, limit):
    reading = read(ruleset, text)
    expect_sound(reading, text)
    assert limit in reading.unread[-1].reason


def full_width(text):
    return re.sub(r"\d", lambda digit: chr(ord("０") + int(digit[0])), text)


RETYPINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: f"\ufeff{text}",
    "upper case": str.upper,
    "lower case": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "spaces at the ends": lambda text: "\n".join(f"   {line} \t" for line in text.split("\n")),
    "accents": lambda text: text.replace("ü", "u").replace("Tiger", "Ti\u0301ger").replace("Mech", "Mèch"),
    "smart dashes": lambda text: text.replace("-", "–"),
    "full-width digits": full_width,
    "quoted": lambda text: "\n".join(f"> {line}" if line else "" for line in text.split("\n")),
}


@pytest.mark.parametrize("retyping", RETYPINGS)
@pytest.mark.parametrize("title", POSTS)
def test_another_way_to_type_it_gives_the_same(title, retyping):
    def outcome(reading):
        pieces = Force(reading.army, reading.catalogue).everything
        entries = [(piece.path, piece.entry.unit, piece.entry.count, piece.options) for piece in pieces]
        return entries, [(each.place, each.candidates) for each in reading.unread]

    ruleset, post = POSTS[title]
    assert outcome(read(ruleset, RETYPINGS[retyping](text_of(post)))) == outcome(read(ruleset, text_of(post)))


NOISE = [
    *'0123456789 \t\n\r,;:.-+*x×()[]"|/\\#>_~@=&\x00\ud800\u2028½²٣İßſ😀',
    *(" with ", " each ", " of ", " and ", "\n  ", "1000 ", " pts", "[b]", "~~", "no ", "a pair of ", "Unit\tQty\n"),
]


@pytest.mark.parametrize("seed", range(12))
def test_a_mangled_text_may_be_handed_back_but_breaks_nothing(seed):
    chance = random.Random(seed)
    refusals = []
    for ruleset, post in list(POSTS.values()) * 3:
        words = [item.name for item in shipped(ruleset).on_offer] + text_of(post).split()
        text = text_of(chance.sample(post, len(post)) if chance.random() < 0.5 else post)
        for _ in range(chance.randrange(40)):
            place = chance.randrange(len(text))
            put = chance.choice(NOISE if chance.random() < 0.7 else words)
            text = text[:place] + put + text[place + chance.choice((0, 0, 1, 3)) :]
        try:
            reading = read(ruleset, text)
        except Refusal as refusal:
            refusals.append(refusal.cause)
            continue
        expect_sound(reading, text)
        picks = {each.place: chance.choice(each.candidates).key for each in reading.unread if each.candidates}
        expect_sound(read(ruleset, text, **picks), text)
    assert len(refusals) < len(POSTS)
    assert all("does not look like a list" in cause for cause in refusals)
