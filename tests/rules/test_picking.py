from fractions import Fraction

import pytest

from tests.support import check, shipped, unit
from units.rules import picking


@pytest.mark.parametrize(
    ("ruleset", "query", "name", "of"),
    [
        ("gev", "mortar", "Mortar", "Infantry"),
        ("ground-war", "nuke", "Nukes", "Mechs"),
        ("ground-war", "drop pod", "Starts in orbit", "Infantry"),
        ("stargrunt", "elite", "Elite", "Platoon"),
    ],
)
def test_a_search_for_an_option_says_what_takes_it(ruleset, query, name, of):
    first = picking.hints_found(shipped(ruleset), query)[0]
    assert name in first.name
    assert of in first.of


def test_a_letter_or_two_finds_no_option():
    assert picking.hints_found(shipped("gev"), "mo") == []


@pytest.mark.parametrize(
    ("ruleset", "units", "settings", "left"),
    [
        ("gev", [unit("light-tank"), unit("infantry", 3)], {}, {"armour_units": Fraction(23, 2), "squads": 17}),
        ("gev", [unit("gev", 13)], {"squads": None}, {"armour_units": 0}),
        ("ground-war", [], {"side": "attacker"}, {"creds": 250}),
        ("one-hour", [unit("troops", 2)], {}, {"units": 4}),
        ("stargrunt", [], {}, {}),
    ],
)
def test_what_is_left_to_spend(ruleset, units, settings, left):
    assert picking.left_to_spend(check(ruleset, *units, **settings).force) == left


@pytest.mark.parametrize(("squads", "allowance", "room"), [(3, 20, 17), (21, 20, 0), (3, None, 0)])
def test_the_room_in_the_squad_allowance(squads, allowance, room):
    assert picking.room_in_allowance(check("gev", unit("infantry", squads), squads=allowance).force) == room


def test_squads_of_one_name_are_told_apart():
    def squad(name):
        return unit("squad") | {"name": name}

    platoon = unit("platoon", 1, squad("Command"), squad("Rifle Squad"), squad("Rifle Squad"), unit("squad"))
    names = [line.name for line in check("stargrunt", platoon).lines[0].children]
    assert names == ["Command", "Rifle Squad 1", "Rifle Squad 2", "Squad 4"]
