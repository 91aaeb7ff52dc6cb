"""The builder: one page, and one address that takes its edits."""

import hashlib
import json
from typing import Any
from urllib.parse import quote, urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests
from armybuilder.catalogues import owned
from armybuilder.web.faults import refuse
from armybuilder.web.htmx import is_htmx
from armybuilder.web.offline import LIST, kept_offline
from armybuilder.web.outbox import mark_handled
from units.models.keys import new_key
from units.rules import picking
from units.rules.tree import walk

from .. import drafts, sources, store, updates
from ..builder import operations, rows, tally
from ..builder.advice import advice_on
from ..builder.box import Box
from ..builder.filters import Filters
from ..builder.panel import Panel
from ..builder.picker import Picker, amounts_for_script
from ..builder.settings import ShownSettings
from ..drafts import Draft
from ..pages import ACTIONS, BUILDER_PANELS, OPENING_PANELS, ListPage, Opening

_GONE = "This list has been deleted, or this browser is no longer signed in as its owner."
#: A phone shows one at a time. Each one's key, and its label.
_TABS = {"force": "Force", "units": "Units", "settings": "Settings"}


@kept_offline(LIST)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def builder(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        draft = drafts.own(guests.visitor(request), key)
        return _page(request, store.Outcome(draft), request.GET.get("open", ""))
    if not is_htmx(request) and "edit" not in request.POST:
        return _plain_form(request, key)
    try:
        return _batch(request, key)
    except Http404:
        return refuse(request, _GONE, 404)


def _plain_form(request: HttpRequest, key: str) -> HttpResponse:
    """With JavaScript off. All of a page's forms share its token, so the edit's own is made from the whole form."""
    form = request.POST
    token = _digest(form.urlencode()) if form.get("token") else new_key()
    outcome = store.apply(guests.visitor(request), key, [store.Edit(operations.action(form), token)])
    open_id = form.get("open", "")
    if outcome.refusals:
        return _page(request, outcome, open_id, status=400)
    if outcome.said:
        messages.success(request, outcome.said)
    return redirect(_where_it_was_sent_from(outcome.draft, form))


def _where_it_was_sent_from(draft: Draft, form: QueryDict) -> str:
    """The address of the tab and the row that a plain form was on."""
    url = draft.saved.get_absolute_url()
    verb, _, offer = form.get("do", "").partition("::")
    open_id = form.get("open", "")
    if verb in ("add", "design", "take", "allowance"):
        query = urlencode({**Filters.of(form).in_use, "tab": "units"})
        return f"{url}?{query}#u-{quote(offer)}"
    if form.get("tab") in _TABS:
        return f"{url}?tab={form['tab']}"
    if draft.force.find(open_id):
        return f"{url}?open={open_id}#e-{open_id}"
    return url


def _batch(request: HttpRequest, key: str) -> HttpResponse:
    """From static/js/outbox.js: each `edit` is one tap's form. With none, the page only wants redrawing."""
    user = guests.visitor(request)
    edits = []
    for encoded in request.POST.getlist("edit"):
        form = QueryDict(encoded)
        token = _digest(form.get("token") or new_key())
        edits.append(store.Edit(operations.action(form), token))
    outcome = store.apply(user, key, edits) if edits else store.Outcome(drafts.own(user, key))
    context = _live(outcome, request.POST.get("open", ""))
    needs_frame = request.POST.get("frame") != context["frame"] or outcome.refusals
    if needs_frame:
        context |= _frame(outcome.draft, context["box"], request.POST)
    # Whoever fixes a list's settings has a panel that follows every edit.
    if needs_frame or context["settings_fixed"]:
        context["panels"] = [panel.update_html() for panel in BUILDER_PANELS.parts(outcome.draft)]
    if outcome.refusals:
        # The page keeps a refused value, to be mended. Whatever is done next draws the saved one again.
        context["frame"] = ""
    return mark_handled(HttpResponse(render_to_string("lists/builder/_answer.html", context)))


def _page(request: HttpRequest, outcome: store.Outcome, open_id: str, status: int = 200) -> HttpResponse:
    context = _live(outcome, open_id, token=new_key(), csrf_token=get_token(request))
    context |= _frame(outcome.draft, context["box"], request.GET)
    context["tabs"] = _TABS
    context["tab"] = _opening_tab(outcome.draft, request.GET)
    source = sources.of_draft(outcome.draft, own=True)
    context["source"] = source
    context["actions"] = ACTIONS.parts(ListPage.of(source))
    panels = BUILDER_PANELS.parts(outcome.draft) + OPENING_PANELS.parts(Opening(request, outcome.draft))
    context["panels"] = [panel.html(request) for panel in panels]
    return render(request, "lists/builder.html", context, status=status)


def _opening_tab(draft: Draft, query: QueryDict) -> str:
    """On a phone. A list with nothing in it but what it began with opens on the units on offer."""
    if query.get("tab") in _TABS:
        return str(query["tab"])
    if "open" in query:
        return "force"
    is_searching = "page" in query or Filters.of(query).in_use
    began_with = set(draft.catalogue.game.opening)
    if draft.assignment and not draft.assignment.side.complete:
        began_with.update(entry.unit for entry in walk(draft.assignment.side.fixed))
    is_new = all(entry.unit in began_with for entry in walk(draft.army.units))
    return "units" if is_new or is_searching else "force"


def _live(outcome: store.Outcome, open_id: str, **tokens: str) -> dict[str, Any]:
    """What any edit may change. `tokens` are what its forms need with JavaScript off."""
    draft = outcome.draft
    advice = advice_on(draft)
    report = advice.report
    force = draft.report.force
    box = Box(force, owned.counts_of(draft.saved.owner_id, draft.army.ruleset))
    line = draft.report.line(open_id) if open_id else None
    forms = {"open": open_id if line else "", **tokens}
    panel = ""
    if line:
        context = {"panel": Panel(draft, line), "line": line, "entry": line.entry, "game": line.game}
        panel = render_to_string("lists/builder/_panel.html", context | forms)
    return {
        "outcome": outcome,
        "draft": draft,
        "report": report,
        "settings_fixed": advice.settings_fixed,
        "lacks_fixed_units": advice.lacks_fixed_units,
        "breaks_its_scenario": advice.breaks_its_scenario,
        "game": draft.report.game,
        "rows": rows.draw(draft, report.problems, open_id, panel),
        "tally": json.dumps(tally.counts(force), separators=(",", ":")),
        "left": amounts_for_script(picking.left_to_spend(force), draft.catalogue, absent="Infinity"),
        "box": box,
        "models_needed": json.dumps(box.needed, separators=(",", ":")) if box else "",
        "allowance_room": picking.room_in_allowance(force),
        **forms,
        "frame": _frame_digest(draft, box),
    }


def _frame_digest(draft: Draft, box: Box) -> str:
    """The page sends this back, so that the frame is drawn again only when what it shows has changed."""
    army = draft.army
    shown = (draft.revision.pk, sorted(army.settings.items()), army.name, army.notes, box.owned, draft.side_key)
    return _digest(repr(shown))[:12]


def _frame(draft: Draft, box: Box, query: QueryDict) -> dict[str, Any]:
    """What changes only with the list's name, notes, settings, scenario or catalogue, or the models owned."""
    return {
        "picker": Picker(draft, Filters.of(query), box, query.get("page", "")),
        "settings": ShownSettings(draft),
        "prices": sources.priced_by(draft.revision),
        "update": updates.offered(draft),
    }


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
