"""My battles, and removing one."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.accounts import guests

from .. import access, listing
from ..models import Battle

_TO_A_PAGE = 20


@never_cache
@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    """`undo` is the key of a battle that has just been removed."""
    user = guests.visitor(request)
    page = Paginator(listing.battles_of(user), _TO_A_PAGE).get_page(request.GET.get("page"))
    removed = []
    if user and (key := request.GET.get("undo", "").replace("\x00", "")):
        battles = Battle.objects.filter(key=key, sides__player=user, sides__removed_at__isnull=False)
        removed = listing.rows(user, battles)
    return render(request, "battles/mine.html", {"page": page, "rows": listing.rows(user, page), "removed": removed})


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    """Takes it off the asker's list alone, or with `undo` puts it back. This shows nothing, so a seal is no bar."""
    side = access.side_of(guests.visitor(request), access.sides_of(key=key))
    if side is None:
        raise Http404
    is_undone = "undo" in request.POST
    side.removed_at = None if is_undone else timezone.now()
    side.save(update_fields=["removed_at"])
    query = {} if is_undone else {"undo": key}
    if page := request.POST.get("page"):
        query["page"] = page
    return redirect(reverse("battles:mine", query=query))
