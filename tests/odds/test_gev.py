from fractions import Fraction
from functools import partial

import pytest

from tests.odds import asking
from tests.odds.asking import firing, reason, sixths, working
from tests.support import unit

ask = partial(asking.ask, "gev")
# Each column of the table, as X, D and NE in 6.
NOTHING, HALF, EVENS, DOUBLE, TRIPLE, FOUR, SURE = (
    (0, 0, 6),
    (1, 1, 4),
    (2, 2, 2),
    (3, 2, 1),
    (4, 2, 0),
    (5, 1, 0),
    (6, 0, 0),
)
HELICOPTER = unit("helicopter", defence=2, first_move=4, second_move=3)


@pytest.mark.parametrize(
    ("attack", "expected"),
    [(1, NOTHING), (2, HALF), (3, EVENS), (5, EVENS), (6, DOUBLE), (9, TRIPLE), (12, FOUR), (14, FOUR), (15, SURE)],
)
def test_odds_are_rounded_in_the_defenders_favour(attack, expected):
    assert sixths(ask(unit("light-gev", attack), "heavy-tank")) == expected


def test_any_attack_destroys_a_target_with_no_defence():
    assert sixths(ask("infantry", "command-post", terrain="town")) == SURE
    assert sixths(ask("infantry", "helicopter")) == SURE


def test_a_d_destroys_a_lone_squad_and_takes_one_from_a_stack():
    assert sixths(ask("infantry", "infantry")) == (4, 0, 2)
    stack = ask("missile-tank", unit("infantry", 3))
    assert sixths(stack) == EVENS
    assert [bar.label for bar in stack.chances] == ["Destroyed", "Loses a squad", "No effect"]


def test_no_more_than_three_squads_or_one_vehicle_defend_together():
    assert sixths(ask("missile-tank", unit("infantry", 9))) == EVENS
    odds = ask("heavy-tank", unit("gev", 4))
    assert sixths(odds) == DOUBLE
    assert "falls on 1 of the 4 × GEV" in working(odds)


def test_a_d_destroys_armour_that_is_already_disabled():
    assert sixths(ask("heavy-tank", "gev", target_disabled=True)) == (5, 0, 1)


@pytest.mark.parametrize(
    ("terrain", "infantry", "armour"),
    [
        ("clear", SURE, TRIPLE),
        ("forest", TRIPLE, TRIPLE),
        ("swamp", TRIPLE, TRIPLE),
        ("rubble", TRIPLE, TRIPLE),
        ("town", DOUBLE, EVENS),
    ],
)
def test_terrain_multiplies_defence(terrain, infantry, armour):
    assert sixths(ask(unit("howitzer", 2), unit("infantry", 2), terrain=terrain)) == infantry
    assert sixths(ask("howitzer", "gev", terrain=terrain)) == armour


@pytest.mark.parametrize(
    ("part", "destroyed"),
    [("main", 2), ("secondary", 3), ("missile", 3), ("rack", 2), ("antipersonnel", 6), ("treads", 2)],
)
def test_an_ogre_is_attacked_by_part_and_a_d_does_nothing(part, destroyed):
    assert sixths(ask("howitzer", "ogre-mk-6", target_part=part)) == (destroyed, 0, 6 - destroyed)


def test_the_working_says_how_many_rolls_the_chance_at_treads_is_for():
    def at_treads(ogres):
        odds = ask(unit("ogre-mk-5", ogres) | {"fires": ["secondary"]}, "ogre-mk-3", target_part="treads")
        return odds.outcomes["destroyed"], " ".join(step.text for step in odds.working)

    chance, words = at_treads(1)
    assert chance == Fraction(1, 3)
    assert "rolls once, however many of its guns fire. One roll: 1–4 no effect, 5–6 treads hit." in words
    chance, words = at_treads(2)
    assert chance == 1 - Fraction(2, 3) ** 2
    assert "2 rolls, each: 1–4 no effect, 5–6 treads hit. The chance shown is that at least one hits." in words


def test_treads_are_attacked_at_evens_by_one_attacker_at_a_time():
    assert sixths(ask("infantry", "ogre-mk-3", target_part="treads", terrain="town")) == (2, 0, 4)
    assert ask(unit("howitzer", 2), "ogre-mk-3", target_part="treads").outcomes["destroyed"] == 1 - Fraction(2, 3) ** 2


def test_a_part_that_is_missing_or_not_there_gets_a_reason():
    assert "Choose one of: main, antipersonnel, treads." in reason(ask("howitzer", "ogre-mk-1"))
    assert "has no missile rack" in reason(ask("howitzer", "ogre-mk-1", target_part="rack"))
    assert "not an Ogre" in reason(ask("howitzer", "gev", target_part="main"))


def test_an_ogre_fires_its_main_batteries_unless_others_are_chosen():
    assert sixths(ask("ogre-mk-5", "superheavy-tank")) == EVENS
    assert sixths(ask("ogre-fencer", "heavy-tank")) == DOUBLE
    assert sixths(ask(firing("ogre-mk-5", {"main": 1, "secondary": 2}), "superheavy-tank")) == DOUBLE
    assert sixths(ask(firing("ogre-mk-3", ["main", "secondary"]), "superheavy-tank")) == TRIPLE
    assert sixths(ask(firing("ogre-mk-4", "rack"), "superheavy-tank", range=5)) == TRIPLE


