"""A scenario's own fields, and those of its sides. `events.forms.sides` reads the sides' limits and buttons."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict

from armybuilder.lists.drafts import Draft
from units import catalogues
from units.models import CatalogueRevision
from units.rules.catalogue import Catalogue
from units.rules.refusal import Refusal
from units.rules.scenarios import Scenario, ScenarioSide
from units.rules.tree import ArmyList, Entry, new_id, walk

from ..events import fixed_units
from ..events.forms import sides
from ..events.forms.events import revisions_on_offer
from ..events.terms import misfit, prices_of
from ..forms.fields import Form, Line, Paragraphs
from ..models import ClubScenario

MOST_TURNS = 999
#: The choice of fixed units that leaves them as they are.
KEPT = "kept"


class ScenarioForm(Form):
    """A draft needs only a name. `versions.faults` asks for the rest."""

    name = Line(label="Scenario name", max_length=100)
    briefing = Paragraphs(help_text="The situation, the table and how each side sets up.")
    victory = Paragraphs(label="How it is won", max_length=2_000)
    won_on_score = forms.BooleanField(
        label="The higher score wins", required=False, help_text="Leave this clear if it is won by an objective."
    )
    turn_limit = forms.IntegerField(min_value=1, max_value=MOST_TURNS, required=False, help_text="Empty for none.")
    credit = Line(label="Author", max_length=500, required=False, help_text="Credit any scenario that you adapt.")
    revision = forms.TypedChoiceField(label="Catalogue", coerce=int, help_text="The units on offer, and their prices.")
    note = Paragraphs(label="What this corrects", max_length=2_000, help_text="Shown in the list of versions.")

    def __init__(self, data: QueryDict | None, draft: ClubScenario) -> None:
        self.draft = draft
        super().__init__(data, initial={**vars(draft.scenario), "revision": draft.revision.pk, "note": draft.note})
        self.revisions = revisions_on_offer(draft.club, draft.revision)
        choices = [(pk, prices_of(each) or "Standard") for pk, each in self.revisions.items()]
        self.fields["revision"].choices = choices  # type: ignore[attr-defined]
        if len(choices) == 1:
            self.fields["revision"].widget = forms.HiddenInput()
            self.fields["revision"].widget.choices = choices
        if draft.number == 1:
            del self.fields["note"]

    @property
    def revision_chosen(self) -> CatalogueRevision:
        chosen = str(self["revision"].value())
        return next((each for pk, each in self.revisions.items() if str(pk) == chosen), self.draft.revision)

    def scenario(self, side_fields: list[sides.SideFields]) -> Scenario:
        given = self.cleaned_data
        return replace(
            self.draft.scenario,
            name=given["name"],
            briefing=given["briefing"],
            victory=given["victory"],
            won_on_score=given["won_on_score"],
            credit=given["credit"],
            turn_limit=given["turn_limit"],
            sides=tuple(_side(each) for each in side_fields),
        )


@dataclass(frozen=True)
class Sources:
    """Where a side's fixed units may come from, and the catalogue that must have them."""

    draft: ClubScenario
    lists: list[Draft]
    catalogue: Catalogue

    def form(self, *args: Any, **kwargs: Any) -> "ScenarioSideForm":
        return ScenarioSideForm(self, *args, **kwargs)

    def unsent_sides(self) -> list[sides.SideFields]:
        """The draft's sides, or two to start with."""
        found = []
        for slot, side in enumerate(self.draft.scenario.sides):
            initial = {
                "id": side.key,
                "name": side.name,
                "fixed": KEPT if side.fixed else "",
                "complete": side.complete,
            }
            found.append(sides.unsent(slot, self.catalogue, side.settings, self.form, **initial))
        return found or self._first_sides()

    def _first_sides(self) -> list[sides.SideFields]:
        """The game's usual sides, or two like its one."""
        usual = self.catalogue.game.sides
        if len(usual) > 1:
            return sides.usual(self.catalogue, self.form)
        names = enumerate(("Attacker", "Defender"))
        return [sides.unsent(slot, self.catalogue, usual[0].settings, self.form, name=name) for slot, name in names]


class ScenarioSideForm(Form):
    #: Its key. Empty for a side that is not saved yet.
    id = Line(max_length=100, required=False, widget=forms.HiddenInput)
    name = Line(label="Side name", max_length=100)
    fixed = forms.ChoiceField(
        label="Fixed units",
        required=False,
        help_text="Build them, or choose one of your lists. Your notes are not published.",
        error_messages={"invalid_choice": "Choose again. That list may have been deleted."},
    )
    complete = forms.BooleanField(label="They are the whole force", required=False)

    def __init__(self, sources: Sources, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.catalogue = sources.catalogue
        #: By choice: the units, and the catalogue revision that they were chosen from.
        self.on_offer: dict[str, tuple[tuple[Entry, ...], CatalogueRevision]] = {}
        choices = [("", "None")]
        for side in sources.draft.scenario.sides:
            if side.key == self["id"].value() and side.fixed:
                self.on_offer[KEPT] = side.fixed, sources.draft.revision
                choices.append((KEPT, f"As now: {fixed_units.in_words(side.fixed, self.catalogue)}"))
        for each in sources.lists:
            self.on_offer[each.saved.key] = each.army.units, each.revision
            choices.append((each.saved.key, each.title))
        self.fields["fixed"].choices = choices  # type: ignore[attr-defined]
        if not self["fixed"].value() and not self["complete"].value():
            del self.fields["complete"]

    def clean_fixed(self) -> tuple[Entry, ...]:
        if not self.cleaned_data["fixed"]:
            return ()
        units, revision = self.on_offer[self.cleaned_data["fixed"]]
        try:
            fixed = as_fixed_units(units, revision, self.catalogue)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return units if self.cleaned_data["fixed"] == KEPT else fixed

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("complete") and self.cleaned_data.get("fixed") == ():
            self.add_error("complete", "Choose the fixed units, or untick this.")
        return self.cleaned_data


class WithdrawalForm(Form):
    because = Paragraphs(label="Reason", max_length=2_000, help_text="Shown at its address in place of the scenario.")


def as_fixed_units(units: tuple[Entry, ...], chosen_from: CatalogueRevision, catalogue: Catalogue) -> tuple[Entry, ...]:
    """A list's units as a scenario with this catalogue keeps them."""
    if not units:
        raise Refusal("That list has no units.")
    for entry in walk(units):
        if entry.unit not in catalogue.units:
            name = fixed_units.name_of(replace(entry, name=""), catalogues.load(chosen_from))
            raise Refusal(
                f"The scenario's catalogue does not have {name}. Take it out of the list, or add it to the "
                "club's catalogue and choose that."
            )
    if cause := misfit(ArmyList(catalogue.game.key, units), catalogue):
        raise Refusal(cause)
    return tuple(_made_public(entry) for entry in units)


def _made_public(entry: Entry) -> Entry:
    """Without what is its owner's alone: notes, and the design that it was copied from."""
    return replace(entry, notes="", design="", children=tuple(_made_public(child) for child in entry.children))


def _side(fields: sides.SideFields) -> ScenarioSide:
    given = fields.form.cleaned_data
    key = given["id"] or new_id()
    return ScenarioSide(key, given["name"], fields.settings.values, given["fixed"], given.get("complete", False))
