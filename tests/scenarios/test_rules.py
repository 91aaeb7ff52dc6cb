"""Scenarios as the rules hold them: those that are shipped, their documents, and the units that a list lacks."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.game_contract import expect_sound_scenario
from tests.support import shipped
from units.rules import registry, scenarios
from units.rules.scenarios import Scenario, ScenarioSide, lacking
from units.rules.tree import ArmyList, Entry

SHIPPED = {
    "gev": ["Mark III attack", "Mark V attack", "Open battle"],
    "wwii": ["France 1940", "Desert 1942", "Kursk 1943", "Normandy 1944"],
    "ground-war": ["Basic Scenario"],
    "stargrunt": ["Meeting engagement"],
    "one-hour": ["Meeting engagement"],
}
LOADED = Entry("micv", 2, children=(Entry("infantry", 3),))


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_each_game_ships_its_scenarios_and_they_are_sound(ruleset):
    game = registry.game(ruleset)
    assert [scenario.name for scenario in game.scenarios] == SHIPPED[ruleset]
    for scenario in game.scenarios:
        expect_sound_scenario(game, scenario)


@pytest.mark.parametrize(
    "side",
    [
        ScenarioSide("over", "Over its limit", {"armour_units": 16}, (Entry("ogre-mk-3"),)),
        ScenarioSide("unknown", "An unknown unit", {}, (Entry("zeppelin"),)),
        ScenarioSide("empty", "Complete with nothing", {}, complete=True),
    ],
)
def test_the_contract_catches_an_unsound_side(side, monkeypatch):
    game = registry.game("gev")
    scenario = replace(game.scenarios[0], sides=(side,))
    monkeypatch.setattr(type(game), "scenarios", (scenario,))
    with pytest.raises(AssertionError):
        expect_sound_scenario(game, scenario)


@pytest.mark.parametrize(
    ("key", "ogre", "attack", "defence"),
    [("mark-iii-attack", "ogre-mk-3", (17, 0), (12, 20)), ("mark-v-attack", "ogre-mk-5", (25, 0), (20, 30))],
)
def test_an_ogre_attacks_a_defence_with_a_command_post(key, ogre, attack, defence):
    scenario = registry.game("gev").scenario(key)
    limits = [(side.settings["armour_units"], side.settings["squads"]) for side in scenario.sides]
    assert limits == [attack, defence]
    assert [side.fixed for side in scenario.sides] == [(Entry(ogre),), (Entry("command-post"),)]
    assert [side.complete for side in scenario.sides] == [True, False]
    assert not scenario.won_on_score


def test_the_basic_scenario_is_the_sources():
    game = registry.game("ground-war")
    scenario = game.scenario("basic")
    stated = [game.stated(shipped(game.key).settings_in_force(side.settings)) for side in scenario.sides]
    assert [(each["creds"], each["min_units"], each["max_fortifications"]) for each in stated] == [
        (250, 20, 0),
        (200, 20, 10),
    ]
    assert (scenario.turn_limit, scenario.won_on_score) == (20, False)


def test_a_document_as_first_written_still_reads():
    stored = """{"key": "k", "name": "Bridge", "briefing": "Hold it.", "victory": "Hold it.", "credit": "Olga",
        "turn_limit": null, "won_on_score": true, "sides": [{"key": "a", "name": "A", "complete": true, "preset": "",
        "settings": {"points": {"fraction": "25/2"}, "nations": ["UK"], "year": null},
        "fixed": [{"unit": "gone", "count": 2, "name": "Rex", "notes": "Late",
                   "children": [{"unit": "inf", "count": 1, "options": {"sam": true}}]}]}]}"""
    fixed = Entry("gone", 2, children=(Entry("inf", options={"sam": True}),), name="Rex", notes="Late")
    side = ScenarioSide("a", "A", {"points": Fraction(25, 2), "nations": ("UK",), "year": None}, (fixed,), True)
    scenario = Scenario("k", "Bridge", "Hold it.", (side,), "Hold it.", "Olga", won_on_score=True)
    assert scenarios.read(json.loads(stored)) == scenario
    assert scenarios.write(scenario) == json.loads(stored)


@pytest.mark.parametrize(
    ("fixed", "fielded", "lacks"),
    [
        ([Entry("gev", 3)], [Entry("gev", 2, name="Scouts"), Entry("gev", 4)], []),
        ([Entry("gev", 3)], [Entry("gev")], [Entry("gev", 2)]),
        ([Entry("gev"), Entry("howitzer"), Entry("gev")], [Entry("gev")], [Entry("howitzer"), Entry("gev")]),
        ([Entry("infantry", 6)], [LOADED], []),
        ([LOADED], [Entry("micv", 2), Entry("infantry", 6)], []),
        ([LOADED], [], [LOADED]),
        ([LOADED], [replace(LOADED, count=1)], [replace(LOADED, count=1)]),
        ([LOADED], [Entry("micv", 2), Entry("infantry")], [Entry("infantry", 5)]),
        ([LOADED], [Entry("infantry", 6)], [Entry("micv", 2)]),
        ([Entry("howitzer", options={"sam": True})], [Entry("howitzer")], [Entry("howitzer", options={"sam": True})]),
        ([Entry("infantry", options={"heavy_weapon": "none"})], [Entry("infantry")], []),
    ],
)
def test_a_list_lacks_the_fixed_pieces_that_it_has_nowhere(fixed, fielded, lacks):
    assert list(lacking(fixed, ArmyList("gev", tuple(fielded)), shipped("gev"))) == lacks
