"""The rating calculator."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import guests
from armybuilder.web.htmx import is_htmx
from units import catalogues
from units.rules.catalogue import Item
from units.rules.refusal import Refusal
from units.rules.wwii import GAME, manual
from units.rules.wwii.vehicle import thresholds_of

from .. import own
from ..calculator_form import Calculator


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def calculator(request: HttpRequest) -> HttpResponse:
    revision = own.in_use(guests.visitor(request))
    catalogue = catalogues.load(revision)
    form = Calculator(catalogue, request.POST if request.method == "POST" else request.GET)
    context: dict[str, object] = {"game": GAME, "calculator": form}
    if is_htmx(request) and request.method != "POST":
        return render(request, "vehicles/_rated.html", context)
    action = request.POST.get("do")
    if action in ("save", "new"):
        try:
            item = form.to_save(as_new=action == "new")
            changed = own.save(guests.owner(request), [item], f"Saved {item.name}", seen=revision)
        except Refusal as refusal:
            context["refusal"] = f"Not saved. {refusal}"
        else:
            messages.success(request, _saved_message(item, form.base, changed=changed))
            return redirect("vehicles:mine")
    context["checked"] = form.base is not None and own.is_checked(form.base, catalogues.built_in(GAME.key).items)
    context["tables"] = thresholds_of(catalogue).tables()
    context["formula"] = manual.FORMULA
    return render(request, "vehicles/calculator.html", context, status=400 if "refusal" in context else 200)


def _saved_message(item: Item, base: Item | None, *, changed: bool) -> str:
    if not changed:
        return f"{item.name} is unchanged."
    if base and base.key == item.key and base.name != item.name:
        return f"{item.name} is in your catalogue, in place of {base.name}."
    return f"{item.name} is in your catalogue."
