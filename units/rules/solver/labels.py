"""Short names for suggestions, each unlike the others in its answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import count

from ..numbers import Exact
from .choices import Choice
from .soundness import Soundness
from .suggestion import Suggestion

_FAMILIAR = "More of what you have"


def names(suggestion: Suggestion, spending: Mapping[Choice, Exact], soundness: Soundness) -> Iterator[str]:
    """From what is spent on each choice: ever more particular names, without end."""
    if not spending:
        yield "Fully equipped" if suggestion.added or suggestion.refits else "Nothing added"
        return
    units = [soundness.subject(choice.line).name for choice in sorted(spending, key=lambda each: -spending[each])]
    units = list(dict.fromkeys(units))
    sort = soundness.label(_shares(spending, soundness), [choice.line for choice in spending])
    if all(choice.familiar for choice in spending):
        yield _FAMILIAR
    if len(units) == 1:
        yield f"Just {units[0]}"
    if sort:
        yield sort
        for unit in units:
            yield f"{sort}, with {unit}"
    yield f"Built round {units[0]}"
    for unit in units[1:]:
        yield f"{units[0]} plus {unit}"
    for number in count(2):
        yield f"Built round {units[0]} ({number})"


def _shares(spending: Mapping[Choice, Exact], soundness: Soundness) -> dict[str, Exact]:
    """A role on which nothing is spent reads as 0."""
    shares: dict[str, Exact] = defaultdict(int)
    whole = sum(spending.values())
    for choice, spent in spending.items():
        if spent and (role := soundness.role(choice.line)):
            shares[role.key] += Fraction(spent) / whole
    return shares
