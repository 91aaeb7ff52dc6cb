"""One side's pieces as the sheet lays them out: like copies together, and a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from armybuilder.printing.printed_units import options_in_force
from armybuilder.web.paging import NamedPage, named_page
from units.rules.card import Card, Stat, summary_of
from units.rules.play.marks import Spot
from units.rules.play.playing import DESTROYED, PieceInPlay
from units.rules.play.sheet import every_piece
from units.rules.report import Line, every_line

from .controls import Control, posted
from .state import SideState

PIECES_TO_A_PAGE = 200
#: A card's value for a stat that the unit lacks.
_NONE = "–"

#: A piece's path and copy.
Place = tuple[tuple[int, ...], int]


@dataclass(frozen=True, slots=True)
class OfferButton:
    label: str
    #: As a button posts them.
    marks: str


@dataclass(frozen=True, eq=False)
class Tile:
    """One copy."""

    layout: "SideLayout"
    piece: PieceInPlay

    @property
    def id(self) -> str:
        return "-".join(str(part) for part in ("piece", self.layout.number, *self.piece.path, self.piece.copy))

    @property
    def name(self) -> str:
        return f"{self.designation} {self.piece.line.name}".strip()

    @property
    def designation(self) -> str:
        """What has no roster number, such as a spare pack, is told from its like by its copy."""
        piece = self.piece
        return piece.designation or (str(piece.copy) if piece.line.piece.copies > 1 else "")

    @cached_property
    def controls(self) -> list[Control]:
        controls = []
        for track in self.piece.tracks:
            spot = Spot(self.piece.path, self.piece.copy, track.key)
            mark = self.layout.state.standing.get(spot)
            level = self.piece.marked[track.key]
            shared = self.piece.marked.get(track.shares_boxes_with, 0)
            controls.append(Control(posted(self.layout.number, spot), self.name, track, level, mark, shared=shared))
        return controls

    @property
    def destroying(self) -> Control | None:
        """The piece's number is the button for this."""
        return next((each for each in self.controls if each.track.key == DESTROYED and each.is_flag), None)

    @cached_property
    def _usual(self) -> list[Control]:
        destroying = self.destroying
        return [control for control in self.controls if control is not destroying and not control.track.seldom]

    @cached_property
    def rows(self) -> list[Control]:
        """Among several rows, one battery is a row too, as two would be."""
        rows = [control for control in self._usual if not control.is_flag]
        if len(rows) < 2:
            return rows
        return [
            each for each in self._usual if not (each.is_flag and (each.track.lasts_a_turn or each.track.starts_at))
        ]

    @property
    def flags(self) -> list[Control]:
        return [control for control in self._usual if control not in self.rows]

    @property
    def seldom(self) -> list[Control]:
        return [control for control in self.controls if control.track.seldom]

    @property
    def shows_seldom(self) -> bool:
        return any(control.level for control in self.seldom)

    @property
    def shape(self) -> str:
        """Its classes. A wide one has a line to itself, with room for what its marks may bring. A tall one has more."""
        if self.inside or len(self.rows) > 1:
            return "wide tall"
        return "wide" if self.rows else ""

    @property
    def is_destroyed_by_sum(self) -> bool:
        """Whether it is destroyed though no single track says so. Only the server can tell."""
        for track in self.piece.tracks:
            if track.destroys_at is not None and self.piece.marked[track.key] >= track.destroys_at:
                return False
        return self.piece.condition.destroyed

    @property
    def needs_its_name(self) -> bool:
        """What is listed in one copy comes between the next and their heading."""
        return bool(self.inside) and self.piece.line.entry.count > 1

    @cached_property
    def offers(self) -> list[OfferButton]:
        sheet = self.layout.state.sheet
        buttons = []
        for offer in sheet.playing.offers(self.piece, sheet):
            marks = [f"{posted(self.layout.number, spot)}:{level}" for spot, level in offer.levels.items()]
            buttons.append(OfferButton(offer.label, " ".join(marks)))
        return buttons

    @cached_property
    def inside(self) -> list["Kind"]:
        return self.layout.kinds_of(self.piece.inside)


