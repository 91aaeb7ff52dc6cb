"""One row's values, laid over what the catalogue already has, become one item."""

from dataclasses import replace
from typing import Any

from ..rules.catalogue import Item
from ..rules.fields import by_key, defaults
from ..rules.names import folded_words
from ..rules.numbers import shown
from ..rules.wwii import kinds, rating
from ..rules.wwii.thresholds import Thresholds
from . import quantities, synonyms
from .cells import COLUMNS
from .grid import Problem
from .layout import INFANTRY_NEEDS, NEEDED
from .reading import Row

_VEHICLE = defaults(by_key(kinds.VEHICLE.stats))
_FACTS = {each.key for each in (*kinds.FACTS, kinds.FIGURES)}


def settle(row: Row, old: Item | None, key: str, thresholds: Thresholds, overrides: bool) -> tuple[Item, list[Problem]]:
    """The item, and what is wrong or doubtful about it. With `overrides` off, ratings give way to ours."""
    problems: list[Problem] = []
    kind, name = row.layout.kind, row.name
    if kind == "infantry":
        stats = _squad(row, old, problems)
    else:
        stats = _facts(row, old, problems)
        _ratings(row, stats, thresholds, overrides)
    note = row.values.get("note", old.note if old else "") or ""
    if old is None:
        return Item(key, name, kind, stats, note), problems
    # A name that only served to find the item does not rename it.
    if row.values.get("key") != old.key or " ".join(old.name.split()) == name:
        name = old.name
    return replace(old, name=name, stats=stats, note=note, retired=False), problems


def _facts(row: Row, old: Item | None, problems: list[Problem]) -> dict[str, Any]:
    values, stats = row.values, dict(old.stats if old else _VEHICLE)
    for key, value in values.items():
        if key in ("nation", "type") and value:
            if " ".join(stats[key].split()) != value:
                usual_names = synonyms.NATIONS if key == "nation" else synonyms.TYPES
                stats[key] = usual_names.get(folded_words(value), value)
        elif key in _FACTS:
            stats[key] = _VEHICLE[key] if value is None else value
    if values.get("second_gun_mm") and "second_guns" not in values:
        stats["second_guns"] = stats["second_guns"] or 1

    def blank(key: str) -> bool:
        stated = all(values.get(each) is not None for each in NEEDED[key])
        return not stated and values.get(key) is None and (key in values or old is None)

    def say(severity: Any, key: str, message: str) -> None:
        problems.append(Problem(severity, row.cell(key), message))

    towed, calibre = rating.is_towed(stats), stats["gun_mm"]
    if old is None and (lacking := [key for key in NEEDED if key not in values and blank(key)]):
        labels = " or ".join(COLUMNS["vehicle"][key].label for key in lacking)
        say("error", "name", f"{row.name} needs {labels}, or ratings instead. No column was recognised as that.")
    elif blank("speed_mph") and not towed:
        say("error", "speed_mph", "Speed mph is empty. Give a speed, 0 if it cannot move, or the Type towed gun.")
    bare = values.get("armour_mm", 0) is None and (values.get("defense") or 1) == 1
    if bare and calibre >= 20 and not towed:
        say("warning", "armour_mm", f"Armour mm is empty, so {row.name} is unarmoured, though it has a cannon.")
    if (stats["gun_class"] == "none" and calibre) or (stats["gun_class"] == "mg" and calibre >= 20):
        say("warning", "gun_mm", f"Its Gun class is {stats['gun_class']}, so {shown(calibre)} mm makes no difference.")
    elif values.get("gun_mm") and (doubt := quantities.doubt_calibre(calibre, stats["gun_class"])):
        say("warning", "gun_mm", doubt)
    elif not calibre and stats["gun_class"] not in (None, "none", "mg"):
        say(
            "warning", "gun_mm", f"Gun mm is empty, but its Gun class is {stats['gun_class']}, so it is rated as armed."
        )
    return stats


def _ratings(row: Row, stats: dict[str, Any], thresholds: Thresholds, overrides: bool) -> None:
    values = row.values
    if not overrides:
        # A rating that stands in for a missing fact is all that is known, so it stays.
        kept = {each for key, ratings in NEEDED.items() if key not in values and not stats[key] for each in ratings}
        values = {key: values.get(key, stats[key]) if key in kept else None for key in kinds.RATINGS}
    if values.keys().isdisjoint(kinds.RATINGS):
        return

    def take(key: str, ours: int) -> Any:
        # One that equals ours is no override, unless it was one already.
        if key in values and values[key] != stats[key]:
            stats[key] = None if values[key] == ours else values[key]
        return ours if stats[key] is None else stats[key]

    five = [take(key, ours) for key, ours in zip(kinds.RATINGS, rating.from_tables(stats, thresholds), strict=False)]
    take("points", rating.formula_points(stats, five, thresholds))


def _squad(row: Row, old: Item | None, problems: list[Problem]) -> dict[str, Any]:
    values = row.values
    stats = dict(old.stats) if old else defaults(by_key(kinds.INFANTRY.stats))
    stats |= {key: value for key, value in values.items() if key in stats and value is not None}
    for key in INFANTRY_NEEDS:
        if values.get(key) is None and (key in values or old is None):
            message = f"{COLUMNS['infantry'][key].label} is empty. Infantry is not rated by formula, so give a number."
            problems.append(Problem("error", row.cell(key), message))
    if values.get("offense_vs_armour") is None and (old is None or "offense_vs_armour" in values):
        stats["offense_vs_armour"] = stats["offense"]
    if old is None:
        note = folded_words(values.get("note") or "")
        stats["one_shot"] = "one shot" in note or "panzerfaust" in folded_words(row.name)
    return stats
