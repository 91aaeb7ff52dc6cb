"""The game, as the engine sees it."""

from collections.abc import Iterable, Mapping

from .. import shapes
from ..card import Card
from ..catalogue import Catalogue, Item, Kind
from ..fields import Field
from ..force import Force, Piece
from ..game import Charge, Game, Meter, Total, Workshop
from ..numbers import Exact, counted
from ..tree import ArmyList, Entry
from . import cards, checks, options
from .design import Unit
from .manual import MANUAL
from .scenarios import SCENARIOS

_GAUGES = ("At troops", "At non-troops", "Range")
#: By kind.
_LOOSE_NAMES = {
    "troops": ("infantry", "squad", "soldiers", "men", "riflemen", "marines", "troopers", "scouts", "snipers", "bikes"),
    "vehicle": (
        *("tank", "artillery", "gun", "howitzer", "APC", "transport", "truck", "car", "walker", "mech", "dreadnought"),
        *("monster", "skimmer", "flyer", "aircraft", "gunship"),
    ),
}


class OneHour(Game):
    key = "one-hour"
    name = "One-Hour Sci-Fi"
    also_called = ("One-Hour", "One-Hour SF")
    order = 5
    blurb = "A few units of your own design, and a quick battle."
    emblem = shapes.HEAVY_TANK
    kinds = (Kind("troops", "Troops"), Kind("vehicle", "Vehicles and monsters"))
    totals = (
        Total("units", "Units", "unit", "units", priced=False),
        Total("hit_points", "Hit points", "HP"),
        Total("veterans", "Veterans", "veteran", "veterans", priced=False),
    )
    checks = checks.CHECKS
    manual = MANUAL
    presets = options.PRESETS
    scenarios = SCENARIOS
    models_option = "models"
    workshops = (
        Workshop(
            "troops",
            "Troop workshop",
            "Choose the models, their armour and their weapon, up to 20 hit points.",
            gauges=_GAUGES,
        ),
        Workshop(
            "vehicle",
            "Vehicle workshop",
            "Design a vehicle or a monster, with up to six armour points.",
            gauges=_GAUGES,
        ),
    )
    starter = ArmyList(
        key,
        (
            Entry("troops", 2, {"models": 10, "armour": "medium", "weapon": "tactical"}, name="Marine Tactical Squad"),
            Entry("troops", 1, {"armour": "medium", "weapon": "heavy-weapons"}, name="Marine Devastator Squad"),
            Entry(
                "troops", 1, {"armour": "heavy", "weapon": "heavy-assault", "experience": "veteran"}, name="Terminators"
            ),
            Entry("vehicle", 1, {"armour_points": 6}, name="Land Raider"),
            Entry("vehicle", 1, {"weapon": "ordnance"}, name="Whirlwind"),
        ),
        name="Marine strike force",
    )

    def settings(self, catalogue: Catalogue) -> Iterable[Field]:
        return options.SETTINGS

    def options(self, catalogue: Catalogue) -> Iterable[Field]:
        return options.OPTIONS

    def options_of(self, item: Item, catalogue: Catalogue) -> Iterable[Field]:
        return options.BY_KIND[item.kind]

    def loose_names(self, item: Item) -> Iterable[str]:
        return _LOOSE_NAMES[item.kind]

    def charges(self, piece: Piece, force: Force) -> Iterable[Charge]:
        unit = Unit.of(piece)
        amounts = {"units": 1, "hit_points": unit.hit_points, "veterans": int(unit.veteran)}
        working = f"{counted(unit.size, unit.part)} × {unit.toughness} = {counted(unit.hit_points, 'hit point')}"
        return (Charge("Hit points", amounts, working, "Armour"),)

    def figures(self, piece: Piece, force: Force) -> Mapping[str, Exact | str]:
        return {"hit_points": Unit.of(piece).hit_points}

    def card(self, piece: Piece, force: Force) -> Card:
        return cards.card(piece)

    def meters(self, force: Force) -> Iterable[Meter]:
        return [
            Meter(each.label, force.totals[each.key], force.settings[f"max_{each.key}"], setting=f"max_{each.key}")
            for each in self.totals
        ]
