"""An organiser's page for one entry."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from armybuilder.clubs import access
from armybuilder.clubs.models import Entrant
from armybuilder.clubs.pages import form_page, key_in, own_list, recent_lists, show, unknown_action, uploaded
from units.rules.refusal import Refusal

from .. import entries, rulings
from ..board import Board, Row
from ..forms.entries import ExtensionForm, ReturnForm, SignUpForm, WaiverForm
from ..forms.events import wall_clock
from ..seal import Viewer
from ..terms import Terms

# An organiser sees a private link once, when it is made. To see one again is to replace it, which the player notices.
_JUST_MADE = "entry-link"


def to_rulings(request: HttpRequest, entrant: Entrant, *, with_link: bool = False) -> HttpResponse:
    if with_link:
        request.session[_JUST_MADE] = entrant.secret
    return redirect("clubs:rulings", entrant.key)


@access.runs_entry
@form_page
def rulings_page(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    user = access.account(request)
    event = entrant.event
    refusal = None
    if request.method == "POST":
        try:
            with timezone.override(event.zone):
                messages.success(request, _act(request, entrant))
        except Refusal as error:
            refusal = error
        else:
            entrant.refresh_from_db()
            return to_rulings(request, entrant, with_link=request.POST["do"] == "reissue")
    viewer = Viewer(user, event)
    receipt = entrant.receipt
    sent = request.POST.get("do")
    open_ = viewer.sees_all_of(entrant)
    until = wall_clock(entrant.extended_until, event.zone)
    return show(
        request,
        "events/rulings",
        refusal,
        entrant=entrant,
        event=event,
        row=Row(entrant, receipt if open_ else None),
        board=Board(viewer),
        open=open_,
        sent=sent,
        receipts=entrant.receipts.order_by("-number")[:20] if open_ else (),
        link=entrant.private_url if request.session.pop(_JUST_MADE, None) == entrant.secret else "",
        lists=recent_lists(user, event.revision.ruleset),
        return_form=ReturnForm(initial=request.POST.dict()),
        waiver_form=WaiverForm(initial={"reason": entrant.waiver if open_ else "", **request.POST.dict()}),
        extension_form=ExtensionForm(initial={"until": until, **request.POST.dict()}),
    )


def _act(request: HttpRequest, entrant: Entrant) -> str:
    """Do what was asked, and say what was done."""
    data = request.POST
    seen = key_in(request, "receipt")
    match data.get("do"):
        case "approve":
            rulings.approve(entrant, seen)
            return "Approved."
        case "return":
            rulings.send_back(entrant, seen, ReturnForm(data).values()["comment"])
            return "Returned. The player sees your comment on their entry's page."
        case "waive":
            rulings.waive(entrant, WaiverForm(data).values()["reason"])
            return "The waiver is recorded."
        case "unwaive":
            rulings.waive(entrant, "")
            return "The waiver is taken back."
        case "extend":
            rulings.extend(entrant, until := ExtensionForm(data).values()["until"])
            return f"{entrant} has until {entrant.event.when(until)}." if until else "The event's deadline applies."
        case "amend":
            given = SignUpForm(data).values()
            stands = rulings.amend(entrant, given["name"], given["side"])
            return "Saved." if stands else "Saved. The list breaks that side's limits, and is returned."
        case "submit" | "upload":
            return _submit(request, entrant)
        case "reissue":
            rulings.reissue(entrant)
            return "The old link no longer works, and no browser holds the entry. Give the player this one."
        case "remove":
            rulings.remove(entrant)
            return "The entry is removed, and its place is free."
        case "restore":
            entries.come_back(entrant, None, by_organiser=True)
            return f"{entrant} has a place again."
    raise unknown_action()


def _submit(request: HttpRequest, entrant: Entrant) -> str:
    if request.POST["do"] == "upload":
        army = Terms(entrant.event, entrant.side).read(uploaded(request))
    else:
        army = own_list(request, access.account(request)).army
    entries.submit(entrant, army, by_organiser=True)
    return f"The list is submitted for {entrant}."
