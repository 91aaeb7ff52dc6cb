"""Mending errors that lie in one unit: a barred unit, an option it may not take, too many passengers."""

from dataclasses import dataclass, replace

from ..force import Piece
from ..numbers import Exact
from ..problems import Problem
from ..report import Report
from ..tree import ArmyList, Entry
from . import drops, reshape
from .choices import Standing
from .differences import Comparison
from .fixes import Fix as Fix
from .fixes import fixes
from .harm import Harm, Judge
from .pins import NoWay, Pins
from .reshape import Entries
from .telling import told
from .work import Work

#: Rounds of setting things down and checking where they land.
_ROUNDS = 8
#: The steps that it takes to house one piece in bulk, or to look at one piece while searching for a home.
_STEPS_TO_HOUSE, _STEPS_TO_LOOK = 100, 20
_TOO_MANY = "The list has too many errors to mend at once. Mend some in the builder, then try again."


def mended(standing: Standing, pins: Pins, work: Work) -> tuple[ArmyList, list[str]]:
    """The list with each fault mended in the least harmful way, and what was done."""
    draft = standing.report
    report = Fixing(standing, pins, work, Judge(draft.catalogue)).fixed(draft)
    return report.army, told(Comparison(draft.force, report.force))


def loosened(standing: Standing, report: Report, pins: Pins) -> Pins:
    """The pins as they hold while errors are mended. A limit on the whole force is no fault of one entry."""
    of_the_force = ("capped", *standing.solving.limit_codes)
    illegal = (error.piece for error in report.errors if error.piece and error.code not in of_the_force)
    return pins.loosened(report.force, illegal)


@dataclass(frozen=True)
class _Tried:
    """A fix that works, and what it leaves of one entry at the top of the list."""

    fix: Fix
    kept: Entries
    outside: Entries
    harm: Harm
    loss: tuple[Exact, ...]


