"""Setting counts by pasting. The text is read as a pasted list is, and nothing is stored until a way is chosen."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import Truncator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from armybuilder.catalogues import personal
from armybuilder.games.lookup import game_or_404
from armybuilder.lists import pasting
from armybuilder.lists.builder.offers import made_offers
from armybuilder.lists.previews import Preview
from armybuilder.web.htmx import is_htmx
from armybuilder.web.turns import heavy
from units import catalogues
from units.rules.catalogue import Catalogue
from units.rules.force import Force
from units.rules.game import Game
from units.rules.listtext.result import Reading
from units.rules.refusal import Refusal
from units.rules.tree import Entry

from ..intake import ADD, SET, Intake

#: Of the lines that were not read, how many the message after saving names.
_MOST_NAMED = 10


@heavy("POST")
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    context: dict[str, Any] = {"game": game, "text": pasting.text_of(request.POST)}
    if request.method != "POST":
        return render(request, "owned/paste.html", context)
    try:
        pasted = _read(request, game)
        reading = pasted.reading
        intake = Intake(request, Force(reading.army, reading.catalogue), (SET, ADD))
        page = None if "preview" in request.POST else request.POST.get("page")
        context |= {"preview": Preview(reading, pasted.questions, page), "intake": intake}
        if "way" in request.GET:
            answer = intake.apply()
            _tell_of_unread(request, reading)
            return answer
    except Refusal as refusal:
        context["refusal"] = str(refusal)
    if is_htmx(request):
        return render(request, "owned/_pasted.html", context)
    return render(request, "owned/paste.html", context, status=400 if "refusal" in context else 200)


def _read(request: HttpRequest, game: Game) -> pasting.Paste:
    if not pasting.text_of(request.POST).strip():
        raise Refusal("Paste your models into the box first.")
    owner_id = request.user.pk

    def catalogue_of(ruleset: str) -> Catalogue:
        return catalogues.load(personal.revision_in_use(owner_id, ruleset))

    def designs_of(ruleset: str) -> list[Entry]:
        return [offer.entry for offer in made_offers(catalogue_of(ruleset), {}, owner_id)]

    return pasting.read(request.POST, catalogue_of, game.key, designs_of)


def _tell_of_unread(request: HttpRequest, reading: Reading) -> None:
    if not reading.unread:
        return
    named = [f"“{Truncator(unread.text).chars(60)}”" for unread in reading.unread[:_MOST_NAMED]]
    if more := len(reading.unread) - len(named):
        named.append(f"and {more:,} more")
    messages.warning(request, f"Not read, and so not counted: {', '.join(named)}.")
