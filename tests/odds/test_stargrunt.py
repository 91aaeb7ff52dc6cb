from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from tests.odds import asking
from tests.odds.asking import reason, working
from tests.support import unit
from units.rules.refusal import Refusal

ask = partial(asking.ask, "stargrunt")


def squad(weapon, soldiers):
    return unit("squad", 1, unit("base", soldiers, unit(weapon)))


def test_all_the_dice_meet_one_defence_roll():
    odds = ask(unit("platoon", 1, squad("advanced-rifle", 7), quality="green"), defence_die=6)
    rolls = list(product(range(1, 7), range(1, 7), range(1, 9), range(1, 9)))
    beaten = Counter(sum(roll > defence for roll in mine) for defence, *mine in rolls)
    assert [bar.chance for bar in odds.chances] == [Fraction(beaten[number], len(rolls)) for number in (3, 2, 1, 0)]
    assert odds.outcomes == {"mean_suppressions": Fraction(sum(n * ways for n, ways in beaten.items()), len(rolls))}


def test_each_platoon_rolls_its_own_quality_die():
    # A d8 beats a d4 in 22 of 32 rolls, and a d4 in 6 of 16.
    odds = ask(unit("platoon", 2, squad("basic-rifle", 2)), defence_die=4)
    assert odds.outcomes["mean_suppressions"] == 2 * (Fraction(22, 32) + Fraction(6, 16))


def test_squads_with_no_platoon_fire_as_one_regular_platoon():
    odds = ask([squad("advanced-rifle", 5), unit("advanced-rifle", 10)], defence_die=8)
    assert odds.outcomes["mean_suppressions"] == Fraction(167, 80)


def test_an_empty_platoon_gets_a_reason():
    assert reason(ask("platoon", defence_die=8)) == "Platoon has no soldiers to fire."


def test_the_limit_counts_soldiers():
    assert ask(unit("platoon", 1, squad("grenade-launcher", 100)), defence_die=12).outcomes
    with pytest.raises(Refusal, match="at most 100 attacking pieces, and this has 101"):
        ask(unit("platoon", 1, squad("basic-rifle", 101)), defence_die=12)


@pytest.mark.parametrize("die", [7, 0, "8", True, None, 10**9])
def test_the_defence_die_must_be_a_real_one(die):
    with pytest.raises(Refusal, match="defence_die: must be one of the numbers 4, 6, 8, 10, 12"):
        ask("saw", defence_die=die)


@pytest.mark.parametrize("key", ["armour_die", "range_die"])
@pytest.mark.parametrize("die", [7, 0, -4, "8", "d8", True, 10**9, [6]])
def test_the_other_dice_must_be_real_ones_too(key, die):
    with pytest.raises(Refusal, match=f"{key}: must be one of the numbers 4, 6, 8, 10, 12"):
        ask("saw", defence_die=8, **{key: die})


@pytest.mark.parametrize(("defence", "range_die"), [(4, None), (6, 4), (12, 4), (4, 6)])
def test_wound_rolls_are_those_of_every_way_that_the_dice_can_fall(defence, range_die):
    # 20 rifles of firepower 2 roll 4d10, and have impact d10, which beats a d8 in 44 of 80 rolls.
    platoon = unit("platoon", 1, squad("advanced-rifle", 20), quality="untrained")
    odds = ask(platoon, defence_die=defence, range_die=range_die, armour_die=8)
    falls = list(product(range(1, 5), *[range(1, 11)] * 4))
    rolls = 0
    for to_beat, fall in product(range(1, defence + 1), falls):
        rolls += sum(die > to_beat for die in fall) // (range_die or defence)
    mean = Fraction(rolls, defence * len(falls))
    assert odds.outcomes["mean_wound_rolls"] == mean
    assert odds.outcomes["mean_casualties"] == mean * Fraction(44, 80)


def test_two_platoons_do_not_pool_their_suppressions():
    small = ask(unit("platoon", 2, squad("advanced-rifle", 7)), defence_die=4, armour_die=6)
    assert small.outcomes["mean_wound_rolls"] == 0
    assert "It rolls only 3 dice, so it gets none." in working(small)
    large = ask(unit("platoon", 2, squad("advanced-rifle", 15)), defence_die=4, armour_die=6)
    assert large.outcomes["mean_wound_rolls"] == 2 * Fraction(5377, 16000)


def test_a_range_die_with_no_armour_is_not_passed_over_in_silence():
    odds = ask("saw", defence_die=8, range_die=4)
    assert list(odds.outcomes) == ["mean_suppressions"]
    assert "Give the target's armour" in working(odds)


def test_the_largest_attack_has_a_working_that_can_be_read():
    odds = ask(unit("platoon", 1, squad("grenade-launcher", 100)), defence_die=12, range_die=4, armour_die=12)
    assert 0 < odds.outcomes["mean_wound_rolls"] < odds.outcomes["mean_suppressions"] / 4
    assert max(len(step.text) for step in odds.working) < 200
