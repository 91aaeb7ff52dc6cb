from fractions import Fraction

import pytest

from tests.support import unit
from units.rules.play.marks import Spot

from .sheets import Table

MK_3_DISARMED = {"main": 1, "secondary": 4, "antipersonnel": 8, "missiles_fired": 2}
MK_4_GUNS = {"main": 1, "secondary": 2, "antipersonnel": 8}


def club_ogre(**stats):
    entry = {"key": "odd", "name": "Odd Ogre", "kind": "ogre", "stats": {"victory_points": 10, **stats}}
    return Table("gev", unit("odd"), entries=[entry])


def helicopter(count=1, **options):
    design = {"first_move": 4, "second_move": 3, "defence": 1, "light_missiles": 2, "heavy_missiles": 1, "fuel": 2}
    return unit("helicopter", count, **{**design, **options})


@pytest.mark.parametrize(
    ("key", "boxes"),
    [
        ("heavy-tank", {"disabled": 1, "destroyed": 1}),
        ("missile-crawler", {"shot": 1, "disabled": 1, "destroyed": 1}),
        ("infantry", {"destroyed": 1}),
        ("heavy-weapons-team", {"shot": 1, "destroyed": 1}),
        ("command-post", {"destroyed": 1}),
        ("laser", {"structure": 20, "destroyed": 1}),
        ("spare-light-missiles", {"used": 1}),
        ("ogre-mk-3", {"treads": 45, "missile": 2, **MK_3_DISARMED}),
        ("ogre-mk-4", {"treads": 56, "rack": 3, "internal_missiles": 15, **MK_4_GUNS}),
    ],
)
def test_each_piece_has_its_tracks(key, boxes):
    assert Table("gev", unit(key)).boxes(0) == boxes


def test_a_destroyed_piece_gives_its_own_points_with_its_options_and_without_its_passengers():
    table = Table("gev", unit("missile-tank", sam=True), unit("micv", 1, unit("infantry", 3)), unit("gev"))
    table.mark(0, destroyed=1)
    table.mark(1, destroyed=1)
    assert not table.mark(2, disabled=1).destroyed
    assert table.lost == {"victory_points": 6 + 3 + 6}


def test_a_laser_falls_with_its_last_structure_point():
    table = Table("gev", unit("laser"))
    assert not table.mark(0, structure=19).destroyed
    assert table.mark(0, structure=20).destroyed


@pytest.mark.parametrize(("lost", "move"), [(0, 4), (13, 4), (14, 3), (27, 3), (28, 2), (42, 1), (55, 1), (56, 0)])
def test_an_ogres_move_and_its_reading_follow_its_treads(lost, move):
    table = Table("gev", unit("ogre-mk-4"))
    assert table.mark(0, treads=lost).figures == {"move": move}
    assert table.track(0, key="treads").reading(lost) == f"Move {move}"


def test_each_part_of_an_ogre_has_its_value_and_a_fired_missile_has_none():
    table = Table("gev", unit("ogre-mk-6"))
    parts = {"main": 2, "secondary": 3, "rack": 1, "missile": 2, "antipersonnel": 5, "treads": 7}
    condition = table.mark(0, **parts, missiles_fired=3, internal_missiles=4)
    assert table.lost == {"victory_points": 16 + 12 + 4 + 2 + 5 + 7}
    assert (condition.left["missile"], condition.left["internal_missiles"]) == (1, 8)
    assert condition.says == ("46 of 240 VP lost",)


def test_damage_gives_no_more_than_the_listed_value():
    table = Table("gev", unit("ogre-mk-1"))
    assert not table.mark(0, treads=18, main=1, antipersonnel=3).destroyed
    assert table.lost == {"victory_points": 25}


def test_a_missile_that_two_phones_marked_both_ways_counts_as_fired():
    table = Table("gev", unit("ogre-mk-3"))
    assert table.track(0, key="missile").shares_boxes_with == "missiles_fired"
    condition = table.mark(0, missiles_fired=1, missile=2)
    assert (condition.left["missile"], condition.left["missiles_fired"]) == (0, 0)
    assert table.lost == {"victory_points": 1}
    assert "1 missile marked twice: counted as fired" in condition.says


@pytest.mark.parametrize("spared", [*MK_3_DISARMED, "treads"])
def test_an_ogre_lives_while_it_has_a_tread_or_a_weapon(spared):
    levels = {**MK_3_DISARMED, "treads": 45}
    levels[spared] -= 1
    assert not Table("gev", unit("ogre-mk-3")).mark(0, **levels).destroyed


@pytest.mark.parametrize(("racks", "fired", "destroyed"), [(2, 14, False), (3, 0, True), (0, 15, True)])
def test_internal_missiles_and_racks_need_each_other(racks, fired, destroyed):
    table = Table("gev", unit("ogre-mk-4"))
    assert table.mark(0, **MK_4_GUNS, treads=56, rack=racks, internal_missiles=fired).destroyed == destroyed
    assert table.lost == {"victory_points": 150 if destroyed else 8 + 8 + 8 + 56 + 8}


def test_a_club_ogre_with_no_treads_stands_still_until_it_is_disarmed():
    table = club_ogre(main_batteries=1, move=3)
    assert (table.mark(0).destroyed, table.mark(0).says) == (False, ("Move 0",))
    assert table.mark(0, main=1).destroyed


