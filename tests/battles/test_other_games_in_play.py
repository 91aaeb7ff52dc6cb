from fractions import Fraction

import pytest

from tests.support import unit
from units.rules.play.marks import Mark, Spot, Stamp

from .sheets import Table


def platoon(count=1, **options):
    """Two squads of two bases, each of three gauss rifles at firepower 2."""
    return unit("platoon", count, unit("squad", 2, unit("base", 2, unit("gauss-rifle", 3))), **options)


def wwii_vehicle(**stats):
    return Table("wwii", unit("odd"), entries=[{"key": "odd", "name": "Odd", "kind": "vehicle", "stats": stats}])


@pytest.mark.parametrize(
    ("key", "tracks"),
    [
        ("m4-sherman", {"disabled", "destroyed"}),
        ("37-mm-m3-at-gun", {"disabled", "destroyed"}),
        ("inf", {"destroyed"}),
        ("hwinf-bazooka", {"destroyed"}),
        ("hwinf-panzerfaust", {"shot", "destroyed"}),
    ],
)
def test_each_wwii_piece_has_its_tracks(key, tracks):
    assert Table("wwii", unit(key)).boxes(0).keys() == tracks


def test_a_rocket_launcher_and_a_headquarters_have_one_shot():
    assert wwii_vehicle(gun_mm=132, gun_class="rocket").boxes(0)["shot"] == 1
    assert wwii_vehicle(speed_mph=30).boxes(0)["shot"] == 1


def test_a_panzerfaust_that_has_fired_is_a_rifle_squad_and_keeps_its_points():
    table = Table("wwii", unit("hwinf-panzerfaust"))
    assert table.mark(0).figures["offense_vs_armour"] == 5
    assert table.mark(0, shot=1).figures["offense_vs_armour"] == 1
    assert table.track(0, key="shot").reading(1) == "Now a rifle squad"
    table.mark(0, destroyed=1)
    assert table.lost == {"points": 20}


def test_a_stand_shows_its_squads_left():
    table = Table("wwii", unit("inf", 7))
    table.mark(0, copy=4, destroyed=1)
    squads = [piece.condition for piece in table.sheet.pieces]
    assert [each.figures["squads_left"] for each in squads] == [3, 3, 3, 2, 2, 2, 1]
    said = {number: each.says for number, each in enumerate(squads, 1) if each.says}
    assert said == {6: ("Stand #4–6: 2 squads left",)}
    assert table.lost == {"points": 16}


def test_squads_in_different_carriers_share_no_stand():
    table = Table("wwii", unit("m3-halftrack", 2, unit("inf", 2)))
    assert table.mark(0, 0, copy=2, destroyed=1).figures["squads_left"] == 1
    assert table.mark(0, 0, copy=3).figures["squads_left"] == 2


def test_a_destroyed_tractor_offers_its_gun():
    table = Table("wwii", unit("willys-jeep", 1, unit("37-mm-m3-at-gun")))
    table.mark(0, destroyed=1)
    assert table.offers(0) == {"Lose 1 towed gun too": {Spot((0, 0), 1, "destroyed"): 1}}


def test_a_ground_war_unit_is_lost_at_its_table_cost():
    table = Table("ground-war", unit("tanks", nukes=2, dampers=1, starts_in_orbit=True), unit("orbital-missile"))
    assert table.boxes(0) == {"hits": 4, "nukes": 2, "dampers": 1, "in_orbit": 1, "tagged": 1}
    table.mark(0, hits=3, nukes=2, dampers=1)
    assert not table.mark(1, used=1).destroyed
    assert table.lost == {"units": 0, "creds": 0}
    table.mark(0, hits=4)
    assert (table.lost, table.sheet.conceded) == ({"units": 1, "creds": 12}, 1)


def test_a_lander_and_its_passengers_start_in_orbit_and_come_down():
    table = Table("ground-war", unit("orbital-lander", 1, unit("tanks", 2), starts_in_orbit=True), unit("tanks"))
    assert [table.piece(*path).marked["in_orbit"] for path in ((0,), (0, 0), (1,))] == [1, 1, 0]
    assert not table.offers(0)
    table.mark(0, tagged=1)
    assert table.piece(0).marked["in_orbit"] == 1
    table.mark(0, in_orbit=0)
    table.take("Land 2 passengers too", 0)
    assert table.piece(0, 0, copy=2).marked["in_orbit"] == 0
    assert not table.offers(0)


