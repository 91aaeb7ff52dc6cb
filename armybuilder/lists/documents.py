"""A list as the database holds it.

This is the list file's shape plus entry ids. It was checked on its way in, so it is read back with no
catalogue and can never be refused.
"""

from fractions import Fraction
from typing import Any

from units.rules.tree import ArmyList, Entry


def write(army: ArmyList) -> dict[str, Any]:
    settings = {key: {"fraction": str(v)} if isinstance(v, Fraction) else v for key, v in army.settings.items()}
    units = [_write_entry(entry) for entry in army.units]
    return {"ruleset": army.ruleset, "name": army.name, "notes": army.notes, "settings": settings, "units": units}


def read(document: dict[str, Any]) -> ArmyList:
    settings = {key: _read_setting(value) for key, value in document["settings"].items()}
    units = tuple(_read_entry(raw) for raw in document["units"])
    return ArmyList(document["ruleset"], units, settings, document["name"], document["notes"])


def _write_entry(entry: Entry) -> dict[str, Any]:
    raw = {
        key: value
        for key in ("id", "unit", "count", "options", "name", "notes", "design")
        if (value := getattr(entry, key))
    }
    if entry.children:
        raw["children"] = [_write_entry(child) for child in entry.children]
    return raw


def _read_entry(raw: dict[str, Any]) -> Entry:
    if "children" in raw:
        raw = {**raw, "children": tuple(_read_entry(child) for child in raw["children"])}
    return Entry(**raw)


def _read_setting(value: object) -> object:
    if isinstance(value, dict):
        return Fraction(value["fraction"])
    return tuple(value) if isinstance(value, list) else value
