"""Range 0 in Ogre/G.E.V. and GEV-WWII."""

import re
from fractions import Fraction
from functools import partial

import pytest

from tests.odds import asking
from tests.odds.asking import firing, reason, sixths, working
from tests.odds.test_matchup import meet
from tests.support import unit
from units.rules.refusal import Refusal

gev = partial(asking.ask, "gev", range=0)
wwii = partial(asking.ask, "wwii", range=0)
# Each column of the table with its Ds counted as kills: destroyed, disabled and no effect, in 6.
NOTHING, HALF, EVENS, DOUBLE, SURE = (0, 0, 6), (2, 0, 4), (4, 0, 2), (5, 0, 1), (6, 0, 0)
HELICOPTER = unit("helicopter", defence=2, first_move=4, second_move=3, autocannons=2)


def disabled(key):
    return {"unit": key, "disabled": True}


@pytest.mark.parametrize(
    ("attacker", "target", "expected"),
    [
        ("infantry", "gev", EVENS),
        ("marines", "gev", EVENS),
        (unit("infantry", heavy_weapon="hmg"), "gev", DOUBLE),
        (unit("infantry", heavy_weapon="mortar"), "gev", EVENS),
        # 2 + 2 against 5. Doubled, the launcher would make it 1:1.
        (unit("infantry", heavy_weapon="hml"), "superheavy-tank", HALF),
        (firing("heavy-weapons-team", "shot"), "heavy-tank", EVENS),
        ("heavy-tank", "heavy-tank", EVENS),
        ("superheavy-tank", "superheavy-tank", EVENS),
        (HELICOPTER, "gev", EVENS),
        ("ogre-mk-1", "heavy-tank", DOUBLE),
        (firing("ogre-mk-3", {"missile": 1}), "superheavy-tank", DOUBLE),
        (firing("ogre-mk-1", {"antipersonnel": 1}), "infantry", DOUBLE),
        (firing("superheavy-tank", "antipersonnel"), unit("infantry", 2), DOUBLE),
        ("light-gev", "heavy-tank", NOTHING),
    ],
)
def test_only_squads_hmgs_ogre_weapons_and_antipersonnel_guns_double(attacker, target, expected):
    assert sixths(gev(attacker, target)) == expected


@pytest.mark.parametrize("post", ["command-post", "mobile-command-post", "helicopter-base"])
def test_a_command_post_attacks_at_1_and_only_in_an_overrun(post):
    assert sixths(gev(post, "light-gev")) == EVENS
    assert reason(gev(post, "light-gev", range=1)).endswith("attacks only in an overrun.")


def test_antipersonnel_guns_still_cannot_attack_armour():
    assert "attacks only infantry" in reason(gev(firing("ogre-mk-1", "antipersonnel"), "gev"))


def test_a_disabled_unit_fires_at_half_and_only_in_an_overrun():
    assert sixths(gev(disabled("heavy-tank"), "gev")) == EVENS
    # 1.5 + 1.5 + 3 against 3: the halves are kept.
    assert sixths(gev([disabled("micv"), disabled("micv"), "micv"], "heavy-tank")) == DOUBLE
    assert reason(gev(disabled("gev"), "gev", range=1)) == "GEV is disabled, so it fires only in an overrun."
    # The Sherman's 3 + 1 is halved to 2, against Defense 4.
    assert sixths(wwii(disabled("m4-sherman"), "panther-g")) == HALF


def test_what_cannot_be_disabled_fires_as_usual_and_is_said_to():
    odds = gev(disabled("infantry"), "gev")
    assert sixths(odds) == EVENS
    assert "Infantry Squad is never disabled" in working(odds)


def test_disabled_must_be_true_or_false():
    with pytest.raises(Refusal, match=r"attackers\[0\]\.disabled: must be true or false"):
        gev({"unit": "gev", "disabled": "yes"}, "gev")


def test_a_d_destroys_a_whole_stack_and_has_no_bar():
    odds = gev("missile-tank", unit("infantry", 3))
    assert sixths(odds) == EVENS
    assert [bar.label for bar in odds.chances] == ["Destroyed", "No effect"]


def test_a_d_still_does_nothing_to_an_ogre():
    assert sixths(gev(unit("infantry", 2), "ogre-mk-3", target_part="main")) == (2, 0, 4)
    assert sixths(gev("infantry", "ogre-mk-3", target_part="treads")) == (2, 0, 4)


def test_fire_at_a_helicopter_is_still_halved_and_a_d_only_damages_it():
    assert sixths(gev(unit("infantry", 2), HELICOPTER)) == (2, 2, 2)
    assert sixths(gev(unit("missile-tank", sam=True), HELICOPTER)) == (2, 2, 2)


def test_the_target_keeps_its_terrain_and_fires_first():
    odds = gev("heavy-tank", "infantry", terrain="town")
    assert sixths(odds) == EVENS
    assert "taken here to be the target's, keeps its terrain and fires first" in odds.working[0].text


