"""The home-made units that an organiser may take into a draft: their own, or those of a list that they can open."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from armybuilder.catalogues import home_units
from armybuilder.clubs import access
from armybuilder.clubs.models import ClubCatalogue
from armybuilder.clubs.pages import form_page, key_in, page_of, show
from armybuilder.lists import addresses
from units.rules.catalogue import Item
from units.rules.refusal import Refusal

from .. import adopting
from ..drafting import CatalogueDraft


@access.runs_catalogue
@form_page
def take_home_made(request: HttpRequest, row: ClubCatalogue) -> HttpResponse:
    if row.game.designer is None:
        raise Http404
    link = key_in(request, "link").strip()
    offered: list[Item] = []
    refusal = None
    try:
        if link:
            offered = adopting.in_list(addresses.find(request, link), row)
        else:
            offered = list(home_units.of_player(access.account(request).pk, row.game.key).values())
        if request.method == "POST":
            item = adopting.take(row, offered, request.POST.get("take", ""))
            messages.success(request, f"{item.name} is in the draft. Players see it once you publish.")
            return redirect(request.get_full_path())
    except Refusal as error:
        refusal = error
    draft = CatalogueDraft(row)
    page = page_of(request, [adopting.Candidate(draft, item) for item in offered], 50)
    return show(request, "catalogues/home_made", refusal, row=row, club=row.club, link=link, page=page)