def test_antipersonnel_guns_attack_only_infantry_and_targets_with_no_defence():
    guns = firing("ogre-mk-1", "antipersonnel")
    assert sixths(ask(guns, unit("infantry", 2))) == DOUBLE
    assert sixths(ask(guns, "command-post")) == SURE
    assert "attacks only infantry" in reason(ask(guns, "light-gev"))


def test_a_superheavy_fires_both_its_guns():
    assert sixths(ask("superheavy-tank", "heavy-tank")) == DOUBLE


def test_a_squad_fires_its_heavy_weapon_as_well_as_its_own():
    squad = unit("infantry", heavy_weapon="hml")
    assert sixths(ask(squad, "heavy-tank")) == EVENS
    far = ask(squad, "heavy-tank", range=2)
    assert sixths(far) == HALF
    assert "rifle fire has range 1, and the target is 2 hexes away. It is left out." in working(far)


def test_a_one_shot_weapon_is_offered_when_the_usual_one_falls_short():
    assert reason(ask("heavy-weapons-team", "heavy-tank", range=4)).endswith("It could fire its one shot instead.")
    assert sixths(ask(firing("heavy-weapons-team", "shot"), "heavy-tank", range=4)) == EVENS


def test_fire_at_a_helicopter_is_halved_with_the_halves_kept():
    assert sixths(ask(unit("light-gev", 2), HELICOPTER)) == HALF
    assert sixths(ask(["missile-tank", "light-gev"], HELICOPTER)) == EVENS
    assert "attack 3; halved at a helicopter. That is 1.5. [H.041]" in working(ask("missile-tank", HELICOPTER))


def test_ogre_missiles_are_not_halved_but_its_guns_are():
    assert sixths(ask(firing("ogre-mk-3", {"missile": 1}), HELICOPTER)) == TRIPLE
    assert sixths(ask("ogre-mk-3", HELICOPTER)) == EVENS


def test_sam_on_a_unit_that_cannot_take_it_is_left_out_and_said_to_be():
    odds = ask(unit("heavy-tank", sam=True), HELICOPTER)
    assert sixths(odds) == EVENS
    assert 'cannot take the option "sam"' in working(odds)


def test_a_helicopter_doubles_its_defence_in_a_town_and_is_safe_at_its_base():
    assert sixths(ask("heavy-tank", HELICOPTER, terrain="town")) == HALF
    assert "cannot be attacked" in reason(ask("heavy-tank", HELICOPTER, target_landed=True))


def test_the_chance_that_damage_crashes_a_helicopter_is_told():
    # D1 at 3/2 loses 1, 2 or 3 of 5, and only the last leaves under half: 1/3 + 1/3 × 1/3 = 4/9.
    assert "the chance that it is lost is 44.4%" in working(ask("gev", unit("helicopter", defence=1)))


def test_a_helicopter_fires_all_that_is_in_range():
    gunship = unit("helicopter", autocannons=1, light_missiles=1, heavy_missiles=1)
    assert [sixths(ask(gunship, "gev", range=hexes)) for hexes in (1, 2, 4)] == [TRIPLE, DOUBLE, EVENS]
    assert "heavy missile pack has range 4" in reason(ask(gunship, "gev", range=6))


def test_spillover_is_at_half_strength_and_one_result_milder():
    assert sixths(ask("heavy-tank", "gev", spillover=True)) == (0, 2, 4)
    assert sixths(ask("heavy-tank", "gev", spillover=True, target_disabled=True)) == (2, 0, 4)


@pytest.mark.parametrize(
    ("attackers", "target", "hexes", "why"),
    [
        ("heavy-tank", "gev", 3, "Heavy Tank has range 2, and the target is 3 hexes away."),
        (["howitzer", "infantry"], "gev", 2, "Infantry Squad has range 1, and the target is 2 hexes away."),
        ("command-post", "gev", 1, "Command Post attacks only in an overrun."),
        ("missile-crawler", "gev", 1, "Missile Crawler has no gun to attack with."),
        ("heavy-tank", "spare-light-missiles", 1, "Spare Light Missiles is not on the map, so it cannot be attacked."),
        ("truck", "gev", 0, "Truck has no gun to attack with."),
    ],
)
def test_an_attack_that_cannot_be_made_gets_a_reason_and_no_number(attackers, target, hexes, why):
    assert reason(ask(attackers, target, range=hexes)) == why


def test_passengers_do_not_fire_with_their_carrier():
    odds = ask(unit("micv", 1, unit("infantry", 3)), "heavy-tank")
    assert sixths(odds) == EVENS
    assert "What MICV carries does not fire with it." in working(odds)


def test_two_attacks_at_evens_beat_one_at_double():
    odds = ask(unit("heavy-tank", 2), "heavy-tank")
    assert odds.advised["destroyed"] == Fraction(1, 3) + Fraction(1, 3) * Fraction(2, 3) + Fraction(1, 3) * Fraction(
        1, 3
    )
    assert "2 attacks of Heavy Tank at 1:1. That destroys the target 66.7% of the time, against 50%." in odds.advice


def test_no_split_is_advised_when_the_halves_would_be_too_weak_or_the_kill_is_sure():
    assert ask(unit("light-gev", 2), "heavy-tank").advice == ""
    assert ask(unit("howitzer", 2), "gev").advice == ""
