"""A new list from a file. One that has anything to tell is shown first, and made by a second request."""

import json
from copy import copy
from functools import cache, partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from armybuilder.accounts import guests, repeats
from armybuilder.catalogues import personal
from armybuilder.web.turns import heavy
from units import catalogues
from units.models import CatalogueRevision
from units.rules import jsontext, limits, listfile
from units.rules.catalogue import Catalogue
from units.rules.listtext.result import Reading
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList
from units.sheets import list_reading

from .. import sources, store
from ..previews import Preview
from ..proposals import Proposal
from . import mine, paste


class _InUse:
    """The catalogues that the visitor's new lists start on."""

    def __init__(self, request: HttpRequest) -> None:
        user = guests.visitor(request)
        self.revision = cache(partial(personal.revision_in_use, user.pk if user else None))

    def catalogue(self, ruleset: str) -> Catalogue:
        return catalogues.load(self.revision(ruleset))


@heavy("POST")
@repeats.answers_its_own
@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    """Takes a `file`, or the `list` and the `revision` that its preview sends back."""
    file = request.FILES.get("file")
    if file is None and "list" not in request.POST:
        return mine.refused(request, "Choose a list file first.")
    try:
        if file is None:
            return _previewed(request)
        return _opened(request, file.read(list_reading.MOST_BYTES), file.name or "")
    except Refusal as refusal:
        return mine.refused(request, f"{file.name if file else 'The list'} was not opened. {refusal}")


def _opened(request: HttpRequest, data: bytes, file_name: str) -> HttpResponse:
    form = list_reading.form_of(data, file_name)
    if form == "list file":
        army, catalogue = listfile.loads(data, catalogues.built_in)
        return repeats.answer_once(request, lambda: _made(request, army, catalogues.pin(catalogue)))
    in_use = _InUse(request)
    if form == "sheet":
        reading = list_reading.from_sheet(data, in_use.catalogue)
    else:
        text = list_reading.text_of(data)
        exported = list_reading.from_exported_text(text, in_use.catalogue)
        if exported is None:
            return _as_if_pasted(request, text)
        reading = exported
    revision = in_use.revision(reading.army.ruleset)
    if list_reading.all_to_tell(reading):
        return _preview(request, reading, revision, file_name)
    return repeats.answer_once(request, partial(_made, request, reading.army, revision))


def _as_if_pasted(request: HttpRequest, text: str) -> HttpResponse:
    """A typed list may need its game chosen and its lines mended, which that page is for."""
    pasted = copy(request)
    pasted.path = reverse("lists:paste")
    form = QueryDict(mutable=True)
    form.update({"text": text, "preview": ""})
    pasted.POST = form  # type: ignore[assignment]
    return paste.paste(pasted)


def _preview(request: HttpRequest, reading: Reading, revision: CatalogueRevision, file_name: str) -> HttpResponse:
    proposal = Proposal(reading, revision)
    context = {
        "file_name": file_name,
        "preview": Preview(reading),
        "proposal": proposal,
        "prices": sources.priced_by(revision),
        "list": json.dumps(listfile.write(proposal.army, reading.catalogue, with_catalogue=False), ensure_ascii=False),
    }
    return render(request, "lists/upload.html", context)


def _previewed(request: HttpRequest) -> HttpResponse:
    in_use = _InUse(request)
    raw = jsontext.loads(request.POST.get("list", "").encode(errors="replace"), limits.DOWNLOAD_BYTES)
    army, _ = listfile.read(raw, in_use.catalogue)
    revision = in_use.revision(army.ruleset)
    if request.POST.get("revision") != str(revision.pk):
        raise Refusal("Your catalogue has changed since the preview. Upload the file again.")
    return repeats.answer_once(request, partial(_made, request, army, revision))


def _made(request: HttpRequest, army: ArmyList, revision: CatalogueRevision) -> HttpResponse:
    return redirect(store.create(guests.owner(request), army, revision))
