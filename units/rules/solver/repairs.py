"""Different ways to mend a draft, the least harmful first.

Each first mends the errors in single units (`faults`), and then cuts the list back to its limits (`mend`).
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from ..force import Piece
from ..numbers import Exact
from ..report import Report
from ..tree import ArmyList
from . import drops, loose_ends
from .choices import Choice, Standing
from .differences import Comparison, options_of
from .faults import Fixing, loosened
from .harm import Harm, Judge, kinds
from .mend import Mend, can_be_finished
from .pins import NoWay, Pins
from .telling import told
from .work import STEPS, Work

MOST_REPAIRS = 3
#: Cutbacks are priced one by one. Where two of them overlap, another round takes what is still over.
_ROUNDS = 6
#: For all the repairs after the first. Running out of these only means that fewer are offered.
_STEPS_FOR_OTHERS = STEPS // 6
#: For a repair that is legal with nothing added, if none of the others is.
_STEPS_FOR_ADDING_NOTHING = STEPS // 2
#: A further repair may give up twice as much of the main budget as the first, and this share of the draft besides.
_SHARE = 4


@dataclass(frozen=True)
class Way:
    """A draft after a repair. It is legal, or adding can make it so."""

    report: Report
    comparison: Comparison
    harm: Harm
    #: Of each budget, and then each total.
    loss: tuple[Exact, ...]
    #: Whether it differs from the first in how it mends an illegal unit, and not only in what it cuts.
    other_fix: bool = False
    #: How many units it removes although a change of options had mended their errors.
    cured_but_removed: int = 0
    #: Of the kinds of unit that its cutbacks leave none of, how many there were of the most numerous.
    wiped_out: int = 0

    @cached_property
    def words(self) -> list[str]:
        return told(self.comparison)

    @cached_property
    def done(self) -> Counter[Hashable]:
        """How many of each sort of unit it removes or refits, wherever they are."""
        done: Counter[Hashable] = Counter()
        for each in self.comparison.differences:
            if each.before and not each.before.numbered and (each.after is None or each.options):
                unit = (each.before.entry.unit, each.before.entry.name, frozenset(options_of(each.before).items()))
                # The first option is the one that matters. Others, such as a helicopter's fuel, follow from it.
                done[unit, next(iter(each.options), None)] += each.number
        return done

    def repeats(self, better: "Way") -> bool:
        """Whether it does the same to the same sorts of unit, or all that the other does and more."""
        return self.done.keys() == better.done.keys() or (self.done >= better.done and not self.other_fix)


class Repairing:
    def __init__(self, standing: Standing, allowed: Sequence[Choice], pins: Pins, judge: Judge, work: Work) -> None:
        """`work` is for the first repair, and records whether that is proven."""
        self.standing, self.draft = standing, standing.report
        self.allowed, self.pins, self.judge, self.work = allowed, pins, judge, work
        #: A formation that the player left short may be filled. One that a repair leaves short is closed up.
        self._may_leave_gaps = any(error.piece and standing.solving.is_limit(error) for error in self.draft.errors)

    def ways(self) -> list[Way]:
        """At least one, and perhaps more than are shown. Raises `NoWay`."""
        fixing = Fixing(self.standing, self.pins, self.work, self.judge)
        fixed = fixing.fixed(self.draft)
        report, mend = self._cut_back(fixed, self.work)
        found = [self._way(fixed, report, self.work)]
        work = Work(_STEPS_FOR_OTHERS)
        if mend:
            found += self._with_other_cutbacks(fixed, mend, work, emptied=not report.force.top)
        if fixing.has_more:
            found += self._with_other_fixes(work)
        found = self._gentlest_first(found)
        offered: list[Way] = []
        for way in found:
            if self._is_worth_offering(way, found[0]) and not any(way.repeats(better) for better in offered):
                offered.append(way)
        if not any(way.report.legal for way in offered[:MOST_REPAIRS]):
            legal = next((way for way in found if way.report.legal), None) or self._adding_nothing(fixed)
            if legal and legal.report.force.top:
                offered = [*offered[: MOST_REPAIRS - 1], legal]
        return offered

    def _gentlest_first(self, ways: list[Way]) -> list[Way]:
        """Wiping out a kind that had several units is worse than thinning, where thinning will do."""
        chief = drops.chief_measures(self.standing)
        can_thin = {way.harm for way in ways if not way.wiped_out}

        def gravity(way: Way) -> tuple[object, ...]:
            wipes_out = way.wiped_out > 1 and way.harm in can_thin
            changes = len(way.comparison.differences)
            return way.harm, wipes_out, way.loss[:chief], way.cured_but_removed, changes, way.loss

        return sorted(ways, key=gravity)

    def _adding_nothing(self, fixed: Report) -> Way | None:
        work = Work(_STEPS_FOR_ADDING_NOTHING)
        unaided = Repairing(self.standing, [], self.pins, self.judge, work)
        with suppress(NoWay):
            way = self._way(fixed, unaided._cut_back(fixed, work)[0], work)
            return way if way.report.legal else None
        return None

    def _with_other_cutbacks(self, fixed: Report, mend: Mend, work: Work, *, emptied: bool) -> Iterator[Way]:
        """If the gentlest cutbacks leave no unit at all, it is better to cripple one and keep it."""
        with suppress(NoWay):
            for army in [mend.smallest()[0]] if emptied else mend.others(work, MOST_REPAIRS - 1):
                report, _ = self._cut_back(self._priced(army, work), work, cut=True)
                yield self._way(fixed, report, work)

    def _with_other_fixes(self, work: Work) -> Iterator[Way]:
        for preference in range(1, MOST_REPAIRS):
            fixing = Fixing(self.standing, self.pins, work, self.judge, preference)
            with suppress(NoWay):
                fixed = fixing.fixed(self.draft)
                yield replace(self._way(fixed, self._cut_back(fixed, work)[0], work), other_fix=True)
            if not fixing.has_more:
                return

    def _is_worth_offering(self, way: Way, best: Way) -> bool:
        """It spares what the best spares. If it harms a unit more it must give up less, and otherwise not much more."""
        if way.harm.cared_for and not best.harm.cared_for:
            return False
        if way.harm.to_units > best.harm.to_units:
            return way.loss < best.loss
        if way.other_fix:
            return True
        sizes = drops.worth(self.standing, self.draft)
        measures = zip(way.loss, best.loss, sizes, strict=True)
        return next((_SHARE * (loss - 2 * least) <= size for loss, least, size in measures if loss or least), True)

    def _cut_back(self, report: Report, work: Work, *, cut: bool = False) -> tuple[Report, Mend | None]:
        """The list within its limits, and the search for its first cutbacks if it needed any. Raises `NoWay`."""
        first_search = None
        for rounds in range(_ROUNDS):
            if self._may_leave_gaps and not cut and self._can_be_finished(report, work):
                return report, None
            report = self._tidied(report, work)
            if self._can_be_finished(report, work):
                work.proven &= rounds < 2
                return report, first_search
            if work.spent:
                break
            cured = {after.entry.id for _, after in self._cured(report)}
            search = Mend(self.standing.after(report), self.allowed, self._pins_on(report), work, self.judge, cured)
            first_search = first_search or search
            army = search.gentlest()
            if army == report.army:
                break
            report, cut = self._priced(army, work), True
        work.proven = False
        errors = " ".join(problem.message for problem in report.errors[:3])
        raise NoWay(f"No way to make the list legal was found. {errors}".strip())

    def _cured(self, report: Report) -> list[tuple[Piece, Piece]]:
        """Each piece that was at fault in the draft and has other options now, as it was and as it is."""
        at_fault = {fault.piece for fault in self.standing.faults(self.draft)}
        differences = Comparison(self.draft.force, report.force).differences if at_fault else []
        refitted = ((each.before, each.after) for each in differences if each.options)
        return [(before, after) for before, after in refitted if before and after and before in at_fault]

    def _can_be_finished(self, report: Report, work: Work) -> bool:
        return report.legal or can_be_finished(self.standing.after(report), self.allowed, work)

    def _tidied(self, report: Report, work: Work) -> Report:
        army = self.judge.mending.tidied(report.army, report.catalogue, loosened(self.standing, report, self.pins))
        return report if army == report.army else self._priced(army, work)

    def _priced(self, army: ArmyList, work: Work) -> Report:
        """What has just been set down may be at fault where it stands, and is then mended."""
        report = work.evaluate(army, self.draft.catalogue)
        return Fixing(self.standing, self.pins, work, self.judge).fixed(report)

    def _pins_on(self, report: Report) -> Pins:
        return Pins.of(report.force, self.pins.chosen)

    def _way(self, fixed: Report, report: Report, work: Work) -> Way:
        draft = self.draft
        report = loose_ends.without_new_warnings(draft, report, self._pins_on(report), self.judge, work)
        army = loose_ends.joined(draft.force, report.force, self._pins_on(report))
        if army != report.army:
            report = work.evaluate(army, draft.catalogue)
        comparison = Comparison(draft.force, report.force)
        harm = self.judge.harm(draft, report, comparison)
        if not report.force.top:
            harm = harm._replace(disabled=harm.disabled + 1)
        # A larger hull and the tank that pays for it are two changes, and do not cancel out.
        losses = zip(drops.loss(self.standing, draft, fixed), drops.loss(self.standing, fixed, report), strict=True)
        loss = tuple(first + second for first, second in losses)
        cured = {before for before, _ in self._cured(fixed)}
        removed = sum(each.number for each in comparison.differences if each.before in cured and each.after is None)
        left = kinds(report.force)
        wiped_out = max((number for unit, number in kinds(fixed.force).items() if not left[unit]), default=0)
        return Way(report, comparison, harm, loss, cured_but_removed=removed, wiped_out=wiped_out)
