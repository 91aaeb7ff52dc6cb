"""Drawing the sheet: all of it for its page, and only what has changed for an answer."""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator

from armybuilder.web.registry import Link
from units.rules.numbers import Exact
from units.rules.play.playing import PlayTrack

from .access import Seat
from .controls import Control, posted
from .layout import Place, SideLayout, Tile
from .models import BattleSide
from .models.marks import path_from
from .pages import ACTIONS
from .state import FIRST_TURN, LAST_TURN, MOST_OBJECTIVES, OBJECTIVES, TURN, WHOLE_BATTLE, BattleState

_TURNS = PlayTrack(TURN.track, "Turn", LAST_TURN, is_count=True)
_OBJECTIVES = PlayTrack(OBJECTIVES.track, "Objectives", MOST_OBJECTIVES, is_count=True)
_LETTERS_TO_A_TAB = 11
#: The side, path and copy that a button's mark starts with.
_PIECE_OF_BUTTON = re.compile(r"\d+:[\d.]+:\d+")


@dataclass(frozen=True, eq=False)
class ShownSide:
    #: "Mine" or "Theirs" for a player, and the side's name for a spectator.
    label: str
    layout: SideLayout
    score: Exact

    @property
    def title(self) -> str:
        return self.layout.state.side.name

    @property
    def losses(self) -> list[tuple[str, Exact]]:
        sheet = self.layout.state.sheet
        return [(total.label, sheet.lost[total.key]) for total in sheet.playing.losses]

    @cached_property
    def objectives(self) -> Control:
        state = self.layout.state
        spot = posted(self.layout.number, OBJECTIVES)
        return Control(spot, self.label, _OBJECTIVES, state.objectives, state.standing.get(OBJECTIVES))


class SheetPage:
    """What one person sees of a battle."""

    def __init__(self, request: HttpRequest, seat: Seat, state: BattleState) -> None:
        self.seat = seat
        self.state = state
        self.battle = state.battle
        self.is_player = seat.side is not None
        self.can_mark = self.is_player and self.battle.ended_at is None
        self.asked_page = _asked(request, "page")

    @cached_property
    def sides(self) -> list[ShownSide]:
        """A player's own comes first."""
        shown = []
        for side in sorted(self.state.sides, key=lambda each: each.side.number != self.seat.side):
            layout = SideLayout(side, self.asked_page)
            shown.append(ShownSide(self._label(side.side), layout, self.state.score_of(side)))
        return shown

    def _label(self, side: BattleSide) -> str:
        if not self.is_player:
            short_names = {_shortened(each.side.name) for each in self.state.sides}
            return _shortened(side.name) if len(short_names) == len(self.state.sides) else side.colour
        return "Mine" if side.number == self.seat.side else "Theirs"

    @cached_property
    def turn(self) -> Control:
        spot = posted(WHOLE_BATTLE, TURN)
        return Control(spot, "", _TURNS, self.state.turn, self.state.turn_mark, least=FIRST_TURN)

    @cached_property
    def turn_limit(self) -> int | None:
        """The players may go past it: their word is final."""
        linked = self.battle.scenario
        return linked.scenario.turn_limit if linked else None

    @property
    def is_past_the_last_turn(self) -> bool:
        return self.turn_limit is not None and self.state.turn > self.turn_limit

    @property
    def frame(self) -> str:
        """It changes when more than pieces must be drawn again: on a join, a new name, the end or a reopening."""
        seats = [(each.side.frozen_id, each.side.name, each.side.player_id is None) for each in self.state.sides]
        return str(zlib.crc32(repr((seats, self.battle.ended_at is None)).encode()))

    @property
    def actions(self) -> list[Link]:
        return ACTIONS.parts(self.seat)

    @property
    def url(self) -> str:
        return self._url("battle", "watch")

    @property
    def news_url(self) -> str:
        return self._url("news", "watch-news")

    @property
    def odds_url(self) -> str:
        return self._url("odds", "watch-odds")

    @property
    def result_url(self) -> str:
        return self._url("result", "watch-result")

    def _url(self, for_player: str, for_spectator: str) -> str:
        if self.is_player:
            return reverse(f"battles:{for_player}", args=[self.battle.key])
        return reverse(f"battles:{for_spectator}", args=[self.battle.watch_key])


def changes(
    request: HttpRequest, seat: Seat, state: BattleState, since: int | None, refusals: Sequence[str] = ()
) -> str:
    """The elements that bring a page at version `since` up to date, for the patch swap.

    The request may say which `page` of pieces it shows, and the `frame` that it was drawn in.
    """
    sheet = SheetPage(request, seat, state)
    context: dict[str, object] = {"sheet": sheet, "can_mark": sheet.can_mark, "refusals": refusals}
    # A page is ahead of its battle once a backup has been restored.
    if since is None or since > state.battle.version or _asked(request, "frame") not in ("", sheet.frame):
        context["is_whole"] = True
    else:
        tiles = _tiles_to_redraw(sheet, since)
        context["tiles"] = tiles
        context["offering"] = _other_tiles_with_offers(sheet, set(tiles))
    return render_to_string("battles/sheet/_answer.html", context)


def _tiles_to_redraw(sheet: SheetPage, since: int) -> list[Tile]:
    """Those that were marked, and those that hold them."""
    marked = _marked_since(sheet.state, since)
    tiles = []
    for side in sheet.sides:
        layout = side.layout
        if not marked[layout.number]:
            continue
        places = layout.with_holders(marked[layout.number])
        # The pieces of a stand tell how many of each other are left.
        paths = {path for path, _ in places}
        for tile in layout.tiles:
            piece = tile.piece
            shares_a_counter = piece.path in paths and piece.line.card.to_a_counter > 1
            if (piece.path, piece.copy) in places or shares_a_counter:
                tiles.append(tile)
    return tiles


def _other_tiles_with_offers(sheet: SheetPage, redrawn: set[Tile]) -> list[Tile]:
    """Any mark may change any offer, so an answer has them all and the page drops the rest."""
    if not sheet.can_mark:
        return []
    return [tile for side in sheet.sides for tile in side.layout.tiles if tile not in redrawn and tile.offers]


def _marked_since(state: BattleState, since: int) -> defaultdict[int, set[Place]]:
    marked: defaultdict[int, set[Place]] = defaultdict(set)
    changed = state.changed_since(since)
    for side, spot in changed:
        marked[side].add((spot.path, spot.copy))
    if (WHOLE_BATTLE, TURN) in changed:
        lasting = state.battle.marks.filter(stands_in__gte=FIRST_TURN).values_list("side", "path", "copy")
        for side, path, copy in lasting.distinct():
            marked[side].add((path_from(path), copy))
    return marked


def address_after(request: HttpRequest, seat: Seat, buttons: Sequence[str]) -> str:
    """With JavaScript off, a mark leads back to the tab, the page and the piece that it was made on."""
    query = {name: request.POST[name] for name in ("tab", "page") if request.POST.get(name)}
    piece = _PIECE_OF_BUTTON.match(buttons[0]) if buttons else None
    fragment = "piece-" + re.sub("[.:]", "-", piece[0]) if piece else None
    return reverse("battles:battle", args=[seat.battle.key], query=query, fragment=fragment)


def _shortened(name: str) -> str:
    return Truncator(name).chars(_LETTERS_TO_A_TAB)


def _asked(request: HttpRequest, name: str) -> str:
    return request.POST.get(name) or request.GET.get(name, "")
