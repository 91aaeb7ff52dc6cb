"""Finish for me: ways to complete or mend a saved list, and applying one."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.accounts import guests
from armybuilder.lists import drafts, store
from armybuilder.lists.builder import operations
from armybuilder.lists.drafts import Draft
from armybuilder.web.controls import control
from armybuilder.web.forms import submitted
from armybuilder.web.htmx import is_htmx
from armybuilder.web.searching import rows_found
from units.models.keys import new_key
from units.rules import edits, itemfile
from units.rules.refusal import Refusal
from units.rules.solver.solving import solving_of

from ..question import Question, state_of
from ..shown import Shown

_CHANGED = "The list has changed since that suggestion was made. Here are new ones."
_GONE = "That suggestion is no longer on offer, perhaps because your designs or models have changed. Here are new ones."


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def finish(request: HttpRequest, key: str) -> HttpResponse:
    """A POST stores nothing either: the ticks are too many for an address."""
    draft = drafts.own(guests.visitor(request), key)
    question = Question(draft, request.POST or request.GET)
    response = _page(request, question)
    if is_htmx(request):
        # So that a reload still keeps to the box.
        response["HX-Replace-Url"] = reverse("solver:finish", args=[key], query=question.box_query)
    return response


@never_cache
@require_safe
def search(request: HttpRequest, key: str) -> HttpResponse:
    """Among the units that may be ticked."""
    question = Question(drafts.own(guests.visitor(request), key), QueryDict())
    found = question.found(request.GET.get("q", ""))
    return rows_found({f"tick-{choice}": other_name for choice, other_name in found.items()})


@never_cache
@require_POST
def apply(request: HttpRequest, key: str) -> HttpResponse:
    """The solver is repeatable, so the suggestion is worked out again, before the list is locked."""
    form = request.POST
    asked = QueryDict(form.get("asked", ""))
    question = Question(drafts.own(guests.visitor(request), key), asked)
    chosen = _suggestion_named(question, form.get("suggestion"))

    def take(draft: Draft) -> Draft:
        state = state_of(draft)
        if form.get("state") != state or state_of(question.draft) != state:
            raise Refusal(_CHANGED)
        if chosen is None:
            raise Refusal(_GONE)
        return replace(draft, army=chosen.suggestion.report.army, label=_label(question, chosen))

    outcome = _edit(request, key, take)
    if outcome.refusals:
        return _page(request, Question(outcome.draft, asked), outcome.refusals[0], 409)
    if outcome.said:
        messages.success(request, f"{outcome.said}. Undo takes it back.")
    else:
        messages.info(request, "That suggestion was already applied.")
    return redirect(outcome.draft.saved)


@never_cache
@require_POST
def set_budget(request: HttpRequest, key: str) -> HttpResponse:
    def budgeted(draft: Draft) -> Draft:
        asked = solving_of(draft.catalogue.game).budget_settings(draft.catalogue)
        given = submitted(request.POST, asked, operations.SETTING)
        if all(value is None for value in given.values()):
            raise Refusal("Give a number for the budget.")
        return replace(draft, army=edits.configure(draft.army, given), label="Set the budget")

    outcome = _edit(request, key, budgeted)
    if outcome.refusals:
        return _page(request, Question(outcome.draft, QueryDict()), outcome.refusals[0], 400)
    return redirect("solver:finish", key)


def _suggestion_named(question: Question, name: str | None) -> Shown | None:
    for shown in (*question.repairs, *question.shown):
        if shown.name == name:
            return shown
    return None


def _label(question: Question, chosen: Shown) -> str:
    if chosen.mends and not chosen.suggestion.added:
        return "Mended the list"
    if question.answer.mends:
        return "Mended and finished the list"
    return "Finished the list"


def _edit(request: HttpRequest, key: str, action: Callable[[Draft], Draft]) -> store.Outcome:
    """A page's forms share its token, so the edit's own is made from the whole form."""
    form = sorted((name, value) for name, value in request.POST.items() if name != "csrfmiddlewaretoken")
    token = itemfile.digest(form)[:32] if request.POST.get("token") else new_key()
    return store.apply(guests.visitor(request), key, [store.Edit(action, token)])


def _page(request: HttpRequest, question: Question, refusal: Refusal | None = None, status: int = 200) -> HttpResponse:
    draft = question.draft
    standing = question.finisher.standing
    context = {
        "draft": draft,
        "report": draft.report,
        "question": question,
        "answer": question.answer,
        "standing": standing,
        "state": state_of(draft),
        "refusal": refusal,
    }
    if not standing.budgets:
        asked = standing.solving.budget_settings(draft.catalogue)
        context["budget"] = [control(each, draft.force.settings, operations.SETTING) for each in asked]
    template = "solver/_answer.html" if is_htmx(request) else "solver/finish.html"
    return render(request, template, context, status=status)
