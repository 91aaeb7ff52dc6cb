"""Small catalogues in which every force can be listed, and judged sound or not by the rules as they are written."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate
from units.rules.solver.finish import Finisher
from units.rules.solver.programme import Aim, Move, Pick, Programme
from units.rules.solver.work import Work
from units.rules.tree import ArmyList, Entry

from .asking import counts
from .test_against_brute_force import completions, gev, ground_war, small

RECENT, OLD, GUN, TRUCK, SQUAD = "panther-g", "panzer-iii-e", "7-5-cm-pak-40", "opel-blitz", "inf"


def sound(army, catalogue):
    offered = [(key, Entry(key)) for key in catalogue.units]
    return Finisher(evaluate(army, catalogue), offered).finish(mend=False, sound=True)


@st.composite
def germany(draw):
    catalogue = small(draw, "wwii", [RECENT, OLD, GUN, TRUCK, SQUAD], "points", st.integers(7, 30))
    return catalogue, draw(st.integers(20, 130))


def forces(catalogue, budget):
    """Every legal force in which trucks come only to tow guns, as counts by key, with the points of each key."""
    price = {key: item.stats["points"] for key, item in catalogue.units.items()}
    cap = {key: budget if item.cap is None else item.cap for key, item in catalogue.units.items()}
    keys = RECENT, OLD, GUN, SQUAD
    for numbers in product(*(range(min(cap[key], budget // price[key]) + 1) for key in keys)):
        force = dict(zip(keys, numbers, strict=True))
        force[TRUCK] = force[GUN]
        spent = {key: number * price[key] for key, number in force.items()}
        if 0 < sum(spent.values()) <= budget and force[TRUCK] <= cap[TRUCK]:
            yield force, spent


def is_sound(force, spent, catalogue, budget):
    units = catalogue.units

    def in_platoons(size, *keys):
        """Fewer will do where a cap says so, or where a whole platoon would take over three quarters of the points."""
        affordable = Fraction(3, 4) * budget // sum(units[key].stats["points"] for key in keys)
        caps = [units[key].cap for key in keys if units[key].cap]
        return not 0 < force[keys[0]] < min(size, affordable, *caps)

    in_vehicles = spent[RECENT] + spent[OLD] + spent[TRUCK]
    return (
        2 * in_vehicles >= sum(spent.values())
        and (2 * spent[RECENT] >= in_vehicles or units[RECENT].cap == 0)
        and force[SQUAD] > 0
        and in_platoons(3, RECENT)
        and in_platoons(3, OLD)
        and in_platoons(2, GUN, TRUCK)
    )


@given(germany())
def test_the_first_wwii_force_spends_the_most_of_the_sound_ones_or_else_of_the_legal_ones(case):
    catalogue, budget = case
    legal = list(forces(catalogue, budget))
    sound_ones = [(force, spent) for force, spent in legal if is_sound(force, spent, catalogue, budget)]
    answer = sound(ArmyList("wwii", (), {"points": budget, "year": 1944}), catalogue)
    assert answer.proven
    assert bool(answer.suggestions) == bool(legal)
    for each in answer.suggestions:
        assert counts(each.report) in [Counter(force) for force, _ in sound_ones or legal]
        assert bool(each.unsound) == (not sound_ones)
    if legal:
        most = max(sum(spent.values()) for _, spent in sound_ones or legal)
        assert answer.suggestions[0].report.totals["points"] == most


@given(gev())
def test_arming_squads_costs_a_gev_force_nothing_and_leaves_no_point_that_could_be_spent(case):
    army, catalogue, budgets = case
    spent = [[report.totals[key] for key in budgets] for report in completions(army, catalogue, budgets)]
    answer = sound(army, catalogue)
    assert [[each.report.totals[key] for key in budgets] for each in answer.suggestions[:1]] == sorted(spent)[-1:]
    for each in answer.suggestions:
        force = each.report.force
        earned = force.number(lambda piece: piece.item.kind == "infantry") // 2
        assert force.totals["heavy_weapon_points"] == earned


@given(ground_war(), st.integers(4, 9))
def test_a_sound_ground_war_force_spends_the_most_of_those_with_infantry_and_a_third_in_machines(case, price):
    army, catalogue, budgets = case
    army = replace(army, units=())
    infantry = replace(catalogue.units["tanks"], key="foot", kind="infantry", cap=None)
    infantry = replace(infantry, stats={**infantry.stats, "cost": price})
    catalogue = Catalogue(catalogue.game, {**catalogue.items, "foot": infantry})

    def is_fit(report):
        have = counts(report)
        in_machines = report.totals["creds"] - price * have["foot"]
        is_mixed = have["foot"] and 3 * in_machines >= report.totals["creds"]
        return is_mixed and not have["boat"] and not have["fortifications"]

    fit = [report.totals["creds"] for report in completions(army, catalogue, budgets) if is_fit(report)]
    found = [each.report for each in sound(army, catalogue).suggestions if not each.unsound]
    assert all(map(is_fit, found))
    assert [report.totals["creds"] for report in found[:1]] == sorted(fit)[-1:]


moves = st.tuples(st.integers(1, 9), st.integers(-3, 3), st.integers(0, 5), st.integers(1, 3))


@given(st.lists(moves, max_size=4), st.integers(0, 40), st.integers(-4, 6))
def test_a_programme_whose_moves_have_a_fewest_is_solved_exactly(rows, purse, room):
    def sums(taken):
        return [sum(row[place] * taken[index] for index, row in enumerate(rows)) for place in range(2)]

    every = product(*([0, *range(fewest, most + 1)] for _, _, most, fewest in rows))
    fitting = [taken for taken in every if sums(taken)[0] <= purse and sums(taken)[1] <= room]
    programme = Programme([purse, room], [Move({0: a, 1: b}, most, fewest=fewest) for a, b, most, fewest in rows])
    found = programme.solve([Pick(index) for index in range(len(rows))], [Aim(0)], Work())
    assert (found is None) == (not fitting)
    if fitting:
        assert tuple(found[index] for index in range(len(rows))) in fitting
        assert sums(found)[0] == max(sums(taken)[0] for taken in fitting)
