"""The game, as the engine sees it."""

from collections.abc import Iterable, Mapping

from .. import shapes
from ..card import Card
from ..catalogue import Catalogue, Item
from ..fields import Field
from ..force import Force, Piece
from ..game import Charge, Game, Hold, Meter, Total, Workshop
from ..numbers import Exact, counted
from ..tree import ArmyList, Entry
from . import cards, checks, designing, helicopter, options, prices
from .kinds import KINDS
from .manual import MANUAL
from .scenarios import SCENARIOS
from .short_names import SHORT_NAMES


class Gev(Game):
    key = "gev"
    name = "Ogre/G.E.V."
    also_called = ("Ogre and G.E.V.",)
    order = 1
    blurb = "Cybertanks and hovercraft, with house-rule helicopters."
    emblem = shapes.OGRE
    kinds = KINDS
    totals = (
        Total("armour_units", "Armour units", "AU"),
        Total("squads", "Squads", "squad", "squads"),
        Total("heavy_weapon_points", "Heavy weapon points", "HWP"),
        Total("victory_points", "Victory points", "VP", priced=False),
    )
    checks = checks.CHECKS
    manual = MANUAL
    newer_keys = frozenset({"truck", "hovertruck", "laser", "laser-tower"})
    presets = options.PRESETS
    scenarios = SCENARIOS
    formula = designing.FORMULA
    designer = designing.VehicleDesigner()
    workshops = (
        Workshop(
            "helicopter",
            "Helicopter workshop",
            "Pick a hull and a speed, then fill the spaces. Fuel is free.",
            beside=("helicopter-base",),
            gauges=("Air time", "Armour units", "Victory points"),
            start={"second_move": 3, "autocannons": 2, "light_missiles": 2, "fuel": 4},
        ),
    )
    starter = ArmyList(
        key,
        (
            Entry("heavy-tank", 3),
            Entry("missile-tank", 2),
            Entry("gev", 4),
            Entry("howitzer"),
            Entry("micv", children=(Entry("infantry", 3),)),
            Entry("infantry", 12),
            Entry("infantry", 5, {"heavy_weapon": "mortar"}),
            Entry("command-post"),
        ),
        name="Command post defence",
    )

    def settings(self, catalogue: Catalogue) -> Iterable[Field]:
        return options.SETTINGS

    def options(self, catalogue: Catalogue) -> Iterable[Field]:
        return (options.SAM, options.heavy_weapon(catalogue), *helicopter.OPTIONS)

    def options_of(self, item: Item, catalogue: Catalogue) -> Iterable[Field]:
        if item.kind == "helicopter":
            return helicopter.OPTIONS
        if item.kind == "infantry":
            return (catalogue.options["heavy_weapon"],)
        return (options.SAM,) if item.stats.get("sam") else ()

    def controls(self, item: Item, catalogue: Catalogue) -> Iterable[Field]:
        return helicopter.CONTROLS if item.kind == "helicopter" else super().controls(item, catalogue)

    def charges(self, piece: Piece, force: Force) -> Iterable[Charge]:
        return prices.charges(piece, force)

    def shared_charges(self, force: Force) -> Iterable[Charge]:
        return prices.shared_charges(force)

    def figures(self, piece: Piece, force: Force) -> Mapping[str, Exact | str]:
        if piece.item.kind != "helicopter":
            return {}
        design = helicopter.Helicopter(piece.options)
        return {
            "spaces": design.spaces,
            "payload_cost": design.payload_cost,
            "air_time": design.air_time,
            **prices.helicopter_charge(piece, force).amounts,
        }

    def card(self, piece: Piece, force: Force) -> Card:
        return cards.card(piece, force)

    def meters(self, force: Force) -> Iterable[Meter]:
        totals, settings = force.totals, force.settings
        return (
            Meter("Armour units", totals["armour_units"], settings["armour_units"], setting="armour_units"),
            Meter("Squads", totals["squads"], settings["squads"], setting="squads"),
            Meter("Heavy weapons", totals["heavy_weapon_points"], prices.heavy_weapon_allowance(force)),
            Meter("Victory points", totals["victory_points"]),
        )

    def hold(self, piece: Piece) -> Hold | None:
        if not (room := checks.capacity(piece)):
            return None
        aboard = checks.squads_aboard(piece)
        return Hold(aboard, room, f"{aboard} of {counted(room, 'squad')}")

    def accepts(self, holder: Piece, item: Item, catalogue: Catalogue) -> bool:
        return item.kind == "infantry" and checks.capacity(holder) > 0

    def other_names(self, item: Item) -> Iterable[str]:
        return SHORT_NAMES.get(item.key, ())

    def typed_names(self, item: Item) -> Iterable[str]:
        return ("G.E.V.",) if item.key == "gev" else ()

    def uses(self, force: Force) -> Iterable[str]:
        weapons = (prices.heavy_weapon_of(piece, force) for piece in force.of_kind("infantry"))
        return (weapon.key for weapon in weapons if weapon)
