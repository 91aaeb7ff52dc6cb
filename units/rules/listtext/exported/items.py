"""One entry's line in a text export: - 2 × Hawk (Missile Tank, SAM) in each: 3 AU — its figures."""

import re
from dataclasses import dataclass, replace

from ...game import Game
from . import figures
from .naming import Named, Naming

_PRICE = re.compile(r": (?=(?P<price>[^:()—]{1,120}?)(?P<load> with its load)?(?: — |$))")
_IN_EACH = " in each"
#: A unit's figures may have colons in them, but no more than this.
_MOST_COLONS = 8


@dataclass(frozen=True)
class ItemLine:
    named: Named
    #: Its words before the price.
    called: str
    #: None if it gives none, or gives it in words such as "priced below".
    price: figures.Written | None = None
    is_priced_with_load: bool = False


def read(words: str, naming: Naming, game: Game) -> ItemLine | None:
    """From the words after its count. None if they are not shaped like an export's, and name no unit either."""
    unknown = None
    # A name may hold anything, a price included, so the line is read from its end.
    for found in list(_PRICE.finditer(words))[: -_MOST_COLONS - 1 : -1]:
        price = figures.amounts_in(found["price"], game)
        item = replace(_unpriced(words[: found.start()], naming), price=price, is_priced_with_load=bool(found["load"]))
        if item.named.items or price is not None or found["price"] == "No price":
            return item
        unknown = unknown or item
    item = _unpriced(words, naming)
    return item if item.named.items else unknown


def _unpriced(words: str, naming: Naming) -> ItemLine:
    called = words if naming.units_called(words) else words.removesuffix(_IN_EACH)
    return ItemLine(naming.read(called), called)
