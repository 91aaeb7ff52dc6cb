"""Announcing an event, copying one and changing one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from armybuilder.clubs import access
from armybuilder.clubs.models import Club, Event
from armybuilder.clubs.pages import form_page, key_in, show
from units import catalogues
from units.models import CatalogueRevision
from units.rules import registry
from units.rules.refusal import Refusal

from .. import scheduling
from ..forms import sides
from ..forms.events import EventForm
from ..terms import Terms


@access.runs_club
@form_page
def new(request: HttpRequest, club: Club) -> HttpResponse:
    """`game` names the rule set, or `copy` an event to start from."""
    if key := key_in(request, "copy"):
        past = get_object_or_404(access.EVENTS, club=club, key=key)
        event = scheduling.like(past)
        if newer := catalogues.newer(past.revision):
            event.revision = CatalogueRevision.objects.get(pk=newer)
        return _form(request, event, [Terms(past, side) for side in past.sides.all()])
    if (ruleset := request.GET.get("game", "")) not in registry.games():
        return show(request, "events/choose_game", club=club, events=club.events.order_by("-starts_at")[:10])
    own = access.CATALOGUES.filter(club=club, catalogue__ruleset=ruleset).exclude(catalogue__current=None).last()
    revision = (own and own.catalogue.current) or catalogues.built_in_revision(ruleset)
    return _form(request, Event(club=club, revision=revision, time_zone=club.time_zone), [])


@access.runs_event
@form_page
def edit(request: HttpRequest, event: Event) -> HttpResponse:
    return _form(request, event, [Terms(event, side) for side in event.sides.all()])


def _form(request: HttpRequest, event: Event, terms: list[Terms]) -> HttpResponse:
    form = EventForm(request.POST or None, event)
    refusal = None
    editing = event.pk is not None
    catalogue = catalogues.load(form.revision_chosen)
    fields = sides.read(request.POST, catalogue) if form.is_bound else sides.of(terms, catalogue)
    saving = form.is_bound and request.POST.get("do", "save") == "save"
    if saving and form.is_valid() and all(each.valid for each in fields):
        values = {**form.cleaned_data, "revision": form.revision_chosen}
        try:
            saved, returned = scheduling.save(event, values, [each.side(catalogue) for each in fields])
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, "Saved." if editing else "Announced. Send players the link below.")
            if returned:
                lists = f"{returned} list{pluralize(returned)} broke the new limits"
                messages.warning(request, f"{lists} and {pluralize(returned, 'is,are')} returned. Tell the players.")
            return redirect("clubs:board", saved.key)
    elif saving:
        refusal = Refusal("Nothing was saved. Mend what is marked below.")
    context = {"event": event, "club": event.club, "form": form, "sides": fields, "game": catalogue.game}
    context |= {"refusal": refusal, "editing": editing, "quiet": not saving, "more": len(fields) < sides.MOST_SIDES}
    return render(request, "clubs/events/event_form.html", context, status=400 if refusal else 200)
