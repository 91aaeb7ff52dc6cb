"""How each unit is shown."""

from collections.abc import Iterator

from .. import shapes
from ..card import Card, Counter, Stat, Track, Trait, summary_of
from ..force import Piece
from ..numbers import counted
from . import transport
from .kinds import MEDIA, is_unit, moves_in

_KIND_SHAPES = {
    "infantry": shapes.INFANTRY,
    "vehicle": shapes.TANK,
    "mech": shapes.MECH,
    "artillery": shapes.MOBILE_GUN,
    "air": shapes.AIRCRAFT,
    "ship": shapes.SHIP,
    "fort": shapes.FORT,
    "installation": shapes.FACTORY,
}
_OWN_SHAPES = {
    "jump-troops": shapes.SOLDIER,
    "lav-squad": shapes.CAR,
    "assault-bikes": shapes.BIKE,
    "attack-trikes": shapes.BIKE,
    "hover-tanks": shapes.HOVER,
    "hovercraft": shapes.HOVER_CARRIER,
    "vehicles": shapes.TRUCK,
    "fixed-artillery": shapes.GUN,
    "vtol": shapes.HELICOPTER,
    "orbital-lander": shapes.LANDER,
    "orbital-gun": shapes.GUN,
    "airfield": shapes.PAD,
    "repair-facility": shapes.POST,
    "urban-area": "M2 18V8h6v10zM9 18V1h7v17zM17 18V6h6v12zM24 18v-7h6v7z",
    "minefield": "M2 16a6 5 0 0 1 12 0zM18 16a6 5 0 0 1 12 0zM10 8a6 5 0 0 1 12 0z",
}

_STRIKE = Trait("Orbital attack", "One nuke on any hex of the map. It needs a jump-capable ship.", "Orbital missiles")
_NUKE = Trait("Nuke", "Used once, at the unit's own range: destroys everything in a hex.", "Nuclear weapons")
_DAMPER = Trait("Damper", "Stops one nuke aimed at its hex, and is used up.", "Damper field")
_ORBITAL = Trait("Orbital", "May move into orbit, and on a later turn come down in any hex.", "Orbital capability")
_POD = Trait("Drop pod", "Lands in any empty hex at initiative 1, and cannot tag that turn.", "Drop pods")
_IN_ORBIT = Trait("In orbit", "Begins the game off the map, in orbit.", "Drop pods")
_ARTILLERY = Trait("Artillery", "Either moves or fires in a turn.", "Type notes")
_INSTALLATION = Trait("Installation", "A hex has room for only one.", "Type notes")
_COVER = Trait("Infantry", "In rough or treacherous terrain, a roll of 1-2 cancels each hit on it.", "Terrain")


def card(piece: Piece) -> Card:
    item, stats = piece.item, piece.item.stats
    if not is_unit(item):
        used = Track("Missile", 1, "used")
        return Card(Counter(shapes.MISSILE, "nuke"), "One nuke on any hex", (), (_STRIKE,), (used,), on_table=False)
    fire = f"{stats['attack']}/{stats['range']}" if stats["attack"] else ""
    hits, move, medium = f"H{stats['hits']}", f"M{stats['move']}", MEDIA[stats["medium"]]
    counter = Counter(_OWN_SHAPES.get(item.key) or _KIND_SHAPES[item.kind], fire, hits, _initials(item.name), move)
    tracks = (
        Track("Hits", stats["hits"], "hits"),
        Track("Nukes", piece.options["nukes"], "nukes"),
        Track("Dampers", piece.options["dampers"], "dampers"),
    )
    return Card(
        counter,
        summary_of(*_summary(piece)),
        (
            Stat("Move", str(stats["move"])),
            Stat("Hits", str(stats["hits"])),
            Stat("Attack", str(stats["attack"] or "–")),
            Stat("Range", str(stats["range"]) if stats["attack"] else "–"),
            Stat("Medium", medium),
        ),
        tuple(_traits(piece)),
        tuple(track for track in tracks if track.boxes),
        keywords=medium,
        counter_key=counter.key(left="attack dice/range", right="hits", top_right="move", top_left="its name"),
    )


def _summary(piece: Piece) -> Iterator[str]:
    stats, options = piece.item.stats, piece.options
    yield f"Attack {stats['attack']}, range {stats['range']}" if stats["attack"] else "Unarmed"
    yield counted(stats["hits"], "hit")
    yield f"Move {stats['move']}" if stats["move"] else "Immobile"
    if stats["medium"] != "ground":
        yield MEDIA[stats["medium"]]
    if options["nukes"]:
        yield counted(options["nukes"], "nuke")
    if options["dampers"]:
        yield counted(options["dampers"], "damper")
    if options.get("orbital_capability"):
        yield "Can reach orbit"
    if transport.in_orbit(piece):
        yield "Starts in orbit"


def _initials(name: str) -> str:
    """The rules ask for a letter or symbol for each type: HI, AF, TAN."""
    capitals = "".join(word[0].upper() + "".join(filter(str.isupper, word[1:])) for word in name.split())
    return capitals[:4] if len(capitals) > 1 else name[:3].upper()


def _traits(piece: Piece) -> Iterator[Trait]:
    item, stats, options = piece.item, piece.item.stats, piece.options
    if stats.get("anti_air"):
        yield Trait("Interceptor", f"+{stats['anti_air']} attack dice against air units.", "Type notes")
    if stats.get("space_only"):
        yield Trait("Space only", "Attacks nothing but space units in the orbital hex above.", "Type notes")
    if room := transport.capacity(piece):
        load = (
            counted(room, "aircraft or VTOL", "aircraft or VTOL") if stats["aircraft_only"] else counted(room, "unit")
        )
        yield Trait("Transport", f"Carries {load}. Getting on or off costs each 1 move point.", "Type notes")
    if stats.get("jump_ship"):
        yield Trait("Jump ship", "Can reach orbit, and lets the attacker use orbital missiles.", "Type notes")
    if item.kind in ("vehicle", "mech") and moves_in(item, "ground"):
        wades = " It may wade shallow water." if item.kind == "mech" else ""
        yield Trait("Going", f"Cannot enter treacherous terrain.{wades}", "Terrain")
    pod = transport.in_drop_pod(piece)
    fixed = (
        (_COVER, item.kind == "infantry"),
        (_ARTILLERY, item.kind == "artillery" and stats["move"]),
        (_INSTALLATION, item.kind in ("installation", "fort")),
        (_NUKE, options["nukes"]),
        (_DAMPER, options["dampers"]),
        (_ORBITAL, options.get("orbital_capability")),
        (_POD, pod),
        (_IN_ORBIT, transport.in_orbit(piece) and not pod),
    )
    yield from (trait for trait, applies in fixed if applies)