@dataclass(frozen=True, eq=False)
class Kind:
    """The copies of one entry that are in one holder."""

    line: Line
    tiles: list[Tile]

    @cached_property
    def card(self) -> Card:
        """Paper has the figures for play, and none of those for choosing."""
        return self.line.card.printed()

    @property
    def stats(self) -> list[Stat]:
        """A formation's figures change as it loses what it holds, so each copy says its own."""
        piece = self.tiles[0].piece
        changing = piece.condition.figures if piece.inside else {}
        return [stat for stat in self.card.stats if stat.value != _NONE and stat.label.lower() not in changing]

    @property
    def summary(self) -> str:
        """What its figures leave out: its options, with any rule of the same name, and the rule of a one-shot."""
        card = self.line.card
        options = options_in_force(self.line, but=card.paper.options_given)
        one_shots = {track.label for track in card.tracks if track.boxes == 1}
        rules = [
            trait.text
            for trait in card.traits
            if trait.name in one_shots or any(f": {trait.name}" in option for option in options)
        ]
        return summary_of(self.card.summary, *options, *rules)

    @property
    def is_lost(self) -> bool:
        """Only a line with nothing left may be folded away."""
        return all(_is_lost(tile.piece) for tile in self.tiles)

    @property
    def when_gone(self) -> str:
        """What stands in for its figures once every copy has gone. Ammunition is not destroyed, but used up."""
        return "Destroyed" if self.card.on_table or self.line.children else "None left"

    @property
    def stands(self) -> list[list[Tile]]:
        """Its copies by the counter that they share, if that has anything to say."""
        size = self.line.card.to_a_counter
        if size == 1 or not any(tile.piece.condition.says for tile in self.tiles):
            return []
        count = self.line.entry.count
        return [list(run) for _, run in groupby(self.tiles, key=lambda tile: (tile.piece.copy - 1) % count // size)]


class SideLayout:
    def __init__(self, state: SideState, asked_page: str) -> None:
        self.state = state
        self.number = state.side.number
        self._asked_page = asked_page

    @cached_property
    def page(self) -> NamedPage:
        marked = [piece for piece in every_piece(self.state.sheet.pieces) if piece.tracks]
        return named_page(f"side-{self.number}", marked, PIECES_TO_A_PAGE, self._asked_page)

    @cached_property
    def _on_page(self) -> set[Place]:
        return self.with_holders((piece.path, piece.copy) for piece in self.page.rows)

    @cached_property
    def kinds(self) -> list[Kind]:
        return self.kinds_of(self.state.sheet.pieces)

    def kinds_of(self, pieces: Iterable[PieceInPlay]) -> list[Kind]:
        tiles = [Tile(self, piece) for piece in pieces if (piece.path, piece.copy) in self._on_page]
        runs = (list(run) for _, run in groupby(tiles, key=lambda tile: tile.piece.path))
        return [Kind(run[0].piece.line, run) for run in runs]

    @cached_property
    def tiles(self) -> list[Tile]:
        """All that are on the page, at any depth. An answer needs these, and not their grouping into kinds."""
        pieces = every_piece(self.state.sheet.pieces)
        return [Tile(self, piece) for piece in pieces if (piece.path, piece.copy) in self._on_page]

    @property
    def has_crosses(self) -> bool:
        return any(tile.destroying for tile in self.tiles)

    def with_holders(self, places: Iterable[Place]) -> set[Place]:
        """Those pieces, and each that they are listed in."""
        found: set[Place] = set()
        for path, copy in places:
            while path in self._counts and (path, copy) not in found:
                found.add((path, copy))
                path, copy = path[:-1], (copy - 1) // self._counts[path] + 1
        return found

    @cached_property
    def _counts(self) -> dict[tuple[int, ...], int]:
        return {line.piece.path: line.entry.count for line in every_line(self.state.blank.report.lines)}


def _is_lost(piece: PieceInPlay) -> bool:
    """A wreck stays in view while anyone who is listed in it lives."""
    if not piece.condition.destroyed:
        return False
    return all(each.condition.destroyed for each in every_piece(piece.inside) if each.line.card.on_table)
