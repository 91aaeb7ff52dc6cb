"""Paste a list: as a new one, or into one that is open. Only the button that saves stores anything."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import capfirst, pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests, repeats
from armybuilder.catalogues import personal
from armybuilder.web.htmx import is_htmx
from armybuilder.web.turns import heavy
from units import catalogues
from units.rules.catalogue import Catalogue
from units.rules.refusal import Refusal
from units.rules.tree import Entry, check_size

from .. import drafts, pasting, sources, store
from ..builder.offers import made_offers
from ..drafts import Draft
from ..pasting import Paste
from ..previews import Preview
from ..proposals import Proposal

_CHANGED = "Not saved yet: something has changed since the preview. Check this one, then save."


@heavy("POST")
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest, key: str | None = None) -> HttpResponse:
    """With a `key`, into that list."""
    draft = drafts.own(guests.visitor(request), key) if key else None
    form = request.POST
    context: dict[str, Any] = {
        "draft": draft,
        "text": pasting.text_of(form),
        "ruleset": form.get("ruleset") or request.GET.get("ruleset", ""),
    }
    if not context["text"].strip():
        if "preview" in form or repeats.has_token(request):
            context["refusal"] = "Paste your list into the box first."
        return _page(request, context)
    try:
        pasted, proposal = _read_into(request, draft) if draft else _read_as_new(request)
        proposal = replace(proposal, keeps_unread=pasting.keeps_unread(form))
        check_size(proposal.army)
        context |= _previewed(request, pasted, proposal)
        # Only the button that saves sends a token.
        if repeats.has_token(request):
            return _save(request, proposal, draft)
    except Refusal as refusal:
        context["refusal"] = str(refusal)
    return _page(request, context)


def _read_as_new(request: HttpRequest) -> tuple[Paste, Proposal]:
    """A text that cannot be read as the chosen game, since it names another, is read as that one."""
    user = guests.visitor(request)
    owner_id = user.pk if user else None
    revision_of = cache(partial(personal.revision_in_use, owner_id))

    def catalogue_of(ruleset: str) -> Catalogue:
        return catalogues.load(revision_of(ruleset))

    designs_of = partial(_designs, owner_id, catalogue_of)
    chosen = request.POST.get("ruleset") or None
    try:
        pasted = pasting.read(request.POST, catalogue_of, chosen, designs_of)
    except Refusal as under_the_chosen_game:
        if chosen is None:
            raise
        try:
            pasted = pasting.read(request.POST, catalogue_of, None, designs_of)
        except Refusal:
            raise under_the_chosen_game from None
    return pasted, Proposal(pasted.reading, revision_of(pasted.reading.army.ruleset))


def _read_into(request: HttpRequest, draft: Draft) -> tuple[Paste, Proposal]:
    ruleset = draft.army.ruleset

    def catalogue_of(named: str) -> Catalogue:
        return draft.catalogue if named == ruleset else catalogues.built_in(named)

    designs_of = partial(_designs, draft.saved.owner_id, catalogue_of)
    pasted = pasting.read(request.POST, catalogue_of, ruleset, designs_of)
    return pasted, Proposal(pasted.reading, draft.revision, draft.army)


def _designs(owner_id: int | None, catalogue_of: Callable[[str], Catalogue], ruleset: str) -> list[Entry]:
    return [offer.entry for offer in made_offers(catalogue_of(ruleset), {}, owner_id)]


def _previewed(request: HttpRequest, pasted: Paste, proposal: Proposal) -> dict[str, Any]:
    reading = pasted.reading
    # Prices may depend on the settings, and an open list keeps its own.
    reading = replace(reading, army=replace(reading.army, settings=proposal.army.settings))
    page = None if "preview" in request.POST else request.POST.get("page")
    return {
        "preview": Preview(reading, pasted.questions, page),
        "proposal": proposal,
        "ruleset": reading.army.ruleset,
        "prices": sources.priced_by(proposal.revision),
    }


def _save(request: HttpRequest, proposal: Proposal, draft: Draft | None) -> HttpResponse:
    if request.POST.get("previewed") != proposal.fingerprint:
        raise Refusal(_CHANGED)
    if not proposal.reading.army.units:
        raise Refusal("No unit has been read yet, so there is nothing to save.")
    if draft is None:
        saved = store.create(guests.owner(request), proposal.army, proposal.revision)
    else:
        saved = draft.saved
        outcome = store.apply(saved.owner, saved.key, [store.Edit(partial(_with_paste, proposal))])
        if outcome.refusals:
            raise outcome.refusals[0]
        messages.success(request, "Added the pasted units. Undo takes them back.")
    if proposal.reading.unread:
        messages.warning(request, _where_unread_lines_are(proposal))
    return redirect(saved)


def _with_paste(proposal: Proposal, draft: Draft) -> Draft:
    """`draft` is the list under its lock, which another tab may have edited since it was read."""
    now = replace(proposal, revision=draft.revision, before=draft.army)
    if now.fingerprint != proposal.fingerprint:
        raise Refusal(_CHANGED)
    return replace(draft, army=now.army, label="Added the pasted units")


def _where_unread_lines_are(proposal: Proposal) -> str:
    unread = len(proposal.reading.unread_lines)
    not_read = f"{capfirst(proposal.left_out)} {pluralize(unread, 'was,were')} not read."
    if not proposal.keeps_unread:
        return not_read
    if proposal.not_noted:
        return f"{not_read} The list's notes, under Settings, had room for {len(proposal.noted):,}."
    return f"{not_read} {pluralize(unread, 'It is,They are')} in the list's notes, under Settings."


def _page(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    if is_htmx(request):
        return render(request, "lists/paste/_answer.html", context)
    return render(request, "lists/paste.html", context, status=400 if "refusal" in context else 200)
