"""How each unit is shown."""

from functools import lru_cache

from .. import shapes
from ..card import Card, Counter, Paper, Stat, Track, summary_of
from ..force import Force, Piece
from ..numbers import counted
from . import service, traits
from .kinds import BRIDGING, FIGURES, RECOVERY, TOWED
from .vehicle import Vehicle, fielded

SQUADS_TO_A_STAND = 3
#: The stats that are used in play. Paper gives the rest in a few words.
_RATINGS = ("Offense", "Range", "Defense", "Moves")

_SHAPES = {
    "assault gun": shapes.ASSAULT_GUN,
    "tank destroyer": shapes.ASSAULT_GUN,
    "sp artillery": shapes.MOBILE_GUN,
    "aa vehicle": shapes.MOBILE_GUN,
    "armoured car": shapes.CAR,
    "car": shapes.TRUCK,
    "halftrack": shapes.HALFTRACK,
    "truck": shapes.TRUCK,
    "motorcycle": shapes.BIKE,
    "carrier": shapes.CARRIER,
    RECOVERY: shapes.CARRIER,
    BRIDGING: shapes.CARRIER,
    TOWED: shapes.GUN,
}


def card(piece: Piece, force: Force) -> Card:
    return _squad(piece) if piece.item.kind == "infantry" else vehicle_card(fielded(piece, force.catalogue))


def stands(squads: int) -> str:
    """Rule 3: "2 stands + 1 squad"."""
    whole, odd = divmod(squads, SQUADS_TO_A_STAND)
    return " + ".join(counted(number, word) for number, word in ((whole, "stand"), (odd, "squad")) if number)


@lru_cache(maxsize=2048)
def vehicle_card(vehicle: Vehicle) -> Card:
    stats, rating = vehicle.stats, vehicle.rating
    fire = f"{rating.offense}/{rating.range}" if rating.offense else ""
    defense, moves = f"D{rating.defense}", f"M{vehicle.moves}"
    origin = f"{stats['nation']} {stats['year'] or ''}".strip()
    columns = {
        "Offense": rating.offense or "–",
        "Range": rating.range or "–",
        "Defense": rating.defense,
        "Moves": vehicle.moves,
        "Nation": stats["nation"] or "–",
        "Year": stats["year"] or "–",
        "Type": stats["type"] or "–",
        "Figures": FIGURES.show(stats["figures"]),
    }
    marks = _marks(vehicle)
    counter = Counter(_shape(vehicle), fire, defense, " ".join(marks), moves)
    offense = f"Offense {rating.offense}, range {rating.range}" if rating.offense else "Unarmed"
    shown = tuple(Stat(label, str(value)) for label, value in columns.items())
    return Card(
        counter,
        summary_of(offense, f"Defense {rating.defense}", f"Moves {vehicle.moves}", origin),
        shown,
        traits.of_vehicle(vehicle),
        _vehicle_tracks(vehicle),
        counter_key=_key(counter, ", ".join(marks.values())),
        towed=vehicle.towed,
        paper=_vehicle_on_paper(vehicle, origin, shown),
    )


def _vehicle_on_paper(vehicle: Vehicle, origin: str, shown: tuple[Stat, ...]) -> Paper:
    stats = vehicle.stats
    doubt = "Figures unchecked" if stats["figures"] == "recalled" else ""
    carries = (Stat("Carries", str(stats["carries"])),) if stats["carries"] else ()
    return Paper(summary_of(origin, stats["type"], doubt), _ratings(shown) + carries, traits.on_paper(vehicle))


def _ratings(stats: tuple[Stat, ...]) -> tuple[Stat, ...]:
    return tuple(stat for stat in stats if stat.label in _RATINGS)


def _key(counter: Counter, mark: str) -> tuple[tuple[str, str], ...]:
    moves = "moves before and after firing" if "+" in counter.top_right else "moves"
    return counter.key(left="offense/range", right="defense", top_right=moves, top_left=mark)


