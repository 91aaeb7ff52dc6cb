import pytest

from tests.support import cases, report_of


@pytest.mark.parametrize("case", cases("lists.jsonl"), ids=lambda case: f"{case['list']['ruleset']}: {case['title']}")
def test_a_worked_list_gives_its_answer(case):
    report, expect = report_of(case["list"]).as_json(), case["expect"]
    assert report["legal"] == expect["legal"]
    assert report["totals"].items() >= expect.get("totals", {}).items()
    if "figures" in expect:
        for line, figures in zip(report["units"], expect["figures"], strict=True):
            assert line["figures"].items() >= figures.items()
