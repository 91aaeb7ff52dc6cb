"""The removals and dropped options that leave a list which adding can finish: the gentlest, or the cheapest."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from heapq import heapify, heapreplace
from itertools import product
from math import prod

from ..fields import Values
from ..force import Force, Piece
from ..numbers import Exact
from ..report import Report
from ..tree import ArmyList, Entry
from . import drops, reshape
from .box import copies_by_unit, fits
from .choices import Choice, Standing
from .differences import Comparison
from .harm import Judge, bearable_beside, kinds
from .pins import NoWay, Pins
from .programme import Aim, Move, Pick, Programme
from .telling import told
from .work import STEPS, Work

#: Past the first, a group's options are dropped one at a time. Past the others, groups are only removed.
#: The result is then not proven.
_COMBINATIONS, _REFITTED_GROUPS, _REFITS = 200, 40, 250
#: For the search that leaves some of every kind of unit. Past it, a kind may be wiped out.
_STEPS_TO_THIN = STEPS // 6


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
    #: The `Harm.weight` of one.
    harm: int = 0

    @property
    def sort(self) -> Hashable:
        """Cutbacks of one sort do much the same to the same sort of unit, wherever it is."""
        piece = self.group[0]
        return piece.entry.unit, piece.entry.name, *piece.options.values(), self.values is None


def can_be_finished(standing: Standing, choices: Sequence[Choice], work: Work) -> bool:
    """Whether adding alone can bring a list within its limits."""
    additions = [standing.uses(choice.report.force) for choice in standing.within_the_box(choices)]
    moves = [Move(uses) for uses in _undominated(additions)]
    picks = [Pick(index, distinct=True) for index in range(len(moves))]
    return Programme(standing.rooms, moves).solve(picks, [], work) is not None


class Mend:
    def __init__(
        self,
        standing: Standing,
        choices: Sequence[Choice],
        pins: Pins,
        work: Work,
        judge: Judge | None = None,
        cured: Collection[str] = (),
    ) -> None:
        """`cured` has the ids of entries whose errors have been mended by a change of options."""
        self.standing, self.pins, self.work, self.cured = standing, pins, work, cured
        self.catalogue = standing.report.catalogue
        self._steps = work.granted
        self.judge = judge or Judge(self.catalogue)
        self.rooms: list[Exact | None] = list(standing.rooms)
        # A cutback puts models back in the box, so all of the box counts here, and not just what is left of it.
        owned = [choice for choice in choices if not standing.box or fits(choice.report.force, standing.box.counts)]
        additions = _undominated([standing.uses(choice.report.force) for choice in owned])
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
        #: A row for the cured units that are removed all the same.
        self._cured_row = len(self.rooms)
        self.rooms.append(None)
        *measures, changes = self.losses
        budgets = drops.chief_measures(standing)
        #: Of cutbacks that take the same from the budgets, a player would sooner keep cured units and make few.
        self._plainest_first = [*measures[:budgets], self._cured_row, changes, *measures[budgets:]]
        self.cutbacks: list[Cutback] = []
        #: The counts of each answer that `gentlest` and `others` have given.
        self._given: list[Counter[int]] = []
        self.moves: list[Move] = []
        self.refits = 0
        for group in self._groups():
            if not work.spent:
                self._offer(group)
        self.moves += [Move(self._with_reserves(uses)) for uses in additions]
        self._keep_to_the_box()
        self._kinds = kinds(standing.report.force)

    def smallest(self) -> tuple[ArmyList, list[str]]:
        """The list cut back by the least, whatever harm that does, and what was done. Raises `NoWay`."""
        draft = self.standing.report
        army = self._cut(self._best({}, self.losses))
        return army, told(Comparison(draft.force, Force(army, self.catalogue)))

    def gentlest(self) -> ArmyList:
        """The list cut back with the least harm, and then by the least. Raises `NoWay`."""
        counts = self._best(self._harms(), self._plainest_first)
        if any(1 < self._kinds[unit] <= number for unit, number in self._removed(counts).items()):
            counts = self._thinned(counts) or counts
        self._given = [counts]
        return self._cut(counts)

    def _removed(self, counts: Mapping[int, int]) -> Counter[str]:
        """By kind of unit."""
        removed: Counter[str] = Counter()
        for index, times in counts.items():
            if (cutback := self.cutbacks[index]).values is None and not cutback.group[0].numbered:
                removed[cutback.group[0].entry.unit] += times * cutback.size
        return removed

    def _thinned(self, counts: Counter[int]) -> Counter[int] | None:
        """Cutbacks that do no more harm than these, and leave some of every kind of unit."""
        harms = self._harms()
        harm = sum(harms.get(index, 0) * times for index, times in counts.items())
        rows = {unit: row for row, unit in enumerate(self._kinds, len(self.rooms))}
        thinning = copy(self)
        thinning.rooms = [*self.rooms, *(number - 1 for number in self._kinds.values())]
        thinning.moves = list(self.moves)
        for index, move in enumerate(self.moves[: len(self.cutbacks)]):
            removals = {rows[unit]: number for unit, number in self._removed({index: 1}).items()}
            thinning.moves[index] = replace(move, uses={**move.uses, **removals})
        return thinning._solved({}, self._plainest_first, Work(_STEPS_TO_THIN), (harms, harm))

    def others(self, work: Work, most: int) -> Iterator[ArmyList]:
        """After `gentlest`: lists cut back with little more harm, and as unlike the earlier ones as can be."""
        harms = self._harms()
        bearable = bearable_beside(sum(harms.get(index, 0) * times for index, times in self._given[0].items()))
        for _ in range(most):
            earlier = [self._losses_by_sort(counts) for counts in self._given]
            every_sort = {sort for losses in earlier for sort in losses}
            chief_sorts = {max(losses, key=losses.__getitem__) for losses in earlier if losses}
            for avoided in (every_sort,) if every_sort == chief_sorts else (every_sort, chief_sorts):
                repeats = {index: each.size for index, each in enumerate(self.cutbacks) if each.sort in avoided}
                counts = None if work.spent else self._solved(repeats, self._plainest_first, work, (harms, bearable))
                if counts and all(_differ(self._losses_by_sort(counts), losses) for losses in earlier):
                    self._given.append(counts)
                    yield self._cut(counts)
                    break
            else:
                return

    def _losses_by_sort(self, counts: Counter[int]) -> dict[Hashable, Exact]:
        """In the first measure that these cutbacks touch."""
        touched = (m for m in range(len(self.losses) - 1) if any(self.cutbacks[index].loss[m] for index in counts))
        measure = next(touched, 0)
        losses: dict[Hashable, Exact] = defaultdict(int)
        for index, times in counts.items():
            losses[self.cutbacks[index].sort] += times * self.cutbacks[index].loss[measure]
        return dict(losses)

    def _harms(self) -> dict[int, int]:
        return {index: each.harm for index, each in enumerate(self.cutbacks) if each.harm}

    def _best(self, penalties: Mapping[int, int], losses: Sequence[int]) -> Counter[int]:
        """The search has steps of its own, since pricing the cutbacks may have taken all the others."""
        work = Work(self._steps)
        counts = self._solved(penalties, losses, work)
        self.work.proven &= work.proven
        self.work.left -= (self._steps - work.left) // 2
        if counts is None:
            if not self.work.proven:
                raise NoWay("No way to make the list legal was found within the limit on work. Mend part of it first.")
            raise NoWay(self._conflict([Pick(index, distinct=True) for index in range(len(self.moves))]))
        return counts

    def _solved(
        self,
        penalties: Mapping[int, int],
        losses: Sequence[int],
        work: Work,
        limited: tuple[Mapping[int, int], int] = ({}, 0),
    ) -> Counter[int] | None:
        """How often to make each cutback, for the least penalty and then the least loss.

        `limited` has further amounts by cutback, and the most that they may come to.
        """
        amounts, most = limited
        possible = [index for index in range(len(self.moves)) if amounts.get(index, 0) <= most]
        # There is usually an answer with no penalty, and it is found far sooner if the rest are out of the way.
        free = [index for index in possible if index not in penalties]
        counts = self._solved_among(free, {}, losses, work, limited)
        if counts is None and len(free) < len(possible):
            counts = self._solved_among(possible, penalties, losses, work, limited)
        return counts

    def _solved_among(
        self,
        indexes: Sequence[int],
        penalties: Mapping[int, int],
        losses: Sequence[int],
        work: Work,
        limited: tuple[Mapping[int, int], int],
    ) -> Counter[int] | None:
        amounts, most = limited
        penalty_row, limited_row = len(self.rooms), len(self.rooms) + 1
        moves = []
        for index in indexes:
            move, further = (
                self.moves[index],
                {penalty_row: penalties.get(index, 0), limited_row: amounts.get(index, 0)},
            )
            moves.append(replace(move, uses={**move.uses, **further}))
        picks = [Pick(place, distinct=True) for place in range(len(moves))]
        # A measure that is always 0, or only repeats an earlier one, would make the search slower and no better.
        measures: dict[tuple[Exact, ...], int] = {}
        for row in (penalty_row, *losses):
            measures.setdefault(tuple(move.uses.get(row, 0) for move in moves), row)
        aims = [Aim(row, largest=False) for measure, row in measures.items() if any(measure)]
        counts = Programme([*self.rooms, None, most], moves).solve(picks, aims, work)
        if counts is None:
            return None
        return Counter(
            {indexes[place]: times for place, times in counts.items() if indexes[place] < len(self.cutbacks)}
        )

    def _cut(self, counts: Counter[int]) -> ArmyList:
        army = self.standing.report.army
        # Inner pieces go first, so that none is set down by its carrier only to be removed.
        for index in sorted(counts, key=lambda index: -len(self.cutbacks[index].group[0].path)):
            army = self._applied(army, self.cutbacks[index], counts[index])
        return reshape.with_own_ids(army)

    def _groups(self) -> list[tuple[Piece, ...]]:
        groups = defaultdict(list)
        for piece in self.standing.report.force.pieces:
            entry, parent = piece.entry, piece.parent
            if entry.id not in self.pins.fixed:
                within = (parent.item.key, *parent.options.values()) if parent else ()
                care = self.judge.care(entry), self.judge.care_for_holders(piece)
                likeness = (entry.unit, entry.name, *piece.options.values(), within, care, entry.id in self.cured)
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
                unlike.setdefault((tuple(each.uses.items()), each.harm), each)
        most, row = 1 if lot > 1 else copies, len(self.rooms) if len(unlike) > 1 else None
        if row is not None:
            self.rooms.append(most)
        for cutback in unlike.values():
            # Setting a carrier's load down is one more change.
            changes = cutback.size + bool(piece.children) if cutback.values is None else len(cutback.values)
            losses = dict(zip(self.losses, (*cutback.loss, changes), strict=True))
            if cutback.values is None and piece.entry.id in self.cured:
                losses[self._cured_row] = cutback.size
            self.cutbacks.append(cutback)
            self.refits += cutback.values is not None
            shared = {} if row is None else {row: 1}
            self.moves.append(Move({**self._with_reserves(cutback.uses), **losses, **shared}, most, row))

    def _keep_to_the_box(self) -> None:
        """The list may hold more of a unit than is owned. Removing those beyond the box frees no model to add.

        So additions of such a unit draw on a row with no room. One move opens that row, by giving up the excess.
        """
        standing, additions = self.standing, range(len(self.cutbacks), len(self.moves))
        if not standing.box:
            return
        held = copies_by_unit(standing.report.force)
        for key, row in standing.box_rows.items():
            owned = standing.box.counts[key]
            adding = [index for index in additions if row in self.moves[index].uses] if held[key] > owned else []
            if not adding:
                continue
            gate = len(self.rooms)
            self.rooms.append(0)
            for index in adding:
                uses = self.moves[index].uses
                self.moves[index] = Move({**uses, gate: uses[row]})
            self.moves.append(Move({row: held[key] - owned, gate: -owned}, most=1))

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
        for lowered in self._refits(piece, before):
            values = self.judge.mending.settled(piece, lowered)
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
            army = replace(force.army, units=(*others, replace(group[0].entry, count=number, children=())))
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
        enough = len(self.rooms) - self._cured_row > _REFITTED_GROUPS or self.refits >= _REFITS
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
        loss = drops.loss(self.standing, before, after)
        return Cutback(group, values, size, uses, loss, self.judge.harm(before, after).weight)

    def _applied(self, army: ArmyList, cutback: Cutback, times: int) -> ArmyList:
        piece, number = cutback.group[0], times * cutback.size
        change: reshape.Change = reshape.removal
        if cutback.values is not None:
            change = reshape.refit(drops.with_values(piece, self.catalogue, cutback.values))
        in_formations = piece.known and self.catalogue.game.home(piece.item)
        for pieces, share in _shared_out(cutback.group, number) if in_formations else [(cutback.group, number)]:
            kept, outside = reshape.changed(army.units, _among(pieces), share, change)
            army = replace(army, units=(*kept, *(lot for each in outside for lot in reshape.in_lots(each))))
        return army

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


def _differ(losses: Mapping[Hashable, Exact], earlier: Mapping[Hashable, Exact]) -> bool:
    """Whether a third of what one answer gives up, at the least, is something that an earlier one keeps."""
    shared = sum(min(loss, earlier.get(sort, 0)) for sort, loss in losses.items())
    return losses != earlier and 3 * shared <= 2 * sum(losses.values())


def _among(pieces: Sequence[Piece]) -> reshape.Match:
    """Matches their entries, but not the copies that an earlier cutback has refitted."""
    options = {piece.entry.id: piece.entry.options for piece in pieces}
    return lambda entry: options.get(entry.id) == entry.options


def _shared_out(group: Sequence[Piece], number: int) -> list[tuple[Sequence[Piece], int]]:
    """Soldiers are taken from whichever squad has the most of them, so that no one squad bears the whole cut."""
    by_formation = defaultdict(list)
    for piece in reversed(group):
        by_formation[piece.parent and piece.parent.parent].append(piece)
    formations = list(by_formation.values())
    largest = [(-sum(piece.copies for piece in pieces), index) for index, pieces in enumerate(formations)]
    heapify(largest)
    shares: Counter[int] = Counter()
    for _ in range(number):
        size, index = largest[0]
        heapreplace(largest, (size + 1, index))
        shares[index] += 1
    return [(formations[index], share) for index, share in shares.items()]


def _undominated(additions: list[dict[int, Exact]]) -> list[dict[int, Exact]]:
    """Only a way to finish is needed here, not the best. So a unit is no help if another takes less of everything."""
    kept: list[dict[int, Exact]] = []
    for uses in sorted(additions, key=lambda uses: sum(uses.values())):
        if not any(all(other.get(row, 0) <= uses.get(row, 0) for row in {*other, *uses}) for other in kept[:30]):
            kept.append(uses)
    return kept[::-1]
