"""What each side offers as attackers or as targets, each with the reference that stands for it in an address."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from armybuilder.odds import picks
from units import catalogues
from units.rules.catalogue import Catalogue
from units.rules.force import Piece
from units.rules.game import Game
from units.rules.odds.attack import MAX_PIECES
from units.rules.odds.combat import Combat
from units.rules.play.odds import Alike, gathered, survivors_of
from units.rules.play.playing import PieceInPlay
from units.rules.play.sheet import every_piece

from ..state import SideState


@dataclass(frozen=True, eq=False)
class Offered:
    """One thing to tap."""

    reference: str
    name: str
    piece: Piece
    #: How many there are.
    number: int
    designations: str = ""
    wear: Sequence[str] = ()
    #: How many fire, and how many defend, unless the player says otherwise.
    firing: int = 1
    defending: int = 1
    #: If it fires with all that it holds, as a platoon does: each one of it.
    formations: Sequence[Piece] = ()
    #: The first of them on the sheet. None for a unit of the catalogue.
    in_play: PieceInPlay | None = None

    @property
    def detail(self) -> str:
        which = self.designations
        if self.number > 1:
            which = f"{which} ({self.number})".strip()
        return " · ".join(filter(None, [which, ", ".join(self.wear)]))


class Camp:
    """The attackers' side, or the target's."""

    title: str
    catalogue: Catalogue
    #: A side's survivors, or else a `menu` of the whole catalogue.
    offers: Sequence[Offered] = ()
    menu: picks.Menu | None = None

    def find(self, reference: str) -> Offered | None:
        raise NotImplementedError

    def why_not(self, reference: str) -> str:
        """For a reference that `find` does not know."""
        return "A unit in this link is not on offer."


class SideCamp(Camp):
    def __init__(self, side: SideState, combat: Combat, *, attacking: bool) -> None:
        self.title = side.side.name
        self.catalogue = side.blank.report.catalogue
        self._sheet = side.sheet
        self._attacking = attacking
        survivors = survivors_of(side.sheet)
        pieces = [each.piece for each in survivors]
        able = combat.able_to_attack(pieces, self.catalogue) if attacking else filter(combat.is_target, pieces)
        self._by_reference: dict[str, Offered] = {}
        self.offers = [self._offer(alike) for alike in gathered(survivors, able, combat)]

    def find(self, reference: str) -> Offered | None:
        """A reference names one piece, so it follows that piece when a mark puts it among others."""
        return self._by_reference.get(reference)

    def why_not(self, reference: str) -> str:
        for piece in every_piece(self._sheet.pieces):
            if _reference(piece) != reference:
                continue
            name = f"{piece.designation} {piece.line.name}".strip()
            if piece.condition.destroyed:
                return f"{name} has been destroyed."
            return f"{name} has nothing to fire." if self._attacking else f"{name} cannot be attacked."
        return super().why_not(reference)

    def _offer(self, alike: Alike) -> Offered:
        first = alike.members[0]
        card = first.in_play.line.card
        wear = list(alike.wear)
        if card.to_a_counter > 1 and alike.on_counter > 1:
            wear.append(f"{alike.on_counter} to a stand")
        offered = Offered(
            _reference(first.in_play),
            picks.described(first.piece, self.catalogue),
            first.piece,
            len(alike.members),
            alike.designations,
            wear,
            firing=alike.members_on_counter,
            defending=alike.on_counter,
            formations=() if card.on_table else [member.piece for member in alike.members],
            in_play=first.in_play,
        )
        for member in alike.members:
            self._by_reference[_reference(member.in_play)] = offered
        return offered


class CatalogueCamp(Camp):
    """Stands in for the enemy of a battle that has one side: any unit of the game, unhurt."""

    title = "Any unit"
    menu: picks.Menu

    def __init__(self, game: Game, combat: Combat, *, attacking: bool) -> None:
        self.catalogue = catalogues.built_in(game.key)
        suits: Callable[[Piece], bool] = combat.is_target
        if attacking:
            suits = partial(combat.attacks, catalogue=self.catalogue)
        self.menu = picks.add_catalogue(picks.Menu(), self.catalogue, None, suits)

    def find(self, reference: str) -> Offered | None:
        pick = self.menu.find(reference)
        return Offered(reference, pick.label, pick.piece, MAX_PIECES) if pick else None


def _reference(piece: PieceInPlay) -> str:
    return f"{'.'.join(map(str, piece.path))}-{piece.copy}"
