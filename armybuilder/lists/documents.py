"""A list as the database holds it.

This is the list file's shape plus entry ids. It was checked on its way in, so it is read back with no
catalogue and can never be refused.
"""

from typing import Any

from units.rules import stored_values
from units.rules.tree import ArmyList, Entry


def write(army: ArmyList) -> dict[str, Any]:
    settings = stored_values.write(army.settings)
    units = [_write_entry(entry) for entry in army.units]
    return {"ruleset": army.ruleset, "name": army.name, "notes": army.notes, "settings": settings, "units": units}


def read(document: dict[str, Any]) -> ArmyList:
    settings = stored_values.read(document["settings"])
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
