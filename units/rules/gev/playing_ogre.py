"""An Ogre in a battle, where it is destroyed part by part."""

from collections.abc import Iterator, Mapping

from ..numbers import counted, figure
from ..play.playing import MOST_READINGS, Condition, PlayTrack, own_amount
from ..play.telling import LOST, Tally
from ..report import Line
from .kinds import OGRE_PARTS, OGRE_WEAPONS

#: The victory points for each one destroyed, by track.
PART_VALUES = {"main": 8, "secondary": 4, "rack": 4, "missile": 1, "antipersonnel": 1, "treads": 1}
_LOSING = {
    "main": Tally(LOST, "main battery", "main batteries"),
    "secondary": Tally(LOST, "secondary battery", "secondary batteries"),
    "rack": Tally(LOST, "missile rack"),
    "missile": Tally(LOST, "missile"),
    "antipersonnel": Tally(LOST, "antipersonnel gun"),
    "treads": Tally(LOST, "tread"),
}


def has_parts(line: Line) -> bool:
    """A club's Ogre with neither treads nor a weapon that can fire is destroyed whole, as a vehicle is."""
    stats = line.piece.item.stats
    whole = {track: stats[stat] for stat, track in OGRE_PARTS.items()}
    return bool(stats["treads"]) or _can_fire({**whole, "internal_missiles": stats["internal_missiles"]})


def tracks(line: Line) -> Iterator[PlayTrack]:
    stats = line.piece.item.stats
    readings = _move_readings(stats["move"], stats["treads"])
    yield PlayTrack("treads", "Treads", stats["treads"], readings=readings, told=_LOSING["treads"])
    for stat, name, attack, reach, defence in OGRE_WEAPONS:
        key, number = OGRE_PARTS[stat], stats[stat]
        fire = f"attack {attack}, range {reach}"
        if key == "missile":
            firing = Tally("fired", "missile")
            yield PlayTrack("missiles_fired", f"Missiles fired ({fire})", number, shares_boxes_with=key, told=firing)
            label = f"Missiles lost (D{defence})"
            yield PlayTrack(key, label, number, shares_boxes_with="missiles_fired", told=_LOSING[key])
        else:
            yield PlayTrack(key, f"{name} ({fire}, D{defence})", number, told=_LOSING[key])
    firing = Tally("fired", "internal missile")
    yield PlayTrack("internal_missiles", "Internal missiles", stats["internal_missiles"], told=firing)


def condition(line: Line, marked: Mapping[str, int], unticked: Mapping[str, int]) -> Condition:
    stats = line.piece.item.stats
    left, parts_lost = dict(unticked), dict(marked)
    says = []
    if stats["missiles"]:
        # One that is marked both ways counts as fired.
        unfired = unticked["missiles_fired"]
        parts_lost["missile"] = min(marked["missile"], unfired)
        left["missile"] = left["missiles_fired"] = unfired - parts_lost["missile"]
        if twice := marked["missile"] - parts_lost["missile"]:
            says.append(f"{counted(twice, 'missile')} marked twice: counted as fired")
    figures = {"move": _move(stats["move"], stats["treads"], left.get("treads", 0))}
    listed_value = own_amount(line, "victory_points")
    if not left.get("treads") and not _can_fire(left):
        return Condition(destroyed=True, left=left, figures=figures, lost={"victory_points": listed_value})

    if stats["move"] > MOST_READINGS or not stats["treads"]:
        says.append(f"Move {figures['move']}")
    if not _can_fire(left):
        says.append("Nothing left to fire")
    elif left.get("internal_missiles") and not left.get("rack"):
        says.append("No rack to fire its internal missiles")
    damage = min(sum(value * parts_lost.get(part, 0) for part, value in PART_VALUES.items()), listed_value)
    if damage:
        says.append(f"{figure(damage)} of {figure(listed_value)} VP lost")
    return Condition(left=left, figures=figures, says=tuple(says), lost={"victory_points": damage})


def _can_fire(left: Mapping[str, int]) -> bool:
    if left.get("rack") and left.get("internal_missiles"):
        return True
    return any(left.get(weapon) for weapon in ("main", "secondary", "antipersonnel", "missile"))


def _move(full_move: int, treads: int, treads_left: int) -> int:
    """Its Move × treads left ÷ treads, rounded up."""
    return -(-full_move * treads_left // treads) if treads else 0


def _move_readings(full_move: int, treads: int) -> tuple[tuple[int, str], ...]:
    if full_move > MOST_READINGS:
        return ()
    readings = []
    treads_left = treads
    while move := _move(full_move, treads, treads_left):
        readings.append((treads - treads_left, f"Move {move}"))
        treads_left = treads * (move - 1) // full_move
    return (*readings, (treads - treads_left, "Move 0"))
