"""An event's own fields. `sides` reads the rest of the same page."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from armybuilder.clubs.access import CATALOGUES
from armybuilder.clubs.forms.fields import Form, Line, LocalTime, Paragraphs, zones
from armybuilder.clubs.models import Club, Event
from units import catalogues
from units.models import CatalogueRevision

from ..entries import MOST_PLACES
from ..terms import prices_of

TIMES = ("starts_at", "deadline", "reveal_at")
#: The fields that are the event's own attributes.
PLAIN = ("name", "venue", "about", "time_zone", "places", "invitees", "cancelled")
#: Where on the page each field is. All but the first step are folded away.
_PARTS = {
    "first": ("name", "starts_at", "deadline", "cancelled"),
    "details": ("venue", "about", "places", "invitees"),
    "rules": ("reveal_at", "time_zone", "revision"),
}


@dataclass(frozen=True)
class Part:
    visible_fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.visible_fields)


class EventForm(Form):
    name = Line(label="Event name", max_length=100)
    venue = Line(max_length=200, required=False)
    about = Paragraphs(label="About the event")
    starts_at = LocalTime(label="Starts")
    deadline = LocalTime(
        label="Deadline for lists", required=False, help_text="Left empty, lists are due at the start."
    )
    reveal_at = LocalTime(
        label="Reveal lists",
        required=False,
        help_text="Players' lists are hidden from each other until then. Left empty, you reveal them from your board.",
    )
    time_zone = forms.ChoiceField(choices=zones, help_text="All the event's times are by its clocks.")
    places = forms.IntegerField(min_value=1, max_value=MOST_PLACES, required=False, help_text="Empty for no limit.")
    invitees = Paragraphs(help_text="One name to a line. Your board shows who has yet to sign up; anyone else may too.")
    revision = forms.TypedChoiceField(label="Catalogue", coerce=int, help_text="The units on offer, and their prices.")
    cancelled = forms.BooleanField(
        label="Cancel the event", required=False, help_text="Its page says so, and it takes no more lists."
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        self.event = event
        initial = {name: getattr(event, name) for name in PLAIN} | {"revision": event.revision.pk}
        initial |= {name: wall_clock(getattr(event, name), event.zone) for name in TIMES}
        super().__init__(data, initial=initial)
        self.revisions = revisions_on_offer(event.club, event.revision)
        choices = [(pk, prices_of(each) or "Standard") for pk, each in self.revisions.items()]
        self.fields["revision"].choices = choices  # type: ignore[attr-defined]
        if event.lists_for_round > 1:
            self.fields["deadline"] = LocalTime(label=f"Deadline for round {event.lists_for_round}'s lists")
        if event.pk is None:
            del self.fields["cancelled"]
        elif event.revealed:
            del self.fields["reveal_at"]
            self.fields[
                "deadline"
            ].help_text = "The reveal has closed the lists. To take another, extend that player's deadline."

    @property
    def parts(self) -> dict[str, Part]:
        parts = {}
        for part, names in _PARTS.items():
            parts[part] = Part([self[name] for name in names if name in self.fields])
        return parts

    @property
    def revision_chosen(self) -> CatalogueRevision:
        chosen = str(self["revision"].value())
        return next((each for pk, each in self.revisions.items() if str(pk) == chosen), self.event.revision)

    def full_clean(self) -> None:
        chosen = self.data.get("time_zone")
        with timezone.override(ZoneInfo(chosen) if chosen in dict(zones()) else self.event.zone):
            super().full_clean()

    def clean(self) -> dict[str, Any]:
        starts = self.cleaned_data.get("starts_at")
        deadline = self.cleaned_data.get("deadline")
        is_due_at_start = deadline is None and "deadline" not in self.errors
        if is_due_at_start:
            deadline = self.cleaned_data["deadline"] = starts
        if deadline and starts and deadline > starts and self.event.lists_for_round == 1:
            self.add_error("deadline", "Lists are due before the event starts, or as it does.")
        elif deadline and deadline < timezone.now() and self.event.pk is None:
            self.add_error(
                "starts_at" if is_due_at_start else "deadline", "That time has passed, so nobody could enter."
            )
        check_reveal(self, deadline)
        return self.cleaned_data


def check_reveal(form: Form, deadline: datetime | None) -> None:
    reveal = form.cleaned_data.get("reveal_at")
    if reveal and deadline and reveal < deadline:
        form.add_error("reveal_at", "Lists stay hidden until the deadline at least.")
    elif reveal and reveal < timezone.now():
        form.add_error("reveal_at", "That time has passed. To reveal the lists now, use Reveal now on the board.")


def wall_clock(moment: datetime | None, zone: ZoneInfo) -> datetime | None:
    return moment.astimezone(zone).replace(tzinfo=None) if moment else None


def usual_revision(club: Club, ruleset: str) -> CatalogueRevision:
    """That of the club's newest catalogue for the game, or else the standard one."""
    own = CATALOGUES.filter(club=club, catalogue__ruleset=ruleset).exclude(catalogue__current=None).last()
    return (own and own.catalogue.current) or catalogues.built_in_revision(ruleset)


def revisions_on_offer(club: Club, present: CatalogueRevision) -> dict[int, CatalogueRevision]:
    """The club's latest catalogues for the game, the built-in one, and the one in use now."""
    ruleset = present.ruleset
    own = club.catalogues.filter(catalogue__ruleset=ruleset).select_related("catalogue__current").defer("items")
    found = [*(row.catalogue.current for row in own), catalogues.built_in_revision(ruleset), present]
    return {each.pk: each for each in found if each}
