"""The solver's front door: complete a list, mending it first if it must be, or make one up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..catalogue import Catalogue
from ..evaluation import evaluate
from ..fields import Values
from ..report import Report
from ..tree import Entry
from . import faults
from .choices import Choice, Standing, choices
from .complete import Completion, Suggestion
from .mend import Mend
from .pins import NoWay, Pins
from .surprising import made_up, new_list
from .work import Work

#: A key for each thing on offer, and the entry that it adds.
Offered = Iterable[tuple[str, Entry]]

#: Cutbacks are priced one by one. Where two of them overlap, another round takes what is still over.
_ROUNDS = 6
_TIDIED = "Close up the formations that are left short, and remove any that are empty."
NO_BUDGET = "The list has no budget, so there is nothing to fill. Set one"


@dataclass(frozen=True)
class Repair:
    """One way to mend a draft."""

    #: The net change, in words.
    mends: Sequence[str]
    #: The draft after it and with nothing added, if that is legal.
    mended: Report | None
    #: Ways to finish it, best first. There is at least one, which may add nothing.
    suggestions: Sequence[Suggestion]


@dataclass(frozen=True)
class Answer:
    #: Best first.
    suggestions: Sequence[Suggestion] = ()
    #: Why there are none.
    reason: str = ""
    #: What had to be done to the draft before anything was added, in words.
    mends: Sequence[str] = ()
    #: False if the work ran out before the first suggestion, or the lack of one, was proven to be the best answer.
    proven: bool = True
    #: The draft after those mends and with nothing added, if that is legal.
    mended: Report | None = None
    #: Other ways to mend the draft, the least harmful first. The fields above follow one that does less harm still.
    repairs: Sequence[Repair] = ()


class Finisher:
    def __init__(self, draft: Report, offered: Offered) -> None:
        self.standing = Standing(draft)
        self.choices, self._whole = choices(self.standing, offered)

    def finish(
        self,
        allow: Callable[[Choice], bool] | None = None,
        pinned: Iterable[str] = (),
        *,
        mend: bool = True,
        sound: bool = False,
    ) -> Answer:
        """`allow` says what may be added; by default, what is usual. `pinned` has the ids of entries that must stay."""
        standing = self.standing
        if not standing.budgets:
            names = [each.key for each in standing.solving.budget_settings(standing.report.catalogue)]
            return Answer(reason=f"{NO_BUDGET}: {' or '.join(names)}." if names else f"{NO_BUDGET}.")
        allowed = [choice for choice in self.choices if (allow(choice) if allow else choice.usual)]
        pinned = tuple(pinned)
        adding, mending = Work(proven=self._whole), Work()
        if not standing.faults(standing.report) and (
            found := Completion(
                standing, allowed, adding, sound=sound, offered=self.choices, pinned=pinned
            ).suggestions()
        ):
            return Answer(found, proven=adding.proven)
        if not mend:
            errors = " ".join(problem.message for problem in standing.report.errors[:3])
            return Answer(
                reason=f"Adding the units allowed does not make the list legal. {errors}", proven=adding.proven
            )
        mending.proven = adding.proven
        try:
            return self._mended(allowed, Pins.of(standing.report.force, pinned), mending)
        except NoWay as no_way:
            return Answer(reason=str(no_way), proven=mending.proven)

    def _mended(self, allowed: Sequence[Choice], pins: Pins, work: Work) -> Answer:
        draft, solving = self.standing.report, self.standing.solving
        army, said = faults.mended(self.standing, pins, work)
        adding, tried = Work(), [draft.army]
        for cuts in range(_ROUNDS):
            for tidying in (False, True):
                if tidying and (tidied := solving.tidy(army, draft.catalogue, pins.staying)) != army:
                    army, said = tidied, [*(words for words in said if words != _TIDIED), _TIDIED]
                # Gaps that a cutback has just made are closed, not filled again.
                if army in tried or (cuts and not tidying):
                    continue
                tried.append(army)
                standing = Standing(work.evaluate(army, draft.catalogue))
                if standing.faults(standing.report):
                    army, more = faults.mended(standing, pins, work)
                    standing, said = Standing(work.evaluate(army, draft.catalogue)), [*said, *more]
                if found := Completion(standing, allowed, adding).suggestions():
                    proven, mended = work.proven and adding.proven and cuts < 2, standing.report
                    return Answer(found, mends=said, proven=proven, mended=mended if mended.legal else None)
            cut, more = Mend(Standing(work.evaluate(army, draft.catalogue)), allowed, pins, work).smallest()
            if not more or work.spent:
                break
            army, said = cut, [*said, *more]
        work.proven = False
        errors = " ".join(problem.message for problem in evaluate(army, draft.catalogue).errors[:3])
        raise NoWay(f"No way to make the list legal was found. {errors}".strip())


def surprise(catalogue: Catalogue, settings: Values, offered: Offered, seed: int) -> Answer:
    """A legal force from nothing. The same seed, settings and offers always give the same one."""
    finisher = Finisher(new_list(catalogue, settings), offered)
    found = made_up(finisher.standing, finisher.choices, seed)
    return Answer([found]) if found else finisher.finish()
