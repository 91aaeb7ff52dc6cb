"""The odds between a battle's survivors, for its players and its spectators."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.odds.views import odds_page
from units.rules.odds.combat import Combat, combat_of
from units.rules.play.playing import PieceInPlay
from units.rules.play.sheet import every_piece

from .. import access
from ..access import Seat
from ..layout import PIECES_TO_A_PAGE, SideLayout, Tile
from ..odds.camps import Camp, CatalogueCamp, SideCamp
from ..odds.form import BattleOddsForm
from ..state import BattleState, SideState, state_of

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
    form = BattleOddsForm(request.GET, combat, attacking, defending)
    context |= {"attacking_side": number, "sides": _tabs(seat, state)}
    if seat.side and not seat.battle.ended_at and form.target and form.target.in_play:
        side = next(each for each in state.sides if each.side.number != number)
        context["mark_url"] = _address_on_sheet(sheet_url, side, form.target.in_play)
    return odds_page(request, _TEMPLATE, form, context)


def _tabs(seat: Seat, state: BattleState) -> list[tuple[int, str]]:
    """Each side's number and label, to match the sheet's tabs."""
    if seat.side:
        return [(seat.side, "I attack"), (_ENEMY_OF[seat.side], "They attack")]
    colours = {each.side.number: each.side.colour for each in state.sides}
    return [(number, f"{colours.get(number, CatalogueCamp.title)} attacks") for number in _ENEMY_OF]


def _address_on_sheet(sheet_url: str, side: SideState, piece: PieceInPlay) -> str:
    """The tab, the page and the tile that show a piece."""
    layout = SideLayout(side, "")
    query = {"tab": layout.page.name}
    marked = (each for each in every_piece(side.sheet.pieces) if each.tracks)
    place = next((place for place, each in enumerate(marked) if each is piece), 0)
    if place >= PIECES_TO_A_PAGE:
        query["page"] = f"{layout.page.name}:{place // PIECES_TO_A_PAGE + 1}"
    return f"{sheet_url}?{urlencode(query)}#{Tile(layout, piece).id}"


def _camp(state: BattleState, number: int, combat: Combat, *, attacking: bool) -> Camp:
    for side in state.sides:
        if side.side.number == number:
            return SideCamp(side, combat, attacking=attacking)
    return CatalogueCamp(state.battle.game, combat, attacking=attacking)
