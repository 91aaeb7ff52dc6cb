"""A workbook that an earlier release wrote has that release's figures, which are not the player's own."""

from ..rules import standard
from ..rules.catalogue import Item
from ..rules.wwii import GAME, kinds
from .grid import Problem
from .rows import Row


def is_from_a_release(row: Row, old: Item) -> bool:
    """Release 0.1.0 wrote keys, and no column of other names."""
    has_its_key = row.values.get("key") == old.key
    return old.kind == "vehicle" and has_its_key and kinds.ALSO_CALLED.key not in row.values


def as_shipped(row: Row, item: Item, old: Item) -> tuple[Item, list[Problem]]:
    """`old`, if the row is just as a release shipped it, and otherwise `item`. An older figure is named either way."""
    if not is_from_a_release(row, old):
        return item, []
    if old.stats["figures"] == "checked" and standard.plays_alike(item, old, GAME):
        return old, []
    corrections = GAME.corrections.get(old.key, {})
    corrected = []
    for stat in standard.differing_stats(item, old, GAME):
        if corrections.get(stat.key) == (item.stats[stat.key], old.stats[stat.key]):
            corrected.append(stat)
    if not corrected:
        return item, []
    if corrected == standard.older_stats(item, old, GAME):
        taken = old
        outcome = "To keep the old, empty its Key."
    else:
        taken = item
        outcome = "The row has changes of yours too, so it is taken as it stands."
    words = standard.corrections_in_words(corrected, item, old)
    message = f"{row.name} has older standard figures, since corrected: {words}. {outcome}"
    return taken, [Problem("warning", row.cell(corrected[0].key), message, topic="older standard")]
