"""The solver with a box of models, against every list that the box could make."""

from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import armies
from tests.support import shipped, shipped_designs, unit
from units.rules import registry
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate
from units.rules.owning import is_model
from units.rules.solver.finish import Finisher, surprise
from units.rules.tree import ArmyList, Entry

from .asking import best, counts, draft, finish, offered
from .test_against_brute_force import completions, cutbacks, gev, ground_war, solved, wwii
from .test_any_list import BUDGETS
from .test_sound_against_brute_force import forces, germany, is_sound

small_games = pytest.mark.parametrize("game", [wwii, gev, ground_war])


def boxes(keys, most=4):
    """Most units are in it, and some are left out or given as 0."""
    each = st.sampled_from([*range(1, most + 1), 0, None])
    drawn = st.fixed_dictionaries(dict.fromkeys(keys, each))
    return drawn.map(lambda box: {key: count for key, count in box.items() if count is not None})


def keeps_to(box, before, after):
    """Each unit is within the box, or else none of it was added."""
    had = counts(before)
    formations = {key for key, item in after.catalogue.units.items() if item.kind == "formation"}
    return all(n <= max(box.get(key, 0), had[key]) for key, n in counts(after).items() if key not in formations)


def from_the_box(army, catalogue, budgets, box):
    before = evaluate(army, catalogue)
    return (report for report in completions(army, catalogue, budgets) if keeps_to(box, before, report))


@small_games
@given(data=st.data())
def test_the_first_completion_spends_the_most_that_the_box_can_and_says_if_that_is_less(game, data):
    army, catalogue, budgets = data.draw(game())
    box = data.draw(boxes(catalogue.units))

    def most(reports):
        return sorted([report.totals[key] for key in budgets] for report in reports)[-1:]

    with_box, without = most(from_the_box(army, catalogue, budgets, box)), most(completions(army, catalogue, budgets))
    answer = solved(army, catalogue, mend=False, owned=box)
    assert answer.proven
    assert most(each.report for each in answer.suggestions[:1]) == with_box
    assert ("models owned" in answer.reason + answer.shortfall) == (with_box != without)


@small_games
@given(data=st.data())
def test_a_mend_gives_up_the_least_that_lets_the_box_finish_the_list(game, data):
    army, catalogue, budgets = data.draw(game())
    box = data.draw(boxes(catalogue.units))
    cut = [replace(army, units=sum(way, ())) for way in product(*map(cutbacks, army.units))]
    can_be_finished = [each for each in cut if any(from_the_box(each, catalogue, budgets, box))]
    kept = [(evaluate(each, catalogue).totals[budgets[0]], each) for each in can_be_finished]
    most = max((total for total, _ in kept), default=0)
    # If the least cutback wipes out a kind that the list had several of, the least thinning is taken if there is one.
    several = {entry.unit for entry in army.units if entry.count > 1}
    wipes_out = any(total == most and not several <= kinds_in(each) for total, each in kept)
    thinned = sorted(total for total, each in kept if wipes_out and kinds_in(each) == kinds_in(army))
    answer = solved(army, catalogue, owned=box)
    assert answer.proven
    assert bool(answer.suggestions) == bool(kept) != bool(answer.reason)
    for each in answer.suggestions:
        added = evaluate(replace(army, units=each.added), catalogue)
        assert each.report.totals[budgets[0]] - added.totals[budgets[0]] in (most, *thinned[-1:])


def kinds_in(army):
    return {entry.unit for entry in army.units}


@given(germany(), st.data())
def test_a_sound_wwii_force_takes_its_tractors_from_the_box_and_its_platoons_as_they_come(case, data):
    """From an empty list, a box is the same as a cap on each unit."""
    catalogue, budget = case
    box = data.draw(boxes(catalogue.units, most=5))
    capped = {
        key: replace(item, cap=min(box.get(key, 0), 5 if item.cap is None else item.cap))
        for key, item in catalogue.units.items()
    }
    as_caps = Catalogue(catalogue.game, {**catalogue.items, **capped})
    legal = list(forces(as_caps, budget))
    sound = [(force, spent) for force, spent in legal if is_sound(force, spent, as_caps, budget)]
    empty = evaluate(ArmyList("wwii", (), {"points": budget, "year": 1944}), catalogue)
    answer = Finisher(empty, offered_alone(catalogue)).finish(mend=False, sound=True, owned=box)
    assert answer.proven
    assert bool(answer.suggestions) == bool(legal)
    for each in answer.suggestions:
        assert counts(each.report) in [Counter(force) for force, _ in sound or legal]
        assert bool(each.unsound) == (not sound)
    if legal:
        assert best(answer).totals["points"] == max(sum(spent.values()) for _, spent in sound or legal)


def offered_alone(catalogue):
    return [(key, Entry(key)) for key in catalogue.units]


SOLDIERS = ["advanced-rifle", "gauss-rifle-gl", "gauss-saw", "plasma-gun"]