@pytest.mark.parametrize(
    ("terrain", "first"), [("forest", True), ("swamp", True), ("town", True), ("rubble", False), ("clear", False)]
)
def test_attacking_helicopters_fire_first_in_forest_swamp_and_town(terrain, first):
    step = gev(HELICOPTER, "gev", terrain=terrain).working[0]
    assert ("helicopters fire first" in step.text, step.rule == "H.043") == (first, first)


def test_those_that_attack_beside_helicopters_fire_last():
    assert "The other attackers fire last" in working(gev([HELICOPTER, "gev"], "gev", terrain="forest"))


def test_an_overrun_has_no_spillover_and_says_so():
    odds = gev("gev", "gev", spillover=True)
    assert sixths(odds) == EVENS
    assert "“Caught by spillover” is left out" in working(odds)


def test_a_split_is_advised_with_ds_counted_as_kills():
    assert gev(unit("gev", 2), "gev").advised["destroyed"] == 1 - Fraction(1, 3) ** 2


@pytest.mark.parametrize(
    ("attacker", "target", "expected"),
    [
        # Rule 10's + 1 is for tank guns at armour, and not for short guns, which here can destroy.
        ("m4-sherman", "panther-g", EVENS),
        ("panzer-iv-d", "panther-g", HALF),
        # No attack is weak: 1 doubled against Defense 4.
        ("inf", "panther-g", HALF),
        # Rule 9: a mortar's 2 falls to 1 and is then doubled, against Defense 2.
        ("hwinf-mortar", "l6-40", EVENS),
        ("hwinf-antitank-rifle", "l6-40", DOUBLE),
        # Rule 13: (4 − 2) × 2 against Defense 3, and 4 × 2 with no skirts.
        ("hwinf-panzerschreck", unit("panzer-iv-f2", added_skirts=True), EVENS),
        ("hwinf-panzerschreck", "panzer-iv-f2", DOUBLE),
        # Rule 7: a vehicle's machine gun doubles, whether or not it is the main gun.
        (firing("m4-sherman", "mg"), "inf", DOUBLE),
        ("panzer-i-b", "l6-40", EVENS),
        # Rule 8: one die.
        ("inf", "7-5-cm-pak-40", DOUBLE),
    ],
)
def test_a_wwii_overrun_keeps_the_modifiers_and_drops_the_limits(attacker, target, expected):
    assert sixths(wwii(attacker, target)) == expected


def test_several_of_the_same_gun_make_no_second_attack():
    assert sixths(wwii("wirbelwind", "panther-g")) == HALF


def test_riders_have_no_cover_in_an_overrun():
    assert sixths(wwii("inf", "inf", terrain="forest")) == EVENS
    assert sixths(wwii("inf", "inf", terrain="forest", target_riding=True)) == DOUBLE
    at_range = wwii("inf", "inf", terrain="forest", target_riding=True, range=1)
    assert sixths(at_range) == HALF
    assert "only in an overrun" in working(at_range)


def test_the_working_says_that_riders_may_fire():
    odds = wwii(unit("m4-sherman", 1, unit("inf")), "panther-g")
    assert "riders may fire in an overrun. Add them as attackers to count them. [Rule 4]" in working(odds)


def test_a_match_up_has_a_row_for_a_command_post_only_in_an_overrun():
    mine, theirs = [unit("infantry"), unit("command-post")], [unit("gev")]
    assert meet("gev", mine, theirs, range=0).cells == [[Fraction(2, 3)], [Fraction(1, 3)]]
    assert meet("gev", mine, theirs, range=1).cells == [[Fraction(1, 6)]]


def is_ticked(page, name):
    return "checked" in re.search(rf'<input\s+type="checkbox"\s+id="f-{name}"[^>]*>', page)[0]


@pytest.mark.parametrize("ruleset", ["gev", "wwii"])
def test_the_odds_page_starts_at_range_1_and_offers_an_overrun_by_name(client, db, ruleset):
    url = f"/games/{ruleset}/odds/"
    start = client.get(url).text
    assert not is_ticked(start, "overrun")
    assert re.search(r'name="range"\s+value="1"', start)
    for query in ({"overrun": "true", "range": "3"}, {"range": "0"}):
        page = client.get(url, query).text
        assert is_ticked(page, "overrun")
        assert "This is an overrun." in page
        assert "Caught by spillover" not in page


def test_the_odds_page_asks_whether_an_attacker_is_disabled_only_in_an_overrun(client, db):
    shot = {"a0": "a.heavy-tank", "t": "a.gev", "a0disabled": "true"}
    assert "halved because it is disabled. That is 2" in client.get("/games/gev/odds/", shot | {"range": 0}).text
    at_range = client.get("/games/gev/odds/", shot).text
    assert "is disabled" not in at_range
    assert "4 against 2 is 2:1" in at_range


def test_a_game_with_no_overruns_has_no_box_for_one(client, db):
    assert "Overrun" not in client.get("/games/ground-war/odds/").text
