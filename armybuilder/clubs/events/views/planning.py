"""Announcing an event, copying one and changing one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize

from armybuilder.accounts import repeats
from armybuilder.clubs import access
from armybuilder.clubs.models import Club, Event
from armybuilder.clubs.pages import form_page, key_in, locked_for, show
from armybuilder.web import merging
from armybuilder.web.merging import Merged
from units import catalogues
from units.models import CatalogueRevision
from units.rules import registry

from .. import scenarios, scheduling
from ..entries import locked_event
from ..forms import sides
from ..forms.events import EventForm, usual_revision
from ..forms.sided import SidedForm
from ..terms import Terms, prices_of


@access.runs_club
@form_page
def new(request: HttpRequest, club: Club) -> HttpResponse:
    """`game` names the rule set, `scenario` a scenario to play, or `copy` an event to start from."""
    if name := key_in(request, "scenario"):
        return _form(request, *scenarios.event_for(club, scenarios.chosen(club, name)))
    if key := key_in(request, "copy"):
        past = get_object_or_404(access.EVENTS, club=club, key=key)
        event = scheduling.like(past)
        # A scenario's fixed units were chosen at its own prices.
        if not past.scenario and (newer := catalogues.newer(past.revision)):
            event.revision = CatalogueRevision.objects.get(pk=newer)
        return _form(request, event, [Terms(past, side) for side in past.sides.all()])
    if (ruleset := request.GET.get("game", "")) not in registry.games():
        events = club.events.order_by("-starts_at")[:10]
        return show(request, "events/choose_game", club=club, events=events, offers=scenarios.on_offer(club))
    revision = usual_revision(club, ruleset)
    return _form(request, Event(club=club, revision=revision, time_zone=club.time_zone), [])


@access.runs_event
@form_page
def edit(request: HttpRequest, event: Event) -> HttpResponse:
    with locked_for(request, lambda: locked_event(event.pk), event) as event:
        terms = [Terms(event, side) for side in event.sides.all()]
        current_sides = sides.of(terms, catalogues.load(event.revision))
        merged = sides.merge(request.POST, merging.values_of(EventForm(None, event)), current_sides)
        return _form(request, event, terms, merged)


def _form(request: HttpRequest, event: Event, terms: list[Terms], merged: Merged | None = None) -> HttpResponse:
    """`merged` is set when an event is edited."""
    data = merged.data if merged else request.POST
    form = EventForm(data if request.POST else None, event)
    catalogue = catalogues.load(form.revision_chosen)
    side_fields = sides.read(data, catalogue) if form.is_bound else sides.of(terms, catalogue)
    saving = form.is_bound and data.get("do", "save") == "save"
    sided = SidedForm("An event", form, side_fields, catalogue, merged, saving)
    if saved := sided.saved_by(lambda: _save(request, form, side_fields)):
        return saved
    return sided.draw(
        request,
        "clubs/events/event_form.html",
        event=event,
        club=event.club,
        editing=merged is not None,
        limits=" · ".join(each.summary(catalogue) for each in side_fields),
        prices=prices_of(form.revision_chosen),
        unfolded=_unfolded(form, sided),
    )


def _unfolded(form: EventForm, sided: SidedForm) -> set[str]:
    """The folds that are drawn open: those with something to mend, or the one whose button was pressed."""
    if not sided.saving:
        return {"sides"} if form.is_bound else set()
    marked = {name for name, part in form.parts.items() if part.has_errors}
    if not all(each.valid for each in sided.sides):
        marked.add("sides")
    # A clash, or a refusal that marks no field, may be about any of them.
    if sided.clashed or (sided.refusal and not marked):
        return {"sides", *form.parts}
    return marked


def _save(request: HttpRequest, form: EventForm, side_fields: list[sides.SideFields]) -> HttpResponse:
    event = form.event
    is_new = event.pk is None
    values = {**form.cleaned_data, "revision": form.revision_chosen}
    new_sides = [each.side(catalogues.load(form.revision_chosen)) for each in side_fields]
    twin = scheduling.announced_already(event.club, values, new_sides) if is_new else None
    if twin and twin.scenario_document == event.scenario_document and repeats.has_token(request):
        messages.info(request, "You have announced this event already.")
        return redirect("clubs:board", twin.key)
    saved, returned = scheduling.save(event, values, new_sides)
    messages.success(request, "Announced. Send players the link below." if is_new else "Saved.")
    warn_of_returned(request, saved, returned)
    return redirect("clubs:board", saved.key)


def warn_of_returned(request: HttpRequest, event: Event, returned: int) -> None:
    if returned:
        lists = f"{returned} list{pluralize(returned)} broke the new limits"
        advice = "Tell the players, and give them more time." if event.closed() else "Tell the players."
        messages.warning(request, f"{lists} and {pluralize(returned, 'is,are')} returned. {advice}")
