from fractions import Fraction
from functools import partial

import pytest

from tests.odds import asking
from tests.odds.asking import reason, working
from tests.support import unit

ask = partial(asking.ask, "one-hour")
HORDE, FLYER = unit("troops", models=20), unit("vehicle", movement="flyer")


def mean(*args, **conditions):
    return ask(*args, **conditions).outcomes["mean_losses"]


@pytest.mark.parametrize(
    ("weapon", "target", "losses"),
    [
        ("small-arms", HORDE, [1, 2, 3, 4, 5, 6]),
        ("assault", HORDE, [3, 4, 5, 6, 7, 8]),
        ("heavy-weapons", HORDE, [0, 0, 1, 2, 3, 4]),
        ("tactical", unit("troops", armour="medium"), [0, 1, 1, 2, 2, 3]),
        ("tactical", unit("troops", armour="heavy"), [0, 0, 1, 1, 1, 2]),
        ("heavy-weapons", "vehicle", [1, 1, 1, 2, 2, 2]),
        ("small-arms", "vehicle", [0, 0, 0, 0, 1, 1]),
        ("small-arms", unit("troops", models=2), [1, 2, 2, 2, 2, 2]),
    ],
)
def test_losses_are_whole_models_never_below_0_or_above_what_the_target_has(weapon, target, losses):
    assert mean(unit("troops", weapon=weapon), target) == Fraction(sum(losses), 6)


def test_a_veteran_rolls_again_only_below_the_mean():
    odds = ask(unit("troops", experience="veteran"), HORDE)
    assert odds.outcomes["mean_losses"] == (3 * Fraction(7, 2) + 4 + 5 + 6) / 6
    assert "re-rolls 1 to 3" in working(odds)
    # Against two models, a 2 is already as good as it gets.
    assert mean(unit("troops", experience="veteran"), unit("troops", models=2)) == (Fraction(11, 6) + 5 * 2) / 6


def test_each_attacker_loses_its_own_spare_hits_and_the_total_is_capped():
    assert mean(unit("troops", 2), "vehicle") == Fraction(2, 3)
    assert mean(unit("troops", 2), unit("vehicle", armour_points=1)) == 1 - Fraction(2, 3) ** 2


@pytest.mark.parametrize("weapon", ["assault", "heavy-assault", "ordnance"])
def test_starred_weapons_attack_a_flyer_only_once_it_has_landed(weapon):
    assert "cannot attack a flyer in the air" in reason(ask(unit("troops", weapon=weapon), FLYER))
    assert mean(unit("troops", weapon=weapon), FLYER, target_landed=True) > 0


def test_other_weapons_attack_a_flyer_in_the_air():
    assert mean("vehicle", FLYER) == Fraction(3, 2)


@pytest.mark.parametrize(("weapon", "reach"), [("assault", 6), ("heavy-assault", 6), ("tactical", 18)])
def test_a_weapon_reaches_its_range_and_no_further(weapon, reach):
    assert mean(unit("troops", weapon=weapon), HORDE, range=reach) > 0
    assert f"has range {reach}″, and the target is {reach}.5″ away" in reason(
        ask(unit("troops", weapon=weapon), HORDE, range=reach + 0.5)
    )


def test_ordnance_has_no_limit_but_needs_a_spotter():
    assert "needs a friendly unit within 18″" in working(ask(unit("vehicle", weapon="ordnance"), HORDE, range=500))


def test_a_unit_with_no_models_neither_attacks_nor_is_attacked():
    assert "already eliminated" in reason(ask(unit("troops", models=0), HORDE))
    assert "already eliminated" in reason(ask(HORDE, unit("troops", models=0)))


def test_the_largest_attack_is_exact_and_drawn_in_few_bars():
    odds = ask(unit("troops", 100, weapon="assault"), unit("troops", models=1000))
    assert odds.outcomes["mean_losses"] == 550
    assert len(odds.chances) <= 15
