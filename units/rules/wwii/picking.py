"""How the builder offers this game's units."""

from collections.abc import Mapping

from ..catalogue import Catalogue, Item
from ..evaluation import sample
from ..fields import Field, Values
from ..game import Game
from ..index import index_of
from ..numbers import Exact
from ..picking import Picking
from ..tree import Entry
from . import options, service
from .kinds import BRIDGING, RECOVERY, TOWED

_OTHER = "other"
#: Each type's key and title, and the values of a vehicle's `type` that it takes in.
_TYPES = (
    ("infantry", "Infantry", ()),
    ("tank", "Tanks", ("tank",)),
    ("assault-gun", "Assault guns", ("assault gun",)),
    ("tank-destroyer", "Tank destroyers", ("tank destroyer",)),
    ("artillery", "Self-propelled artillery", ("sp artillery",)),
    ("anti-aircraft", "Anti-aircraft vehicles", ("aa vehicle",)),
    ("armoured-car", "Armoured cars", ("armoured car",)),
    ("carrier", "Halftracks and carriers", ("halftrack", "carrier")),
    ("truck", "Trucks, cars and motorcycles", ("truck", "car", "motorcycle")),
    ("towed-gun", "Towed guns", (TOWED,)),
    ("engineering", "Recovery and bridging", (RECOVERY, BRIDGING)),
    (_OTHER, "Other vehicles", ()),
)
_KEYS = {written: key for key, _, all_written in _TYPES for written in all_written}


class WwiiPicking(Picking):
    def types(self, game: Game) -> dict[str, str]:
        return {key: title for key, title, _ in _TYPES}

    def type_of(self, item: Item) -> str:
        if item.kind != "vehicle":
            return item.kind
        return _KEYS.get(item.stats["type"].lower(), _OTHER)

    def nation(self, item: Item) -> str:
        return service.usual_spelling(item.stats.get("nation", ""))

    def nations(self, item: Item) -> list[str]:
        return [service.usual_spelling(nation) for nation in service.nations_of(item.stats)]

    def year(self, item: Item) -> int | None:
        year: int | None = item.stats.get("year")
        return year

    def takers(self, option: Field, catalogue: Catalogue) -> str:
        """Described, since there may be thousands."""
        return options.TAKERS[option.key]

    def cost(self, item: Item, catalogue: Catalogue, settings: Values) -> Mapping[str, Exact]:
        """No setting changes a price, so it is worked out once for each of what may be thousands of vehicles."""

        def points(item: Item) -> Exact:
            return sample(Entry(item.key), catalogue).amounts["points"]

        return {"points": index_of(catalogue).of_each([item], "points", points)[0]}


PICKING = WwiiPicking
