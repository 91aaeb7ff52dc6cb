"""One way to finish a list."""

from dataclasses import dataclass

from ..numbers import Exact
from ..report import Report
from ..tree import Entry


@dataclass(frozen=True)
class Suggestion:
    #: The finished list, which is legal.
    report: Report
    added: tuple[Entry, ...]
    #: What it adds to each budget, then how much of each went on units that the list had already.
    score: tuple[Exact, ...]
    #: What sort of force it is, such as "Tank-heavy".
    label: str = ""
    #: In words, what it does to entries that the list had already, such as giving squads heavy weapons.
    refits: tuple[str, ...] = ()
    #: If a sound force was asked for and there is none: what this one lacks, in a sentence.
    unsound: str = ""
