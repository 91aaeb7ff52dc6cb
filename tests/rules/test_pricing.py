"""Suggested prices, and what follows from a home-made unit's figures."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import cases, list_file, problems, report_of, shipped, unit
from units.rules import fields, home_made, itemfile, listfile, quoting
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal

GEV, GROUND_WAR = shipped("gev"), shipped("ground-war")


def ask(ruleset, **stats):
    return quoting.answer({"ruleset": ruleset, "stats": stats}, shipped)


def as_the_api_gives(item, catalogue):
    return json.loads(json.dumps(itemfile.write_item(item, catalogue.game)["stats"]))


def designed(catalogue, price=None, **chosen):
    designer = catalogue.game.designer
    chosen = fields.defaults(fields.by_key(designer.fields)) | chosen
    return replace(home_made.made(designer, chosen, price, catalogue), key="own-wasp", name="Wasp")


def fielded(catalogue, item, **options):
    raw = list_file(catalogue.game.key, unit(item.key, **options))
    return report_of({**raw, "catalogue": {"entries": [itemfile.write_item(item, catalogue.game)]}})


@pytest.mark.parametrize("case", cases("prices.jsonl"), ids=lambda case: case["title"])
def test_the_price_cases(case):
    answer = quoting.answer(case["request"], shipped)
    assert answer["price"] == case["expect"]
    assert answer["working"]


def test_cobbs_formula_gives_all_14_armed_vehicles_their_printed_price():
    armed = [item for item in GEV.of_kind("vehicle") if item.stats["attack"]]
    assert len(armed) == 14
    for item in armed:
        printed = {key: str(item.stats[key]) for key in ("armour_units", "victory_points")}
        assert ask("gev", **as_the_api_gives(item, GEV))["price"] == printed, item.name


def test_ours_gives_19_of_23_ground_war_costs_and_the_rest_within_1():
    errors = []
    for item in GROUND_WAR.on_offer:
        if item.kind not in ("installation", "fort", "missile") and item.key not in ("carrier", "orbital-lander"):
            creds = ask("ground-war", **as_the_api_gives(item, GROUND_WAR))["price"]["creds"]
            errors.append(abs(int(creds) - item.stats["cost"]))
    assert sorted(errors) == [0] * 19 + [1] * 4


@pytest.mark.parametrize(
    ("stats", "armour_units"),
    [
        # The price before rounding is attack × range ÷ 36.
        ({"attack": 9, "range": 5}, "3/2"),
        ({"attack": 11, "range": 4}, "1"),
        ({"attack": 9, "range": 3}, "1"),
        ({"attack": 9, "range": 7}, "2"),
        ({"attack": 9, "range": 2, "guns": 2}, "1"),
        ({}, "1/2"),
        # A worth of 4 1/6 is under the tie at 4 1/2. One squad adds nothing, and two add 1.
        ({"attack": 5, "range": 5, "carries": 1}, "1/2"),
        ({"attack": 5, "range": 5, "carries": 2}, "1"),
    ],
)
def test_a_tie_goes_up_and_nothing_is_free(stats, armour_units):
    assert ask("gev", **stats)["price"]["armour_units"] == armour_units


@pytest.mark.parametrize(
    ("stats", "creds"),
    [
        ({}, "1"),
        ({"hits": 1, "medium": "water"}, "1"),
        ({"move": 5}, "5"),
        ({"move": 5, "hits": 0, "medium": "ground/water"}, "5"),
        ({"move": 5, "medium": "ground/air"}, "6"),
        ({"move": 5, "medium": "air/space"}, "6"),
    ],
)
def test_a_ground_war_medium_changes_the_price_by_one(stats, creds):
    assert ask("ground-war", **stats)["price"] == {"creds": creds}


def test_wwii_points_come_from_the_formula_whatever_the_sheet_says():
    # Strike 2 × 4 × (3 + 2), and survive 4 × 3 × 3.
    assert ask("wwii", offense=4, range=3, defense=3, moves=2, points=5)["price"] == {"points": "76"}


@pytest.mark.parametrize("ruleset", ["gev", "ground-war", "wwii"])
def test_every_units_stats_are_taken_as_the_api_gives_them(ruleset):
    catalogue = shipped(ruleset)
    for item in catalogue.on_offer:
        price = ask(ruleset, **as_the_api_gives(item, catalogue))["price"]
        assert all(Fraction(amount) > 0 for amount in price.values())


def test_the_working_names_what_the_formula_does_not_count():
    assert ask("gev", main_batteries=2, treads=45)["working"][-1].endswith("not count: Main batteries, Treads")


@pytest.mark.parametrize(
    ("raw", "said"),
    [
        ([], "must be an object"),
        ({"ruleset": "gev"}, '"stats" is missing'),
        ({"ruleset": "stargrunt", "stats": {}}, "ruleset: Stargrunt has no formula"),
        ({"ruleset": "ogre", "stats": {}}, "ruleset: unknown"),
        ({"ruleset": "gev", "stats": []}, "stats: must be an object"),
        ({"ruleset": "gev", "stats": {"defense": 2}}, 'Did you mean "defence"'),
        ({"ruleset": "gev", "stats": {"attack": -1}}, "stats.attack: cannot be negative"),
        ({"ruleset": "gev", "stats": {"attack": 1.5}}, "stats.attack: must be a whole number"),
        ({"ruleset": "gev", "stats": {"attack": 10**30}}, "stats.attack: is past the limit"),
        ({"ruleset": "gev", "stats": {"mode": "legs"}}, "stats.mode: unknown choice"),
        ({"ruleset": "ground-war", "stats": {"hits": None}}, "stats.hits: must be a number"),
        ({"ruleset": "wwii", "stats": {"gun_mm": True}}, "stats.gun_mm"),
    ],
)
def test_bad_input_is_refused_with_its_place(raw, said):
    with pytest.raises(Refusal) as refusal:
        quoting.answer(raw, shipped)
    assert said in str(refusal.value)


@pytest.mark.parametrize("catalogue", [GEV, GROUND_WAR], ids=["gev", "ground-war"])
def test_a_copy_of_a_printed_unit_has_all_that_follows_from_its_figures(catalogue):
    designer = catalogue.game.designer
    for item in catalogue.on_offer:
        if chosen := designer.chosen_for(item):
            designer.check(chosen)
            copy = home_made.made(designer, chosen, designer.price_of(item), catalogue)
            # The AeroFighter's extra dice are its own rule.
            assert (copy.kind, {**copy.stats, "anti_air": 0}) == (item.kind, {**item.stats, "anti_air": 0})
            assert home_made.nearest(designer, chosen, catalogue)[0] == item


@pytest.mark.parametrize(
    ("attack", "reach", "allowed"), [(2, 4, True), (3, 6, True), (2, 5, False), (6, 3, False), (6, 7, False)]
)
def test_sam_follows_from_attack_and_range(attack, reach, allowed):
    assert fielded(GEV, designed(GEV, attack=attack, range=reach), sam=True).legal is allowed


@pytest.mark.parametrize(("sort", "medium", "ground"), [("mech", "ground/air", 1), ("vtol", "air", 0)])
def test_a_ground_unit_is_one_whose_medium_includes_ground(sort, medium, ground):
    assert fielded(GROUND_WAR, designed(GROUND_WAR, type=sort, medium=medium)).totals["ground_units"] == ground


def test_another_price_is_told_with_the_suggested_one_and_survives_a_download():
    wasp = designed(GEV, 1, attack=3, range=4, defence=2, move=3, second_move=2, mode="gev")
    first = fielded(GEV, wasp)
    report = evaluate(*listfile.loads(listfile.dumps(first.army, first.catalogue), shipped))
    assert "priced at 1 AU where the formula suggests 1.5 AU" in problems(report)["modified-catalogue"].message
    line = report.as_json()["units"][0]
    assert (line["home_made"], line["suggested_price"]) == (True, {"armour_units": "3/2", "victory_points": "9"})
    assert (line["totals"]["armour_units"], line["totals"]["victory_points"]) == ("1", "6")


def test_a_file_may_call_a_unit_of_any_kind_home_made():
    ogre = replace(GEV.items["ogre-mk-1"], key="own-ogre", home_made=True)
    line = fielded(GEV, ogre).lines[0]
    assert line.card.summary.startswith("Home-made · ")
    assert line.as_json()["suggested_price"] is None


def test_any_other_unit_is_written_as_before_so_that_revisions_keep_their_names():
    assert list(itemfile.write_item(GEV.items["heavy-tank"], GEV.game)) == ["key", "name", "kind", "stats", "source"]
