"""The search for additions that fill a list's budgets, under one set of terms."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, islice

from ..numbers import Exact
from ..refusal import Refusal
from ..report import Report
from ..tree import Entry, check_size
from . import labels
from .blending import Blender
from .choices import Choice
from .programme import Aim, Move, Pick, Programme
from .solving import Limit
from .soundness import Outfit, Soundness
from .suggestion import Suggestion
from .taste import Taste
from .work import Work

SUGGESTIONS = 5
_ATTEMPTS = 12
_STEPS_TO_A_PLAN = 20_000
#: A force that spends this share of what the first does is full enough to be one of the others.
_FULL = Fraction(9, 10)

#: By choice: how many are added.
Counts = Counter[int]


@dataclass(frozen=True)
class Terms:
    """How much of soundness is asked for. As they stand: none."""

    choices: Sequence[Choice]
    #: Whether the force is blended and fitted out as its game would like.
    styled: bool = False
    #: Whether a kind of warning that the draft lacks rules a force out.
    quiet: bool = False
    #: Whether each choice comes in no fewer than the game asks.
    grouped: bool = False
    #: Those that must be met.
    needs: Sequence[Limit] = ()
    #: If the force is second best: the needs to name, where it does not meet them.
    wanted: Sequence[Limit] | None = None
    #: Those of the choices that a sound force would not have.
    makeshifts: Collection[Choice] = ()


class Filling:
    def __init__(self, soundness: Soundness, terms: Terms, work: Work, seed: int) -> None:
        self.soundness, self.terms, self.work = soundness, terms, work
        self.standing = standing = soundness.standing
        self.choices = terms.choices
        self.budgets = range(len(standing.budgets))
        self.limits = [*standing.limits, *terms.needs]
        self.rooms = [*standing.rooms, *map(self._room, terms.needs)]
        # After the limits come two rows to a budget: what is spent on new units, and on familiar ones.
        self.split = len(self.limits)
        self.moves = [self._move(choice) for choice in self.choices]
        self.programme = self._programme(self.rooms)
        self.aims = [Aim(row) for row in self.budgets]
        self.taste: Taste | Blender
        if terms.styled and soundness.blends:
            self.taste = Blender(soundness, self.choices, self.programme, seed)
        else:
            self.taste = Taste(standing, self.choices, self.programme, seed)
        self.shown: list[Counts] = []

    def possible(self) -> bool:
        return self.programme.solve([Pick(index) for index in self.taste.fitting], [], self.work) is not None

    def suggestions(self) -> list[Suggestion]:
        """The best, then others that differ clearly from it and from each other."""
        picks, counts = self._best()
        if counts is None and self.work.proven:
            return []
        first = None if counts is None else self._checked(counts)
        found = [first] if first else []
        # Only the first is claimed to be the best, so the others cannot unprove it.
        proven = self.work.proven and first is not None and not self._held_back(first)
        for counts in islice(self._others(found[0].score[0] * _FULL if found else 0), _ATTEMPTS):
            if counts and self._differs(counts) and (suggestion := self._checked(counts)):
                found.append(suggestion)
            if len(found) == SUGGESTIONS:
                break
        found = found or self._smaller(picks)
        self.work.proven = proven
        # A blend is not ranked by how much of it the list had already.
        ranks = len(self.budgets) if isinstance(self.taste, Blender) else None
        ranked = sorted(zip(found, self.shown, strict=True), key=lambda pair: pair[0].score[:ranks], reverse=True)
        return self._labelled([pair for pair in ranked if 2 * pair[0].score[0] >= ranked[0][0].score[0]])

    def varied(self) -> Suggestion | None:
        """A force built round a unit that the seed chose, which spends as much as any other could."""
        if isinstance(self.taste, Blender):
            _, best = self._best_blend(self.taste)
        else:
            best = self.programme.solve([Pick(index) for index in self.taste.fitting], self.aims, self.work)
        if best is None and self.work.proven:
            return None
        most = self._spent(best or Counter())
        for counts in islice(self._others(most[0], surprising=True), _ATTEMPTS):
            if counts and self._spent(counts) >= most and (suggestion := self._checked(counts)):
                return self._labelled([(suggestion, counts)])[0]
        if found := self.suggestions():
            return found[0]
        # The work may have run out since the best was found.
        if best and (suggestion := self._checked(best)):
            return self._labelled([(suggestion, best)])[0]
        return None

    def _best(self) -> tuple[list[Pick], Counts | None]:
        """Picks that leave out no choice, and the counts that spend the most."""
        taste = self.taste
        if isinstance(taste, Blender):
            return self._best_blend(taste)
        aims = list(self.aims)
        if len({choice.familiar for choice in self.choices}) > 1:
            aims += [Aim(self.split + 2 * row + 1, rest=(self.split + 2 * row, row)) for row in self.budgets]
        picks = taste.like_the_list()
        return picks, self.programme.solve(picks, aims, self.work)

    def _best_blend(self, blender: Blender) -> tuple[list[Pick], Counts | None]:
        """A force that keeps to a plan looks best. If none spends everything, all the choices are searched."""
        plans = blender.first_plans()
        picks = blender.starting_from(plans[0])
        everything = tuple(self.rooms[row] for row in self.budgets)
        found = []
        for planned in chain(map(blender.close_to, plans), map(blender.with_change, plans[:2])):
            if counts := self._tried(planned):
                if self._spent(counts) == everything:
                    return picks, counts
                found.append(counts)
        searched = self.programme.solve(picks, self.aims, self.work)
        if searched is not None:
            found.append(searched)
        # That search may have used up the work, and the other plans need little.
        self.work.left = max(self.work.left, _ATTEMPTS * _STEPS_TO_A_PLAN)
        return picks, max(found, key=self._spent, default=None)

    def _others(self, enough: Exact, *, surprising: bool = False) -> Iterator[Counts | None]:
        """Attempts at forces that are each built round a different unit, while there is work left."""
        taste = self.taste
        ways: Iterator[Iterable[list[Pick]]]
        if isinstance(taste, Blender):
            # In any numbers, many plans come to the same force, which would be no surprise.
            plans = taste.other_plans(shuffled=surprising)
            ways = (taste.ways_to(plan, in_any_numbers=not surprising) for plan in plans)
        else:
            ways = ([picks] for picks in taste.others(ticked_first=not surprising))
        for to_one_force in ways:
            if self.work.spent:
                return
            yield self._first_full(to_one_force, enough)

    def _first_full(self, ways: Iterable[Sequence[Pick]], enough: Exact) -> Counts | None:
        """The first answer that spends enough of the main budget, or else the one that spends the most."""
        answers = []
        for picks in ways:
            if counts := self._tried(picks):
                answers.append(counts)
                if self._spent(counts)[0] >= enough:
                    break
        return max(answers, key=self._spent, default=None)

    def _tried(self, picks: Sequence[Pick]) -> Counts | None:
        """A plan is only a matter of taste, so it gets few steps, and giving it up leaves nothing unproven."""
        if not isinstance(self.taste, Blender):
            return self.programme.solve(picks, self.aims, self.work)
        trial = Work(_STEPS_TO_A_PLAN)
        counts = self.programme.solve(picks, self.aims, trial)
        self.work.left -= _STEPS_TO_A_PLAN - trial.left
        return counts

    def _room(self, need: Limit) -> Exact:
        return need.most - need.use(self.standing.report.force)

    def _move(self, choice: Choice) -> Move:
        force = choice.report.force
        uses = self.standing.uses(force)
        for row, need in enumerate(self.terms.needs, len(self.standing.limits)):
            uses[row] = need.use(force)
        uses |= {self.split + 2 * row + choice.familiar: uses.get(row, 0) for row in self.budgets}
        return Move(uses, fewest=self.soundness.fewest(choice) if self.terms.grouped else 1)

    def _programme(self, rooms: Sequence[Exact]) -> Programme:
        return Programme([*rooms, *[None] * 2 * len(self.budgets)], self.moves)

    def _checked(self, counts: Counts) -> Suggestion | None:
        """The list with these added, if the ordinary evaluation passes it."""
        draft, soundness = self.standing.report, self.soundness
        added = tuple(self._entry(self.choices[index], number) for index, number in sorted(counts.items()))
        if self.terms.styled:
            outfit = soundness.outfit(added)
            army = soundness.arrange(outfit)
        else:
            outfit = Outfit(draft.army, added)
            army = self.standing.solving.arrange(draft.army, draft.catalogue, added)
        try:
            check_size(army)
        except Refusal:
            return None
        report = self.work.evaluate(army, draft.catalogue)
        if not report.legal or (self.terms.quiet and soundness.new_warnings(report)):
            return None
        # Formations are made as the additions are housed, so no row has counted them.
        if not self.standing.keeps_to_the_box(report):
            return None
        self.shown.append(counts)
        self.taste.shown.update(counts.keys())
        unsound = self._unsound(counts, report)
        return Suggestion(report, outfit.added, self._score(counts), refits=outfit.refits, unsound=unsound)

    def _entry(self, choice: Choice, number: int) -> Entry:
        """It is written as the list's own row of the same is, if that spells out a default, so that the two join."""
        piece = choice.line.piece
        entry = replace(piece.entry.copy(), count=piece.entry.count * number)
        for own in self.standing.report.force.top:
            if own.item is piece.item and own.options == piece.options:
                respelt = replace(entry, options=own.entry.options)
                if respelt == replace(own.entry, count=entry.count):
                    return respelt
        return entry

    def _unsound(self, counts: Counts, report: Report) -> str:
        if self.terms.wanted is None:
            return ""
        lacks = []
        for need in self.terms.wanted:
            used = sum(need.use(self.choices[index].report.force) * number for index, number in counts.items())
            if used > self._room(need):
                lacks.append(need.words)
        if self.soundness.new_warnings(report):
            lacks.append("it brings a new warning")
        elif not lacks or any(self.choices[index] in self.terms.makeshifts for index in counts):
            lacks.append(self.soundness.makeshift)
        *others, last = dict.fromkeys(lacks)
        sentence = f"{', '.join(others)}, and {last}" if others else last
        return f"{sentence[0].upper()}{sentence[1:]}."

    def _labelled(self, found: Sequence[tuple[Suggestion, Counts]]) -> list[Suggestion]:
        labelled: dict[str, Suggestion] = {}
        for suggestion, counts in found:
            row = self._first_budget_touched(counts)
            spending = {self.choices[index]: self.moves[index].uses.get(row, 0) * n for index, n in counts.items()}
            names = labels.names(suggestion, spending, self.soundness)
            label = next(name for name in names if name not in labelled)
            labelled[label] = replace(suggestion, label=label)
        return list(labelled.values())

    def _score(self, counts: Counts) -> tuple[Exact, ...]:
        rows = (*self.budgets, *(self.split + 2 * row + 1 for row in self.budgets))
        return tuple(sum(self.moves[index].uses.get(row, 0) * n for index, n in counts.items()) for row in rows)

    def _spent(self, counts: Counts) -> tuple[Exact, ...]:
        return self._score(counts)[: len(self.budgets)]

    def _first_budget_touched(self, counts: Counts) -> int:
        return next((row for row, spent in enumerate(self._spent(counts)) if spent), 0)

    def _differs(self, counts: Counts) -> bool:
        """Whether it shares at most half of its spending with each earlier one, on the first budget it touches."""
        score, row = self._score(counts), self._first_budget_touched(counts)
        return all(2 * self._score(counts & earlier)[row] <= score[row] and counts != earlier for earlier in self.shown)

    def _held_back(self, first: Suggestion) -> bool:
        bound = any(not self.limits[row].rule for row in self.programme.binding)
        return bound and first.score[0] < self.rooms[0]

    def _smaller(self, picks: Sequence[Pick]) -> list[Suggestion]:
        """When a rule that no limit describes turns the best answers down, try spending less, and at last nothing."""
        rooms = list(self.rooms)
        for attempt in range(_ATTEMPTS):
            counts = None if self.work.spent else self._programme(rooms).solve(picks, self.aims, self.work)
            if not counts:
                break
            if suggestion := self._checked(counts):
                return [suggestion]
            spent = self._score(counts)[0]
            rooms[0] = min(spent - 1, spent * 3 // 4 if attempt > 2 else spent)
        if any(self._room(need) < 0 for need in self.terms.needs):
            return []
        as_it_is = self._checked(Counter())
        return [as_it_is] if as_it_is else []
