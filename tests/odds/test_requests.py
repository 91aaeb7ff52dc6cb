import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.odds.asking import ask, firing, working
from tests.support import cases, shipped, unit
from units.rules import registry
from units.rules.odds.combat import combat_of
from units.rules.odds.request import answer
from units.rules.odds.result import percent, percent_figure
from units.rules.refusal import Refusal

GOOD = {"ruleset": "gev", "attackers": [{"unit": "heavy-tank"}], "target": {"unit": "gev"}, "range": 2}
GAMES = [key for key, game in registry.games().items() if combat_of(game)]


@pytest.mark.parametrize("case", cases("odds.jsonl"), ids=lambda case: case["title"])
def test_a_worked_shot_gives_its_answer(case):
    result = answer(case["request"], shipped).as_json()
    assert result["outcomes"] == case["expect"]
    assert result["working"]


def value_of(field):
    if field.type == "flag":
        return st.booleans()
    if field.type == "choice":
        return st.sampled_from([field.typed(key) for key in field.choices])
    return st.integers(0, 3) | st.sampled_from([1, 1, 1000])


@st.composite
def entries(draw, catalogue):
    item = draw(st.sampled_from(catalogue.on_offer))
    options = {key: value_of(field) for key, field in catalogue.options_of(item).items()}
    return unit(item.key, draw(st.sampled_from([1, 1, 2, 3, 25])), **draw(st.fixed_dictionaries({}, optional=options)))


@pytest.mark.parametrize("ruleset", GAMES)
@settings(max_examples=120)
@given(data=st.data())
def test_chances_sum_to_1(ruleset, data):
    catalogue, combat = shipped(ruleset), combat_of(registry.game(ruleset))
    attackers = data.draw(st.lists(entries(catalogue), min_size=1, max_size=4))
    if data.draw(st.booleans()):
        attackers = [firing(each, "best") for each in attackers]
    target = data.draw(entries(catalogue)) if combat.has_target else None
    conditions = {each.key: value_of(each) for each in combat.conditions}
    required = {key: conditions.pop(key) for key in combat.required} if not target else {}
    odds = ask(ruleset, attackers, target, **data.draw(st.fixed_dictionaries(required, optional=conditions)))
    json.dumps(odds.as_json())
    if odds.outcomes is None:
        assert odds.reason.text
        return
    assert sum(bar.chance for bar in odds.chances) == 1
    assert all(0 <= bar.chance <= 1 for bar in odds.chances)
    if "no_effect" in odds.outcomes:
        assert sum(odds.outcomes.values()) == 1
    if odds.advice:
        assert sum(odds.advised.values()) == 1
        assert odds.advised["destroyed"] >= odds.outcomes["destroyed"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ruleset": "ogre"}, 'ruleset: unknown rule set "ogre"'),
        ({"attackers": []}, "attackers: is empty"),
        ({"attackers": {"unit": "gev"}}, "attackers: must be a list"),
        ({"attackers": ["gev"]}, r"attackers\[0\]: must be an object"),
        (
            {"attackers": [unit("heavy-tnak")]},
            r'attackers\[0\].unit: unknown unit "heavy-tnak". Did you mean "heavy-tank"',
        ),
        ({"attackers": [unit("micv", 1, unit("elves"))]}, r"attackers\[0\].children\[0\].unit: unknown unit"),
        ({"attackers": [unit("gev", 0)]}, r"attackers\[0\].count: must be at least 1"),
        ({"attackers": [unit("gev", 50), unit("gev", 51)]}, "at most 100 attacking pieces, and this has 101"),
        ({"attackers": [unit("gev")] * 101}, "at most 100 attacking pieces"),
        ({"attackers": [firing("gev", "laser")]}, r'attackers\[0\].fires: unknown weapon "laser". Use one of: main'),
        ({"attackers": [firing("gev", [])]}, r"attackers\[0\].fires: must be a weapon's key"),
        ({"attackers": [firing("gev", [["main"]])]}, r"attackers\[0\].fires: unknown weapon a list"),
        ({"attackers": [firing("ogre-mk-3", {"missile": 3})]}, r"fires.missile: is past the limit of 2"),
        ({"target": None}, "target: must be an object"),
        ({"target": unit("helicopter", defence=1001)}, "target.options.defence: is past the limit of 1,000"),
        ({"range": -1}, "range: cannot be negative"),
        ({"range": 1.5}, "range: must be a whole number"),
        ({"range": None}, "range: must be a number"),
        ({"terrain": "rough"}, 'terrain: unknown choice "rough"'),
        ({"target_part": "turret"}, 'target_part: unknown choice "turret"'),
        ({"target_disabled": "yes"}, "target_disabled: must be true or false"),
        ({"ragne": 2}, 'unknown key "ragne". Did you mean "range"'),
    ],
)
def test_a_malformed_request_is_refused_with_the_place_and_the_cause(change, message):
    with pytest.raises(Refusal, match=message):
        answer(GOOD | change, shipped)


@pytest.mark.parametrize("key", list(GOOD))
def test_a_request_that_lacks_a_key_is_refused(key):
    with pytest.raises(Refusal, match=key):
        answer({each: value for each, value in GOOD.items() if each != key}, shipped)


def test_a_condition_that_plays_no_part_is_accepted_and_pointed_out():
    assert "makes no difference" in working(ask("gev", "gev", "infantry", target_disabled=True))
    assert '"target_landed" plays no part' in working(ask("wwii", "inf", "inf", target_landed=True))
    assert "plays no part" not in working(ask("stargrunt", "saw", defence_die=8, terrain="clear"))


def test_a_hundred_helicopters_with_a_thousand_of_everything_are_worked_out():
    swarm = unit("helicopter", 100, autocannons=1000, light_missiles=1000, heavy_missiles=1000)
    assert ask("gev", swarm, unit("helicopter", defence=1000)).outcomes["destroyed"] == 1
    few = unit("helicopter", 2, autocannons=1000, light_missiles=1000)
    # 6,000 halved at 1,000 is 3:1.
    assert ask("gev", few, unit("helicopter", defence=1000)).outcomes["destroyed"] == Fraction(2, 3)


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (Fraction(1, 10**6), "under 0.1%"),
        (Fraction(1, 6), "16.7%"),
        (1 - Fraction(1, 10**6), "over 99.9%"),
        (1, "100%"),
    ],
)
def test_a_percentage_never_hides_a_small_chance(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (Fraction(1, 10**6), "under 0.01%"),
        (Fraction(1, 8), "12.5%"),
        (Fraction(1, 6), "16 2/3%"),
        (Fraction(4, 9), "44.44%"),
        (1 - Fraction(1, 10**6), "over 99.99%"),
        (1, "100%"),
    ],
)
def test_a_page_shows_a_chance_in_halves_and_thirds_or_else_to_two_decimals(chance, text):
    assert percent_figure(chance) == text
