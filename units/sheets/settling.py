"""One row's values, laid over what the catalogue already has, become one item."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..rules.catalogue import Item
from ..rules.fields import Names, Values, by_key, defaults
from ..rules.names import folded_words
from ..rules.numbers import Exact, shown
from ..rules.wwii import kinds, rating
from ..rules.wwii.thresholds import Thresholds
from . import older, quantities, synonyms
from .cells import COLUMNS
from .grid import Problem
from .guns import SMALLEST_CANNON
from .layout import INFANTRY_NEEDS, NEEDED
from .rows import Row

#: The topic of a refusal that no correction of a cell can mend.
NO_COLUMN = "no column"

_VEHICLE = defaults(by_key(kinds.VEHICLE.stats))
_FACTS = {each.key for each in (*kinds.FACTS, kinds.FIGURES, kinds.ALSO_CALLED)}


def settle(row: Row, old: Item | None, key: str, thresholds: Thresholds, overrides: bool) -> tuple[Item, list[Problem]]:
    """The item, and what is wrong or doubtful about it. With `overrides` off, ratings give way to ours.

    An empty cell clears the value of an item that was found by its Key, and keeps that of one found by its name.
    """
    has_its_key = old is not None and row.values.get("key") == old.key
    values = row.values if old is None or has_its_key else row.filled_values
    kind = row.layout.kind
    if kind == "infantry":
        stats = _squad(values, old)
        problems = list(_squads_problems(row, values, old))
    else:
        stats = _facts(values, old)
        problems = [*_lacks(row, values, stats, old), *_doubts(row, values, stats, old)]
        _take_ratings(values, stats, thresholds, overrides)
    note = values.get("note", old.note if old else "") or ""
    if old is None:
        return Item(key, row.name, kind, stats, note), problems
    # A name that only served to find the item does not rename it.
    is_renamed = has_its_key and " ".join(old.name.split()) != row.name
    item = replace(old, name=row.name if is_renamed else old.name, stats=stats, note=note, retired=False)
    item, older_figures = older.as_shipped(row, item, old)
    return item, [*problems, *older_figures]


def class_fits(gun_class: str | None, calibre: Exact) -> bool:
    """If not, the class decides the ratings and the calibre makes no difference."""
    if gun_class == "none":
        return not calibre
    if gun_class == "mg":
        return calibre < SMALLEST_CANNON
    return gun_class is None or calibre > 0


def _facts(values: Values, old: Item | None) -> dict[str, Any]:
    stats = dict(old.stats if old else _VEHICLE)
    for key, value in values.items():
        if key in synonyms.USUAL_NAMES and value:
            if " ".join(stats[key].split()) != value:
                stats[key] = synonyms.USUAL_NAMES[key].get(folded_words(value), value)
        elif key in _FACTS:
            stats[key] = _VEHICLE[key] if value is None else value
    if values.get("second_gun_mm") and "second_guns" not in values:
        stats["second_guns"] = stats["second_guns"] or 1
    has_new_gun = old is not None and stats["gun_mm"] != old.stats["gun_mm"]
    if has_new_gun and "gun_class" not in values and not class_fits(stats["gun_class"], stats["gun_mm"]):
        stats["gun_class"] = None
    return stats


def _lacks(row: Row, values: Values, stats: Values, old: Item | None) -> Iterator[Problem]:
    """The facts without which it cannot be rated. A towed gun needs no armour or speed."""
    needed = ["gun_mm"] if rating.is_towed(stats) else list(NEEDED)
    unrated = [key for key in needed if any(values.get(stand_in) is None for stand_in in NEEDED[key])]
    if old is None and (no_column := [key for key in unrated if key not in values]):
        labels = " or ".join(COLUMNS["vehicle"][key].label for key in no_column)
        message = f"{row.name} needs {labels}, or ratings instead. No column was recognised as that."
        yield Problem("error", row.cell(), message, topic=NO_COLUMN)
    elif "speed_mph" in unrated and values.get("speed_mph", 0) is None:
        message = "Speed mph is empty. Give a speed, 0 if it cannot move, or the Type towed gun."
        yield Problem("error", row.cell("speed_mph"), message)


def _doubts(row: Row, values: Values, stats: Values, old: Item | None) -> Iterator[Problem]:
    calibre = stats["gun_mm"]
    gun_class = stats["gun_class"]
    has_no_armour = values.get("armour_mm", 0) is None and (values.get("defense") or 1) == 1
    if has_no_armour and calibre >= SMALLEST_CANNON and not rating.is_towed(stats):
        message = f"Armour mm is empty, so {row.name} is unarmoured, though it has a cannon."
        yield Problem("warning", row.cell("armour_mm"), message, topic="unarmoured")
    if old and (calibre, gun_class) == (old.stats["gun_mm"], old.stats["gun_class"]):
        return
    if class_fits(gun_class, calibre):
        message = quantities.doubt_calibre(calibre, gun_class)
    elif calibre:
        message = f"Its Gun class is {gun_class}, so {shown(calibre)} mm makes no difference."
    else:
        message = f"Gun mm is empty, but its Gun class is {gun_class}, so it is rated as armed."
    if message:
        yield Problem("warning", row.cell("gun_mm"), message)


def _take_ratings(values: Values, stats: dict[str, Any], thresholds: Thresholds, overrides: bool) -> None:
    if not overrides:
        values = _only_stand_ins(values, stats)
    if values.keys().isdisjoint(kinds.RATINGS):
        return

    def take(key: str, ours: int) -> Any:
        # One that equals ours is no override, unless it was one already.
        if key in values and values[key] != stats[key]:
            stats[key] = None if values[key] == ours else values[key]
        return ours if stats[key] is None else stats[key]

    five = [take(key, ours) for key, ours in zip(kinds.RATINGS, rating.from_tables(stats, thresholds), strict=False)]
    take("points", rating.formula_points(stats, five, thresholds))


def _only_stand_ins(values: Values, stats: Values) -> Values:
    """A rating that stands in for a missing fact is all that is known, so it stays. The others are cleared."""
    ratings: dict[str, Any] = dict.fromkeys(kinds.RATINGS)
    for fact, stand_ins in NEEDED.items():
        if fact not in values and not stats[fact]:
            ratings |= {key: values.get(key, stats[key]) for key in stand_ins}
    return ratings


def _squad(values: Values, old: Item | None) -> dict[str, Any]:
    stats = dict(old.stats) if old else defaults(by_key(kinds.INFANTRY.stats))
    stats |= {key: value for key, value in values.items() if key in stats and value is not None}
    for stat in kinds.SQUAD_SERVICE:
        if stat.key in values and values[stat.key] is None:
            stats[stat.key] = stat.default
    if old is None or stats["nations"] != old.stats["nations"]:
        stats["nations"] = _usual_nations(stats["nations"])
    if values.get("offense_vs_armour") is None and (old is None or "offense_vs_armour" in values):
        stats["offense_vs_armour"] = stats["offense"]
    if old is None:
        note = folded_words(values.get("note") or "")
        stats["one_shot"] = "one shot" in note or "panzerfaust" in folded_words(values.get("name") or "")
    return stats


def _usual_nations(nations: str) -> str:
    usual = [synonyms.NATIONS.get(folded_words(nation), nation) for nation in Names.values(nations)]
    return "|".join(dict.fromkeys(usual))


def _squads_problems(row: Row, values: Values, old: Item | None) -> Iterator[Problem]:
    for key in INFANTRY_NEEDS:
        if values.get(key) is None and (key in values or old is None):
            message = f"{COLUMNS['infantry'][key].label} is empty. Infantry is not rated by formula, so give a number."
            yield Problem("error", row.cell(key), message)
