"""How an item that a file, a player or a club gives stands to the built-in item of the same key."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from .fields import Field

if TYPE_CHECKING:
    from .catalogue import Item
    from .game import Game


class Correction(NamedTuple):
    """A figure that a release shipped, and what it has since been corrected to."""

    was: Any
    now: Any


def completed(item: "Item", standard: "Item") -> "Item":
    """With the standard value of each stat that is newer than the item."""
    if not item.unstated or item.kind != standard.kind:
        return item
    inherited = {key: standard.stats[key] for key in item.unstated}
    still_unstated = tuple(key for key in item.unstated if key in standard.unstated)
    return replace(item, stats={**item.stats, **inherited}, unstated=still_unstated)


def differing_stats(item: "Item", other: "Item", game: "Game") -> list[Field]:
    """Of two items of one kind, the stats that make them play differently."""
    stats = game.kind(item.kind).stats
    return [stat for stat in stats if not stat.descriptive and item.stats[stat.key] != other.stats[stat.key]]


def is_older(stat: Field, item: "Item", game: "Game") -> bool:
    """Whether the item has the figure that a release shipped before we corrected it."""
    correction = game.corrections.get(item.key, {}).get(stat.key)
    return correction is not None and item.stats[stat.key] == correction.was


def plays_alike(item: "Item", other: "Item", game: "Game") -> bool:
    """Whether they differ in nothing but descriptive stats."""
    return _alike_but_for_stats(item, other) and not differing_stats(item, other, game)


def older_stats(item: "Item", standard: "Item", game: "Game") -> list[Field]:
    """The stats that have since been corrected, if they are all that sets the item apart. Otherwise none."""
    if item.key not in game.corrections or not _alike_but_for_stats(item, standard):
        return []
    differing = differing_stats(item, standard, game)
    return differing if all(is_older(stat, item, game) for stat in differing) else []


def corrections_in_words(stats: list[Field], older: "Item", standard: "Item") -> str:
    """Such as "Armour mm 51 is now 32"."""
    words = []
    for stat in stats:
        words.append(f"{stat.label} {stat.show(older.stats[stat.key])} is now {stat.show(standard.stats[stat.key])}")
    return "; ".join(words)


def _alike_but_for_stats(item: "Item", other: "Item") -> bool:
    return replace(item, stats=other.stats) == other
