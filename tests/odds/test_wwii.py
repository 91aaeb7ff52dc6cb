from fractions import Fraction
from functools import partial

import pytest

from tests.odds import asking
from tests.odds.asking import firing, reason, sixths, working
from tests.support import unit

ask = partial(asking.ask, "wwii")
HALF, EVENS, DOUBLE, TRIPLE, FOUR = (1, 1, 4), (2, 2, 2), (3, 2, 1), (4, 2, 0), (5, 1, 0)


def test_rule_10s_second_example_is_better_split():
    odds = ask([unit("inf", 2), "hwinf-antitank-rifle"], "l6-40")
    # The squads disable 1 time in 3. The rifle then kills a disabled tank 2 times in 3, and a whole one 1 in 3.
    assert odds.advised["destroyed"] == Fraction(1, 3) * Fraction(2, 3) + Fraction(2, 3) * Fraction(1, 3)
    assert "2 × Rifle Squad (INF) at 1:1, then Antitank Rifle Team at 1:1" in odds.advice
    assert "A weak attack" in working(odds)


def test_a_weak_attack_cannot_finish_off_a_disabled_target():
    assert sixths(ask("m4-sherman", "panther-g", range=2, target_disabled=True)) == (0, 1, 5)
    assert sixths(ask("m4-sherman", "panther-g", range=1, target_disabled=True)) == (4, 0, 2)


def test_a_weak_attack_only_disables_at_any_odds():
    assert sixths(ask(unit("inf", 10), "l6-40")) == (0, 6, 0)


def test_only_tank_guns_with_range_2_gain_at_adjacent_armour():
    assert sixths(ask("m4-sherman", "l6-40")) == DOUBLE
    assert sixths(ask("m4-sherman", "opel-blitz")) == TRIPLE
    assert sixths(ask("l6-40", "panzer-i-b")) == DOUBLE
    assert sixths(ask("panzer-iv-d", "l6-40")) == EVENS


def test_a_short_gun_destroys_only_when_adjacent_or_at_what_is_not_enclosed():
    assert sixths(ask("panzer-iv-d", "t-34-76", range=1)) == EVENS
    assert sixths(ask("panzer-iv-d", "m7-priest", range=2)) == EVENS
    assert sixths(ask("panzer-iv-d", "t-34-76", range=2, target_disabled=True)) == (0, 4, 2)


def test_one_short_gun_holds_back_a_whole_group():
    odds = ask(["panzer-iv-d", "tiger-i"], "t-34-76", range=2)
    assert sixths(odds) == (0, 5, 1)
    assert "Panzer IV D at 1:1, then Tiger I at 1:1" in odds.advice


def test_weakness_applies_before_the_short_gun_rule():
    # The other way round, the 6 would become D and then nothing.
    assert sixths(ask("panzer-iv-d", "panther-g", range=2)) == (0, 1, 5)


@pytest.mark.parametrize("gun", ["hummel", "bm-13-katyusha"])
def test_artillery_and_rockets_lose_2_at_enclosed_armour_only(gun):
    assert sixths(ask(gun, "l6-40", range=3)) == EVENS
    assert sixths(ask(gun, "su-76m", range=3)) == DOUBLE


def test_a_mortar_never_falls_below_1():
    assert sixths(ask("hwinf-mortar", "panzer-i-b", range=3)) == EVENS


def test_a_squad_uses_its_offense_against_armour_on_anything_armoured():
    assert sixths(ask("hwinf-bazooka", "m7-priest")) == EVENS
    assert sixths(ask("hwinf-bazooka", "opel-blitz")) == EVENS
    assert sixths(ask("hwinf-machine-gun", "opel-blitz")) == DOUBLE
    assert sixths(ask("hwinf-machine-gun", "panzer-i-b")) == EVENS


def test_skirts_take_2_from_antitank_rockets_only():
    assert sixths(ask("hwinf-panzerfaust", "panther-g")) == EVENS
    assert sixths(ask("hwinf-panzerfaust", "panzer-iv-h")) == (0, 1, 5)
    assert "side skirts. That is 3. [Rule 10, Rule 13]" in working(ask("hwinf-panzerfaust", "panzer-iv-h"))
    assert sixths(ask("hwinf-antitank-rifle", "panzer-iv-h")) == (0, 1, 5)


