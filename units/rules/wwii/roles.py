"""The words that a wargamer has for what a unit is. They follow from its facts, so a player's own has them too."""

from collections.abc import Iterator

from ..fields import Values
from ..numbers import shown
from . import service
from .kinds import BRIDGING, INFANTRY_CLASSES, NATIONS, RECOVERY, TOWED

_NATIONS = {
    "germany": "German Axis Wehrmacht",
    "ussr": "Soviet Russia Russian Allied Allies",
    "usa": "US America American Allied Allies",
    "uk": "Britain British English Commonwealth Allied Allies",
    "italy": "Italian Axis",
    "japan": "Japanese Axis",
    "france": "French Allied Allies",
    "poland": "Polish Allied Allies",
    "hungary": "Hungarian Axis",
    "finland": "Finnish",
    "romania": "Romanian",
    "canada": "Canadian",
    "australia": "Australian",
    "belgium": "Belgian",
    "netherlands": "Dutch",
    "sweden": "Swedish",
    "china": "Chinese",
    "czechoslovakia": "Czech",
}
_SELF_PROPELLED = "self-propelled SPG"
_TYPES = {
    "assault gun": _SELF_PROPELLED,
    "tank destroyer": f"destroyer hunter anti-tank {_SELF_PROPELLED}",
    "sp artillery": f"{_SELF_PROPELLED} SPA",
    "aa vehicle": "flak SPAA self-propelled",
    "armoured car": "recon recce reconnaissance scout",
    "carrier": "APC",
    "truck": "lorry softskin",
    "car": "softskin",
    "motorcycle": "motorbike bike recon recce reconnaissance softskin",
    RECOVERY: "ARV engineering",
    BRIDGING: "bridge bridgelayer engineering",
}
_TRANSPORTS = ("halftrack", "carrier", "truck", "car")
_SQUADS = {
    "small arms": "riflemen",
    "mg": "MG HMG LMG MMG MG34 MG42 HWINF",
    "artillery": "artillery HWINF",
    "antitank rocket": "HWINF",
}

# The catalogue has no weights, so these sort tanks roughly by what it does have.
_HEAVY_ARMOUR_MM = 85
_SLOW_HEAVY_ARMOUR_MM = 60
_SLOW_MPH = 22
_LIGHT_GUN_MM = 45
_LIGHT_ARMOUR_MM = 25
#: A towed gun that turns by itself and is at least this large was built to fire at aircraft.
_FLAK_MM = 75


def of_vehicle(stats: Values) -> str:
    words = [_of_nation(stats["nation"]), *_roles(stats), str(stats["year"] or "")]
    if calibre := stats["gun_mm"]:
        words += dict.fromkeys((f"{shown(calibre)} mm", f"{int(calibre)} mm"))
    return " ".join(words)


def of_squad(stats: Values) -> str:
    role = "anti-tank" if stats["offense_vs_armour"] > stats["offense"] else ""
    nations = " ".join(map(_of_nation, service.nations_of(stats) or NATIONS))
    return f"{nations} infantry {INFANTRY_CLASSES[stats['class']]} {_SQUADS[stats['class']]} {role}"


def _of_nation(nation: str) -> str:
    return f"{nation} {_NATIONS.get(service.usual_spelling(nation).lower(), '')}"


def _roles(stats: Values) -> Iterator[str]:
    vehicle_type = stats["type"].lower()
    if vehicle_type == "tank":
        yield _weight_of_tank(stats)
    yield vehicle_type
    yield _TYPES.get(vehicle_type, "")
    yield from _roles_of_towed_gun(stats) if vehicle_type == TOWED else ["vehicle"]
    if stats["gun_class"] == "artillery":
        yield "artillery howitzer"
    if stats["gun_class"] == "rocket":
        yield "artillery rocket launcher"
    if vehicle_type in _TRANSPORTS and (stats["carries"] or stats["tows"] != "none"):
        yield "transport"
    if vehicle_type == "halftrack" and stats["carries"] and stats["armour_mm"]:
        yield "APC"
    if stats["amphibious"]:
        yield "amphibious"


def _roles_of_towed_gun(stats: Values) -> Iterator[str]:
    if stats["gun_class"] in ("artillery", "short"):
        yield "field gun"
    elif stats["gun_class"] not in ("rocket", "mg", "none"):
        yield "anti-tank gun ATG"
        if stats["turntable"] and stats["gun_mm"] >= _FLAK_MM:
            yield "AA gun flak"


def _weight_of_tank(stats: Values) -> str:
    armour = stats["armour_mm"]
    if armour >= _HEAVY_ARMOUR_MM or (armour >= _SLOW_HEAVY_ARMOUR_MM and stats["speed_mph"] <= _SLOW_MPH):
        return "heavy"
    if stats["gun_mm"] <= _LIGHT_GUN_MM or armour <= _LIGHT_ARMOUR_MM:
        return "light"
    return "medium"
