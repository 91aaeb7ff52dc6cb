"""Every export of any list comes back as that list."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import strategies
from tests.support import shipped
from units.rules import registry
from units.rules.tree import ArmyList, Entry

from .forms import FORMS, TEXTS, expect_same, export, opened, paste, told, totals

LIKE_SYNTAX = (
    *("2x", "2 × GEV", "=cmd", "'=cmd", "@x", "- a", "> b", "1.", "a, b; c", '"q"', "a\\*b", "{", "_x0041_", "007"),
    *("(SAM)", "Hawk (GEV)", "a (b", "c)", "[gev]", "x [gev]", "“a”", "“a” 2", "**b**", "“**b**”", "a” (GEV"),
    *("GEV", "Heavy Tank", "Squad", "Base 2", "Alpha 1", "Troops", "SAM", "Total", "Game", "Setting: Squads"),
    *(
        "x: 3 AU — y",
        "a in each",
        "a with its load",
        "Legal · 3",
        "Key: x",
        "Error: x",
        "Shared cost · x",
        "A (level 1)",
    ),
    *("Tanks (Nukes: 1", "(Split: part 1 of 2)", "x (Stargrunt)", "https://example.org/", "Unit,Number,Inside"),
)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("ruleset", registry.games())
@settings(max_examples=30)
@given(data=st.data())
def test_any_list_comes_back(ruleset, form, data):
    catalogue = shipped(ruleset)
    army = data.draw(strategies.armies(catalogue, strategies.names | st.sampled_from(LIKE_SYNTAX)))
    expect_same(opened(export(army, form)), army, catalogue, form)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("ruleset", registry.games())
def test_every_unit_of_the_catalogue_comes_back_named_or_not(ruleset, form):
    catalogue = shipped(ruleset)
    army = ArmyList(ruleset, tuple(Entry(key, name=name) for key in catalogue.units for name in ("", "Bob")))
    expect_same(opened(export(army, form)), army, catalogue, form)


@pytest.mark.parametrize("form", FORMS)
def test_names_that_look_like_syntax_come_back(form):
    for name in LIKE_SYNTAX:
        squad = Entry("squad", name=name, notes=name, children=(Entry("base"), Entry("base", name=name)))
        platoon = Entry("platoon", 2, name=name, children=(squad, squad.copy()))
        carrier = Entry("micv", 2, name=name, children=(Entry("infantry", 3, {"heavy_weapon": "mortar"}, name=name),))
        tanks = Entry("gev", name=name), Entry("missile-tank", 1, {"sam": True}, name=name)
        packs = Entry("spare-light-missiles", name=name)
        for ruleset, units in (("stargrunt", (platoon,)), ("gev", (carrier, *tanks, packs))):
            army = ArmyList(ruleset, units, name=name, notes=name)
            expect_same(opened(export(army, form)), army, shipped(ruleset), form)


@pytest.mark.parametrize("form", [*TEXTS, "csv"])
@pytest.mark.parametrize("game", registry.games().values(), ids=registry.games())
def test_a_pasted_export_needs_no_rule_set_and_has_nothing_to_tell(game, form):
    reading = paste(export(game.starter, form, link="https://example.org/s/a_b/", house_rules="No ramming.\nOr nukes."))
    expect_same(reading, game.starter, shipped(game.key), form)
    assert told(reading) == []


@pytest.mark.parametrize("form", FORMS)
def test_units_that_share_a_name_or_have_an_odd_one_are_told_apart(form):
    gev = shipped("gev").items["gev"]
    names = ("GEV", "Scout (GEV)", "a, b (c", "x: 2 AU — y", "GEV [gev]", "“GEV” (GEV)", "GEV (SAM)")
    own = [replace(gev, key=f"own-{number}", name=name) for number, name in enumerate(names)]
    catalogue = shipped("gev").overlaid(own, "Mine", "1", warn=False)
    army = ArmyList("gev", tuple(Entry(item.key, name=name) for item in (gev, *own) for name in ("", "Bob")))
    expect_same(opened(export(army, form, catalogue), catalogue), army, catalogue, form)


@pytest.mark.parametrize("form", FORMS)
def test_a_long_list_with_many_nations_comes_back(form):
    sherman = shipped("wwii").items["m4-sherman"]
    nations = tuple(f"Free-state of Somewhere, number {number}" for number in range(70))
    own = [
        replace(sherman, key=f"t{n}", name=f"T{n}", stats={**sherman.stats, "nation": nations[n]}) for n in range(70)
    ]
    catalogue = shipped("wwii").overlaid(own, "Mine", "1", warn=False)
    army = ArmyList("wwii", tuple(Entry(f"t{number % 70}") for number in range(2000)), {"nations": nations})
    expect_same(opened(export(army, form, catalogue), catalogue), army, catalogue, form)


def test_notes_that_look_like_rows_come_back_from_csv():
    notes = 'Turns: 1,2,3,4,5,6,7,8,9,10,11,12,13\nGEV,2,",3'
    reading = opened(export(ArmyList("gev", (Entry("gev", 2, notes=notes),)), "csv"))
    assert (reading.army.units[0].notes, totals(reading)["armour_units"]) == (notes, 2)
