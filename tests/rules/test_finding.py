"""The matcher of units' names."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shipped
from units.rules import registry
from units.rules.catalogue import Catalogue
from units.rules.finding import search
from units.rules.finding.units import also_called, found, identify, labels_of
from units.rules.gev.short_names import SHORT_NAMES

catalogue_of = cache(shipped)
PANTHERS = ["Panther D", "Panther A", "Panther G"]


def names(query, ruleset="wwii"):
    catalogue = catalogue_of(ruleset)
    return [item.name for item in found(query, catalogue.on_offer, catalogue)]


def exact(name, ruleset="wwii"):
    return [item.key for item in identify(name, catalogue_of(ruleset)).exact]


def with_own(name, **stats):
    built_in = catalogue_of("wwii")
    like = built_in.items["m4-sherman"]
    own = replace(like, key="own", name=name, stats={**like.stats, "also_called": "", **stats})
    return Catalogue(built_in.game, {**built_in.items, "own": own})


@pytest.mark.parametrize("ruleset", registry.games())
def test_each_of_a_units_names_finds_it_ahead_of_every_unit_that_lacks_that_name(ruleset):
    catalogue = catalogue_of(ruleset)
    labels = labels_of(catalogue.on_offer, catalogue)
    for place, item in enumerate(catalogue.on_offer):
        assert next(iter(search.ranked(item.name, labels))) == place, item.name
        assert exact(item.name, ruleset) == [item.key]
        assert exact(item.key, ruleset) == [item.key]
        for other in catalogue.game.other_names(item):
            ranks = search.ranked(other, labels)
            ahead = list(ranks)[: list(ranks).index(place) + 1]
            assert all(ranks[each].is_exact for each in ahead), other


@pytest.mark.parametrize("ruleset", registry.games())
def test_a_unit_is_never_lost_while_its_name_is_being_typed(ruleset):
    lost = []
    for item in catalogue_of(ruleset).on_offer:
        first_word = item.name.split()[0]
        for length in range(3, len(first_word) + 1):
            if item.name not in names(first_word[:length], ruleset):
                lost.append(first_word[:length])
    assert lost == []


def test_every_short_name_is_of_a_unit():
    assert set(SHORT_NAMES) <= set(catalogue_of("gev").units)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("HVY", "Heavy Tank"),
        ("MSL", "Missile Tank"),
        ("LT", "Light Tank"),
        ("HWZ", "Howitzer"),
        ("mhwz", "Mobile Howitzer"),
        ("LGEV", "Light GEV"),
        ("gevpc", "GEV-PC"),
        ("GEVs", "GEV"),
        ("SHVY", "Superheavy Tank"),
        ("super heavy", "Superheavy Tank"),
        ("INF", "Infantry Squad"),
        ("CPs", "Command Post"),
        ("SCT TNK", "Scout Tank"),
        ("HMSL TANK", "Heavy Missile Tank"),
        ("MB GEV", "Main Battle GEV"),
        ("ogre mark 3", "Ogre Mk III"),
        ("Mk V", "Ogre Mk V"),
        ("mkv", "Ogre Mk V"),
        ("mark IIIB", "Ogre Mk III-B"),
        ("missle tank", "Missile Tank"),
        ("cybertank", "Ogre Mk I"),
    ],
)
def test_an_ogre_player_gets_what_they_meant_first(query, first):
    assert names(query, "gev")[0] == first


@pytest.mark.parametrize(
    ("query", "all_found"),
    [
        ("Panzer V", PANTHERS),
        ("King Tiger", ["Tiger II"]),
        ("kingtiger", ["Tiger II"]),
        ("Tiger 1", ["Tiger I"]),
        *((query, ["Panzer IV H"]) for query in ("Panzer 4 Ausf H", "pz ivh", "pzivh", "Pz.Kpfw. IV Ausf. H", "pz4h")),
        ("Churchill Mark 7", ["Churchill VII"]),
        ("t34", ["T-34/76", "T-34/85"]),
        ("T-34s", ["T-34/76", "T-34/85"]),
        ("t3485", ["T-34/85"]),
        ("pak40", ["7.5 cm PaK 40"]),
        ("7.5 pak", ["7.5 cm PaK 40"]),
        ("7,5cm PaK", ["7.5 cm PaK 40"]),
        ("daimler armored car", ["Daimler Armoured Car", "Daimler Dingo"]),
        ("hungarian tanks", ["Toldi I", "Turán I", "Turán II"]),
        ("american artillery", ["Mortar Team", "M7 Priest", "M8 Scott", "105 mm M2A1 howitzer"]),
        ("british anti-tank guns", ["2-pounder AT gun", "6-pounder AT gun", "17-pounder AT gun"]),
        ("russian AT gun", ["45 mm M1937 AT gun", "76 mm ZiS-3"]),
        ("soviet riflemen", ["Rifle Squad (INF)", "Antitank Rifle Team"]),
        ("soviet recon", ["BA-10", "BA-64"]),
        ("german flak", ["Wirbelwind", "Ostwind", "8.8 cm FlaK 36 (cruciform mount)"]),
        ("sherman 76", ["M4A3 Sherman (76)", "M4A3E8 Sherman", "Sherman Firefly"]),
        ("su-1", ["SU-100", "SU-122", "SU-152"]),
        # One letter or figure is all that tells these from others.
        ("T-35", ["T-35"]),
        ("Marder II", ["Marder II"]),
        ("Panzer 2", ["Panzer II C", "Panzer II F", "Panzer II L Luchs"]),
        *((lacking, []) for lacking in ("T-44", "KV-3", "Tiger III", "SU-57", "Maus", "M6", "hetxxr")),
    ],
)
def test_a_wwii_player_gets_what_they_meant_and_no_more(query, all_found):
    assert names(query) == all_found


def test_an_exact_name_leads_a_calibre():
    assert names("88")[:2] == ["8.8 cm FlaK 36 (cruciform mount)", "Tiger I"]


@pytest.mark.parametrize("query", ["hetezr", "hetzr", "hetzzer", "hetser", "jetzer", "ehtzer"])
def test_one_wrong_letter_in_a_long_word_is_forgiven(query):
    assert names(query) == ["Hetzer"]


def test_a_wrong_letter_is_looked_for_only_when_nothing_matches():
    catalogue = with_own("Hetzel")
    assert [item.name for item in found("hetzel", catalogue.on_offer, catalogue)] == ["Hetzel"]


@pytest.mark.parametrize(
    ("query", "among"),
    [
        ("panzer iv aus", "Panzer IV H"),
        ("vic", "Light Tank Mk VI"),
        ("chruch", "Churchill IV"),
        ("brit anti ta", "Archer"),
    ],
)
def test_half_a_word_is_enough(query, among):
    assert among in names(query)


@pytest.mark.parametrize("query", ["Moose", "canadian SPG", "Canada tank destroyer", "defence calibre 2", "Лось"])
def test_a_players_own_vehicle_has_other_names_and_roles(query):
    catalogue = with_own("Defense Caliber II", nation="Canada", type="tank destroyer", also_called="Moose|Лось")
    assert [item.key for item in found(query, catalogue.on_offer, catalogue)] == ["own"]


@pytest.mark.parametrize(("query", "key", "said"), [("king ti", "tiger-ii", "King Tiger"), ("pz 4", "panzer-iv-h", "")])
def test_the_other_name_that_found_a_unit_is_said_unless_it_is_plain_to_see(query, key, said):
    catalogue = catalogue_of("wwii")
    item = catalogue.items[key]
    [rank] = search.ranked(query, labels_of([item], catalogue)).values()
    assert also_called(query, item, rank, catalogue) == said


@pytest.mark.parametrize(
    ("ruleset", "name", "keys"),
    [
        ("wwii", "Hanomag", ["sdkfz-251-1"]),
        ("wwii", "King Tigers", ["tiger-ii"]),
        ("wwii", "76 mm ZiS-3", ["76-mm-zis-3"]),
        ("wwii", "KV-1s", ["kv-1s"]),
        ("wwii", "KV-2s", ["kv-2"]),
        ("wwii", "T-34", ["t-34-76", "t-34-85"]),
        ("wwii", "Space Marines", []),
        ("wwii", "5", []),
        ("gev", "Light Tanks", ["light-tank"]),
        ("gev", "GEV", ["gev"]),
        ("ground-war", "Infantry squads", ["infantry-squad"]),
    ],
)
def test_a_whole_name_is_identified(ruleset, name, keys):
    assert exact(name, ruleset) == keys


def test_a_mended_name_says_so():
    identified = identify("Assult Bikes", catalogue_of("ground-war"))
    assert ([item.key for item in identified.exact], identified.is_misspelt) == (["assault-bikes"], True)


def test_part_of_a_name_has_only_candidates():
    identified = identify("Panther", catalogue_of("wwii"))
    assert identified.exact == ()
    assert [item.name for item in identified.candidates[:3]] == PANTHERS


@given(
    st.text(max_size=30) | st.lists(st.sampled_from(["mk", "ausf", "anti", "s", "iv", "7.5", "cm", "²"])).map(" ".join)
)
def test_any_text_can_be_looked_for_and_finds_a_unit_of_that_name(text):
    catalogue = catalogue_of("gev")
    identified = identify(text, catalogue)
    assert not (identified.exact and identified.candidates)
    assert list(search.ranked(text, [search.label(text)])) == [0]
