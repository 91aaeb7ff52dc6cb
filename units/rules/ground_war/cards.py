"""How each unit is shown."""

from collections.abc import Iterator

from .. import shapes
from ..card import Card, Counter, Paper, Stat, Track, summary_of
from ..force import Piece
from ..numbers import counted
from . import traits, transport
from .kinds import MEDIA, is_unit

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


def card(piece: Piece) -> Card:
    item, stats = piece.item, piece.item.stats
    if not is_unit(item):
        used = Track("Missile", 1, "used")
        return Card(
            Counter(shapes.MISSILE, "nuke"), "One nuke on any hex", (), (traits.STRIKE,), (used,), on_table=False
        )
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
        tuple(traits.of(piece)),
        tuple(track for track in tracks if track.boxes),
        keywords=medium,
        counter_key=counter.key(left="attack dice/range", right="hits", top_right="move", top_left="its name"),
        paper=Paper(options_given=("nukes", "dampers")),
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
