"""The solver's front door: complete a list, mending it first if it must be, or make one up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ..catalogue import Catalogue
from ..fields import Values
from ..numbers import Exact, shown
from ..refusal import Refusal
from ..report import Report
from ..tree import Entry, check_size
from .box import Box, Owned
from .choices import Choice, Standing, choices
from .complete import Completion, Suggestion
from .harm import Judge
from .pins import NoWay, Pins
from .repairs import MOST_REPAIRS, Repairing, Way
from .surprising import made_up, new_list
from .work import STEPS, Work

#: A key for each thing on offer, and the entry that it adds.
Offered = Iterable[tuple[str, Entry]]
_Completing = Callable[[Standing, Work], Sequence[Suggestion]]

#: For finishing the list after each repair but the first.
_STEPS_FOR_ANOTHER = STEPS // 10
NO_BUDGET = "The list has no budget, so there is nothing to fill. Set one"
_TOO_FEW_OWNED = "The models owned are not enough to make the list legal."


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
    #: What the first suggestion leaves unspent, in a sentence, if it would spend more but for the box.
    shortfall: str = ""


class Finisher:
    def __init__(self, draft: Report, offered: Offered) -> None:
        self.standing = Standing(draft)
        offered = list(offered)
        self.choices, self._whole = choices(self.standing, offered)
        self._ready_made = [entry for _, entry in offered]

    def finish(
        self,
        allow: Callable[[Choice], bool] | None = None,
        pinned: Iterable[str] = (),
        *,
        mend: bool = True,
        sound: bool = False,
        owned: Owned | None = None,
    ) -> Answer:
        """`allow` says what may be added; by default, what is usual. `pinned` has the ids of entries that must stay.

        `owned` has, by unit key, the most that the list may come to hold. A unit that it leaves out is not added.
        """
        standing, draft = self.within(owned), self.standing.report
        pins = Pins.of(draft.force, pinned)
        if not standing.budgets:
            return self._without_a_budget(standing, pins) if mend and not draft.legal else self._asking_for_a_budget()
        allowed = [choice for choice in self.choices if (allow(choice) if allow else choice.usual)]
        answer = self._finished(standing, allowed, pins, mend=mend, sound=sound)
        if owned is None:
            return answer
        return _blaming_the_box(
            answer, standing, lambda: self._finished(self.standing, allowed, pins, mend=mend, sound=sound)
        )

    def within(self, owned: Owned | None) -> Standing:
        """Where the draft stands if it must keep to a box."""
        draft = self.standing.report
        return self.standing if owned is None else Standing(draft, Box(owned, draft.catalogue))

    def _finished(
        self, standing: Standing, allowed: Sequence[Choice], pins: Pins, *, mend: bool, sound: bool
    ) -> Answer:
        draft = standing.report

        def completed(standing: Standing, work: Work) -> Sequence[Suggestion]:
            completion = Completion(standing, allowed, work, sound=sound, offered=self.choices, pinned=pins.chosen)
            return completion.suggestions()

        adding = Work(proven=self._whole)
        if not standing.faults(draft) and (found := completed(standing, adding)):
            return Answer(found, proven=adding.proven)
        if not mend:
            return Answer(
                reason=f"Adding the units allowed does not make the list legal. {_errors(draft)}", proven=adding.proven
            )
        return self._mended(standing, allowed, pins, completed, Work(proven=adding.proven))

    def _asking_for_a_budget(self) -> Answer:
        labels = [each.label for each in self.standing.solving.budget_settings(self.standing.report.catalogue)]
        return Answer(reason=f"{NO_BUDGET}: {' or '.join(labels)}." if labels else f"{NO_BUDGET}.")

    def _without_a_budget(self, standing: Standing, pins: Pins) -> Answer:
        """The list is mended, and nothing is added. One that only adding could mend still needs a budget."""
        answer = self._mended(standing, [], pins, _as_it_is, Work())
        needs_adding = not answer.suggestions and answer.proven and not pins.chosen
        return self._asking_for_a_budget() if needs_adding else answer

    def _mended(
        self, standing: Standing, allowed: Sequence[Choice], pins: Pins, completed: _Completing, work: Work
    ) -> Answer:
        judge = Judge(self.standing.report.catalogue, self._ready_made)
        try:
            ways = Repairing(standing, allowed, pins, judge, work).ways()
        except NoWay as no_way:
            return Answer(reason=str(no_way), proven=work.proven)
        repairs: list[Repair] = []
        for way in ways:
            if len(repairs) == MOST_REPAIRS:
                break
            adding = Work(_STEPS_FOR_ANOTHER) if repairs else Work()
            # Regrouping may make new formations, which a box can limit.
            found = completed(standing.after(way.report), adding) if standing.keeps_to_the_box(way.report) else []
            if not repairs:
                work.proven &= adding.proven and bool(found)
            if found:
                repairs.append(_repair(way, found[:1] if repairs else found))
        if not repairs:
            reason = f"No way to make the list legal was found. {_errors(ways[0].report)}"
            return Answer(reason=reason.strip(), proven=False)
        first, *others = repairs
        return Answer(first.suggestions, mends=first.mends, proven=work.proven, mended=first.mended, repairs=others)


def _blaming_the_box(answer: Answer, standing: Standing, without_the_box: Callable[[], Answer]) -> Answer:
    """Say so if the box is why there is no suggestion, or why the first leaves some of a budget."""
    if not answer.suggestions:
        if answer.proven and without_the_box().suggestions:
            return replace(answer, reason=f"{_TOO_FEW_OWNED} {answer.reason}")
        return answer
    unspent = _unspent(answer.suggestions[0], standing)
    if not any(unspent):
        return answer
    unlimited = without_the_box().suggestions
    if not unlimited or (otherwise := _unspent(unlimited[0], standing)) >= unspent:
        return answer
    amounts = zip(standing.budgets, unspent, otherwise, strict=True)
    left = [f"{shown(more)} of {shown(limit.most)} {limit.budget}" for limit, more, less in amounts if more > less]
    return replace(answer, shortfall=f"Keeping to the models owned leaves {' and '.join(left)} unspent.")


def _unspent(suggestion: Suggestion, standing: Standing) -> list[Exact]:
    return [budget.most - budget.use(suggestion.report.force) for budget in standing.budgets]


def _repair(way: Way, suggestions: Sequence[Suggestion]) -> Repair:
    return Repair(way.words, way.report if way.report.legal else None, suggestions)


def _as_it_is(standing: Standing, work: Work) -> Sequence[Suggestion]:
    try:
        check_size(standing.report.army)
    except Refusal:
        return []
    return [Suggestion(standing.report, (), ())] if standing.report.legal else []


def _errors(report: Report) -> str:
    return " ".join(problem.message for problem in report.errors[:3])


def surprise(catalogue: Catalogue, settings: Values, offered: Offered, seed: int, owned: Owned | None = None) -> Answer:
    """A legal force from nothing. The same seed, settings, offers and box always give the same one."""
    finisher = Finisher(new_list(catalogue, settings), offered)
    standing = finisher.within(owned)
    found = made_up(standing, finisher.choices, seed)
    if not found:
        return finisher.finish(owned=owned)
    if owned is None:
        return Answer([found])
    return _blaming_the_box(Answer([found]), standing, lambda: finisher.finish(sound=True))
