"""Asking for odds without a database."""

from fractions import Fraction

from tests.support import shipped
from units.rules.odds.request import answer


def entry(given):
    return {"unit": given} if isinstance(given, str) else given


def ask(ruleset, attackers, target=None, **conditions):
    attackers = [entry(each) for each in (attackers if isinstance(attackers, list) else [attackers])]
    aim = {"target": entry(target), "range": 1} if target else {}
    return answer({"ruleset": ruleset, "attackers": attackers, **aim, **conditions}, shipped)


def firing(attacker, fires):
    return {**entry(attacker), "fires": fires}


def sixths(odds):
    """Destroyed, disabled and no effect, each as a chance in 6."""
    return tuple(6 * Fraction(odds.outcomes[key]) for key in ("destroyed", "disabled", "no_effect"))


def reason(odds):
    assert odds.outcomes is None
    assert not odds.chances
    return odds.reason.text


def working(odds):
    return " ".join(f"{step.text} [{step.rule}]" for step in odds.working)
