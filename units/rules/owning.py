"""The models that a list needs, against those that a player owns. None of this bears on a list's verdict."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from . import home_made
from .catalogue import Item
from .force import UNKNOWN, Force
from .game import Game


def is_model(item: Item, game: Game) -> bool:
    """Whether one of this unit takes one model from the box. A formation or ammunition takes none."""
    if item.kind == UNKNOWN:
        return False
    kind = game.kind(item.kind)
    return kind.fielded and kind.has_model


def models_needed(force: Force) -> Counter[str]:
    """By unit key, in reading order, with passengers and with counts multiplied out. Options make no difference."""
    needed: Counter[str] = Counter()
    for piece in force.pieces:
        if is_model(piece.item, force.catalogue.game):
            needed[piece.item.key] += piece.copies
    return needed


@dataclass(frozen=True)
class Need:
    """How many of one unit a list has, and how many its player owns."""

    item: Item
    needed: int
    owned: int

    @property
    def name(self) -> str:
        return home_made.named(self.item.name, self.item)

    @property
    def short(self) -> int:
        return max(0, self.needed - self.owned)


def needs(force: Force, owned: Mapping[str, int]) -> list[Need]:
    """One for each unit of the list that takes a model, in reading order."""
    units = force.catalogue.units
    return [Need(units[key], needed, owned.get(key, 0)) for key, needed in models_needed(force).items()]
