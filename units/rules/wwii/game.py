"""The game, as the engine sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from .. import shapes
from ..card import Card
from ..catalogue import Catalogue, Item
from ..fields import Amount, Choices, Field, Values, Whole
from ..force import Force, Piece
from ..game import Charge, Game, Hold, Meter, Total
from ..manual import Link
from ..numbers import Exact, counted
from ..tree import ArmyList, Entry
from . import cards, checks, options, pricing, service, thresholds
from .kinds import ALSO_CALLED, CHECKED_FACTS, KINDS, NATIONS
from .manual import MANUAL
from .older import CORRECTIONS
from .rating import is_towed
from .scenarios import PRESETS, SCENARIOS
from .typed_names import TYPED_NAMES
from .vehicle import Vehicle, thresholds_of, vehicle


class Wwii(Game):
    key = "wwii"
    name = "GEV-WWII"
    also_called = ("GEV-WW2", "WWII", "WW2")
    order = 2
    blurb = "Second World War micro-armour on the G.E.V. map."
    emblem = shapes.TANK
    kinds = KINDS
    totals = (Total("points", "Points", "point", "points"),)
    checks = checks.CHECKS
    manual = MANUAL
    formula = pricing.FORMULA
    has_spreadsheet = True
    corrections = CORRECTIONS
    pages = (
        Link("Vehicles", "/games/wwii/vehicles/"),
        Link("Rating calculator", "/games/wwii/calculator/"),
        Link("Spreadsheet", "/games/wwii/spreadsheet/"),
        Link("My vehicles", "/games/wwii/mine/"),
    )
    presets = PRESETS
    scenarios = SCENARIOS
    starter = ArmyList(
        key,
        (
            Entry("m4-sherman", 5),
            Entry("m10-wolverine", 2),
            Entry("m7-priest"),
            Entry("m8-greyhound"),
            Entry("m3-halftrack", 2, children=(Entry("inf", 3),)),
            Entry("m3-halftrack", children=(Entry("hwinf-bazooka", 2), Entry("hwinf-machine-gun"))),
            Entry("willys-jeep", children=(Entry("37-mm-m3-at-gun"),)),
        ),
        {"nations": ("USA",), "year": 1944},
        name="Normandy combat command",
    )

    def settings(self, catalogue: Catalogue) -> Iterable[Field]:
        nations = [*NATIONS, *(item.stats["nation"] for item in catalogue.of_kind("vehicle"))]
        for squad in catalogue.of_kind("infantry"):
            nations += map(service.usual_spelling, service.nations_of(squad.stats))
        return (
            Amount("points", "Points", 1000, blank="No limit"),
            Choices(
                "nations",
                "Nations",
                choices={each: each for each in nations if each},
                help="Tick none to allow them all",
            ),
            Whole("year", "Year", blank="Any year", help="Later vehicles are not allowed"),
        )

    def options(self, catalogue: Catalogue) -> Iterable[Field]:
        return options.OPTIONS

    def options_of(self, item: Item, catalogue: Catalogue) -> Iterable[Field]:
        if item.kind != "vehicle":
            return ()
        # Not `vehicle`, whose memory of rated ones a pass over a large catalogue would empty.
        return options.of_vehicle(Vehicle(item, thresholds_of(catalogue)))

    def unit_barred(self, item: Item, settings: Values) -> str:
        return service.why_unsuited(item.stats, settings)

    def charges(self, piece: Piece, force: Force) -> Iterable[Charge]:
        item = piece.item
        if item.kind == "vehicle":
            return (vehicle(item, force.catalogue).charge,)
        return (Charge(item.name, {"points": item.stats["points"]}, "For one squad", "Our reconstruction"),)

    def figures(self, piece: Piece, force: Force) -> Mapping[str, Exact | str]:
        if piece.item.kind == "vehicle":
            return vehicle(piece.item, force.catalogue).rating._asdict()
        keys = ("offense", "offense_vs_armour", "range", "defense", "moves", "points")
        return {key: piece.item.stats[key] for key in keys}

    def card(self, piece: Piece, force: Force) -> Card:
        return cards.card(piece, force)

    def meters(self, force: Force) -> Iterable[Meter]:
        return (
            Meter("Points", force.totals["points"], force.settings["points"], setting="points"),
            Meter("Vehicles and guns", force.number(lambda piece: piece.item.kind == "vehicle")),
            Meter("Squads", force.number(lambda piece: piece.item.kind == "infantry")),
        )

    def hold(self, piece: Piece) -> Hold | None:
        room, tows = piece.item.stats.get("carries", 0), piece.item.stats.get("tows", "none")
        if not room and tows == "none":
            return None
        squads, guns = checks.load(piece)
        if guns:
            return Hold(guns, 1, f"Towing {counted(guns, 'gun')}")
        gun = {"light": "a light gun", "any": "a gun"}.get(tows)
        if not room:
            return Hold(0, 1, f"Can tow {gun}")
        return Hold(
            squads, room, f"{squads} of {counted(room, 'squad')}" + (f", or {gun}" if gun and not squads else "")
        )

    def accepts(self, holder: Piece, item: Item, catalogue: Catalogue) -> bool:
        stats = holder.item.stats
        squads, guns = checks.load(holder)
        if item.kind == "infantry":
            return stats.get("carries", 0) > 0 and not guns
        if item.kind != "vehicle" or not is_towed(item.stats) or squads:
            return False
        return stats.get("tows") == "any" or (stats.get("tows") == "light" and vehicle(item, catalogue).light_gun)

    def uses(self, force: Force) -> Iterable[str]:
        """The thresholds, and a unit of each chosen nation that another server would not know."""
        vehicles = force.of_kind("vehicle")
        keys = list(thresholds.KEYS) if vehicles else []
        known = {*NATIONS, *(piece.item.stats["nation"] for piece in vehicles)}
        for nation in force.settings["nations"]:
            if nation not in known:
                units = force.catalogue.units.values()
                keys += [item.key for item in units if nation in service.nations_of(item.stats)][:1]
        return keys

    def other_names(self, item: Item) -> Iterable[str]:
        return ALSO_CALLED.values(item.stats.get(ALSO_CALLED.key, ""))

    def typed_names(self, item: Item) -> Iterable[str]:
        return TYPED_NAMES.get(item.key, ())

    def in_place_of(self, item: Item, built_in: Item) -> Item:
        """It was our gun, armour and speed that were checked."""
        if item.stats.get("figures") != "checked":
            return item
        if all(item.stats[key] == built_in.stats.get(key) for key in CHECKED_FACTS):
            return item
        return replace(item, stats={**item.stats, "figures": None})

    def check_item(self, item: Item) -> None:
        thresholds.check(item)
