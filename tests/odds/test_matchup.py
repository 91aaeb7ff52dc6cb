from fractions import Fraction

import pytest

from tests.support import check, shipped, unit
from units.rules import registry
from units.rules.evaluation import evaluate
from units.rules.odds.attack import BEST, Attack, Attacker
from units.rules.odds.combat import combat_of, odds_of
from units.rules.odds.matchup import MOST_DRAWN, match_up
from units.rules.refusal import Refusal


def meet(ruleset, mine, theirs, **conditions):
    combat = combat_of(registry.game(ruleset))
    return match_up(check(ruleset, *mine).force, check(ruleset, *theirs).force, combat, conditions)


def names(columns):
    return [column.name for column in columns]


@pytest.mark.parametrize("ruleset", ["gev", "wwii"])
@pytest.mark.parametrize(("hexes", "terrain"), [(0, "town"), (1, "clear"), (2, "forest"), (4, "town")])
def test_each_cell_is_the_chance_that_the_full_odds_give(ruleset, hexes, terrain):
    catalogue, combat = shipped(ruleset), combat_of(registry.game(ruleset))
    units = [unit(item.key) for item in catalogue.on_offer[hexes :: len(catalogue.on_offer) // 14]]
    grid = meet(ruleset, units, units, range=hexes, terrain=terrain)
    conditions = {each.key: each.default for each in combat.conditions} | {"range": hexes, "terrain": terrain}
    assert any(any(row) for row in grid.cells)
    for row, cells in zip(grid.rows, grid.cells, strict=True):
        for column, cell in zip(grid.columns, cells, strict=True):
            attackers = (Attacker(row.piece, 1, {BEST: 1}),)
            odds = odds_of(Attack(catalogue, attackers, column.piece, conditions | column.aspect.conditions), combat)
            assert cell == (odds.outcomes and odds.outcomes["destroyed"])


def test_a_tank_that_every_attack_is_weak_against_is_pointed_out():
    grid = meet("wwii", [unit("m4-sherman", 20), unit("hwinf-bazooka")], [unit("tiger-i"), unit("panther-g")])
    assert grid.cells == [[0, Fraction(1, 3)], [0, 0]]
    assert (names(grid.immune), grid.stubborn) == (["Tiger I"], [])


def test_what_only_combined_fire_can_destroy_is_told_apart():
    enemy = [unit("gev"), unit("heavy-tank"), unit("superheavy-tank")]
    grid = meet("gev", [unit("light-gev"), unit("light-gev")], enemy)
    assert [(row.piece.name, row.count) for row in grid.rows] == [("Light GEV", 2)]
    assert (names(grid.stubborn), names(grid.immune)) == (["Heavy Tank"], ["Superheavy Tank"])


def test_an_ogre_has_a_column_for_each_part_and_what_cannot_fight_has_none():
    grid = meet("gev", [unit("infantry"), unit("command-post")], [unit("ogre-mk-1"), unit("spare-light-missiles")])
    assert names(grid.columns) == ["Ogre Mk I: main battery", "Ogre Mk I: antipersonnel gun", "Ogre Mk I: treads"]
    assert grid.cells == [[0, Fraction(1, 3), Fraction(1, 3)]]


def test_passengers_have_their_own_rows():
    grid = meet("gev", [unit("micv", 2, unit("infantry", 3)), unit("micv"), unit("infantry")], [unit("gev")])
    assert [(row.piece.name, row.count) for row in grid.rows] == [("MICV", 3), ("Infantry Squad", 7)]


def test_ground_war_cells_are_the_share_of_hits_removed():
    grid = meet("ground-war", [unit("aerofighter"), unit("orbital-gun")], [unit("vtol"), unit("tanks")])
    assert grid.cells == [[Fraction(1, 2), Fraction(1, 24)], [None, None]]
    assert names(meet("ground-war", [unit("orbital-gun")], [unit("tanks")]).immune) == ["Tanks"]
    assert names(meet("ground-war", [unit("orbital-gun", nukes=1)], [unit("tanks")]).stubborn) == ["Tanks"]


def test_a_flyer_is_safe_from_an_army_of_starred_weapons():
    grid = meet("one-hour", [unit("troops", weapon="assault")], [unit("vehicle", movement="flyer"), unit("vehicle")])
    assert grid.cells == [[None, Fraction(1, 3) / 4]]
    assert len(grid.immune) == 1


def test_stargrunt_cells_for_one_wound_roll_are_impact_against_armour():
    starter = evaluate(registry.game("stargrunt").starter, shipped("stargrunt")).force
    grid = match_up(starter, starter, combat_of(registry.game("stargrunt")), {"compared": "roll"})
    # A d10 beats a d6 in 39 of 60 rolls. There is a row for the platoon and for each of its three squads.
    assert grid.cells == [[Fraction(39, 60)]] * 4


def rifle_platoon(soldiers, weapon="advanced-rifle", **options):
    return unit("platoon", 1, unit("squad", 1, unit("base", soldiers, unit(weapon))), **options)


def test_a_stargrunt_cell_is_the_chance_of_a_casualty_against_the_targets_own_armour():
    theirs = [rifle_platoon(2), rifle_platoon(2, armour="heavy-power")]
    grid = meet("stargrunt", [rifle_platoon(15)], theirs)
    # A d8 and 3d10 all beat a d4 in 5377 of 16000 rolls. A d10 beats a d6 in 39 of 60, and a d12 in 45 of 120.
    wound_roll = Fraction(5377, 16000)
    platoon, squad = grid.cells
    assert platoon == squad == [wound_roll * Fraction(39, 60), wound_roll * Fraction(45, 120)]


def test_too_few_dice_for_a_wound_roll_leave_a_stargrunt_force_its_other_attacks():
    grid = meet("stargrunt", [rifle_platoon(15)], [rifle_platoon(2)], range_die=6)
    assert grid.cells == [[0], [0]]
    assert (names(grid.immune), names(grid.stubborn)) == ([], ["Platoon: armour d6"])


def test_a_stargrunt_match_up_takes_a_platoon_of_400_dice_and_no_more():
    # Six rifles of firepower 2 make a d12, and the platoon has a quality die too.
    def platoon(dice):
        return unit("platoon", 1, unit("squad", dice - 1, unit("base", 2, unit("advanced-rifle", 3))))

    # Every die fails when the defence rolls a 12.
    chance = meet("stargrunt", [platoon(400)], [rifle_platoon(2)], defence_die=12).cells[0][0]
    assert Fraction(10, 12) < chance < Fraction(11, 12)
    with pytest.raises(Refusal, match="Platoon rolls 401 dice; the limit for massed fire is 400"):
        meet("stargrunt", [platoon(401)], [rifle_platoon(2)])


def test_a_huge_match_up_is_cut_short_but_its_verdicts_cover_every_unit():
    enemy = [{**unit("gev"), "name": f"GEV {number}"} for number in range(MOST_DRAWN + 5)]
    grid = meet("gev", [unit("light-gev")], [*enemy, unit("superheavy-tank")])
    assert (len(grid.columns), grid.undrawn, names(grid.immune)) == (MOST_DRAWN, 6, ["Superheavy Tank"])


def test_a_match_up_past_its_limit_is_refused_with_the_limit():
    fleet = [unit("helicopter", autocannons=1, defence=number) for number in range(201)]
    with pytest.raises(Refusal, match="40,401 pairs of different units; a match-up takes 40,000 at most"):
        meet("gev", fleet, fleet)
