"""An organiser starts a scenario, and works on its draft."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armybuilder.clubs import access
from armybuilder.clubs.events import scenarios as playable
from armybuilder.clubs.events.forms import sides
from armybuilder.clubs.events.forms.events import usual_revision
from armybuilder.clubs.models import Club, ClubScenario
from armybuilder.clubs.pages import form_page, key_in, locked_for, recent_lists, show
from armybuilder.web import merging
from armybuilder.web.merging import Merged
from units import catalogues
from units.rules import registry, scenarios
from units.rules.names import same_name
from units.rules.refusal import Refusal
from units.rules.scenarios import Scenario

from .. import versions
from ..forms import ScenarioForm, Sources


@access.runs_club
@form_page
def new(request: HttpRequest, club: Club) -> HttpResponse:
    """`game` names the rule set, or `scenario` one to start from."""
    if address := key_in(request, "scenario"):
        start = playable.chosen(club, address)
        draft = ClubScenario(club=club, revision=start.revision)
        scenario = replace(start.scenario, key=draft.series)
        if start.is_shipped:
            scenario = replace(scenario, credit=f"By {club}, after “{scenario.name}”. {scenario.credit}")
    elif (ruleset := request.GET.get("game", "")) in registry.games():
        draft = ClubScenario(club=club, revision=usual_revision(club, ruleset))
        scenario = Scenario(key=draft.series, name="", briefing="", sides=(), victory="", credit=f"By {club}.")
    else:
        return show(request, "scenarios/choose_start", club=club, offers=playable.on_offer(club))
    draft.document = scenarios.write(scenario)
    return _form(request, _sources(request, draft))


@access.runs_scenario
@form_page
def edit(request: HttpRequest, draft: ClubScenario) -> HttpResponse:
    if draft.published_at and request.method != "POST":
        return redirect("clubs:manage-scenario", draft.key)
    with locked_for(request, lambda: versions.locked(draft), draft) as draft:
        sources = _sources(request, draft)
        merged = sides.merge(request.POST, merging.values_of(ScenarioForm(None, draft)), sources.unsent_sides())
        return _form(request, sources, merged)


def _sources(request: HttpRequest, draft: ClubScenario) -> Sources:
    lists = recent_lists(access.account(request), draft.revision.ruleset)
    return Sources(draft, lists, catalogues.load(draft.revision))


def _form(request: HttpRequest, sources: Sources, merged: Merged | None = None) -> HttpResponse:
    """`merged` is set when a saved draft is edited."""
    data = merged.data if merged else request.POST
    form = ScenarioForm(data if request.POST else None, sources.draft)
    catalogue = catalogues.load(form.revision_chosen)
    sources = replace(sources, catalogue=catalogue)
    side_fields = sides.read(data, catalogue, sources.form) if form.is_bound else sources.unsent_sides()
    saving = form.is_bound and data.get("do", "save") == "save"
    clashed = bool(merged and merged.clashes)
    refusal = None
    if saving and not clashed:
        try:
            return _save(request, form, side_fields)
        except Refusal as error:
            refusal = error
    context = {
        "draft": sources.draft,
        "club": sources.draft.club,
        "game": catalogue.game,
        "form": form,
        "sides": side_fields,
        "merged": merged,
        "refusal": refusal,
        "quiet": not saving,
        "has_lists": bool(sources.lists),
        "limits": " · ".join(each.summary(catalogue) for each in side_fields),
        "unfolded": form.is_bound or "sides" in request.GET,
        "more": len(side_fields) < sides.MOST_SIDES,
    }
    return render(request, "clubs/scenarios/form.html", context, status=400 if refusal or clashed else 200)


def _save(request: HttpRequest, form: ScenarioForm, side_fields: list[sides.SideFields]) -> HttpResponse:
    if not form.is_valid() or not all(each.valid for each in side_fields):
        raise Refusal("Nothing was saved. Mend what is marked below.")
    if len(side_fields) > sides.MOST_SIDES:
        raise Refusal(f"A scenario has at most {sides.MOST_SIDES} sides. Drop some.")
    scenario = form.scenario(side_fields)
    if len({same_name(side.name) for side in scenario.sides}) < len(scenario.sides):
        raise Refusal("Two sides have the same name. Rename one.")
    if len({side.key for side in scenario.sides}) < len(scenario.sides):
        raise Refusal("A side was sent twice. Drop one of the two.")
    versions.save_draft(form.draft, scenario, form.revision_chosen, form.cleaned_data.get("note", ""))
    messages.success(request, "The draft is saved.")
    return redirect(form.draft)
