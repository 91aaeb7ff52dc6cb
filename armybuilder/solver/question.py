"""What a player asked of the solver on the finish page, and its answer."""

from functools import cached_property
from urllib.parse import urlencode

from django.http import QueryDict

from armybuilder.lists import documents
from armybuilder.lists.drafts import Draft
from armybuilder.web.controls import Control, control
from units.rules import itemfile
from units.rules.finding import search, units
from units.rules.report import Line, every_line
from units.rules.solver.choices import Choice
from units.rules.solver.complete import Suggestion
from units.rules.solver.finish import Answer, Finisher, Repair

from .box import KEEP_TO_THE_BOX, box_of
from .offered import offered
from .shown import Shown

#: A form may have 1,000 fields. Units past these keep their usual tick, and entries past these have no pin.
MOST_TICKS = 600
MOST_PINS = 300


def state_of(draft: Draft) -> str:
    """Names the list exactly as it stands, with its catalogue."""
    return itemfile.digest([documents.write(draft.army), draft.revision.pk])[:24]


class Question:
    def __init__(self, draft: Draft, form: QueryDict) -> None:
        self.draft = draft
        self.finisher = Finisher(draft.report, offered(draft.catalogue, draft.army.settings, draft.saved.owner_id))
        self.only_mine = "mine" in form and "ticks" not in form
        self._box = box_of(draft.saved.owner_id, draft.catalogue)
        self.keeps_to_the_box = bool(self._box) and form.get(KEEP_TO_THE_BOX.key) == "true"
        self.pins = set(form.getlist("pin"))
        self.listed = self.finisher.choices[:MOST_TICKS]
        self.ticked = {choice.key for choice in self.finisher.choices if choice.usual}
        if form.get("ticks") == "none":
            self.ticked = set()
        elif "ticked" in form and "ticks" not in form:
            unlisted = self.ticked - {choice.key for choice in self.listed}
            self.ticked = unlisted | set(form.getlist("unit"))

    @property
    def names_its_units(self) -> bool:
        """Whether the player has chosen the units to add, and so will take any legal force of them."""
        usual = {choice.key for choice in self.finisher.choices if choice.usual}
        return not self.only_mine and self.ticked != usual

    @property
    def box_control(self) -> Control | None:
        return control(KEEP_TO_THE_BOX, {KEEP_TO_THE_BOX.key: self.keeps_to_the_box}, "") if self._box else None

    @property
    def box_query(self) -> dict[str, str]:
        """The choice of the box, as a form or an address has it."""
        return {KEEP_TO_THE_BOX.key: "true"} if self.keeps_to_the_box else {}

    @cached_property
    def answer(self) -> Answer:
        owned = self._box if self.keeps_to_the_box else None
        return self.finisher.finish(self._allows, self.pins, sound=not self.names_its_units, owned=owned)

    @cached_property
    def repairs(self) -> list[Shown]:
        """The least harmful first. Each adds nothing, unless the list would still be short of something."""
        answer = self.answer
        if not answer.mends:
            return []
        repairs = []
        for repair in (Repair(answer.mends, answer.mended, answer.suggestions), *answer.repairs):
            result = Suggestion(repair.mended, (), ()) if repair.mended else repair.suggestions[0]
            repairs.append(Shown(result, self._known_warnings, repair.mends))
        return repairs

    @cached_property
    def shown(self) -> list[Shown]:
        """The ways to finish the list, after the first repair if it needs one."""
        offered_as_repairs = {repair.name for repair in self.repairs}
        ways = [Shown(each, self._known_warnings) for each in self.answer.suggestions if each.added or each.refits]
        return [way for way in ways if way.name not in offered_as_repairs]

    @property
    def first(self) -> Shown | None:
        return next(iter(self.repairs or self.shown), None)

    @cached_property
    def _known_warnings(self) -> frozenset[str]:
        return frozenset(warning.text for warning in self.draft.report.warnings)

    @property
    def outcome(self) -> str:
        """The answer in a sentence or two."""
        answer = self.answer
        if answer.reason:
            sentences = [answer.reason]
        elif len(self.repairs) > 1:
            sentences = [f"{len(self.repairs)} ways to make this list legal. The first does the least harm."]
        elif self.repairs:
            sentences = ["One way to make this list legal."]
        elif not self.shown and answer.shortfall:
            sentences = ["Nothing to add."]
        elif not self.shown:
            sentences = ["Nothing to add: the list is legal, and none of the chosen units fits what is left."]
        elif len(self.shown) == 1:
            sentences = ["One way to finish it."]
        else:
            sentences = [f"{len(self.shown)} ways to finish it."]
            if answer.proven and self.shown[0].suggestion.score[0] > self.shown[1].suggestion.score[0]:
                sentences.append(f"The first spends the most {self.finisher.standing.budgets[0].budget}.")
        if answer.shortfall:
            sentences.append(answer.shortfall)
        if not answer.proven:
            sentences.append("There was too much to try, so a better answer may exist.")
        return " ".join(sentences)

    @property
    def tone(self) -> str:
        """Of the notice that has the outcome."""
        if self.answer.reason:
            return "error"
        if self.answer.mends or not self.answer.proven:
            return "warning"
        return ""

    @property
    def encoded(self) -> str:
        """The form that would ask this again."""
        pairs = [("ticked", "1"), *self.box_query.items()]
        if self.only_mine:
            pairs.append(("mine", "1"))
        pairs += [("unit", choice.key) for choice in self.listed if choice.key in self.ticked]
        pairs += [("pin", line.entry.id) for line in self.pinnable if line.entry.id in self.pins]
        return urlencode(pairs)

    @property
    def groups(self) -> list[tuple[str, list[Choice]]]:
        groups = []
        for kind in self.draft.catalogue.game.kinds:
            of_kind = [choice for choice in self.listed if choice.line.piece.item.kind == kind.key]
            if of_kind:
                groups.append((kind.title, of_kind))
        return groups

    def found(self, query: str) -> dict[str, str]:
        """The key of each listed choice that a query finds, best first, and the other name that it was found by."""
        catalogue = self.draft.catalogue
        labels = [units.label_as(choice.line.name, choice.line.piece.item, catalogue) for choice in self.listed]
        found = {}
        for place, rank in search.ranked(query, labels).items():
            choice = self.listed[place]
            found[choice.key] = units.also_called(query, choice.line.piece.item, rank, catalogue)
        return found

    @cached_property
    def pinnable(self) -> list[Line]:
        """In reading order. In a long list, the outer entries."""
        lines = list(every_line(self.draft.report.lines))
        outer_first = sorted(lines, key=lambda line: len(line.piece.path))
        kept = set(outer_first[:MOST_PINS])
        return [line for line in lines if line in kept]

    def _allows(self, choice: Choice) -> bool:
        return choice.familiar if self.only_mine else choice.key in self.ticked
