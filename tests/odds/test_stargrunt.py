from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from tests.odds import asking
from tests.odds.asking import reason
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
