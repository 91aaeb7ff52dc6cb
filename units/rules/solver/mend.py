"""The cheapest removals and dropped options that leave a list which adding can finish."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod

from ..fields import Values
from ..force import Piece
from ..numbers import Exact
from ..report import Line, Report
from ..tree import ArmyList, Entry
from . import drops, reshape
from .choices import Choice, Standing
from .pins import NoWay, Pins
from .programme import Aim, Move, Pick, Programme
from .work import Work

#: Past the first, a group's options are dropped one at a time. Past the others, groups are only removed.
#: The result is then not proven.
_COMBINATIONS, _REFITTED_GROUPS, _REFITS = 200, 40, 250


@dataclass(frozen=True)
class Cutback:
    """Something that can be done to copies of a group of like pieces."""

    group: tuple[Piece, ...]
    #: The options that change. None removes it.
    values: Values | None
    #: How many copies one such cutback takes.
    size: int
    uses: dict[int, Exact]
    loss: tuple[Exact, ...]


class Mend:
    def __init__(self, standing: Standing, choices: Sequence[Choice], pins: Pins, work: Work) -> None:
        self.standing, self.pins, self.work = standing, pins, work
        self.catalogue = standing.report.catalogue
        self.rooms: list[Exact | None] = list(standing.rooms)
        additions = _undominated([standing.uses(choice.report.force) for choice in choices])
        #: A row for each shortfall: the budget, less what it costs at the least to make that up. These forbid
        #: nothing more, but show the search at once how much has to be freed.
        self.reserves: dict[int, tuple[int, Exact]] = {}
        for row, room in enumerate(standing.rooms):
            rates = [Fraction(uses.get(0, 0), -uses[row]) for uses in additions if uses.get(row, 0) < 0]
            if room < 0 and rates and min(rates):
                self.reserves[len(self.rooms)] = (row, min(rates))
                self.rooms.append(standing.rooms[0] + min(rates) * room)
        #: Rows for each measure of loss, and last for the number of things changed.
        self.losses = range(len(self.rooms), len(self.rooms) + len(drops.worth(standing, standing.report)) + 1)
        self.rooms += [None] * len(self.losses)
        self.cutbacks: list[Cutback] = []
        self.moves: list[Move] = []
        self.refits = 0
        for group in self._groups():
            if not work.spent:
                self._offer(group)
        self.moves += [Move(self._with_reserves(uses)) for uses in additions]

    def smallest(self) -> tuple[ArmyList, list[str]]:
        """The list cut back, and what was done. Raises `NoWay`."""
        work = Work()
        picks = [Pick(index, distinct=True) for index in range(len(self.moves))]
        # A measure that only repeats an earlier one would make the search slower and no better.
        measures = {tuple(move.uses.get(row, 0) for move in self.moves): row for row in reversed(self.losses)}
        aims = [Aim(row, largest=False) for row in sorted(measures.values())]
        counts = Programme(self.rooms, self.moves).solve(picks, aims, work)
        self.work.proven &= work.proven
        self.work.left -= (Work().left - work.left) // 2
        if counts is None:
            if not self.work.proven:
                raise NoWay("No way to make the list legal was found within the limit on work. Mend part of it first.")
            raise NoWay(self._conflict(picks))
        army, said = self.standing.report.army, []
        # Inner pieces go first, so that none is set down by its carrier only to be removed.
        chosen = sorted(
            (i for i in counts if i < len(self.cutbacks)), key=lambda i: -len(self.cutbacks[i].group[0].path)
        )
        for index in chosen:
            army, words = self._applied(army, self.cutbacks[index], counts[index])
            said.append(f"{words}.")
        return reshape.with_own_ids(army), said

    def _groups(self) -> list[tuple[Piece, ...]]:
        groups = defaultdict(list)
        for piece in self.standing.report.force.pieces:
            entry, parent = piece.entry, piece.parent
            if entry.id not in self.pins.fixed:
                within = (parent.item.key, *parent.options.values()) if parent else ()
                likeness = (entry.unit, entry.name, *piece.options.values(), within)
                groups[entry.id if entry.children else likeness].append(piece)
        return [tuple(group) for group in groups.values()]

    def _offer(self, group: tuple[Piece, ...]) -> None:
        piece, copies = group[0], sum(piece.copies for piece in group)
        lot = self.standing.solving.lot(piece.item, self.standing.report.force.settings)
        found = self._in_bulk(group, copies, lot) if lot > 1 else self._singly(group)
        # Of those that do the same, the first changes least.
        unlike: dict[object, Cutback] = {}
        for each in found:
            if each.uses:
                unlike.setdefault(tuple(each.uses.items()), each)
        most, row = 1 if lot > 1 else copies, len(self.rooms) if len(unlike) > 1 else None
        if row is not None:
            self.rooms.append(most)
        for cutback in unlike.values():
            changes = cutback.size if cutback.values is None else len(cutback.values)
            losses = dict(zip(self.losses, (*cutback.loss, changes), strict=True))
            self.cutbacks.append(cutback)
            self.refits += cutback.values is not None
            shared = {} if row is None else {row: 1}
            self.moves.append(Move({**self._with_reserves(cutback.uses), **losses, **shared}, most, row))

    def _with_reserves(self, uses: Mapping[int, Exact]) -> dict[int, Exact]:
        reserves = {at: uses.get(0, 0) + rate * uses.get(row, 0) for at, (row, rate) in self.reserves.items()}
        return {**uses, **reserves}

    def _singly(self, group: tuple[Piece, ...]) -> Iterator[Cutback]:
        piece = group[0]
        game, one = self.catalogue.game, replace(piece.entry, count=1)
        # A formation is its members, so it goes when they have gone.
        if any(game.home(child.item) for child in piece.children):
            return
        before = self._priced(piece, (one,))
        had = len(self.standing.faults(before))
        for values in self._refits(piece, before):
            after = self._priced(piece, (replace(one, options=drops.with_values(piece, self.catalogue, values)),))
            if len(self.standing.faults(after)) <= had:
                yield self._cutback(group, values, 1, before, after)
        if piece.entry.id not in self.pins.staying:
            yield self._cutback(group, None, 1, before, self._priced(piece, (), one.children))

    def _in_bulk(self, group: tuple[Piece, ...], copies: int, lot: int) -> Iterator[Cutback]:
        """What is paid for in bulk saves nothing until enough of it goes, so each number is priced."""
        force, lot_of = self.standing.report.force, self.standing.solving.lot
        others = [
            Entry(piece.item.key, piece.copies)
            for piece in force.pieces
            if piece not in group and lot_of(piece.item, force.settings) > 1
        ]

        def keeping(number: int) -> Report:
            army = replace(force.army, units=(*others, Entry(group[0].item.key, number)))
            return self.work.evaluate(army, self.catalogue)

        before, paid = keeping(copies), set()
        self.work.proven &= copies <= _COMBINATIONS
        for size in dict.fromkeys([*range(1, min(copies, _COMBINATIONS) + 1), copies]):
            cutback = self._cutback(group, None, size, before, keeping(copies - size))
            if cutback.loss not in paid or group[0].item.cap:
                paid.add(cutback.loss)
                yield cutback

    def _refits(self, piece: Piece, before: Report) -> list[Values]:
        """Each way to drop options that bear on a limit, with the fewest changes first."""
        standing, steps = self.standing, {}
        enough = len(self.rooms) - self.losses.stop >= _REFITTED_GROUPS or self.refits >= _REFITS
        for key in piece.options:
            if values := drops.lesser(piece, key, self.catalogue, trim=key in standing.solving.trims):
                if enough:
                    self.work.proven = False
                    return []
                least = replace(piece.entry, count=1, options={**piece.entry.options, key: values[-1]})
                after = self._priced(piece, (least,))
                if after.totals != before.totals or standing.uses(after.force) != standing.uses(before.force):
                    steps[key] = values
        if prod(len(values) + 1 for values in steps.values()) > _COMBINATIONS:
            self.work.proven = False
            return [{key: value} for key, values in steps.items() for value in values]
        ways = product(*([(key, piece.options[key]), *((key, value) for value in steps[key])] for key in steps))
        changes = ({key: value for key, value in way if value != piece.options[key]} for way in ways)
        return sorted(filter(None, changes), key=len)

    def _priced(self, piece: Piece, entries: tuple[Entry, ...], outside: tuple[Entry, ...] = ()) -> Report:
        """Entries in the place of one copy of a piece, inside one copy of each thing that holds it."""
        holder = piece.parent
        while holder:
            entries, holder = (replace(holder.entry, count=1, children=entries),), holder.parent
        return self.work.evaluate(replace(self.standing.report.army, units=(*entries, *outside)), self.catalogue)

    def _cutback(
        self, group: tuple[Piece, ...], values: Values | None, size: int, before: Report, after: Report
    ) -> Cutback:
        was, now = self.standing.uses(before.force), self.standing.uses(after.force)
        uses = {row: change for row in sorted({*was, *now}) if (change := now.get(row, 0) - was.get(row, 0))}
        return Cutback(group, values, size, uses, drops.loss(self.standing, before, after))

    def _applied(self, army: ArmyList, cutback: Cutback, times: int) -> tuple[ArmyList, str]:
        piece, number = cutback.group[0], times * cutback.size
        options = {each.entry.id: each.entry.options for each in cutback.group}
        change: reshape.Change = reshape.removal
        taken = ", ".join(Line(piece, self.standing.report.force, (), (), {}).options)
        words = f"Remove {number} × {piece.name}"
        words += f" ({taken})" if taken and not piece.entry.name else ""
        words += ", keeping what it carries" if piece.children else ""
        if cutback.values is not None:
            change = reshape.refit(drops.with_values(piece, self.catalogue, cutback.values))
            words = drops.refit_words(piece, self.catalogue, cutback.values, number)
        kept, outside = reshape.changed(army.units, lambda each: options.get(each.id) == each.options, number, change)
        return replace(army, units=(*kept, *(lot for each in outside for lot in reshape.in_lots(each)))), words

    def _conflict(self, picks: Sequence[Pick]) -> str:
        """Lift each limit in turn, and leave it off if there is still no way. Those that are left conflict."""
        work, limits = Work(), self.standing.limits
        touched = {row for move in self.moves for row, use in move.uses.items() if use > 0}
        conflict = {row for row, room in enumerate(self.standing.rooms) if room < 0 or row in touched}
        for row in sorted(conflict, reverse=True):
            if work.spent:
                break
            held = conflict - {row}
            held_rows = held | {at for at, (short, _) in self.reserves.items() if {0, short} <= held}
            rooms = [room if at in held_rows or at >= self.losses.start else None for at, room in enumerate(self.rooms)]
            work.proven = True
            work.left -= 20 * len(self.moves)
            if Programme(rooms, self.moves).solve(picks, [], work) is None and work.proven:
                conflict = held
        named = [limits[row].words for row in sorted(conflict)]
        given = "the pinned entries and the units allowed" if self.pins.fixed else "the units allowed"
        advice = f"{'Unpin an entry, allow' if self.pins.fixed else 'Allow'} more units or change a limit."
        if len(named) == 1:
            return f"With {given}, this limit cannot be kept: {named[0]}. {advice}"
        return f"With {given}, these limits conflict: {'; '.join(named)}. {advice}"


def _undominated(additions: list[dict[int, Exact]]) -> list[dict[int, Exact]]:
    """Only a way to finish is needed here, not the best. So a unit is no help if another takes less of everything."""
    kept: list[dict[int, Exact]] = []
    for uses in sorted(additions, key=lambda uses: sum(uses.values())):
        if not any(all(other.get(row, 0) <= uses.get(row, 0) for row in {*other, *uses}) for other in kept[:30]):
            kept.append(uses)
    return kept[::-1]
