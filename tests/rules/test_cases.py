import pytest

from tests.support import cases, report_of
from units.rules import registry

CASES = [case for case in cases("lists.jsonl") if case["list"]["ruleset"] in registry.games()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['list']['ruleset']}: {case['title']}")
def test_a_worked_list_gives_its_answer(case):
    report, expect = report_of(case["list"]).as_json(), case["expect"]
    assert report["legal"] == expect["legal"]
    assert report["totals"].items() >= expect.get("totals", {}).items()
    if "figures" in expect:
        for line, figures in zip(report["units"], expect["figures"], strict=True):
            assert line["figures"].items() >= figures.items()
