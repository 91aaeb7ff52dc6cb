"""What an Ogre or a helicopter has left to fight with, by a battle's marks. Outside a battle, that is all of it."""

from collections.abc import Iterator
from fractions import Fraction

from ..force import Piece
from ..numbers import counted
from .helicopter import Helicopter, Weapon
from .kinds import OGRE_PARTS

#: The tracks that take from each of an Ogre's stats.
_OGRE_TRACKS = {stat: (part,) for stat, part in OGRE_PARTS.items()} | {
    "missiles": ("missile", "missiles_fired"),
    "internal_missiles": ("internal_missiles",),
    "treads": ("treads",),
}
#: Short words for one and for several, by stat.
_OGRE_WORDS = {
    "main_batteries": ("main", "main"),
    "secondary_batteries": ("secondary", "secondary"),
    "missiles": ("missile", "missiles"),
    "missile_racks": ("rack", "racks"),
    "internal_missiles": ("internal missile", "internal missiles"),
    "antipersonnel": ("AP", "AP"),
    "treads": ("tread", "treads"),
}
#: H.0413: the degrees of damage, which are equally likely.
_DEGREES = (2, 3, 4)


def ogre_stats_left(ogre: Piece) -> dict[str, int]:
    """How many it has of each part, by stat."""
    left = {}
    for stat, tracks in _OGRE_TRACKS.items():
        gone = sum(ogre.marked.get(track, 0) for track in tracks)
        left[stat] = max(ogre.item.stats[stat] - gone, 0)
    return left


def ogre_wear(ogre: Piece) -> Iterator[str]:
    if not any(ogre.marked.values()):
        return
    left = ogre_stats_left(ogre)
    for stat, (one, several) in _OGRE_WORDS.items():
        if left[stat]:
            yield counted(left[stat], one, several)


def weapons_left(helicopter: Piece) -> Iterator[tuple[Weapon, int]]:
    """Each weapon that it was built with, and how many it can still fire."""
    for weapon, number in Helicopter(helicopter.options).weapons:
        yield weapon, number - helicopter.marked.get(weapon.option, 0)


def helicopter_wear(helicopter: Piece) -> Iterator[str]:
    for weapon, left in weapons_left(helicopter):
        if helicopter.marked.get(weapon.option):
            yield f"{counted(left, weapon.name.lower())} left"
    if damage := helicopter.marked.get("damage"):
        yield f"{damage} movement lost"


def crash_chance(helicopter: Piece) -> Fraction:
    """H.0413: that one more D leaves it below half the speed that it was built with."""
    built = Helicopter(helicopter.options)
    damage = helicopter.marked.get("damage", 0)
    crashes = sum(built.after_damage(degree + damage) is None for degree in _DEGREES)
    return Fraction(crashes, len(_DEGREES))
