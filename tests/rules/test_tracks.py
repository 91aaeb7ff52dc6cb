"""Records of play name a track by its key, so a key that has been released never changes."""

import pytest

from tests.support import check, shipped, shipped_designs, unit
from units.rules import itemfile, registry
from units.rules.card import Track
from units.rules.evaluation import sample
from units.rules.pieces import tracks_by_key
from units.rules.report import every_line
from units.rules.tree import Entry

KEYS = {
    "gev": {
        *("destroyed", "shot", "used", "structure"),
        *("main", "secondary", "antipersonnel", "missile", "rack", "internal_missiles", "treads"),
        *("fuel", "light_missiles", "heavy_missiles"),
    },
    "wwii": {"destroyed", "shot"},
    "ground-war": {"hits", "used"},
    "stargrunt": {"soldiers", "suppression"},
    "one-hour": {"losses"},
}


def labels(line):
    return {key: track.label for key, track in tracks_by_key(line).items()}


def built_in_lines(ruleset):
    catalogue = shipped(ruleset)
    entries = [Entry(item.key) for item in catalogue.on_offer]
    entries += shipped_designs(ruleset).values()
    return every_line(sample(entry, catalogue) for entry in entries)


def test_a_track_with_no_key_takes_one_from_its_label():
    assert Track("Armour points", 3).key == "armour_points"
    assert Track("Armour points", 3, "losses").key == "losses"


def test_a_script_that_knows_no_keys_still_finds_its_track():
    assert Track("Squad", 1) in check("gev", unit("infantry")).lines[0].card.tracks


@pytest.mark.parametrize("ruleset", registry.games())
def test_no_built_in_card_has_a_key_twice(ruleset):
    for line in built_in_lines(ruleset):
        assert tuple(tracks_by_key(line).values()) == line.card.tracks


@pytest.mark.parametrize("ruleset", KEYS)
def test_the_built_in_units_have_these_keys_and_no_others(ruleset):
    keys = set()
    for line in built_in_lines(ruleset):
        keys.update(tracks_by_key(line))
    assert keys == KEYS[ruleset]


@pytest.mark.parametrize(
    ("ruleset", "entry", "expected"),
    [
        ("gev", unit("heavy-tank"), {}),
        ("gev", unit("missile-crawler"), {"shot": "Cruise missile"}),
        ("gev", unit("heavy-weapons-team"), {"destroyed": "Squad", "shot": "3/4 shot"}),
        ("gev", unit("spare-light-missiles"), {"used": "Pack"}),
        (
            "gev",
            unit("ogre-mk-3"),
            {
                "main": "Main battery 4/3 D4",
                "secondary": "Secondary battery 3/2 D3",
                "missile": "Missile 6/5 D3",
                "antipersonnel": "Antipersonnel gun 1/1 D1",
                "treads": "Treads",
            },
        ),
        (
            "gev",
            unit("helicopter", fuel=2, autocannons=1, light_missiles=2, heavy_missiles=1),
            {"fuel": "Fuel (phases)", "light_missiles": "Light missile packs", "heavy_missiles": "Heavy missile packs"},
        ),
        ("wwii", unit("hwinf-panzerfaust"), {"destroyed": "Squad", "shot": "One shot"}),
        ("wwii", unit("bm-13-katyusha"), {"shot": "One shot"}),
        ("wwii", unit("bmw-r75-motorcycle"), {"shot": "HQ re-roll"}),
        ("ground-war", unit("tanks", nukes=1, dampers=1), {"hits": "Hits", "nukes": "Nukes", "dampers": "Dampers"}),
        ("ground-war", unit("orbital-missile"), {"used": "Missile"}),
        ("stargrunt", unit("platoon"), {"suppression": "Suppression"}),
        ("stargrunt", unit("base", 1, unit("advanced-rifle", 4)), {"soldiers": "Soldiers"}),
        ("one-hour", unit("troops"), {"losses": "Models"}),
        ("one-hour", unit("vehicle"), {"losses": "Armour points"}),
    ],
)
def test_each_track_is_found_by_its_key(ruleset, entry, expected):
    assert labels(check(ruleset, entry).lines[0]) == expected


def test_a_launcher_that_is_also_a_headquarters_has_a_key_for_each_track():
    raw = {"key": "decoy", "name": "Decoy", "kind": "vehicle", "stats": {"gun_class": "rocket", "offense": 0}}
    catalogue = shipped("wwii").overlaid([itemfile.read_item(raw, registry.game("wwii"))], "Club", "1")
    assert labels(sample(Entry("decoy"), catalogue)) == {"shot": "One shot", "reroll": "HQ re-roll"}
