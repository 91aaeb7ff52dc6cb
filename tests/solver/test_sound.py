"""Sound forces, in each game's own terms."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from tests.support import shipped, unit
from units.rules import registry
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate
from units.rules.report import every_line
from units.rules.solver.finish import Finisher
from units.rules.tree import ArmyList, Entry, walk

from .asking import best, counts, draft, finish, offered

GERMANY_1944 = {"nations": ["Germany"], "year": 1944}


def sound(report, *, only_mine=False, pinned=()):
    allow = (lambda choice: choice.familiar) if only_mine else None
    return Finisher(report, offered(report.catalogue)).finish(allow, pinned, mend=False, sound=True)


def club(ruleset, caps):
    """A club's own catalogue. Unlike one that comes in a list's file, it brings no warning."""
    whole = shipped(ruleset)
    return Catalogue(whole.game, {key: replace(item, cap=caps.get(key)) for key, item in whole.items.items()})


def warnings(report):
    return {warning.code for warning in report.warnings}


def drawn_settings(ruleset, luck):
    return {
        "gev": {"armour_units": luck.randint(3, 40), "squads": luck.choice([None, 0, 9, 20])},
        "wwii": {
            "points": luck.randint(60, 1500),
            "nations": luck.choice([(), ("Germany",), ("Italy",), ("France", "UK"), ("Japan",), ("USA",)]),
            "year": luck.choice([None, 1940, 1942, 1944]),
        },
        "ground-war": {"creds": luck.randint(90, 400), "side": luck.choice(["attacker", "defender"])},
        "stargrunt": {"max_soldiers": luck.randint(8, 45), "max_firepower": luck.choice([None, 60, 125])},
        "one-hour": {"max_units": luck.randint(2, 8), "max_hit_points": luck.choice([None, 50, 90])},
    }[ruleset]


def drawn_draft(ruleset, luck):
    """Up to three of whatever the settings do not bar, with or without warnings."""
    catalogue, settings = shipped(ruleset), drawn_settings(ruleset, luck)
    game = catalogue.game
    empty = evaluate(ArmyList(ruleset, tuple(map(Entry, game.opening)), settings), catalogue)
    entries = [choice.line.entry for choice in Finisher(empty, offered(catalogue)).choices]
    chosen = [entry.copy() for entry in luck.sample(entries, luck.randint(0, 3))]
    if game.opening:
        chosen = [Entry(game.opening[0], children=tuple(entry for entry in chosen if entry.children))]
    return evaluate(replace(empty.army, units=tuple(chosen)), catalogue)


@pytest.mark.parametrize("ruleset", registry.games())
def test_no_suggestion_adds_a_kind_of_warning_and_each_has_a_label_of_its_own(ruleset):
    luck = random.Random(16)
    seen = 0
    for number in range(30):
        report = drawn_draft(ruleset, luck)
        suggestions = sound(report, only_mine=number % 3 == 0).suggestions
        seen += len(suggestions)
        labels = [each.label for each in suggestions]
        assert all(labels)
        assert len(set(labels)) == len(labels)
        for each in suggestions:
            assert each.report.legal
            assert warnings(each.report) <= warnings(report)
            assert counts(each.report) >= counts(report) + counts_of(each.added, report)
            ids = [entry.id for entry in walk(each.report.army.units)]
            assert len(set(ids)) == len(ids)
    assert seen > 50


def counts_of(entries, report):
    return counts(evaluate(replace(report.army, units=entries), report.catalogue))


# GEV-WWII


def self_propelled(report):
    """Each such vehicle's stats, and the points of all its copies."""
    for line in every_line(report.lines):
        stats = line.piece.item.stats
        if line.piece.item.kind == "vehicle" and stats["type"] != "towed gun":
            yield stats, line.figures["points"] * line.piece.copies


def scenarios():
    for preset in registry.game("wwii").presets:
        yield {**preset.settings, "nations": list(preset.settings["nations"])}
    for nation in ("Japan", "Poland", "Hungary", "Italy"):
        yield {"nations": [nation]}
        yield {"nations": [nation], "year": 1944}
    yield {"nations": [], "year": 1943}


