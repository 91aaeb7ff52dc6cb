"""The game, as the engine sees it."""

from collections.abc import Iterable, Mapping

from .. import shapes
from ..card import Card
from ..catalogue import Catalogue, Item
from ..fields import Field, Values
from ..force import Force, Piece
from ..game import Charge, Game, Hold, Meter, Total
from ..numbers import Exact
from ..tree import ArmyList, Entry
from . import cards, checks, designing, options, prices, transport
from .kinds import KINDS, is_unit, lifts_infantry
from .manual import MANUAL
from .scenarios import SCENARIOS

_TYPED_NAMES = {
    "infantry-squad": ("Infantry", "INF"),
    "heavy-infantry": ("Heavy INF", "HVY INF"),
    "lav-squad": ("LAV",),
    "assault-bikes": ("Bikes",),
    "attack-trikes": ("Trikes",),
    "aerofighter": ("Fighter",),
    "aerobomber": ("Bomber",),
    "orbital-lander": ("Lander",),
    "fortifications": ("Fort",),
}


class GroundWar(Game):
    key = "ground-war"
    name = "Ground War 3000"
    also_called = ("Ground War", "GW3000", "GW3K")
    order = 3
    blurb = "Mechs, aircraft, ships, nukes and drops from orbit."
    emblem = shapes.MECH
    kinds = KINDS
    totals = (
        Total("creds", "Creds", "cred", "creds"),
        Total("units", "Units", "unit", "units", priced=False),
        Total("ground_units", "Ground units", "ground unit", "ground units", priced=False),
    )
    checks = checks.CHECKS
    manual = MANUAL
    headline = ("side",)
    presets = options.PRESETS
    scenarios = SCENARIOS
    formula = designing.FORMULA
    designer = designing.UnitDesigner()
    sides = options.SIDES
    starter = ArmyList(
        key,
        (
            Entry("infantry-squad", 8),
            Entry("heavy-infantry", 3),
            Entry("tanks", 3),
            Entry("heavy-mech", options={"dampers": 1}),
            Entry("light-artillery", 2),
            Entry("heavy-artillery"),
            Entry("aerofighter", options={"orbital_capability": True}),
            Entry("vtol"),
            Entry("fortifications", 3),
            Entry("airfield"),
        ),
        name="Colony garrison",
    )

    def settings(self, catalogue: Catalogue) -> Iterable[Field]:
        return options.SETTINGS

    def stated(self, settings: Values) -> Values:
        forts = 0 if options.attacking(settings) else settings["max_fortifications"]
        return {**settings, "creds": options.budget(settings), "max_fortifications": forts}

    def options(self, catalogue: Catalogue) -> Iterable[Field]:
        return options.OPTIONS

    def options_of(self, item: Item, catalogue: Catalogue) -> Iterable[Field]:
        if not is_unit(item):
            return ()
        orbital = item.stats.get("orbital_option")
        return (option for option in options.OPTIONS if orbital or option is not options.ORBITAL_CAPABILITY)

    def option_barred(self, option: str, piece: Piece, force: Force) -> str:
        if option == "starts_in_orbit":
            if transport.lander_of(piece):
                return "It starts where its lander does."
            if piece.children and lifts_infantry(piece.item):
                return "It cannot start in orbit with infantry aboard."
            return transport.orbit_barred(piece, force.settings)
        return "This scenario allows no nukes." if option == "nukes" and force.settings["max_nukes"] == 0 else ""

    def unit_barred(self, item: Item, settings: Values) -> str:
        if item.kind == "fort":
            if options.attacking(settings):
                return "Defender only"
            return "None in this scenario" if settings["max_fortifications"] == 0 else ""
        if item.kind == "missile":
            if not options.attacking(settings):
                return "Attacker only"
            return "No nukes in this scenario" if settings["max_nukes"] == 0 else ""
        return ""

    def charges(self, piece: Piece, force: Force) -> Iterable[Charge]:
        return prices.charges(piece)

    def figures(self, piece: Piece, force: Force) -> Mapping[str, Exact | str]:
        stats = piece.item.stats
        creds = sum(charge.amounts["creds"] for charge in prices.charges(piece))
        return {"creds": creds} | {key: stats[key] for key in ("move", "hits", "attack", "range") if key in stats}

    def card(self, piece: Piece, force: Force) -> Card:
        return cards.card(piece)

    def meters(self, force: Force) -> Iterable[Meter]:
        totals, settings = force.totals, force.settings
        yield Meter("Creds", totals["creds"], options.budget(settings), setting="creds")
        yield Meter("Units", totals["units"], settings["min_units"], floor=True, setting="min_units")
        yield Meter("Ground", totals["ground_units"], prices.ground_units_needed(force), floor=True)
        forts = Meter("Forts", prices.forts(force), settings["max_fortifications"], setting="max_fortifications")
        nukes = Meter("Nukes", prices.nukes(force), settings["max_nukes"], setting="max_nukes")
        # There is room for one more, so it is the one that this list has to watch.
        watch_nukes = nukes.broken or (nukes.limit and not forts.broken)
        yield nukes if options.attacking(settings) or watch_nukes else forts

    def hold(self, piece: Piece) -> Hold | None:
        if not transport.is_transport(piece) or transport.starts_empty(piece):
            return None
        aboard = transport.aboard(piece)
        room = transport.room(piece)
        load = transport.load_of(piece)
        if room is None:
            return Hold(aboard, None, load.of(aboard))
        return Hold(aboard, room, f"{aboard} of {load.of(room)}")

    def typed_names(self, item: Item) -> Iterable[str]:
        return _TYPED_NAMES.get(item.key, ())

    def accepts(self, holder: Piece, item: Item, catalogue: Catalogue) -> bool:
        return transport.takes(holder, item) and not transport.starts_empty(holder)
