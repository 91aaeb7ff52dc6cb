"""Ways to finish a list by adding to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ..numbers import Exact
from ..refusal import Refusal
from ..report import Report
from ..tree import Entry, check_size
from .choices import Choice, Standing
from .programme import Aim, Move, Pick, Programme
from .taste import Taste
from .work import Work

SUGGESTIONS = 5
_ATTEMPTS = 12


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


class Completion:
    def __init__(
        self, standing: Standing, choices: Sequence[Choice], work: Work, seed: int = 0, *, sound: bool = False
    ) -> None:
        self.sound = sound
        self.standing, self.choices, self.work = standing, choices, work
        self.budgets = range(len(standing.budgets))
        # After the limits come two rows to a budget: what is spent on new units, and on familiar ones.
        self.split = len(standing.limits)
        self.moves = []
        for choice in choices:
            uses = standing.uses(choice.report.force)
            uses |= {self.split + 2 * row + choice.familiar: uses.get(row, 0) for row in self.budgets}
            self.moves.append(Move(uses))
        self.programme = self._programme(standing.rooms)
        self.taste = Taste(standing, choices, self.programme, seed)
        self.aims = [Aim(row) for row in self.budgets]
        self.shown: list[Counter[int]] = []

    def suggestions(self) -> list[Suggestion]:
        """The best, then others that differ clearly from it and from each other."""
        aims = list(self.aims)
        if len({choice.familiar for choice in self.choices}) > 1:
            aims += [Aim(self.split + 2 * row + 1, rest=(self.split + 2 * row, row)) for row in self.budgets]
        picks = self.taste.like_the_list()
        counts = self.programme.solve(picks, aims, self.work)
        if counts is None and self.work.proven:
            return []
        first = None if counts is None else self._checked(counts)
        found = [first] if first else []
        # Only the first is claimed to be the best, so the others cannot unprove it.
        proven = self.work.proven and first is not None and not self._held_back(first)
        for other in islice(self.taste.others(), _ATTEMPTS):
            if len(found) == SUGGESTIONS or self.work.spent:
                break
            counts = self.programme.solve(other, self.aims, self.work)
            if counts and self._differs(counts) and (suggestion := self._checked(counts)):
                found.append(suggestion)
        found = found or self._smaller(picks)
        self.work.proven = proven
        found.sort(key=lambda suggestion: suggestion.score, reverse=True)
        return [each for each in found if 2 * each.score[0] >= found[0].score[0]]

    def varied(self) -> Suggestion | None:
        """A force built round a unit that the seed chose, which spends as much as any other could."""
        best = self._most_spent()
        for picks in islice(self.taste.others(ticked_first=False), _ATTEMPTS):
            counts = None if self.work.spent else self.programme.solve(picks, self.aims, self.work)
            if counts and self._score(counts)[: len(best)] >= best and (suggestion := self._checked(counts)):
                return suggestion
        return next(iter(self.suggestions()), None)

    def _most_spent(self) -> tuple[Exact, ...]:
        counts = self.programme.solve([Pick(index) for index in self.taste.fitting], self.aims, self.work)
        return self._score(counts or Counter())[: len(self.budgets)]

    def _programme(self, rooms: Sequence[Exact]) -> Programme:
        return Programme([*rooms, *[None] * 2 * len(self.budgets)], self.moves)

    def _checked(self, counts: Counter[int]) -> Suggestion | None:
        """The list with these added, if the ordinary evaluation passes it."""
        draft = self.standing.report
        entries = ((self.choices[index].line.entry, number) for index, number in sorted(counts.items()))
        added = tuple(replace(entry.copy(), count=entry.count * number) for entry, number in entries)
        army = self.standing.solving.arrange(draft.army, draft.catalogue, added)
        try:
            check_size(army)
        except Refusal:
            return None
        report = self.work.evaluate(army, draft.catalogue)
        if not report.legal:
            return None
        self.shown.append(counts)
        self.taste.shown.update(counts.keys())
        return Suggestion(report, added, self._score(counts))

    def _score(self, counts: Counter[int]) -> tuple[Exact, ...]:
        rows = (*self.budgets, *(self.split + 2 * row + 1 for row in self.budgets))
        return tuple(sum(self.moves[index].uses.get(row, 0) * n for index, n in counts.items()) for row in rows)

    def _differs(self, counts: Counter[int]) -> bool:
        """Whether it shares at most half of its spending with each earlier one, on the first budget it touches."""
        score = self._score(counts)
        row = next((row for row in self.budgets if score[row]), 0)
        return all(2 * self._score(counts & earlier)[row] <= score[row] and counts != earlier for earlier in self.shown)

    def _held_back(self, first: Suggestion) -> bool:
        bound = any(not self.standing.limits[row].rule for row in self.programme.binding)
        return bound and first.score[0] < self.standing.rooms[0]

    def _smaller(self, picks: Sequence[Pick]) -> list[Suggestion]:
        """When a rule that no limit describes turns the best answers down, try spending less, and at last nothing."""
        rooms = list(self.standing.rooms)
        for attempt in range(_ATTEMPTS):
            counts = None if self.work.spent else self._programme(rooms).solve(picks, self.aims, self.work)
            if not counts:
                break
            if suggestion := self._checked(counts):
                return [suggestion]
            spent = self._score(counts)[0]
            rooms[0] = min(spent - 1, spent * 3 // 4 if attempt > 2 else spent)
        as_it_is = self._checked(Counter())
        return [as_it_is] if as_it_is else []
