"""Numbers as people read them."""

import random
from fractions import Fraction

import pytest

from tests.support import check, problems, unit
from units.rules.checks import over_limit
from units.rules.game import Meter
from units.rules.numbers import against, figure, parse


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("12", "12"),
        ("0", "0"),
        ("25/2", "12.5"),
        ("1/3", "1/3"),
        ("38/3", "12 2/3"),
        ("1/4", "0.25"),
        ("76/33", "2.30"),
        ("1/8", "0.13"),
        ("1/330", "0.01"),
        ("3959/330", "11.99"),
        ("-1/330", "-0.01"),
    ],
)
def test_a_figure_is_whole_a_half_a_third_or_two_decimals(number, text):
    assert figure(Fraction(number)) == text


@pytest.mark.parametrize(
    ("value", "limit", "floor", "text"),
    [
        ("12 1/330", "12", False, "12.01 of 12"),
        ("11 29/33", "12", False, "11.88 of 12"),
        ("11 329/330", "12", True, "11.99 of 12+"),
        ("12 166/330", "12.5", False, "12.51 of 12.5"),
        ("12 164/330", "12.5", False, "12.49 of 12.5"),
        ("12.334", "12 1/3", False, "12.34 of 12 1/3"),
        ("12 1/3", "12.334", False, "12 1/3 of 12.34"),
        ("2 10/33", "2 10/33", False, "2.30 of 2.30"),
        ("1/330", "0.01", False, "1/330 of 0.01"),
    ],
)
def test_a_meter_stays_on_its_side_of_the_limit(value, limit, floor, text):
    assert Meter("Armour units", parse(value), parse(limit), floor).text == text


def test_figures_compare_as_the_exact_numbers_do():
    dice = random.Random(1)
    denominators = (1, 2, 3, 8, 16, 33, 100, 330, 1000)

    def sign(number):
        return (number > 0) - (number < 0)

    for _ in range(5000):
        denominator = dice.choice(denominators)
        limit = Fraction(dice.randrange(dice.choice((3, 20 * denominator))), denominator)
        value = abs(limit + Fraction(dice.randint(-4, 4), dice.choice(denominators)))
        value_read, limit_read = map(parse, against(value, limit))
        assert sign(value_read - limit_read) == sign(value - limit), (value, limit)
        assert (sign(value_read), sign(limit_read)) == (sign(value), sign(limit)), (value, limit)
        assert max(abs(value_read - value), abs(limit_read - limit)) < Fraction(2, 100), (value, limit)


def test_a_problem_is_rounded_on_a_page_and_exact_elsewhere_whoever_holds_the_settings():
    words = {"code": "over", "rule": "1", "mend": "Raise the limit.", "fixed_mend": "Remove a unit."}
    (problem,) = over_limit(parse("12 1/330"), 12, "armour unit", **words)
    assert problem.text == "0.01 armour units over: 12.01 of 12. Raise the limit."
    assert problem.message == "1/330 armour unit over: 12 1/330 of 12. Raise the limit."
    assert problem.with_settings_fixed().text == "0.01 armour units over: 12.01 of 12. Remove a unit."


def test_creds_to_free_are_rounded_on_a_page():
    # 19 more units at 4 each need 76, and 12 1/7 − 4 are left.
    problem = problems(check("ground-war", unit("infantry-squad"), creds="85/7"))["too-few-units"]
    assert problem.text.endswith("That means freeing 67.86 creds.")
    assert problem.message.endswith("That means freeing 67 6/7 creds.")
