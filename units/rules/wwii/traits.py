"""The special rules that follow from a unit's facts."""

from collections.abc import Iterator

from ..card import Trait
from ..fields import Values
from ..numbers import counted
from .kinds import BRIDGING, RECOVERY
from .rating import LOBBED, overridden
from .vehicle import Vehicle

_SPILLOVER = Trait("Spillover", "Its fire spills over onto others in the target's hex.", "9")
_ARTILLERY = Trait("Artillery", "Fires over forest and town. Loses 2 Offense at enclosed armour, down to 1.", "1, 9")
_RIDERS = Trait("Riders", "The squads that it carries share hits on it, and attack only in an overrun.", "4, 9")
_CARRIES = "Carries"
AGAINST_ARMOUR = "Against armour"


def of_vehicle(vehicle: Vehicle) -> tuple[Trait, ...]:
    return (*_guns(vehicle), *_arcs(vehicle), *_body(vehicle), *_roles(vehicle))


def on_paper(vehicle: Vehicle) -> tuple[Trait, ...]:
    """There, how many it carries is a figure, so that one rule serves every carrier."""
    return tuple(_RIDERS if trait.name == _CARRIES else trait for trait in of_vehicle(vehicle))


def of_squad(stats: Values) -> Iterator[Trait]:
    at_armour = stats["offense_vs_armour"]
    if stats["one_shot"]:
        yield Trait("One shot", f"One shot at armour, at Offense {at_armour}; then it is a rifle squad.", "2")
    elif at_armour != stats["offense"]:
        yield Trait(AGAINST_ARMOUR, f"Its Offense is {at_armour} at anything armoured.", "10")
    if stats["class"] == "artillery":
        yield from (_ARTILLERY, _SPILLOVER)
    if stats["class"] == "antitank rocket":
        yield Trait("Antitank rocket", "Offense − 2 at a vehicle with side skirts.", "13")
    yield Trait("Overrun", "Its Offense doubles in an overrun.", "Overruns")
    yield Trait("Stand", "Three squads share a stand. A casualty marker shows when two or one are left.", "3")


def _guns(vehicle: Vehicle) -> Iterator[Trait]:
    stats, kind, second = vehicle.stats, vehicle.gun_class, vehicle.second_gun
    if kind == "short":
        yield Trait("Short gun", "Only disables enclosed armour, unless adjacent or in an overrun.", "6, 10")
    if kind in ("artillery", "rocket"):
        yield _ARTILLERY
    if kind == "rocket":
        yield Trait("One shot", "Fires once a game, at full strength on its target hex and the six round it.", "13")
    elif kind in LOBBED:
        yield _SPILLOVER
    if kind in ("normal", "long") and vehicle.rating.range >= 2:
        yield Trait("Point blank", "Offense + 1 at adjacent armour, and in an overrun.", "10")
    if stats["guns"] > 1 and vehicle.rating.offense:
        yield Trait(
            "Second attack",
            f"With {stats['guns']} guns, it attacks again if the first does no harm, but not in an overrun.",
            "7",
        )
    if second:
        guns = counted(stats["second_guns"], "gun")
        yield Trait("Second gun", f"{guns} at Offense {second[0]}, range {second[1]}.", "7")
    if vehicle.extra_mg:
        yield Trait("Machine gun", "Offense 1, range 1. It doubles in an overrun.", "7")
    elif kind == "mg" and vehicle.rating.offense:
        yield Trait("Machine-gun armed", "Its Offense doubles in an overrun.", "7")
    if second and stats["fires_all"]:
        yield Trait("Fires all guns", "Fires main and second guns in one turn; no two second guns at one target.", "13")
    elif bool(vehicle.rating.offense) + bool(second) + vehicle.extra_mg > 1:
        yield Trait("One gun a turn", "Fires only one kind of gun each turn.", "7")


def _arcs(vehicle: Vehicle) -> Iterator[Trait]:
    stats = vehicle.stats
    if stats["front"]:
        yield Trait(
            "Front arc", "Fires into the three hexes (180°) towards its last move. One move turns it on the spot.", "5"
        )
    if stats["rear"]:
        yield Trait("Rear arc", "Fires into the three hexes (180°) opposite its last move.", "5, 8")
    if stats["turntable"]:
        yield Trait("Turntable", "Changes its own facing at will.", "8")
    if vehicle.towed:
        yield Trait(
            "Towed gun",
            "Cannot move and fire in one turn. Attacks on it take the lower of two rolls, except in an overrun.",
            "8",
        )
        if vehicle.light_gun:
            yield Trait("Light gun", "Turns by itself, and small vehicles can tow it.", "8")


def _body(vehicle: Vehicle) -> Iterator[Trait]:
    stats = vehicle.stats
    if stats["amphibious"]:
        yield Trait("Amphibious", "Crosses rivers. In water it moves one hex, cannot fire, and sinks if disabled.", "1")
    if vehicle.crushes_bridge:
        chance = f"{vehicle.crushes_bridge} in 6"
        yield Trait("Crushes bridges", f"{chance} chance that a bridge it crosses falls, and destroys it.", "1")
    elif stats["light_chassis"] and vehicle.rating.defense >= 4:
        yield Trait("Light chassis", "Never crushes a bridge, despite its Defense.", "13")
    if vehicle.skirts:
        yield Trait("Side skirts", "Antitank rockets attack it at − 2 Offense.", "13")
    if vehicle.armoured and stats["open"]:
        yield Trait("Open top", "Short guns and artillery attack it with no penalty.", "6, 9")


def _roles(vehicle: Vehicle) -> Iterator[Trait]:
    stats = vehicle.stats
    if stats["carries"]:
        yield Trait(
            _CARRIES,
            f"{counted(stats['carries'], 'squad')}. Riders share hits on it, and attack only in an overrun.",
            "4, 9",
        )
    if stats["tows"] != "none":
        text = "One light gun" if stats["tows"] == "light" else "Any one gun"
        text += ", in place of squads." if stats["carries"] else "."
        yield Trait("Tows", text + (" Towing loses its second move." if vehicle.rating.second_move else ""), "8")
    if vehicle.headquarters:
        yield Trait("Headquarters", "Once a game, an adjacent friend may re-roll an attack. The new roll stands.", "11")
    if vehicle.scenario_role:
        yield Trait("Scenario role", "It has a job in the scenario, so it gives no headquarters' re-roll.", "11")
    if vehicle.type == RECOVERY:
        yield Trait("Recovery", "Wrecks a road, bridge or town in its hex at Offense 4, or mends one at 2.", "12")
    if vehicle.type == BRIDGING:
        yield Trait("Bridging", "Is a bridge for as long as it stands beside a river.", "12")
    if own := overridden(stats):
        yield Trait("Own ratings", f"Given by a spreadsheet or by hand, not by us: {', '.join(own)}.")
