"""Whatever a file can hold, the solver gives legal lists or a reason."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import armies
from tests.support import shipped
from units.rules import listfile, registry
from units.rules.evaluation import evaluate
from units.rules.tree import walk

from .asking import finish

BUDGETS = {
    "gev": {"armour_units": 20},
    "wwii": {"points": 700},
    "ground-war": {"creds": 300, "min_units": 10},
    "stargrunt": {"max_soldiers": 25},
    "one-hour": {"max_units": 6},
}


@pytest.mark.parametrize("ruleset", registry.games())
@settings(max_examples=25)
@given(data=st.data())
def test_any_list_is_mended_into_one_that_survives_its_file(ruleset, data):
    catalogue = shipped(ruleset)
    army = data.draw(armies(catalogue))
    army = replace(army, settings=BUDGETS[ruleset])
    report = evaluate(army, catalogue)
    answer = finish(report)
    assert answer.suggestions, answer.reason
    for each in answer.suggestions:
        made = each.report.army
        assert evaluate(*listfile.loads(listfile.dumps(made, catalogue), shipped)).legal
        assert (made.name, made.notes, made.settings) == (army.name, army.notes, army.settings)
        ids = [entry.id for entry in walk(made.units)]
        assert len(ids) == len(set(ids))


@pytest.mark.parametrize("ruleset", registry.games())
@settings(max_examples=25)
@given(data=st.data())
def test_under_any_settings_a_pinned_entry_stays_or_the_answer_says_why_not(ruleset, data):
    report = evaluate(data.draw(armies(shipped(ruleset))), shipped(ruleset))
    answer = finish(report, pins=range(len(report.lines))[:1])
    assert bool(answer.suggestions) != bool(answer.reason)
    is_legal = not any(error.path[:1] == (0,) for error in report.errors)
    for each in answer.suggestions:
        assert each.report.legal
        for entry in report.army.units[:1]:
            kept = each.report.force.find(entry.id).entry
            assert (kept.unit, kept.name, kept.notes) == (entry.unit, entry.name, entry.notes)
        for entry in walk(report.army.units[:1]) if is_legal else ():
            kept = each.report.force.find(entry.id).entry
            assert (kept.unit, kept.options, kept.name) == (entry.unit, entry.options, entry.name)
