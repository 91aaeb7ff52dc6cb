from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import check, problems, shipped, shipped_designs, unit
from units.rules import edits
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal
from units.rules.report import every_line
from units.rules.stargrunt import GAME
from units.rules.stargrunt.firepower import dice_for
from units.rules.tree import ArmyList, Entry

CATALOGUE = shipped("stargrunt")
BASE = unit("base", 1, unit("advanced-rifle", 4))
SQUAD = unit("squad", 1, BASE, BASE)


def platoon(*squads, **options):
    return check("stargrunt", unit("platoon", 1, *squads, **options))


def new_list():
    return ArmyList("stargrunt", tuple(Entry(key) for key in GAME.opening))


def mean_roll(firepower):
    dice = dice_for(firepower)
    return Fraction(dice.number * (dice.sides + 1), 2)


def test_the_starter_list_is_legal_with_no_warning():
    assert evaluate(GAME.starter, CATALOGUE).problems == ()


@pytest.mark.parametrize(
    ("firepower", "dice"),
    [(1, "1d4"), (5, "1d6"), (12, "1d12"), (13, "2d8"), (24, "2d12"), (25, "3d10"), (30, "3d10"), (50, "5d10")],
)
def test_firepower_is_shared_among_the_fewest_dice_and_rounded_up(firepower, dice):
    assert str(dice_for(firepower)) == dice


@given(st.integers(1, 240_000), st.integers(1, 30))
def test_more_firepower_never_lowers_the_mean_roll(firepower, more):
    assert mean_roll(firepower + more) >= mean_roll(firepower)


def test_no_single_step_of_firepower_lowers_the_mean_roll():
    assert all(mean_roll(firepower + 1) >= mean_roll(firepower) for firepower in range(1, 1000))


def test_every_level_has_its_own_figures_for_one_copy():
    report = check("stargrunt", unit("platoon", 2, unit("squad", 3, BASE, unit("base", 2, unit("plasma-gun")))))
    top, squad, base = list(every_line(report.lines))[:3]
    assert base.figures == {"soldiers": 4, "firepower": 8, "dice": "1d8", "impact": "d10"}
    assert squad.figures == {"soldiers": 6, "firepower": 20, "dice": "2d10", "impact": "d10"}
    assert top.figures == {"soldiers": 18, "firepower": 60, "dice": "5d12", "impact": "d10"}
    assert report.totals == {"soldiers": 36, "firepower": 120}


def test_with_no_soldiers_there_are_no_dice_and_no_impact():
    assert platoon().lines[0].figures == {"soldiers": 0, "firepower": 0}


def test_the_card_names_the_weapon_that_holds_the_impact_down():
    bases = unit("base", 1, unit("gauss-rifle", 3)), unit("base", 1, unit("gauss-rifle", 3), unit("basic-rifle"))
    squad = platoon(unit("squad", 1, *bases)).lines[0].children[0]
    assert squad.card.summary == "7 soldiers · Fires 2d8 · Impact d8 (limited by Basic Rifle)"
    assert [trait.text for trait in squad.card.traits] == [
        "6 × 2 + 1 × 1 = 13 firepower; ÷ 2 = 6.5, rounded up to 2d8.",
        "Held at d8 by 1 × Basic Rifle. The rest would have d12.",
    ]
    assert squad.children[0].card.summary == "Fires 1d6 · Impact d12"


def test_a_platoons_card_gives_assault_range_bases_and_the_chance_to_ignore_markers():
    card = platoon(SQUAD, SQUAD, quality="green", armour="heavy-power").lines[0].card
    stats = {stat.label: stat.value for stat in card.stats}
    assert stats.items() >= {"Quality": "d6", "Armour": "d12", "Assault range": "12", "Bases": "4"}.items()
    assert card.tables[0].head == ("Markers", "1", "2", "3", "4", "5", "6")
    assert card.tables[0].rows == (("Chances in 6", "5", "4", "3", "2", "1", "0"),)