def _vehicle_tracks(vehicle: Vehicle) -> tuple[Track, ...]:
    tracks = []
    if vehicle.gun_class == "rocket":
        tracks.append(Track("One shot", 1, "shot"))
    if vehicle.headquarters:
        # A launcher that was given an Offense of 0 is a headquarters too, and its rocket has the usual key.
        key = "reroll" if tracks else "shot"
        tracks.append(Track("HQ re-roll", 1, key))
    return tuple(tracks)


def _shape(vehicle: Vehicle) -> str:
    if vehicle.gun_class == "rocket" and not vehicle.towed:
        return shapes.MISSILE_TANK
    if vehicle.type in _SHAPES:
        return _SHAPES[vehicle.type]
    if not vehicle.armoured:
        return shapes.TRUCK
    return (
        shapes.HEAVY_TANK
        if vehicle.rating.defense > 4
        else shapes.TANK
        if vehicle.rating.offense > 2
        else shapes.LIGHT_TANK
    )


def _marks(vehicle: Vehicle) -> dict[str, str]:
    """The letters on its counter, and what each means."""
    marks = (
        ("HQ", "headquarters", vehicle.headquarters),
        ("F", "front arc", vehicle.stats["front"]),
        ("R", "rear arc", vehicle.stats["rear"]),
        ("S", "short gun", vehicle.gun_class == "short"),
        ("Sk", "side skirts", vehicle.skirts),
    )
    return {mark: meaning for mark, meaning, applies in marks if applies}


def _squad(piece: Piece) -> Card:
    stats, squads = piece.item.stats, piece.entry.count
    fire, defense, moves = f"{stats['offense']}/{stats['range']}", f"D{stats['defense']}", f"M{stats['moves']}"
    against_armour = f"AT{stats['offense_vs_armour']}" if stats["offense_vs_armour"] != stats["offense"] else ""
    at_armour = f" ({stats['offense_vs_armour']} at armour)" if against_armour else ""
    on_stands = stands(squads) if squads >= SQUADS_TO_A_STAND else ""
    summary = summary_of(
        f"Offense {stats['offense']}{at_armour}, range {stats['range']}",
        f"Defense {stats['defense']}",
        f"Moves {stats['moves']}",
        on_stands,
    )
    nations = service.nations_of(stats)
    counter = Counter(shapes.INFANTRY, fire, defense, against_armour, moves)
    columns = {
        "Offense": stats["offense"],
        "At armour": stats["offense_vs_armour"],
        "Range": stats["range"],
        "Defense": stats["defense"],
        "Moves": stats["moves"],
        "Nations": ", ".join(nations) or "All",
        "Year": stats["year"] or "Any",
    }
    tracks = [Track("Squad", 1, "destroyed")]
    if stats["one_shot"]:
        tracks.append(Track("One shot", 1, "shot"))
    shown = tuple(Stat(label, str(value)) for label, value in columns.items())
    origin = f"{', '.join(nations)} {stats['year'] or ''}".strip()
    return Card(
        counter,
        summary,
        shown,
        tuple(traits.of_squad(stats)),
        tuple(tracks),
        counter_key=_key(counter, "offense at armour"),
        to_a_counter=SQUADS_TO_A_STAND,
        paper=_squad_on_paper(piece, summary_of(origin, on_stands), shown),
    )


def _squad_on_paper(piece: Piece, summary: str, shown: tuple[Stat, ...]) -> Paper:
    """A different Offense at armour is a figure there, and not a sentence."""
    rules = tuple(traits.of_squad(piece.item.stats))
    others = tuple(rule for rule in rules if rule.name != traits.AGAINST_ARMOUR)
    labels = _RATINGS if others == rules else (*_RATINGS, "At armour")
    return Paper(summary, tuple(stat for stat in shown if stat.label in labels), others)
