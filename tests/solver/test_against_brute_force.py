"""Small catalogues with made-up prices, where every answer can be listed. Only `evaluate` judges them."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from tests.support import shipped
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate
from units.rules.solver.finish import Finisher
from units.rules.solver.programme import Aim, Move, Pick, Programme
from units.rules.solver.work import Work
from units.rules.tree import ArmyList, Entry

from .asking import counts

caps = st.sampled_from([None, None, None, 0, 1, 2, 3])


def small(draw, ruleset, keys, stat, prices):
    """The game with only these units, at drawn prices and caps."""
    whole = shipped(ruleset)
    items = {key: item for key, item in whole.items.items() if key not in whole.units}
    for key in keys:
        item = whole.items[key]
        items[key] = replace(item, stats={**item.stats, stat: draw(prices)}, cap=draw(caps))
    return Catalogue(whole.game, items)


def entries(draw, keys, options, most=2):
    chosen = draw(st.lists(st.sampled_from(keys), max_size=2, unique=True))
    return tuple(
        Entry(key, draw(st.integers(1, most)), draw(st.sampled_from(options.get(key, [{}])))) for key in chosen
    )


@st.composite
def wwii(draw):
    keys = ["m4-sherman", "panzer-iv-h", "m26-pershing", "inf"]
    catalogue = small(draw, "wwii", keys, "points", st.integers(7, 30))
    settings = {"points": draw(st.integers(0, 60)), "year": draw(st.sampled_from([None, None, 1943]))}
    return ArmyList("wwii", entries(draw, keys, {}), settings), catalogue, ["points"]


@st.composite
def gev(draw):
    keys = ["heavy-tank", "missile-tank", "infantry", "marines"]
    catalogue = small(draw, "gev", keys, "armour_units", st.fractions(Fraction(2, 3), 2, max_denominator=6))
    squads = draw(st.sampled_from([None, 0, 3, 4, 5]))
    settings = {"armour_units": draw(st.fractions(0, 4, max_denominator=4)), "squads": squads}
    options = {"missile-tank": [{}, {"sam": True}], "infantry": [{}, {"heavy_weapon": "hmg"}, {"heavy_weapon": "hml"}]}
    budgets = ["armour_units"] if squads is None else ["armour_units", "squads"]
    return ArmyList("gev", entries(draw, keys, options), settings), catalogue, budgets


@st.composite
def ground_war(draw):
    keys = ["tanks", "vtol", "boat", "fortifications"]
    catalogue = small(draw, "ground-war", keys, "cost", st.integers(5, 14))
    settings = {
        "creds": draw(st.integers(10, 45)),
        "min_units": draw(st.integers(0, 5)),
        "max_fortifications": draw(st.integers(1, 2)),
    }
    options = {"tanks": [{}, {"dampers": 1}], "vtol": [{}, {"orbital_capability": True}]}
    return ArmyList("ground-war", entries(draw, keys, options, most=3), settings), catalogue, ["creds"]


def completions(army, catalogue, budgets):
    """Every legal list that adding makes. Past a budget nothing more is tried, since prices are not negative."""

    def onward(units, keys):
        report = evaluate(replace(army, units=units), catalogue)
        if any(report.totals[key] > army.settings[key] for key in budgets):
            return
        if report.legal:
            yield report
        for index, key in enumerate(keys):
            yield from onward((*units, Entry(key)), keys[index:])

    return onward(army.units, list(catalogue.units))


def cutbacks(entry):
    """Every way to keep some of an entry's copies, each with or without its option."""
    for kept, bare in product(range(entry.count + 1), range(entry.count + 1 if entry.options else 1)):
        if kept + bare <= entry.count:
            parts = (replace(entry, count=kept), Entry(entry.unit, bare))
            yield tuple(part for part in parts if part.count)


def solved(army, catalogue, pinned=(), **more):
    offered = [(key, Entry(key)) for key in catalogue.units]
    return Finisher(evaluate(army, catalogue), offered).finish(lambda choice: True, pinned, **more)


any_game = wwii() | gev() | ground_war()


@given(any_game)
def test_the_first_completion_spends_the_most_and_then_the_most_on_what_the_list_has(case):
    army, catalogue, budgets = case
    had = {entry.unit for entry in army.units}

    def score(report):
        familiar = [line for line in report.lines if line.entry.unit in had]
        spent = [
            sum(line.amounts.get(key, 0) for line in lines) for lines in (report.lines, familiar) for key in budgets
        ]
        return tuple(spent)

    scores = [score(report) for report in completions(army, catalogue, budgets)]
    answer = solved(army, catalogue, mend=False)
    assert answer.proven
    assert bool(answer.suggestions) == bool(scores) != bool(answer.reason)
    found = [score(each.report) for each in answer.suggestions]
    assert found[:1] == sorted(scores)[-1:]
    assert found == sorted(found, reverse=True)


@given(any_game)
def test_every_completion_is_legal_different_and_keeps_the_draft(case):
    army, catalogue, _ = case
    lists = [each.report.army for each in solved(army, catalogue, mend=False).suggestions]
    assert len({frozenset(counts(evaluate(each, catalogue)).items()) for each in lists}) == len(lists) <= 5
    for each in lists:
        assert evaluate(each, catalogue).legal
        for old, new in zip(army.units, each.units, strict=False):
            assert (new.id, new.options) == (old.id, old.options)
            assert new.count >= old.count


@given(any_game, st.booleans())
def test_a_mend_gives_up_the_least_that_lets_the_list_be_finished(case, pin):
    army, catalogue, budgets = case
    pinned = [entry.id for entry in army.units[:1] if pin]
    ways = product(*([(entry,)] if entry.id in pinned else cutbacks(entry) for entry in army.units))
    cut = [replace(army, units=sum(way, ())) for way in ways]
    kept = [evaluate(each, catalogue).totals[budgets[0]] for each in cut if any(completions(each, catalogue, budgets))]
    answer = solved(army, catalogue, pinned)
    assert answer.proven
    assert bool(answer.suggestions) == bool(kept) != bool(answer.reason)
    for each in answer.suggestions:
        added = evaluate(replace(army, units=each.added), catalogue)
        assert evaluate(each.report.army, catalogue).legal
        assert each.report.totals[budgets[0]] - added.totals[budgets[0]] == max(kept)
        assert all(each.report.force.find(entry_id).entry.count >= army.units[0].count for entry_id in pinned)


amounts = st.fractions(0, 6, max_denominator=3)
moves = st.tuples(amounts, amounts, st.integers(-3, 3), st.integers(-3, 3), st.integers(0, 4))


@given(st.lists(moves, max_size=4), st.fractions(0, 20), st.integers(-4, 6), st.integers(-4, 6), st.booleans())
def test_any_small_programme_is_solved_exactly(rows, purse, first, second, largest):
    rooms, sign = [purse, None, first, second], 1 if largest else -1

    def sums(taken):
        return [sum(row[place] * taken[index] for index, row in enumerate(rows)) for place in range(4)]

    every = (sums(taken) for taken in product(*(range(row[4] + 1) for row in rows)))
    fitting = [each for each in every if each[0] <= purse and each[2] <= first and each[3] <= second]
    programme = Programme(rooms, [Move(dict(enumerate(row[:4])), row[4]) for row in rows])
    found = programme.solve([Pick(index) for index in range(len(rows))], [Aim(0), Aim(1, largest)], Work())
    assert (found is None) == (not fitting)
    if fitting:
        assert sums(Counter(found)) in fitting
        assert (sums(found)[0], sign * sums(found)[1]) == max((each[0], sign * each[1]) for each in fitting)
