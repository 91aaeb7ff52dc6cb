"""A club's published catalogue, and building against it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from armybuilder.accounts import guests
from armybuilder.catalogues import changes
from armybuilder.clubs import access
from armybuilder.clubs.pages import form_page, key_in, show
from armybuilder.games.tables import groups
from armybuilder.lists import store
from units import catalogues
from units.rules.picking import hints_found
from units.rules.tree import ArmyList


@never_cache
@form_page
def catalogue(request: HttpRequest, key: str) -> HttpResponse:
    """`revision` is the number of an earlier one. A POST starts a list on the one shown."""
    row = get_object_or_404(access.CATALOGUES.defer("items"), catalogue__key=key)
    revisions = {str(each.number): each for each in row.catalogue.revisions.exclude(number=None).order_by("-number")}
    number = key_in(request, "revision")
    revision = revisions.get(number) if number else row.catalogue.current
    if revision is None:
        raise Http404
    game = row.game
    if request.method == "POST":
        army = ArmyList(game.key, game.opening_units())
        return redirect(store.create(guests.owner(request), army, revision))
    loaded = catalogues.load(revision)
    query = request.GET.get("q", "")
    sort = request.GET.get("sort", "")
    return show(
        request,
        "catalogues/catalogue",
        row=row,
        club=row.club,
        game=game,
        revision=revision,
        revisions=revisions.values(),
        changes=changes.from_built_in(loaded),
        groups=groups(loaded, query, sort, request.GET.get("page", "")),
        hints=hints_found(loaded, query),
        query=query,
        sort=sort,
        organises=row.club.is_run_by(guests.visitor(request)),
    )
