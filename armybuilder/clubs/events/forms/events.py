"""An event's own fields. `sides` reads the rest of the same page."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from armybuilder.clubs.forms.fields import Form, Line, LocalTime, Paragraphs, zones
from armybuilder.clubs.models import Event
from units import catalogues
from units.models import CatalogueRevision

from ..entries import MOST_PLACES

TIMES = ("starts_at", "deadline", "reveal_at")
#: The fields that are the event's own attributes.
PLAIN = ("name", "venue", "about", "time_zone", "places", "invitees", "cancelled")


class EventForm(Form):
    name = Line(label="Event name", max_length=100)
    venue = Line(max_length=200, required=False)
    about = Paragraphs(label="About the event")
    starts_at = LocalTime(label="Starts")
    deadline = LocalTime(label="Deadline for lists")
    reveal_at = LocalTime(label="Reveal lists", required=False, help_text="Left empty, they wait for your button.")
    time_zone = forms.ChoiceField(choices=zones, help_text="The times above are by its clocks.")
    places = forms.IntegerField(min_value=1, max_value=MOST_PLACES, required=False, help_text="Empty for no limit.")
    invitees = Paragraphs(help_text="One name to a line. Your board shows who has yet to sign up; anyone else may too.")
    revision = forms.TypedChoiceField(label="Catalogue", coerce=int)
    cancelled = forms.BooleanField(required=False, help_text="Its page says so, and it takes no more lists.")

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        self.event = event
        initial = {name: getattr(event, name) for name in PLAIN} | {"revision": event.revision.pk}
        initial |= {name: wall_clock(getattr(event, name), event.zone) for name in TIMES}
        super().__init__(data, initial=initial)
        self.revisions = _revisions(event)
        self.fields["revision"].choices = [(pk, str(each)) for pk, each in self.revisions.items()]  # type: ignore[attr-defined]
        if event.pk is None:
            del self.fields["cancelled"]
        elif event.revealed:
            del self.fields["reveal_at"]
            self.fields["deadline"].help_text = "The reveal has closed the lists. To take another, extend its player."

    @property
    def revision_chosen(self) -> CatalogueRevision:
        chosen = str(self["revision"].value())
        return next((each for pk, each in self.revisions.items() if str(pk) == chosen), self.event.revision)

    def full_clean(self) -> None:
        chosen = self.data.get("time_zone")
        with timezone.override(ZoneInfo(chosen) if chosen in dict(zones()) else self.event.zone):
            super().full_clean()

    def clean(self) -> dict[str, Any]:
        starts, deadline, reveal = (self.cleaned_data.get(name) for name in TIMES)
        if deadline and starts and deadline > starts:
            self.add_error("deadline", "Lists are due before the event starts, or as it does.")
        elif deadline and deadline < timezone.now() and self.event.pk is None:
            self.add_error("deadline", "That time has passed, so nobody could enter.")
        if reveal and deadline and reveal < deadline:
            self.add_error("reveal_at", "Lists stay sealed until the deadline at least.")
        elif reveal and reveal < timezone.now():
            self.add_error("reveal_at", "That time has passed. To reveal the lists now, use the button on the board.")
        return self.cleaned_data


def wall_clock(moment: datetime | None, zone: ZoneInfo) -> datetime | None:
    return moment.astimezone(zone).replace(tzinfo=None) if moment else None


def _revisions(event: Event) -> dict[int, CatalogueRevision]:
    """The club's latest catalogues for the game, the built-in one, and whatever the event has now."""
    ruleset = event.revision.ruleset
    own = event.club.catalogues.filter(catalogue__ruleset=ruleset).select_related("catalogue__current").defer("items")
    found = [*(row.catalogue.current for row in own), catalogues.built_in_revision(ruleset), event.revision]
    return {each.pk: each for each in found if each}
