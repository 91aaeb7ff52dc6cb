"""The page of one pairing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from armybuilder.clubs.models import Pairing
from armybuilder.clubs.pages import form_page, show

from ..results import result_of


@never_cache
@form_page
def pairing_page(request: HttpRequest, key: str) -> HttpResponse:
    pairing = get_object_or_404(Pairing.objects.select_related("round__event", "first", "second"), key=key)
    result = result_of(pairing, pairing.claims.all())
    return show(request, "rounds/pairing", pairing=pairing, event=pairing.round.event, result=result)
