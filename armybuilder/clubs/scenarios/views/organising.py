"""An organiser publishes a scenario, corrects it or withdraws it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.clubs import access
from armybuilder.clubs.models import ClubScenario
from armybuilder.clubs.pages import form_page, show, unknown_action
from units.rules.refusal import Refusal

from .. import versions
from ..forms import WithdrawalForm


@access.runs_scenario
@form_page
def manage(request: HttpRequest, row: ClubScenario) -> HttpResponse:
    form = WithdrawalForm(request.POST if request.POST.get("do") == "withdraw" else None)
    refusal = None
    if request.method == "POST":
        try:
            return _act(request, row, form)
        except Refusal as error:
            refusal = error
    if row.is_in_hand:
        # A draft is managed from its preview.
        if refusal:
            messages.error(request, str(refusal))
        return redirect(row)
    return show(request, "scenarios/manage", refusal, row=row, club=row.club, form=form, latest=row.versions.last())


def _act(request: HttpRequest, row: ClubScenario, form: WithdrawalForm) -> HttpResponse:
    match request.POST.get("do"):
        case "publish":
            versions.publish(row, request.POST.get("seen", ""))
            messages.success(request, f"Published. {row} is at the address below, for good.")
        case "correct":
            return redirect("clubs:edit-scenario", versions.correction_of(row).key)
        case "discard":
            versions.discard(row)
        case "withdraw" if row.published_at:
            versions.withdraw(row, form.values()["because"])
        case "bring-back":
            versions.bring_back(row)
            messages.success(request, "It is published again." if row.published_at else "The draft is back.")
        case _:
            raise unknown_action()
    return redirect(request.path)
