"""Ogre/G.E.V.'s command posts, trucks and lasers, which cost nothing."""

from tests.support import unit
from units.rules.solver.finish import Finisher

from .asking import best, counts, draft, finish, offered

GIVEN = {"command-post", "mobile-command-post", "truck", "hovertruck", "laser", "laser-tower"}


def test_what_the_scenario_gives_is_not_offered():
    report = draft("gev")
    keys = {choice.key for choice in Finisher(report, offered(report.catalogue)).choices}
    assert "heavy-tank" in keys
    assert not keys & GIVEN


def test_a_mend_keeps_what_the_scenario_gave_and_adds_no_more():
    report = best(finish(draft("gev", unit("heavy-tank", 13), *map(unit, GIVEN))))
    assert report.legal
    assert {key: counts(report)[key] for key in GIVEN} == dict.fromkeys(GIVEN, 1)


def test_a_laser_and_a_third_squad_are_taken_out_of_a_truck():
    answer = finish(draft("gev", unit("truck", 1, unit("infantry", 3), unit("laser"))), allowed=set())
    assert best(answer).legal
    assert counts(best(answer)) == {"truck": 1, "infantry": 3, "laser": 1}
