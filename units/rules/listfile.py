"""The list file: reading it with every value checked, and writing it so that it opens anywhere."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from . import fields, itemfile, jsontext, limits, registry
from .catalogue import BUILT_IN, Catalogue, Item
from .checks import used_keys
from .fields import COUNT, NAME, NOTES, Flag, Text, Whole, read_key
from .force import Force
from .refusal import Refusal, TooLarge, at, quoted
from .tree import ArmyList, Entry, check_size, walk

FORMAT = "armybuilder-list"
VERSION = 1

#: Gives the current built-in catalogue of a rule set.
BuiltIn = Callable[[str], Catalogue]

_KEYS = ("format", "version", "ruleset", "name", "notes", "settings", "units", "catalogue")
_ENTRY_KEYS = ("unit", "name", "count", "options", "children", "notes")
_UNIT = Text("unit", "Unit")


def loads(data: bytes, built_in: BuiltIn) -> tuple[ArmyList, Catalogue]:
    """The list in a file, and the catalogue that prices it."""
    if data.startswith((b"PK\x03\x04", b"Unit,Number,", b"\xef\xbb\xbfUnit,Number,")):
        raise Refusal("This is a spreadsheet or a zip. A list is read only from the file that Download JSON gives.")
    army, catalogue = read(parse(data), built_in)
    if len(data) > limits.FILE_BYTES:
        _check_download(army, catalogue)
    return army, catalogue


def parse(data: bytes) -> object:
    """JSON within the limit, which only a downloaded list file may pass."""
    if len(data) <= limits.FILE_BYTES:
        return jsontext.loads(data)
    with suppress(Refusal):
        raw = jsontext.loads(data, limits.DOWNLOAD_BYTES)
        if isinstance(raw, dict) and raw.get("format") == FORMAT and "catalogue" in raw:
            return raw
    raise TooLarge(jsontext.TOO_LARGE)


def _check_download(army: ArmyList, catalogue: Catalogue) -> None:
    """The room that a download has is for its catalogue, and its own download must fit in turn."""
    notes = sum(len(entry.notes) for entry in walk(army.units))
    if notes > limits.FILE_BYTES or len(dumps(army, catalogue)) > limits.DOWNLOAD_BYTES:
        raise TooLarge(jsontext.TOO_LARGE)


def read(raw: object, built_in: BuiltIn) -> tuple[ArmyList, Catalogue]:
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise Refusal(f'This is not a list file, which is a JSON object with "format": "{FORMAT}".')
    # The version comes first, because a later one may have keys that this one would call unknown.
    if (version := read_key(raw, Whole("version", "Version", VERSION, least=1))) > VERSION:
        cause = f"this file is version {version}, and only version {VERSION} can be read here. Upgrade Army Builder."
        raise Refusal(cause, "version")
    fields.read_object(raw, _KEYS, required=("version", "ruleset", "units"))
    with at("ruleset"):
        game = registry.game(raw["ruleset"])
    catalogue = built_in(game.key)
    if "catalogue" in raw:
        with at("catalogue"):
            catalogue = _read_catalogue(raw["catalogue"], catalogue)
    with at("settings"):
        settings = fields.read_values(raw.get("settings", {}), catalogue.settings, "setting")
    units = read_entries(raw["units"], catalogue, "units")
    army = ArmyList(game.key, units, settings, read_key(raw, NAME), read_key(raw, NOTES))
    check_size(army)
    return army, catalogue


def read_entries(raw: object, catalogue: Catalogue, place: str, depth: int = 1) -> tuple[Entry, ...]:
    with at(place):
        given = fields.read_list(raw)
        if given and depth > limits.DEPTH:
            raise Refusal(f"is nested past the limit of {limits.DEPTH} levels.")
        if len(given) > limits.ENTRIES:
            raise Refusal(f"has {len(given):,} entries; the limit is {limits.ENTRIES:,}.")
    entries = []
    for index, each in enumerate(given):
        with at(f"{place}[{index}]"):
            entries.append(read_entry(each, catalogue, depth))
    return tuple(entries)


def read_entry(raw: object, catalogue: Catalogue, depth: int = 1) -> Entry:
    given = fields.read_object(raw, _ENTRY_KEYS, required=("unit",))
    if not (unit := read_key(given, _UNIT)).strip():
        raise Refusal("is empty. Give a unit's key.", "unit")
    options = {}
    if "options" in given:
        with at("options"):
            options = fields.read_values(given["options"], catalogue.options, "option")
    children = read_entries(given["children"], catalogue, "children", depth + 1) if "children" in given else ()
    return Entry(unit, read_key(given, COUNT), options, children, read_key(given, NAME), read_key(given, NOTES))


def write(army: ArmyList, catalogue: Catalogue, *, with_catalogue: bool = True) -> dict[str, Any]:
    raw: dict[str, Any] = {"format": FORMAT, "version": VERSION, "ruleset": army.ruleset}
    raw |= {key: text for key, text in (("name", army.name), ("notes", army.notes)) if text}
    raw["settings"] = fields.write_values(army.settings, catalogue.settings)
    raw["units"] = [write_entry(entry) for entry in army.units]
    if with_catalogue:
        used = (catalogue.items[key] for key in used_keys(Force(army, catalogue)))
        entries = [itemfile.write_item(item, catalogue.game) for item in used]
        raw["catalogue"] = {"name": catalogue.name, "revision": catalogue.revision, "entries": entries}
    return raw


def write_entry(entry: Entry) -> dict[str, Any]:
    optional = {
        "name": entry.name,
        "count": entry.count if entry.count != 1 else None,
        "options": dict(entry.options),
        "notes": entry.notes,
        "children": [write_entry(child) for child in entry.children],
    }
    return {"unit": entry.unit} | {key: value for key, value in optional.items() if value}


def dumps(army: ArmyList, catalogue: Catalogue) -> bytes:
    """Indented for people to read, unless that would take it past what can be read back."""
    raw = write(army, catalogue)
    data = f"{json.dumps(raw, ensure_ascii=False, indent=2)}\n".encode()
    if len(data) > limits.FILE_BYTES:
        data = _compact(raw)
    if len(data) > limits.DOWNLOAD_BYTES:
        # Only a catalogue's notes can be so long, and they change no number.
        for entry in raw["catalogue"]["entries"]:
            entry.pop("note", None)
        data = _compact(raw)
    return data


def _compact(raw: dict[str, Any]) -> bytes:
    return json.dumps(raw, ensure_ascii=False, separators=(",", ":")).encode()


def _read_catalogue(raw: object, built_in: Catalogue) -> Catalogue:
    given = fields.read_object(raw, ("name", "revision", "entries", "modified"))
    # A report's catalogue may be pasted in. Its claim is checked for form, and never believed.
    read_key(given, Flag("modified", "Modified"))
    with at("entries"):
        listed = fields.read_list(given.get("entries", []))
    items: dict[str, Item] = {}
    for index, each in enumerate(listed):
        with at(f"entries[{index}]"):
            item = itemfile.read_item(each, built_in.game)
            if item.key in items:
                raise Refusal(f"the key {quoted(item.key)} is given twice. Keep one.")
            keeps_its_kind = item.key in built_in.items and item.key not in built_in.game.newer_keys
            if keeps_its_kind and item.kind != (kind := built_in.items[item.key].kind):
                raise Refusal(f'must be "{kind}", as in the built-in catalogue.', "kind")
            items[item.key] = item
    name = read_key(given, replace(NAME, default=BUILT_IN))
    revision = read_key(given, Text("revision", "Revision", built_in.revision))
    catalogue = built_in.overlaid(items.values(), name, revision)
    for index, item in enumerate(items.values()):
        with at(f"entries[{index}]"):
            itemfile.check_approved(item, catalogue)
    return catalogue