class Fixing:
    """Takes the best fix for each fault. With a `preference` of 1 or 2, the second or third where it has one."""

    def __init__(self, standing: Standing, pins: Pins, work: Work, judge: Judge, preference: int = 0) -> None:
        self.standing, self.pins, self.work, self.judge = standing, pins, work, judge
        self.preference = preference
        #: Whether a higher preference would give another list.
        self.has_more = False

    def fixed(self, report: Report) -> Report:
        """Raises `NoWay`."""
        standing, catalogue = self.standing, report.catalogue
        for _ in range(_ROUNDS):
            if not standing.faults(report):
                return report
            pins = loosened(standing, report, self.pins)
            if (regrouped := self.judge.mending.regrouped(report.army, catalogue, pins)) != report.army:
                report = self.work.evaluate(regrouped, catalogue)
            at_fault = {fault.path[0] for fault in standing.faults(report)}
            kept: list[Entry] = []
            outside: list[Entry] = []
            for index, entry in enumerate(report.army.units):
                entries: Entries = (entry,)
                while index in at_fault and (left := standing.faults(before := standing.alone(*entries))):
                    chosen = self._chosen(before, _innermost(left), pins)
                    entries = chosen.kept
                    outside += chosen.outside
                kept += entries
            army = self._landed(replace(report.army, units=tuple(kept)), outside, pins, len(report.force.everything))
            report = self.work.evaluate(army, catalogue)
        raise NoWay(_TOO_MANY)

    def _landed(self, army: ArmyList, outside: list[Entry], pins: Pins, list_size: int) -> ArmyList:
        """Finding homes may take long, so it is counted before it is done."""
        catalogue, mending = self.standing.report.catalogue, self.judge.mending
        homeless: list[Entry] = []
        at_the_top: list[Entry] = []
        for entry in outside:
            # An unknown unit waits at the top, where the next round removes it.
            if (item := catalogue.units.get(entry.unit)) and catalogue.game.home(item):
                homeless.append(entry)
            else:
                at_the_top += reshape.in_lots(entry)
        number = sum(entry.count for entry in homeless)
        self.work.left -= number * (
            _STEPS_TO_HOUSE if mending.houses_in_bulk else _STEPS_TO_LOOK * (number + list_size)
        )
        if self.work.spent:
            raise NoWay(_TOO_MANY)
        if homeless:
            army = mending.housed(army, catalogue, homeless, pins)
        return replace(army, units=(*army.units, *at_the_top))

    def _chosen(self, before: Report, fault: Problem, pins: Pins) -> _Tried:
        piece = fault.piece
        assert piece is not None
        tried = [
            each for fix in fixes(before, fault, pins, self.judge.mending) if (each := self._try(before, fault, fix))
        ]
        if not tried:
            culprit = "A pinned entry" if piece.entry.id in self.pins.fixed else "What holds a pinned entry"
            raise NoWay(f"{culprit} breaks a rule. {fault.message} Or unpin it.")
        is_pinned = piece.entry.id in self.pins.fixed

        def gravity(each: _Tried) -> tuple[object, ...]:
            """It is better to cripple an illegal unit than to remove it, but not to leave it useless."""
            harm, removes = each.harm, each.fix.removes
            last_resort = removes and (is_pinned or any(self.judge.care(entry) for entry in each.fix.removed))
            return last_resort, harm.disabled, removes, harm.crippled, each.loss, each.fix.rank

        options = _worth_offering(sorted(tried, key=gravity))
        self.has_more |= len(options) > self.preference + 1
        return options[self.preference] if self.preference < len(options) else options[0]

    def _try(self, before: Report, fault: Problem, fix: Fix) -> _Tried | None:
        """None if it leaves the fault, or makes another."""
        standing, piece = self.standing, fault.piece
        assert piece is not None
        if self.work.spent:
            raise NoWay(_TOO_MANY)
        kept, outside = reshape.changed(
            before.army.units, lambda each: each.id == piece.entry.id, piece.copies, fix.change
        )
        after = self.work.evaluate(replace(before.army, units=(*kept, *outside)), before.catalogue)
        this_fault = (fault.code, piece.entry.id)
        had = {(each.code, each.piece.entry.id) for each in standing.faults(before) if each.piece}
        for each in standing.faults(after):
            assert each.piece is not None
            found = (each.code, each.piece.entry.id)
            if each.path[0] >= len(kept):
                # What was set down is checked once it has landed, unless it has plainly taken the fault with it.
                if found == this_fault and not _needs_a_home(piece, before):
                    return None
            elif (found == this_fault or found not in had) and piece.entry not in fix.removed:
                return None
        return _Tried(fix, kept, outside, self.judge.harm(before, after), drops.loss(standing, before, after))


def _innermost(faults: list[Problem]) -> Problem:
    """What is wrong inside a unit is mended before the unit is moved, which may split it into many.

    Of one unit's faults, those that every game checks for come last in the report, and are mended first.
    """
    return max(reversed(faults), key=lambda fault: len(fault.path))


def _needs_a_home(piece: Piece, report: Report) -> bool:
    """Whether it cannot stand alone, and is not in the sort of holder that it belongs in."""
    game, holder = report.game, piece.parent
    if not piece.known or not game.home(piece.item):
        return False
    return not (holder and holder.known and game.accepts(holder, piece.item, report.catalogue))


def _worth_offering(best_first: list[_Tried]) -> list[_Tried]:
    """The best of each sort of fix, if it does no more harm than the best of all, or saves what that would remove."""
    best = best_first[0]
    options = [best]
    for each in best_first:
        as_gentle = each.harm.to_units <= best.harm.to_units and not each.fix.removes
        saves_more = best.fix.removes and each.loss < best.loss
        if (as_gentle or saves_more) and not any(each.fix.is_like(earlier.fix) for earlier in options):
            options.append(each)
    can_keep_all = any(not each.fix.removes for each in options)
    return [each for each in options if each is best or not (can_keep_all and each.fix.removes)]