def test_a_club_ogre_with_no_parts_is_no_loss_until_it_is_marked():
    table = club_ogre()
    assert table.lost == {"victory_points": 0}
    table.mark(0, destroyed=1)
    assert table.lost == {"victory_points": 10}


def test_a_club_ogre_too_fast_for_readings_says_its_move():
    assert "Move 500" in club_ogre(treads=4, move=1000).mark(0, treads=2).says


def test_a_helicopter_has_its_tracks():
    boxes = {"fuel": 6, "light_missiles": 2, "heavy_missiles": 1, "damage": 7, "destroyed": 1}
    assert Table("gev", helicopter()).boxes(0) == boxes


@pytest.mark.parametrize(
    ("speed", "damage", "moves"),
    [((4, 2), 0, (4, 2)), ((4, 2), 1, (3, 2)), ((4, 2), 3, (2, 1)), ((4, 2), 4, None), ((1, 0), 1, None)],
)
def test_damage_slows_a_helicopter_and_crashes_it_below_half_its_speed(speed, damage, moves):
    table = Table("gev", helicopter(first_move=speed[0], second_move=speed[1]))
    condition, track = table.mark(0, damage=damage), table.track(0, key="damage")
    assert condition.destroyed == (moves is None) == (damage >= track.destroys_at)
    assert (condition.figures["first_move"], condition.figures["second_move"]) == (moves or (0, 0))
    assert track.reading(damage) == ("Speed {}/{}".format(*moves) if moves else "Crashed")


def test_a_crashed_helicopter_that_is_also_marked_destroyed_is_lost_once():
    table = Table("gev", helicopter())
    table.mark(0, damage=7, destroyed=1)
    assert table.lost == {"victory_points": (10 * 7 + 2 * 2 + 4 + 1) / Fraction(11, 2)}


def test_a_helicopter_with_no_fuel_must_be_at_a_base_and_may_refuel():
    table = Table("gev", helicopter(), helicopter(fuel=0))
    assert not table.mark(0, fuel=6).destroyed
    readings = [table.track(0, key="fuel").reading(flown) for flown in (3, 5, 6)]
    assert readings == ["", "Fuel for 1 phase", "No fuel: must be at a base"]
    assert table.offers(0)["Refuel"] == {Spot((0,), 1, "fuel"): 0}
    assert table.mark(1).says == ("No fuel: must be at a base",)


def test_rearming_uses_up_the_spare_packs_of_its_kind_while_they_last():
    table = Table("gev", helicopter(2, defence=0), unit("spare-light-missiles", 3), unit("spare-heavy-missiles"))
    assert not table.offers(0)
    for copy in (1, 2):
        table.mark(0, copy=copy, light_missiles=2, heavy_missiles=1)
    table.take("Rearm from spares: 2 light, 1 heavy", 0)
    table.take("Rearm from spares: 1 light", 0, copy=2)
    left = [table.mark(0, copy=copy).left for copy in (1, 2)]
    assert [(each["light_missiles"], each["heavy_missiles"]) for each in left] == [(2, 1), (1, 0)]
    assert not table.offers(0, copy=2)
    assert table.lost == {"victory_points": 0}


def test_spare_packs_are_offered_as_lost_with_the_last_base():
    table = Table("gev", unit("helicopter-base", 2), unit("spare-light-missiles", 3))
    table.mark(1, used=1)
    table.mark(0, copy=2, destroyed=1)
    assert not table.offers(0, copy=2)
    table.mark(0, destroyed=1)
    assert table.offers(0, copy=2) == {"Lose 2 spare packs too": {Spot((1,), copy, "used"): 1 for copy in (2, 3)}}


def test_a_destroyed_carrier_offers_its_own_surviving_passengers():
    table = Table("gev", unit("micv", 2, unit("infantry", 3)))
    table.mark(0, copy=2, destroyed=1)
    table.mark(0, 0, copy=5, destroyed=1)
    assert not table.offers(0)
    assert table.offers(0, copy=2) == {"Lose 2 passengers too": {Spot((0, 0), each, "destroyed"): 1 for each in (4, 6)}}
    table.take("Lose 2 passengers too", 0, copy=2)
    assert not table.offers(0, copy=2)


@pytest.mark.parametrize(
    ("defence", "levels"), [(0, {}), (1, {"1–2": 2, "3–4": 3, "5–6": 4}), (2, {"3–4": 2, "5–6": 3})]
)
def test_a_damage_roll_adds_two_three_or_four_less_the_defence(defence, levels):
    table = Table("gev", helicopter(defence=defence))
    table.mark(0, damage=1)
    spot = Spot((0,), 1, "damage")
    assert table.offers(0) == {f"Damage roll {roll}": {spot: level} for roll, level in levels.items()}


def test_only_a_destroyed_piece_that_is_worth_nothing_points_to_the_score():
    table = Table("gev", unit("command-post"), unit("heavy-tank"))
    assert table.mark(0).says == table.mark(1, destroyed=1).says == ()
    assert "under Score" in table.mark(0, destroyed=1).says[0]


def test_an_ogres_lost_parts_leave_out_what_it_fired():
    table = Table("gev", unit("ogre-mk-3"))
    table.mark(0, secondary=2, missiles_fired=1, missile=2)
    assert table.piece(0).parts_lost == ["2 secondary batteries", "1 missile"]
