from fractions import Fraction
from functools import partial

import pytest

from tests.odds import asking
from tests.odds.asking import firing, reason
from tests.support import unit

ask = partial(asking.ask, "ground-war")


def test_dice_from_several_units_combine_and_each_hits_on_a_1():
    odds = ask(["infantry-squad", "heavy-infantry"], "infantry-squad")
    # Three dice: 1 way in 216 of three hits, and 3 × 5 of two.
    assert odds.outcomes == {"destroyed": Fraction(16, 216), "mean_hits": Fraction(1, 2)}
    assert odds.chances == (
        ("Destroyed", Fraction(16, 216)),
        ("1 hit", Fraction(75, 216)),
        ("No hits", Fraction(125, 216)),
    )


def test_too_few_dice_cannot_destroy_and_mean_hits_are_not_capped():
    assert ask("heavy-infantry", "tanks").outcomes["destroyed"] == 0
    assert ask(unit("battleship", 100), "vtol").outcomes == {"destroyed": 1 - Fraction(5, 6) ** 600, "mean_hits": 100}


@pytest.mark.parametrize(("target", "dice"), [("jump-troops", 3), ("aeromech", 3), ("orbital-lander", 3), ("tanks", 1)])
def test_a_fighter_has_two_more_dice_at_anything_whose_medium_includes_air(target, dice):
    assert ask("aerofighter", target).outcomes["mean_hits"] == Fraction(dice, 6)


@pytest.mark.parametrize(
    ("terrain", "target", "one_in"),
    [
        ("rough", "tanks", 9),
        ("rough", "aeromech", 9),
        ("rough", "vtol", 6),
        ("treacherous", "infantry-squad", 9),
        ("treacherous", "heavy-infantry", 9),
        ("treacherous", "jump-troops", 9),
        ("treacherous", "light-artillery", 6),
    ],
)
def test_terrain_cancels_a_third_of_the_hits_on_those_it_shelters(terrain, target, one_in):
    assert ask("infantry-squad", target, terrain=terrain).outcomes["mean_hits"] == Fraction(1, one_in)


def test_cover_lowers_the_chance_to_destroy():
    assert ask("heavy-infantry", "vehicles", terrain="rough").outcomes["destroyed"] == 1 - Fraction(8, 9) ** 2


def test_a_bomber_attacks_only_its_own_hex():
    assert ask("aerobomber", "tanks", range=0).outcomes["mean_hits"] == Fraction(5, 6)
    assert reason(ask("aerobomber", "tanks")) == "AeroBomber has range 0, and the target is 1 hex away."


def test_an_orbital_gun_attacks_only_space_units():
    assert ask("orbital-gun", "orbital-lander", range=0).outcomes["mean_hits"] == Fraction(5, 6)
    assert reason(ask("orbital-gun", "vtol", range=0)) == "Orbital Gun attacks only space units."


def test_an_unarmed_unit_and_a_missile_as_target_get_reasons():
    assert reason(ask("factory", "tanks", range=0)) == "Factory has no attack dice."
    assert "not on the map" in reason(ask("tanks", "orbital-missile"))


def test_a_nuke_is_fired_only_when_chosen_and_at_its_units_range():
    armed = unit("infantry-squad", nukes=1)
    assert ask(armed, "heavy-mech").outcomes["destroyed"] == 0
    assert ask(firing(armed, "nuke"), "heavy-mech").outcomes["destroyed"] == 1
    assert "has range 1" in reason(ask(firing(armed, "nuke"), "heavy-mech", range=2))


def test_each_damper_absorbs_one_orbital_missile():
    target = unit("tanks", dampers=1)
    assert ask("orbital-missile", target, range=50).outcomes["destroyed"] == 0
    assert ask(unit("orbital-missile", 2), target, range=50).outcomes["destroyed"] == 1
