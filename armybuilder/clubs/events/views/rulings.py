"""An organiser's page for one entry."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from armybuilder.clubs import access
from armybuilder.clubs.models import Entrant
from armybuilder.clubs.pages import (
    form_page,
    key_in,
    locked_for,
    own_list,
    recent_lists,
    show,
    unknown_action,
    uploaded,
)
from armybuilder.lists.models import FrozenList
from units.rules.refusal import Refusal

from .. import entries, rulings
from ..board import Board, Row
from ..forms.entries import ExtensionForm, ReturnForm, SignUpForm, WaiverForm
from ..forms.rulings import RulingForms
from ..seal import Viewer
from ..terms import Terms

# An organiser sees a private link once, when it is made. To see one again is to replace it, which the player notices.
_JUST_MADE = "entry-link"
_MOST_LISTED = 20
#: The form that a button is in, where the two have different names.
_FORM_OF = {"upload": "submit", "submit-fixed": "submit", "unwaive": "waive"}


def to_rulings(request: HttpRequest, entrant: Entrant, *, with_link: bool = False) -> HttpResponse:
    if with_link:
        request.session[_JUST_MADE] = entrant.secret
    return redirect("clubs:rulings", entrant.key)


@access.runs_entry
@form_page
def rulings_page(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """`open` names the item of the menu whose form is shown."""
    viewer = Viewer(access.account(request), entrant.event)
    action = request.POST.get("do", "")
    refusal = None
    with locked_for(request, lambda: _locked(entrant), entrant) as entrant:
        may_read = viewer.sees_all_of(entrant)
        forms = RulingForms(entrant, request.POST, may_read=may_read)
        if request.method == "POST" and not forms.clashed:
            try:
                with timezone.override(entrant.event.zone):
                    messages.success(request, _act(request, entrant, forms))
            except Refusal as error:
                refusal = error
            else:
                entrant.refresh_from_db()
                return to_rulings(request, entrant, with_link=action == "reissue")
    receipts = entrant.receipts.select_related("frozen").defer(*FrozenList.bulk_of("frozen"))
    link_is_new = request.session.pop(_JUST_MADE, None) == entrant.secret
    return show(
        request,
        "events/rulings",
        refusal,
        entrant=entrant,
        terms=Terms(entrant.event, entrant.side),
        event=entrant.event,
        row=Row(entrant, entrant.receipt if may_read else None),
        board=Board(viewer),
        may_read=may_read,
        opened=_FORM_OF.get(action, action) or request.GET.get("open", ""),
        receipts=receipts.order_by("-number")[:_MOST_LISTED] if may_read else (),
        rulings=entrant.rulings.select_related("by").order_by("-pk")[:_MOST_LISTED] if may_read else (),
        link=entrant.private_url if link_is_new else "",
        lists=recent_lists(viewer.user, entrant.event.revision.ruleset),
        forms=forms,
    )


def _locked(entrant: Entrant) -> Entrant:
    return get_object_or_404(entries.locked_event(entrant.event_id).entrants, pk=entrant.pk)


def _act(request: HttpRequest, entrant: Entrant, forms: RulingForms) -> str:
    """Do what was asked, and say what was done."""
    user = access.account(request)
    seen = key_in(request, "receipt")
    seen_decision = request.POST.get("decision")
    match request.POST.get("do"):
        case "approve":
            rulings.approve(entrant, seen, by=user, seen_decision=seen_decision)
            return "Approved."
        case "return":
            comment = ReturnForm(request.POST).values()["comment"]
            rulings.send_back(entrant, seen, comment, by=user, seen_decision=seen_decision)
            return "Returned. Tell the player: your comment is on their entry's page."
        case "waive":
            rulings.waive(entrant, WaiverForm(forms.waiver.data).values()["reason"], by=user)
            return "The waiver is recorded."
        case "unwaive":
            if forms.waiver.theirs and entrant.waiver:
                raise Refusal("Someone has changed the waiver since you opened this page. Look again.")
            rulings.waive(entrant, "", by=user)
            return "The waiver is taken back."
        case "extend":
            until = ExtensionForm(forms.extension.data).values()["until"]
            rulings.extend(entrant, until)
            return f"{entrant} has until {entrant.event.when(until)}." if until else "The event's deadline applies."
        case "amend":
            given = SignUpForm(forms.amendment.data).values()
            stands = rulings.amend(entrant, given["name"], given["side"])
            return "Saved." if stands else "Saved. The list breaks that side's limits, and is returned."
        case "submit" | "upload" | "submit-fixed":
            return _submit(request, entrant)
        case "reissue":
            rulings.reissue(entrant)
            return "The old link no longer works. Give the player this one."
        case "remove":
            rulings.remove(entrant)
            return "The entry is removed, and its place is free."
        case "restore":
            entries.come_back(entrant, None, by_organiser=True)
            return f"{entrant} has a place again."
    raise unknown_action()


def _submit(request: HttpRequest, entrant: Entrant) -> str:
    terms = Terms(entrant.event, entrant.side)
    if request.POST["do"] == "upload":
        army, claimed = terms.read_with_catalogue(uploaded(request))
    elif request.POST["do"] == "submit-fixed" and terms.role.complete:
        army, claimed = terms.opening(), terms.catalogue
    else:
        draft = own_list(request, access.account(request))
        army, claimed = draft.army, draft.catalogue
    entries.submit(entrant, army, by_organiser=True, built_with=claimed)
    return f"The list is submitted for {entrant}."
