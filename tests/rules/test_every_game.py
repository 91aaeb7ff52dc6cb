from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game_contract import expect_contract, expect_whole
from tests.strategies import armies
from tests.support import shipped
from units.rules import listfile, registry
from units.rules.evaluation import evaluate

pytestmark = pytest.mark.parametrize("ruleset", registry.games())


def test_the_game_keeps_the_contract(ruleset):
    expect_contract(registry.game(ruleset))


@settings(max_examples=40)
@given(data=st.data())
def test_any_list_is_reported_and_survives_its_file(ruleset, data):
    catalogue = shipped(ruleset)
    army = data.draw(armies(catalogue))
    report = evaluate(army, catalogue)
    expect_whole(report)

    written = listfile.dumps(army, catalogue)
    again, its_catalogue = listfile.loads(written, shipped)
    assert again == army
    assert listfile.dumps(again, its_catalogue) == written
    assert evaluate(again, its_catalogue).as_json() == report.as_json()


@settings(max_examples=25)
@given(data=st.data())
def test_totals_and_verdict_ignore_order(ruleset, data):
    def shuffled(entries):
        return tuple(replace(entry, children=shuffled(entry.children)) for entry in data.draw(st.permutations(entries)))

    catalogue = shipped(ruleset)
    army = data.draw(armies(catalogue))
    before, after = evaluate(army, catalogue), evaluate(replace(army, units=shuffled(army.units)), catalogue)
    assert (after.totals, after.legal) == (before.totals, before.legal)