@pytest.mark.parametrize(
    ("terrain", "expected"), [("forest", EVENS), ("town", EVENS), ("swamp", TRIPLE), ("rubble", TRIPLE)]
)
def test_vehicles_double_their_defense_in_forest_and_town(terrain, expected):
    assert sixths(ask("m4-sherman", "opel-blitz", terrain=terrain)) == expected


def test_a_stand_adds_its_squads_defense_but_rifles_are_not_weak_against_it():
    assert sixths(ask(unit("inf", 3), unit("inf", 3))) == EVENS
    assert sixths(ask(unit("inf", 3), unit("inf", 3), terrain="forest")) == HALF


def test_several_of_the_same_gun_attack_again_after_a_miss():
    # 2:1 misses 1 time in 6, so each result comes up 7/6 as often.
    assert ask("wirbelwind", "opel-blitz").outcomes == {
        "destroyed": Fraction(7, 12),
        "disabled": Fraction(7, 18),
        "no_effect": Fraction(1, 36),
    }


def test_only_those_with_several_guns_make_a_groups_second_attack():
    # 1 + 1 at Defense 1 is 2:1, and the second attack is 1:1.
    assert ask(["m16-mgmc", "inf"], "opel-blitz").outcomes["no_effect"] == Fraction(1, 6) * Fraction(1, 3)


def test_both_attacks_on_a_towed_gun_take_the_lower_roll():
    assert ask("wirbelwind", "7-5-cm-pak-40").outcomes["no_effect"] == Fraction(11, 36) ** 2


def test_a_vehicle_fires_one_kind_of_gun():
    assert sixths(ask("m3-lee", "opel-blitz")) == TRIPLE
    assert sixths(ask(firing("m3-lee", "second"), "opel-blitz")) == DOUBLE
    assert sixths(ask(firing("m3-lee", "mg"), "opel-blitz")) == EVENS
    assert "only one kind of gun" in reason(ask(firing("m3-lee", ["main", "second"]), "opel-blitz"))


def test_a_t_35_adds_one_small_gun_to_its_main_gun_at_one_target():
    assert sixths(ask("t-35", unit("inf", 3), range=2)) == EVENS
    assert sixths(ask("t-35", unit("inf", 2), range=2)) == DOUBLE
    assert sixths(ask("t-35", unit("inf", 2), range=3)) == EVENS


def test_the_best_choice_of_gun_avoids_the_short_one():
    assert sixths(ask("char-b1-bis", "l6-40", range=2)) == (0, 4, 2)
    assert sixths(ask(firing("char-b1-bis", "best"), "l6-40", range=2)) == EVENS


def test_only_artillery_and_short_guns_spill_over_and_rockets_do_so_at_full_strength():
    assert sixths(ask("hummel", "opel-blitz", spillover=True)) == (0, 3, 3)
    assert sixths(ask("panzer-iv-d", "opel-blitz", spillover=True)) == (0, 2, 4)
    assert sixths(ask("bm-13-katyusha", "opel-blitz", spillover=True)) == FOUR
    assert "causes no spillover" in reason(ask("m4-sherman", "opel-blitz", spillover=True))


def test_an_unarmed_or_distant_attacker_gets_a_reason():
    assert reason(ask("opel-blitz", "inf")) == "Opel Blitz has no gun to attack with."
    assert "has range 3, and the target is 4 hexes away" in reason(ask("m4-sherman", "inf", range=4))


def test_a_large_attack_is_split_so_that_the_weak_shots_go_first():
    odds = ask([unit("inf", 60), unit("hwinf-bazooka", 30), "tiger-ii"], "tiger-i", terrain="town")
    # The weak shots disable for certain at 5:1. The Tiger II's 6 against 10 then kills on a 5 or a 6.
    assert (odds.outcomes["destroyed"], odds.advised["destroyed"]) == (0, Fraction(1, 3))