def test_the_passengers_of_a_destroyed_lander_are_offered_all_their_hits():
    table = Table("ground-war", unit("orbital-lander", 1, unit("tanks")))
    table.mark(0, hits=3)
    table.take("Lose 1 passenger too", 0)
    assert table.lost == {"units": 2, "creds": 25 + 12}


@pytest.mark.parametrize(
    ("ruleset", "entry", "cleared", "kept"),
    [("ground-war", unit("tanks"), "tagged", "in_orbit"), ("stargrunt", platoon(), "activated", "suppression")],
)
def test_a_new_turn_clears_only_what_lasts_a_turn(ruleset, entry, cleared, kept):
    blank = Table(ruleset, entry).blank
    marks = [Mark(Spot((0,), 1, track), 1, 3, Stamp(3, 1, "phone")) for track in (cleared, kept)]
    assert {spot.track for spot in blank.levels_in(3, marks)} == {cleared, kept}
    assert {spot.track for spot in blank.levels_in(4, marks)} == {kept}


def test_a_casualty_changes_its_own_squad_and_platoon_and_no_other():
    table = Table("stargrunt", platoon(2))
    for soldier in (19, 20, 21):
        table.mark(0, 0, 0, 0, copy=soldier, destroyed=1)
    assert table.lost == {"soldiers": 3}
    assert [table.mark(0, 0, 0, copy=base).destroyed for base in (6, 7, 8)] == [False, True, False]
    assert table.mark(0, 0, copy=3).figures == {"soldiers": 6, "firepower": 12, "dice": "1d12", "impact": "d12"}
    assert table.mark(0, 0, copy=4).figures == {"soldiers": 3, "firepower": 6, "dice": "1d6", "impact": "d12"}
    assert table.mark(0, copy=1).says == ("12 soldiers", "4 bases", "Fires 2d12", "Impact d12")
    assert table.mark(0, copy=2).says == ("9 soldiers", "3 bases", "Fires 2d10", "Impact d12")


def test_a_formation_with_no_soldiers_is_destroyed_and_has_no_dice():
    table = Table("stargrunt", platoon())
    for soldier in range(1, 13):
        table.mark(0, 0, 0, 0, copy=soldier, destroyed=1)
    assert table.mark(0).destroyed
    assert table.mark(0).figures == {"soldiers": 0, "firepower": 0}
    assert table.lost == {"soldiers": 12}


@pytest.mark.parametrize(
    ("quality", "markers", "chance", "reading"),
    [
        ("regular", 0, 1, ""),
        ("regular", 3, Fraction(5, 8), "Ignore on 4+ with a d8 (5 in 8)"),
        ("elite", 11, Fraction(1, 12), "Ignore on 12+ with a d12 (1 in 12)"),
        ("untrained", 4, 0, "Too many to ignore"),
        ("regular", 1000, 0, "Too many to ignore"),
    ],
)
def test_suppression_gives_the_chance_to_ignore_it_and_the_bases_to_clear_it(quality, markers, chance, reading):
    table = Table("stargrunt", platoon(quality=quality))
    figures = table.mark(0, suppression=markers).figures
    assert figures["chance_to_ignore"] == chance
    assert (figures["bases_to_clear"], figures["bases_to_clear_after_failing"]) == (markers, 2 * markers)
    assert table.track(0, key="suppression").reading(markers) == reading


def test_a_one_hour_vehicle_loses_three_hit_points_an_armour_point():
    table = Table("one-hour", unit("vehicle", armour_points=4))
    assert table.mark(0, losses=3).figures == {"hit_points": 3}
    assert table.track(0, key="losses").reading(3) == "3 hit points"
    assert table.lost == {"units": 0, "hit_points": 9}
    assert table.mark(0, losses=4).destroyed
    assert table.lost == {"units": 1, "hit_points": 12}


def test_a_one_hour_unit_too_large_for_readings_says_its_hit_points():
    assert Table("one-hour", unit("troops", models=100)).mark(0, losses=1).says == ("99 hit points",)
