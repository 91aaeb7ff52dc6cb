"""Opening a new deadline for the next round's lists."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone

from armybuilder.clubs import access
from armybuilder.clubs.events.entries import locked_event
from armybuilder.clubs.events.forms.events import check_reveal
from armybuilder.clubs.events.terms import Terms
from armybuilder.clubs.events.views.planning import warn_of_returned
from armybuilder.clubs.forms.fields import Form, LocalTime
from armybuilder.clubs.models import Event, Round, Side
from armybuilder.clubs.pages import form_page, locked_for, show
from armybuilder.web import merging
from armybuilder.web.forms import GameForm
from armybuilder.web.turns import heavy
from units.rules import fields
from units.rules.refusal import Refusal

from .. import deadlines, pairings
from ..history import History


class DeadlineForm(Form):
    round = forms.IntegerField(widget=forms.HiddenInput)
    deadline = LocalTime(label="Deadline for lists")
    reveal_at = LocalTime(
        label="Reveal lists", required=False, help_text="Left empty, you reveal them from your board."
    )

    def clean(self) -> dict[str, Any]:
        deadline = self.cleaned_data.get("deadline")
        if deadline and deadline < timezone.now():
            self.add_error("deadline", "That time has passed, so nobody could submit a list.")
        check_reveal(self, deadline)
        return self.cleaned_data


@dataclass(frozen=True)
class SideLimits:
    terms: Terms
    settings: GameForm

    def changed_side(self) -> Side:
        side = self.terms.side
        side.settings = fields.write_values(self.settings.values, self.terms.catalogue.settings)
        return side


def _limits(event: Event, data: QueryDict) -> list[SideLimits]:
    found = []
    for side in event.sides.all():
        terms = Terms(event, side)
        settings = GameForm(terms.catalogue.settings.values(), data, f"side{side.pk}-s-", terms.settings)
        found.append(SideLimits(terms, settings))
    return found


@heavy("POST")
@access.runs_event
@form_page
def new_deadline(request: HttpRequest, event: Event) -> HttpResponse:
    with locked_for(request, lambda: locked_event(event.pk), event) as event, timezone.override(event.zone):
        history = History(event)
        as_they_are = [side.settings for side in _limits(event, QueryDict())]
        merged = merging.merge(request.POST, merging.values_of(*as_they_are))
        limits = _limits(event, merged.data)
        form = DeadlineForm(request.POST or None)
        refusal = None
        if request.method == "POST" and not merged.clashes:
            try:
                return _open(request, event, form, limits)
            except Refusal as error:
                refusal = error
        return show(
            request,
            "rounds/new_deadline",
            refusal,
            event=event,
            number=history.next_number,
            is_open=deadlines.is_open(history),
            can_undo=_unplayed_round(history),
            form=form,
            limits=limits,
            merged=merged,
        )


def _unplayed_round(history: History) -> Round | None:
    latest = history.latest
    if latest is None or latest.round.number == 1 or pairings.why_it_stays(history, latest):
        return None
    return latest.round


def _open(request: HttpRequest, event: Event, form: DeadlineForm, limits: list[SideLimits]) -> HttpResponse:
    if not form.is_valid() or not all(side.settings.is_valid() for side in limits):
        raise Refusal("Nothing was saved. Mend what is marked below.")
    given = form.cleaned_data
    sides = [side.changed_side() for side in limits]
    returned = deadlines.open_for(event, given["round"], given["deadline"], given["reveal_at"], sides)
    event.refresh_from_db()
    messages.success(request, f"{event.lists_name} are due {event.when(event.deadline)}.")
    warn_of_returned(request, event, returned)
    return redirect("clubs:board", event.key)