@pytest.mark.parametrize("points", [100, 300, 1000, 3000])
@pytest.mark.parametrize("settings", list(scenarios()), ids=str)
def test_a_wwii_force_from_empty_is_sound(settings, points):
    answer = sound(draft("wwii", **{**settings, "points": points}))
    assert answer.proven
    assert best(answer).totals["points"] >= points - 4
    # The catalogue's last Polish design is of 1939.
    year = None if settings["nations"] == ["Poland"] else settings.get("year")
    for each in answer.suggestions:
        report = each.report
        assert (each.unsound, warnings(report)) == ("", set())
        in_vehicles = sum(spent for _, spent in self_propelled(report))
        assert 2 * in_vehicles >= report.totals["points"]
        if year:
            assert 2 * sum(spent for stats, spent in self_propelled(report) if stats["year"] >= year - 2) >= in_vehicles
        assert report.force.of_kind("infantry")
        assert counts(report)["inf"] <= max(10, points // 60)
        vehicles = [piece for piece in report.force.top if piece.item.kind == "vehicle"]
        assert not any(piece.item.stats["type"] == "towed gun" for piece in vehicles)
        assert len(vehicles) <= (3 if points < 1000 else 8)
        if points >= 1000:
            assert all(piece.copies >= (2 if piece.children else 3) for piece in vehicles)


def test_guns_come_behind_tractors_of_their_own_nation_and_day():
    seen = set()
    for nations, year in product(([], ["Germany"], ["UK"]), range(1939, 1945)):
        for each in sound(draft("wwii", nations=nations, year=year)).suggestions:
            for gun in (piece for piece in each.report.force.pieces if piece.parent):
                seen.add(each.label)
                assert gun.parent.item.stats["nation"] == gun.item.stats["nation"]
                assert gun.parent.item.stats["year"] <= year
    assert "Tanks and towed guns" in seen


def test_more_of_a_gun_brings_a_tractor_that_is_not_banned_and_keeps_to_its_cap():
    catalogue = club("wwii", {"sdkfz-7": 0, "sdkfz-251-1": 0, "opel-blitz": 2, "tiger-i": 4, "inf": 1})
    units = unit("tiger-i", 4), unit("inf"), unit("7-5-cm-pak-40")
    answer = sound(draft("wwii", *units, catalogue=catalogue, **GERMANY_1944), only_mine=True)
    assert answer.suggestions[0].added == (Entry("opel-blitz", 2, children=(Entry("7-5-cm-pak-40"),)),)


def test_a_nearly_full_list_is_not_called_unsound_for_what_its_owner_chose():
    answer = sound(draft("wwii", unit("inf", 50), **GERMANY_1944))
    assert best(answer).totals["points"] == 1000
    assert best(answer).force.of_kind("vehicle")
    assert not any(each.unsound for each in answer.suggestions)


def test_a_begun_list_is_given_what_it_lacks():
    report = best(sound(draft("wwii", unit("inf", 20), unit("panzer-ii-c", 5), **GERMANY_1944)))
    assert sum(spent for stats, spent in self_propelled(report) if stats["year"] >= 1942) >= 1000 / 2 / 2
    assert best(sound(draft("wwii", unit("panther-g", 9), **GERMANY_1944))).force.of_kind("infantry")


def test_with_no_sound_force_the_best_legal_one_says_what_it_lacks():
    (only,) = sound(draft("wwii", unit("tiger-i", 2)), only_mine=True).suggestions
    assert counts(only.report) == {"tiger-i": 1000 // 136}
    assert only.unsound == "It has no infantry."


def test_a_unit_whose_year_is_unknown_is_not_added_to_a_list_with_a_year():
    whole = shipped("wwii")
    items = dict(whole.items)
    for key in ("panther-d", "panther-a", "panther-g", "panzer-iv-h", "sdkfz-7"):
        items[key] = replace(items[key], stats={**items[key].stats, "year": None})
    answer = sound(draft("wwii", catalogue=Catalogue(whole.game, items), **GERMANY_1944))
    assert answer.suggestions
    assert not any(warnings(each.report) for each in answer.suggestions)


# Ogre/G.E.V.


def weapons(report):
    found = Counter()
    for piece in report.force.of_kind("infantry"):
        found[piece.options["heavy_weapon"]] += piece.copies
    return found


def with_a_gunship(catalogue=None, *others):
    catalogue = catalogue or shipped("gev")
    gunship = dict(offered(catalogue))["gunship"]
    return evaluate(ArmyList("gev", (gunship, *others), {"armour_units": 20, "squads": 0}), catalogue)


def test_helicopters_bring_one_free_base():
    assert counts(best(sound(with_a_gunship(), only_mine=True))) == {"helicopter": 4, "helicopter-base": 1}
    based = with_a_gunship(None, Entry("mobile-helicopter-base"))
    assert counts(best(sound(based, only_mine=True))) == {"helicopter": 4, "mobile-helicopter-base": 1}
    banned = with_a_gunship(club("gev", {"helicopter-base": 0}))
    assert counts(best(sound(banned, only_mine=True))) == {"helicopter": 4, "mobile-helicopter-base": 1}


def test_where_bases_are_banned_no_helicopter_is_added():
    catalogue = club("gev", {"helicopter-base": 0, "mobile-helicopter-base": 0})
    answer = sound(draft("gev", catalogue=catalogue))
    assert len(answer.suggestions) == 5
    assert not any(counts(each.report)["helicopter"] for each in answer.suggestions)


def test_every_suggestion_spends_its_heavy_weapon_points():
    for each in sound(draft("gev")).suggestions:
        assert each.report.totals["heavy_weapon_points"] == weapons(each.report).total() // 2 > 0
        assert not each.refits


def test_a_full_list_has_its_own_squads_armed():
    report = draft("gev", unit("heavy-tank", 10), unit("micv", 2, unit("infantry", 3)), unit("infantry", 14))
    (only,) = sound(report).suggestions
    assert not only.added
    assert counts(only.report) == counts(report)
    assert only.report.totals["heavy_weapon_points"] == 10
    assert len(only.refits) == len(weapons(only.report)) - 1


def test_pinned_squads_are_not_armed():
    report = draft("gev", unit("heavy-tank", 10), unit("micv", 2, unit("infantry", 3)), unit("infantry", 14))
    _, carriers, on_foot = report.army.units
    finished = best(sound(report, pinned=[on_foot.id]))
    assert finished.force.find(on_foot.id).entry == on_foot
    assert finished.totals["heavy_weapon_points"] == 10
    assert best(sound(report, pinned=[on_foot.id, carriers.id])).army == report.army


def test_weapons_keep_to_bans_caps_and_the_points_that_the_scenario_gives():
    catalogue = club("gev", {"hmg": 0, "hml": 1})
    report = draft("gev", unit("heavy-tank", 12), unit("infantry", 20), catalogue=catalogue, heavy_weapon_points=9)
    (only,) = sound(report).suggestions
    assert weapons(only.report) == {"hml": 1, "mortar": 3, "none": 16}
    assert only.refits == ("Give Heavy Missile Launcher to 1 × Infantry Squad.", "Give Mortar to 3 × Infantry Squad.")


@pytest.mark.parametrize("is_sound", [False, True])
def test_plain_squads_join_the_row_of_plain_squads(is_sound):
    units = Entry("heavy-tank", 12), Entry("infantry", 4, {"heavy_weapon": "none"})
    report = best(finish(evaluate(ArmyList("gev", units), shipped("gev")), sound=is_sound))
    (plain,) = (piece for piece in report.force.of_kind("infantry") if piece.options["heavy_weapon"] == "none")
    assert plain.entry.id == units[1].id
    assert plain.copies > 4


# The other games


def test_one_hour_offers_designed_units_of_one_army():
    answer = sound(draft("one-hour", max_hit_points=45))
    assert all(entry.name for each in answer.suggestions for entry in each.added)
    (army, *_) = (each for each in sound(draft("one-hour")).suggestions if each.label.startswith("Guard"))
    guard = {"Imperial Guard", "Imperial Heavy Weapons Squad", "Leman Russ", "Chimera", "Basilisk"}
    assert {entry.name for entry in army.added} <= guard


@pytest.mark.parametrize("creds", [110, 200, 400])
def test_ground_war_makes_up_its_numbers_with_units_that_fight(creds):
    answer = sound(draft("ground-war", unit("vehicles"), unit("airfield"), creds=creds))
    assert best(answer).totals["creds"] == creds
    for each in answer.suggestions:
        assert not each.unsound
        for entry in each.added:
            stats = shipped("ground-war").units[entry.unit].stats
            assert stats["attack"]
            assert stats["move"]
            assert stats["medium"] != "water"


def test_ground_war_says_when_only_makeweights_reach_twenty_units():
    answer = sound(draft("ground-war", unit("vehicles"), unit("tanks")), only_mine=True)
    assert best(answer).totals["creds"] == 200
    assert "cannot move or fight" in answer.suggestions[0].unsound


def squad_of(*soldiers):
    return unit("squad", 1, *(unit("base", 1, soldier) for soldier in soldiers))


@pytest.mark.parametrize("only_mine", [False, True])
@pytest.mark.parametrize("limits", [{"max_soldiers": 32, "max_firepower": 125}, {"max_soldiers": 23}])
def test_stargrunt_squads_are_filled_and_are_mostly_riflemen(limits, only_mine):
    begun = squad_of(unit("gauss-rifle", 2)), squad_of(unit("gauss-rifle"), unit("saw")), squad_of()
    answer = sound(draft("stargrunt", unit("platoon", 1, *begun), **limits), only_mine=only_mine)
    assert answer.suggestions
    for each in answer.suggestions:
        assert not each.unsound
        squads = [line for line in every_line(each.report.lines) if line.entry.unit == "squad"]
        assert all(6 <= line.figures["soldiers"] <= 12 for line in squads)
        gunners = each.report.force.number(lambda piece: piece.item.kind == "support")
        assert 4 * gunners <= each.report.totals["soldiers"]


def test_no_reinforcement_lowers_a_platoons_impact():
    bases = [unit("base", 2, unit("advanced-rifle", 4))]
    platoon = draft("stargrunt", unit("platoon", 1, unit("squad", 1, *bases)), max_soldiers=27)
    suggestions = finish(platoon, sound=True).suggestions
    assert len(suggestions) > 1
    assert {each.report.lines[0].figures["impact"] for each in suggestions} == {"d10"}
