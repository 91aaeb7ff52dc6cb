"""A suggestion or a repair, as a page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from units.rules import itemfile, listfile
from units.rules.evaluation import sample
from units.rules.report import Line
from units.rules.solver.complete import Suggestion


@dataclass(frozen=True, eq=False)
class Shown:
    suggestion: Suggestion
    #: The draft's warnings.
    known: frozenset[str] = frozenset()
    #: For a repair: what it does to the draft, in words.
    mends: Sequence[str] = ()

    @property
    def warnings(self) -> list[str]:
        """Those that it brings come first."""
        messages = [warning.text for warning in self.suggestion.report.warnings]
        messages.sort(key=lambda message: message in self.known)
        return messages[:3]

    @cached_property
    def name(self) -> str:
        """Names the list that it would make, so that no other is applied in its place."""
        return itemfile.digest(map(listfile.write_entry, self.suggestion.report.army.units))[:24]

    @property
    def lines(self) -> list[Line]:
        report = self.suggestion.report
        return [sample(entry, report.catalogue, report.army.settings) for entry in self.suggestion.added]
