"""The odds of lasers and trucks."""

from fractions import Fraction
from functools import partial

import pytest

from tests.odds import asking
from tests.odds.asking import reason, sixths, working
from tests.odds.test_matchup import meet, names
from tests.support import unit

ask = partial(asking.ask, "gev")
HELICOPTER = unit("helicopter", defence=2)
COVER = ["town", "forest", "swamp", "rubble"]
NOT_WORKED_OUT = "Laser is a building of 20 structure points. Attacks on it are not worked out."


@pytest.mark.parametrize(("laser", "reach"), [("laser", 30), ("laser-tower", 60)])
def test_a_lasers_fire_at_a_helicopter_is_not_halved(laser, reach):
    assert sixths(ask(laser, HELICOPTER, range=reach)) == (2, 2, 2)
    assert f"has range {reach}" in reason(ask(laser, HELICOPTER, range=reach + 1))


@pytest.mark.parametrize("terrain", COVER)
@pytest.mark.parametrize(("laser", "name"), [("laser", "Laser"), ("laser-tower", "Laser Tower")])
def test_no_laser_can_fire_into_cover(laser, name, terrain):
    odds = ask(laser, HELICOPTER, terrain=terrain)
    assert (reason(odds), odds.reason.rule) == (f"{name} cannot fire into {terrain}.", "H.0412")


def test_an_overrun_says_beside_its_result_that_the_attackers_must_survive():
    assert ask("infantry", "gev", range=0).proviso == "If the attackers survive to fire"


def test_a_plain_laser_is_told_what_blocks_its_line_of_fire():
    odds = ask("laser", HELICOPTER)
    assert (odds.proviso, ask("laser-tower", HELICOPTER).proviso) == (
        "If no town, forest, swamp or rubble lies between",
        "",
    )
    assert "Town, forest, swamp and rubble block a laser's line of fire" in working(odds)


@pytest.mark.parametrize("hexes", [0, 1])
def test_an_attack_on_a_laser_gets_a_reason(hexes):
    assert reason(ask("howitzer", "laser", range=hexes)) == NOT_WORKED_OUT


@pytest.mark.parametrize("truck", ["truck", "hovertruck"])
def test_any_attack_destroys_a_truck(truck):
    assert sixths(ask("infantry", truck, terrain="town")) == (6, 0, 0)


def test_a_match_up_says_why_a_laser_has_no_column_and_does_not_call_it_immune():
    grid = meet("gev", [unit("light-tank"), unit("laser-tower")], [unit("laser"), unit("gev")], terrain="forest")
    assert (names(grid.columns), grid.immune) == (["GEV"], [])
    assert grid.cells == [[Fraction(1, 3)], [None]]
    assert [step.text for step in grid.left_out] == [NOT_WORKED_OUT]


def test_the_odds_page_gives_the_reason(client, db):
    response = client.get("/games/gev/odds/", {"t": "a.laser"})
    assert (response.status_code, NOT_WORKED_OUT in response.text) == (200, True)
