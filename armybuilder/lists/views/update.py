"""The before and after of moving a list to a newer catalogue."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests
from units import catalogues
from units.rules.checks import used_keys
from units.rules.evaluation import evaluate

from .. import drafts, updates


@never_cache
@require_safe
def preview(request: HttpRequest, key: str) -> HttpResponse:
    draft = drafts.own(guests.visitor(request), key)
    revision = updates.offered(draft)
    if revision is None:
        return redirect(draft.saved)
    after = catalogues.load_keeping(revision, (draft.catalogue.items[key] for key in used_keys(draft.force)))
    comparison = updates.Comparison(draft.report, evaluate(draft.army, after))
    return render(request, "lists/update.html", {"draft": draft, "revision": revision, "comparison": comparison})
