"""The odds between a battle's survivors, for its players and its spectators."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.odds.views import odds_page
from units.rules.odds.combat import Combat, combat_of

from .. import access
from ..access import Seat
from ..odds.camps import Camp, CatalogueCamp, SideCamp
from ..odds.form import BattleOddsForm
from ..state import BattleState, state_of

_TEMPLATE = "battles/odds.html"
_ENEMY_OF = {1: 2, 2: 1}


@never_cache
@require_safe
def odds(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, access.as_player(request, key), reverse("battles:battle", args=[key]))


@never_cache
@require_safe
def watch_odds(request: HttpRequest, key: str) -> HttpResponse:
    return _page(request, access.as_spectator(request, key), reverse("battles:watch", args=[key]))


def _page(request: HttpRequest, seat: Seat, sheet_url: str) -> HttpResponse:
    game = seat.battle.game
    context = {"seat": seat, "game": game, "sheet_url": sheet_url}
    combat = combat_of(game)
    if combat is None:
        return render(request, _TEMPLATE, context)
    state = state_of(seat.battle)
    number = {"1": 1, "2": 2}.get(request.GET.get("side", ""), seat.side or 1)
    attacking = _camp(state, number, combat, attacking=True)
    defending = _camp(state, _ENEMY_OF[number], combat, attacking=False)
    sides = sorted([(number, attacking.title), (_ENEMY_OF[number], defending.title)])
    form = BattleOddsForm(request.GET, combat, attacking, defending)
    return odds_page(request, _TEMPLATE, form, {**context, "attacking_side": number, "sides": sides})


def _camp(state: BattleState, number: int, combat: Combat, *, attacking: bool) -> Camp:
    for side in state.sides:
        if side.side.number == number:
            return SideCamp(side, combat, attacking=attacking)
    return CatalogueCamp(state.battle.game, combat, attacking=attacking)
