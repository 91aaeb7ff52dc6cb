"""An organiser starts a scenario, and works on its draft."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

from armybuilder.clubs import access
from armybuilder.clubs.events import scenarios as playable
from armybuilder.clubs.events.forms import sides
from armybuilder.clubs.events.forms.events import usual_revision
from armybuilder.clubs.events.forms.sided import SidedForm
from armybuilder.clubs.models import Club, ClubScenario
from armybuilder.clubs.pages import form_page, key_in, locked_for, own_list, recent_lists, show
from armybuilder.web import merging
from armybuilder.web.merging import Merged
from units import catalogues
from units.models.keys import new_key
from units.rules import registry, scenarios
from units.rules.names import same_name
from units.rules.refusal import Refusal
from units.rules.scenarios import Scenario

from .. import in_the_builder, versions
from ..forms import ScenarioForm, Sources

#: In the address of a new scenario's form, what tells it from any other.
_FORM = "form"


@access.runs_club
@form_page
def new(request: HttpRequest, club: Club) -> HttpResponse:
    """`game` names the rule set, or `scenario` one to start from."""
    address, ruleset = key_in(request, "scenario"), request.GET.get("game", "")
    if not address and ruleset not in registry.games():
        return show(request, "scenarios/choose_start", club=club, offers=playable.on_offer(club))
    series = _series_of_form(request, club)
    with locked_for(request, club.lock, None):
        saved = access.SCENARIOS.filter(series=series, number=1).first()
        if saved and request.method != "POST":
            return redirect("clubs:edit-scenario", saved.key)
        draft = saved or _unsaved(club, series, address, ruleset)
        if request.method != "POST" and _FORM not in request.GET:
            return redirect(f"{request.get_full_path()}&{_FORM}={new_key()}")
        return _form(request, _sources(request, draft))


def _series_of_form(request: HttpRequest, club: Club) -> str:
    """One form makes one draft. Its address names it, since that is all that the Back button is sure to keep."""
    if _FORM not in request.GET:
        return new_key()
    return salted_hmac("scenario form", f"{club.pk} {request.GET[_FORM]}", algorithm="sha256").hexdigest()[:32]


def _unsaved(club: Club, series: str, address: str, ruleset: str) -> ClubScenario:
    if address:
        start = playable.chosen(club, address)
        revision = start.revision
        scenario = replace(start.scenario, key=series)
        if start.is_shipped:
            scenario = replace(scenario, credit=f"By {club}, after “{scenario.name}”. {scenario.credit}")
    else:
        revision = usual_revision(club, ruleset)
        scenario = Scenario(key=series, name="", briefing="", sides=(), victory="", credit=f"By {club}.")
    return ClubScenario(club=club, series=series, revision=revision, document=scenarios.write(scenario))


@access.runs_scenario
@form_page
def edit(request: HttpRequest, draft: ClubScenario) -> HttpResponse:
    if draft.published_at and request.method != "POST":
        return redirect("clubs:manage-scenario", draft.key)
    with locked_for(request, lambda: versions.locked(draft), draft) as draft:
        if "take-for" in request.POST:
            return _take_fixed_units(request, draft)
        sources = _sources(request, draft)
        merged = sides.merge(request.POST, merging.values_of(ScenarioForm(None, draft)), sources.unsent_sides())
        return _form(request, sources, merged)


def _take_fixed_units(request: HttpRequest, draft: ClubScenario) -> HttpResponse:
    """The way back from the builder. A refusal leads to the list, which is where it can be mended."""
    built = None
    try:
        built = own_list(request, access.account(request))
        side = in_the_builder.take_fixed_units(draft, request.POST["take-for"], built)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(built.saved if built else request.path)
    messages.success(request, f"The draft is saved, with the fixed units of {side.name}.")
    slot = [each.key for each in draft.scenario.sides].index(side.key)
    return redirect(f"{request.path}#side{slot}")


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
    verb, _, slot = data.get("do", "save").partition(":")
    sided = SidedForm("A scenario", form, side_fields, catalogue, merged, form.is_bound and verb in ("save", "build"))
    if saved := sided.saved_by(lambda: _save(request, form, side_fields, slot)):
        return saved
    return sided.draw(request, "clubs/scenarios/form.html", draft=sources.draft, club=sources.draft.club)


def _save(request: HttpRequest, form: ScenarioForm, side_fields: list[sides.SideFields], slot: str) -> HttpResponse:
    """Leads to the preview, or to the builder if `slot` is that of a side whose fixed units are to be built."""
    scenario = form.scenario(side_fields)
    if len({same_name(side.name) for side in scenario.sides}) < len(scenario.sides):
        raise Refusal("Two sides have the same name. Rename one.")
    if len({side.key for side in scenario.sides}) < len(scenario.sides):
        raise Refusal("A side was sent twice. Drop one of the two.")
    versions.save_draft(form.draft, scenario, form.revision_chosen, form.cleaned_data.get("note", ""))
    for fields, side in zip(side_fields, scenario.sides, strict=True):
        if str(fields.slot) == slot:
            return redirect(in_the_builder.start_fixed_units(access.account(request), form.draft, side))
    messages.success(request, "The draft is saved.")
    return redirect(form.draft)
