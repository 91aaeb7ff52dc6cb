import pytest

from tests.support import shipped
from units.rules import registry
from units.rules.solver.finish import surprise
from units.rules.solver.solving import solving_of

from .asking import best, counts, offered


def force(ruleset, seed, **settings):
    catalogue = shipped(ruleset)
    return surprise(catalogue, {**solving_of(catalogue.game).usual_settings, **settings}, offered(catalogue), seed)


@pytest.mark.parametrize("ruleset", registry.games())
def test_surprises_are_legal_full_varied_and_repeatable(ruleset):
    reports = [best(force(ruleset, seed)) for seed in range(10)]
    for report in reports:
        assert report.legal
        assert any(meter.value == meter.limit for meter in report.meters[:2])
        assert len({(piece.name, piece.item.key) for piece in report.force.pieces}) > 1
    assert len({repr([(piece.name, piece.copies) for piece in each.force.pieces]) for each in reports}) >= 8
    assert best(force(ruleset, 3)).army == reports[3].army


@pytest.mark.parametrize("ruleset", registry.games())
def test_surprises_are_sound(ruleset):
    for seed in range(15):
        (only,) = force(ruleset, seed).suggestions
        assert only.label
        assert not only.unsound
        assert not only.report.warnings


def test_a_wwii_surprise_is_of_one_nation():
    for seed in range(10):
        assert len({p.item.stats["nation"] for p in best(force("wwii", seed)).force.of_kind("vehicle")}) == 1


def test_a_surprise_with_helicopters_has_a_base():
    forces = [counts(best(force("gev", seed, armour_units=30, helicopter_rounding="whole"))) for seed in range(12)]
    assert any(each["helicopter"] for each in forces)
    assert all(bool(each["helicopter"]) == bool(each["helicopter-base"]) for each in forces)


def test_settings_that_allow_no_force_say_so():
    assert "at most 10 creds" in force("ground-war", 1, creds=10).reason


@pytest.mark.parametrize("points", [500, 1000, 1500])
def test_germany_in_1944_with_its_many_choices_still_gives_full_and_varied_surprises(points):
    catalogue = shipped("wwii")
    settings = {"nations": ("Germany",), "year": 1944, "points": points}
    reports = [surprise(catalogue, settings, offered(catalogue), seed).suggestions[0].report for seed in range(4)]
    assert [report.totals["points"] for report in reports] == [points] * 4
    assert len({frozenset(counts(report)) for report in reports}) > 2
    assert not any("bergepanther" in counts(report) for report in reports)
