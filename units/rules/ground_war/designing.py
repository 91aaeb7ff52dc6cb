"""A player's own unit, priced by a formula that we fitted to the rules' table."""

from typing import NamedTuple

from ..catalogue import Catalogue, Item
from ..fields import Amount, Choice, Count, Values
from ..numbers import Exact
from ..pricing import MOST_OF_A_FIGURE, Designer, Formula, Quote
from ..refusal import Refusal
from .kinds import MEDIA, is_vtol

RULE = "Home-made units"
_FIGURES = ("move", "hits", "attack", "range")


def _quote(stats: Values, catalogue: Catalogue) -> Quote:
    creds = sum(stats[key] for key in _FIGURES)
    terms = " + ".join(f"{key} {stats[key]}" for key in _FIGURES)
    working = [f"{terms.capitalize()} = {creds}"]
    if "air" in stats["medium"].split("/"):
        creds += 1
        working.append(f"It flies: + 1 = {creds}")
    elif stats["medium"] == "water":
        creds -= 1
        working.append(f"It keeps to water: − 1 = {creds}")
    if creds < 1:
        creds = 1
        working.append("Raised to the least, 1")
    return Quote({"creds": creds}, tuple(working))


FORMULA = Formula(
    (*(Count(key, key.capitalize()) for key in _FIGURES), Choice("medium", "Medium", "ground", choices=MEDIA)),
    _quote,
    RULE,
    passed_over=("cost", "orbital_option", "drop_pod"),
)


class _Type(NamedTuple):
    label: str
    kind: str
    media: tuple[str, ...]


_ON_LAND = ("ground", "ground/air", "ground/water")
_TYPES = {
    "infantry": _Type("Infantry", "infantry", _ON_LAND),
    "vehicle": _Type("Vehicle", "vehicle", _ON_LAND),
    "mech": _Type("Mech", "mech", _ON_LAND),
    "artillery": _Type("Artillery", "artillery", _ON_LAND),
    "air": _Type("Aircraft", "air", ("air",)),
    "vtol": _Type("VTOL", "air", ("air",)),
    "ship": _Type("Ship", "ship", ("water",)),
}


class UnitDesigner(Designer):
    intro = "Give a unit its figures, and a formula fitted to the rules' table suggests a price."
    fields = (
        Choice("type", "Type", "vehicle", choices={key: each.label for key, each in _TYPES.items()}),
        Choice("medium", "Medium", "ground", choices={key: MEDIA[key] for key in (*_ON_LAND, "air", "water")}),
        Count("move", "Move", 3, most=MOST_OF_A_FIGURE),
        Count("hits", "Hits", 2, least=1, most=MOST_OF_A_FIGURE),
        Count("attack", "Attack", 3, most=MOST_OF_A_FIGURE),
        Count("range", "Range", 2, most=MOST_OF_A_FIGURE),
    )
    own_price = Amount("creds", "Your price", blank="Suggested", most=1000, help="In creds")

    def make(self, chosen: Values, price: Exact) -> tuple[str, Values]:
        kind = _TYPES[chosen["type"]].kind
        stats = {"cost": price, "medium": chosen["medium"], **{key: chosen[key] for key in _FIGURES}}
        # As in the table, where aircraft, the VTOL and the one flying mech may buy orbital capability.
        if kind in ("air", "mech"):
            stats["orbital_option"] = "air" in chosen["medium"].split("/")
        if kind == "air":
            stats["drop_pod"] = chosen["type"] == "vtol"
        return kind, stats

    def chosen_for(self, item: Item) -> Values | None:
        if item.kind not in _TYPES or item.stats.get("carries"):
            return None
        figures = {key: item.stats[key] for key in ("medium", *_FIGURES)}
        return {"type": "vtol" if is_vtol(item) else item.kind, **figures}

    def price_of(self, item: Item) -> Exact:
        price: Exact = item.stats["cost"]
        return price

    def check(self, chosen: Values) -> None:
        of_type = _TYPES[chosen["type"]]
        if chosen["medium"] not in of_type.media:
            media = " or ".join(MEDIA[medium] for medium in of_type.media)
            raise Refusal(f"{of_type.label} needs {media}.", "Medium")