@given(boxes(SOLDIERS, most=5), st.integers(2, 50), st.integers(2, 14))
def test_stargrunt_soldiers_from_a_box_have_the_most_firepower_and_need_no_formations(box, firepower, soldiers):
    """Any two soldiers or more can be formed into legal squads."""
    each = {key: draft("stargrunt", unit(key)).totals["firepower"] for key in box}
    totals = [
        sum(each[key] * number for key, number in zip(box, numbers, strict=True))
        for numbers in product(*(range(count + 1) for count in box.values()))
        if 2 <= sum(numbers) <= soldiers
    ]
    answer = finish(draft("stargrunt", unit("platoon"), max_firepower=firepower, max_soldiers=soldiers), owned=box)
    assert answer.proven
    found = [suggestion.report.totals["firepower"] for suggestion in answer.suggestions[:1]]
    assert found == sorted(total for total in totals if total <= firepower)[-1:]


@given(boxes(SOLDIERS, most=9), st.integers(10, 120), st.integers(6, 30))
def test_a_sound_stargrunt_force_has_the_most_firepower_that_full_squads_can_take(box, firepower, soldiers):
    """Six soldiers or more make full squads, of which at most one in four may be a gunner."""
    each = {key: draft("stargrunt", unit(key)).totals["firepower"] for key in box}
    totals = []
    for numbers in product(*(range(count + 1) for count in box.values())):
        force = Counter(dict(zip(box, numbers, strict=True)))
        if 6 <= force.total() <= soldiers and 4 * (force["gauss-saw"] + force["plasma-gun"]) <= force.total():
            totals.append(sum(each[key] * number for key, number in force.items()))
    empty = draft("stargrunt", unit("platoon"), max_firepower=firepower, max_soldiers=soldiers)
    answer = finish(empty, sound=True, owned=box)
    assert answer.proven
    sound = [suggestion.report for suggestion in answer.suggestions if not suggestion.unsound]
    assert [report.totals["firepower"] for report in sound[:1]] == sorted(n for n in totals if n <= firepower)[-1:]
    assert all(squad.amounts["soldiers"] >= 6 for report in sound for squad in report.lines[0].children)


@pytest.mark.parametrize("begun", [2, 6, 8])
@pytest.mark.parametrize("more", range(4, 14))
def test_every_soldier_in_the_box_joins_a_begun_platoon_and_no_squad_is_left_short(begun, more):
    squad = unit("squad", 1, unit("base", 2, unit("advanced-rifle", begun // 2)))
    report = draft("stargrunt", unit("platoon", 1, squad), max_soldiers=40)
    finished = best(finish(report, sound=True, owned={"advanced-rifle": begun + more}))
    assert finished.totals["soldiers"] == begun + more
    assert all(squad.amounts["soldiers"] >= 6 for squad in finished.lines[0].children)


@given(st.data(), boxes(["troops", "vehicle"], most=3), st.integers(1, 4), st.integers(5, 60), st.booleans())
def test_one_hour_designs_share_the_count_of_their_unit(data, box, units, hit_points, sound):
    designs = shipped_designs("one-hour")
    keys = data.draw(st.lists(st.sampled_from(sorted(designs)), min_size=1, max_size=3, unique=True))
    empty = draft("one-hour", max_units=units, max_hit_points=hit_points)
    every = (
        evaluate(replace(empty.army, units=tuple(designs[key].copy() for key in chosen)), empty.catalogue)
        for size in range(1, units + 1)
        for chosen in combinations_with_replacement(keys, size)
    )
    legal = [counts(report) for report in every if report.legal and keeps_to(box, empty, report)]
    with_troops = [force for force in legal if force["troops"]] if sound else []
    answer = finish(empty, keys, sound=sound, owned=box)
    assert answer.proven
    found = [counts(each.report).total() for each in answer.suggestions[:1]]
    assert found == sorted(force.total() for force in with_troops or legal)[-1:]


@pytest.mark.parametrize("ruleset", registry.games())
@settings(max_examples=12)
@given(data=st.data(), sound=st.booleans())
def test_no_suggestion_or_repair_of_any_list_passes_the_box(ruleset, data, sound):
    catalogue = shipped(ruleset)
    report = evaluate(replace(data.draw(armies(catalogue)), settings=BUDGETS[ruleset]), catalogue)
    box = data.draw(any_box(catalogue, counts(report)))
    answer = finish(report, sound=sound, owned=box)
    assert bool(answer.suggestions) != bool(answer.reason)
    for way in (answer, *answer.repairs):
        for each in way.suggestions:
            assert each.report.legal
            assert keeps_to(box, report, each.report)
            # Nor is a unit that a repair has thinned made up again with models that are not there.
            added = counts(evaluate(replace(report.army, units=each.added), catalogue))
            assert all(counts(each.report)[key] <= box[key] for key in added if key in box)
    if report.legal:
        assert not answer.mends


@pytest.mark.parametrize("ruleset", registry.games())
@settings(max_examples=10)
@given(data=st.data(), seed=st.integers(0, 99))
def test_no_surprise_passes_the_box(ruleset, data, seed):
    catalogue = shipped(ruleset)
    box = data.draw(any_box(catalogue, {}))
    answer = surprise(catalogue, BUDGETS[ruleset], offered(catalogue), seed, box)
    assert answer.suggestions or "models owned" in answer.reason
    assert all(keeps_to(box, draft(ruleset), each.report) for each in answer.suggestions)


@st.composite
def any_box(draw, catalogue, in_the_list):
    models = [key for key, item in catalogue.units.items() if is_model(item, catalogue.game)]
    keys = draw(st.lists(st.sampled_from(models), min_size=2, max_size=20))
    return draw(boxes([*keys, *(key for key in models if key in in_the_list)], most=8))