def test_only_bases_get_counters():
    assert {line.entry.unit for line in every_line(platoon(SQUAD).lines) if line.card.on_table} == {"base"}


@pytest.mark.parametrize(
    ("squads", "message"),
    [
        ((), "Platoon has no squad. Add one: the catalogue has them ready-made."),
        ((SQUAD, unit("squad", 1, BASE)), "Squad 2 has 1 base; a squad has 2 to 5. Add 1 base."),
        (
            (unit("squad", 1, {**BASE, "count": 7}),),
            "Squad 1 has 7 bases; a squad has 2 to 5. Remove 2, or move them to another squad.",
        ),
        (
            (unit("squad", 1, BASE, unit("base")),),
            "Base 2 of Squad 1 has 0 soldiers; a base has 1 to 5. Add 1 soldier.",
        ),
        (
            (unit("squad", 1, BASE, unit("base", 1, unit("saw", 3), unit("basic-rifle", 3))),),
            "Base 2 of Squad 1 has 6 soldiers; a base has 1 to 5. Remove 1, or move it to another base.",
        ),
    ],
)
def test_a_formation_of_the_wrong_size_is_named_with_its_mend(squads, message):
    assert [problem.message for problem in platoon(*squads).problems] == [message]


def test_five_bases_of_five_are_legal():
    assert platoon(unit("squad", 1, unit("base", 5, unit("basic-rifle", 5)))).legal


@pytest.mark.parametrize(
    ("units", "path"),
    [
        ([SQUAD], (0,)),
        ([unit("saw")], (0,)),
        ([unit("platoon", 1, SQUAD, BASE)], (0, 1)),
        ([unit("platoon", 1, SQUAD, unit("platoon", 1, SQUAD))], (0, 1)),
        ([unit("platoon", 1, unit("squad", 1, BASE, unit("base", 1, unit("saw", 1, unit("saw")))))], (0, 0, 1, 0, 0)),
    ],
)
def test_anything_out_of_place_is_an_error(units, path):
    assert [(each.code, each.path) for each in check("stargrunt", *units).problems] == [("misplaced", path)]


def test_quality_on_a_squad_is_an_error():
    assert list(problems(platoon(unit("squad", 1, BASE, BASE, quality="elite")))) == ["option"]


def test_agreed_limits_may_be_met_but_not_passed():
    army = unit("platoon", 1, SQUAD)
    assert check("stargrunt", army, max_soldiers=8, max_firepower=16).legal
    over = problems(check("stargrunt", army, max_soldiers=7, max_firepower=14))
    assert over["soldiers"].message.startswith("1 soldier over: 8 of 7.")
    assert over["firepower"].message.startswith("2 firepower over: 16 of 14.")


def test_four_ready_made_squads_make_the_32_man_platoon():
    army = new_list()
    for key in ("saw-squad", "plasma-squad", "plasma-squad", "plasma-squad"):
        army = edits.place(army, CATALOGUE, shipped_designs("stargrunt")[key])
    report = evaluate(army, CATALOGUE)
    assert report.legal
    assert [line.figures for line in report.lines] == [
        {"soldiers": 32, "firepower": 125, "dice": "11d12", "impact": "d10"}
    ]


@pytest.mark.parametrize("key", shipped_designs("stargrunt"))
def test_each_ready_made_squad_makes_a_new_list_legal(key):
    assert evaluate(edits.place(new_list(), CATALOGUE, shipped_designs("stargrunt")[key]), CATALOGUE).legal


def test_soldiers_added_one_by_one_fill_bases_and_then_squads():
    army = new_list()
    for _ in range(26):
        army = edits.place(army, CATALOGUE, Entry("basic-rifle"))
    (only,) = army.units
    assert [[base.children[0].count for base in squad.children] for squad in only.children] == [[5] * 5, [1]]


def test_a_catalogue_cannot_change_the_level_of_a_built_in_formation():
    with pytest.raises(Refusal, match='must be "base"'):
        GAME.check_item(replace(CATALOGUE.items["base"], stats={"level": "platoon"}))
