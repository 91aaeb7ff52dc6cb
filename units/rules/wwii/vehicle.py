"""A catalogue vehicle with all that follows from its facts, worked out once."""

from functools import cached_property
from weakref import WeakKeyDictionary

from ..catalogue import Catalogue, Item
from ..force import Piece
from ..game import Charge
from . import rating
from .kinds import BRIDGING, RECOVERY
from .rating import Rating
from .thresholds import Thresholds


class Vehicle:
    def __init__(
        self, item: Item, thresholds: Thresholds, *, added_skirts: bool = False, scenario_role: bool = False
    ) -> None:
        self.item, self.stats, self.thresholds = item, item.stats, thresholds
        self.skirts: bool = item.stats["skirts"] or added_skirts
        self.scenario_role = scenario_role
        self.type: str = item.stats["type"].lower()
        self.towed = rating.is_towed(item.stats)

    @cached_property
    def rating(self) -> Rating:
        """Not worked out until it is asked for, since most vehicles' options can be told without it."""
        return rating.rate(self.stats, self.thresholds)

    @cached_property
    def gun_class(self) -> str:
        """One that was given an Offense and no gun fires as a normal gun."""
        found = rating.gun_class(self.stats, self.thresholds)
        return "normal" if found == "none" and self.rating.offense else found

    @property
    def second_gun(self) -> tuple[int, ...]:
        """Its Offense and Range, or nothing."""
        return rating.second_gun(self.stats, self.thresholds)

    @property
    def extra_mg(self) -> bool:
        """It has a machine gun that is not its main gun."""
        return self.stats["mg"] and self.gun_class != "mg"

    @property
    def armed(self) -> bool:
        if self.stats["mg"] or self.second_gun:
            return True
        given = self.stats["offense"]
        return bool(rating.from_tables(self.stats, self.thresholds)[0] if given is None else given)

    @property
    def armoured(self) -> bool:
        """One that was given a Defense above 1 and no thickness is armoured too."""
        return bool(self.stats["armour_mm"] or (not self.towed and (self.stats["defense"] or 0) > 1))

    @property
    def enclosed(self) -> bool:
        return self.armoured and not self.stats["open"]

    @property
    def light_gun(self) -> bool:
        return self.towed and self.rating.moves > 0

    @property
    def headquarters(self) -> bool:
        """Rule 11."""
        has_a_use = self.scenario_role or self.armed or self.stats["carries"] or self.stats["tows"] != "none"
        return not has_a_use and self.type not in (RECOVERY, BRIDGING)

    @property
    def crushes_bridge(self) -> int:
        """Rules 1 and 13: the chance in 6."""
        return 0 if self.rating.defense < 4 or self.stats["light_chassis"] else min(6, self.rating.defense - 1)

    @property
    def moves(self) -> str:
        moves, second = self.rating.moves, self.rating.second_move
        return f"{moves}+{second}" if second else str(moves)

    @cached_property
    def working(self) -> list[str]:
        return rating.working(self.stats, self.thresholds)

    @cached_property
    def charge(self) -> Charge:
        rule = "Our reconstruction" if self.stats["points"] is None else "The sheet's own"
        return Charge(self.item.name, {"points": self.rating.points}, "\n".join(self.working), rule)


_MOST_REMEMBERED = 1_000
_rated: WeakKeyDictionary[Catalogue, tuple[Thresholds, dict[str, Vehicle]]] = WeakKeyDictionary()


def thresholds_of(catalogue: Catalogue) -> Thresholds:
    return _memo(catalogue)[0]


def vehicle(item: Item, catalogue: Catalogue) -> Vehicle:
    """An item of kind `vehicle`, rated by the catalogue's thresholds."""
    thresholds, known = _memo(catalogue)
    found = known.get(item.key)
    if found is None or found.item is not item:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        found = known[item.key] = Vehicle(item, thresholds)
    return found


def fielded(piece: Piece, catalogue: Catalogue) -> Vehicle:
    """A piece of kind `vehicle`, with the options that it has taken."""
    plain = vehicle(piece.item, catalogue)
    if not any(piece.options.values()):
        return plain
    return Vehicle(piece.item, plain.thresholds, **piece.options)


def _memo(catalogue: Catalogue) -> tuple[Thresholds, dict[str, Vehicle]]:
    found = _rated.get(catalogue)
    if found is None:
        found = _rated[catalogue] = (Thresholds(catalogue.items), {})
    return found
