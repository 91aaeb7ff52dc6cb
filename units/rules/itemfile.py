"""Catalogue items as JSON: in list files and in stored revisions."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from . import fields
from .catalogue import Approved, Catalogue, Item
from .fields import NAME, Count, Flag, Text, read_key
from .game import Game
from .refusal import Refusal, at, quoted

KEY = Text("key", "Key")
_EXTRAS = (
    replace(fields.NOTES, key="note"),
    Text("source", "Source"),
    Flag("retired", "Retired"),
    Count("cap", "Cap", None, blank="No cap"),
    Flag("home_made", "Home-made"),
)
_KEYS = ("key", "name", "kind", "stats", "approved", *(extra.key for extra in _EXTRAS))


def read_item(raw: object, game: Game) -> Item:
    """Stats that are left out take their defaults. `check_approved` checks the approved designs' options."""
    given = fields.read_object(raw, _KEYS, required=("key", "name", "kind"))
    with at("kind"):
        kind = game.kind(given["kind"])
    declared = fields.by_key(kind.stats)
    with at("stats"):
        stated = fields.read_values(given.get("stats", {}), declared, "stat")
        stats = fields.defaults(declared) | stated
        for key, value in stats.items():
            if value is None and not declared[key].blank:
                raise Refusal(f'"{key}" is missing.')
    with at("approved"):
        approved = tuple(_read_approved(each) for each in fields.read_list(given.get("approved", [])))
    extras = {extra.key: read_key(given, extra) for extra in _EXTRAS}
    extras["unstated"] = tuple(stat.key for stat in kind.stats if stat.newer and stat.key not in stated)
    item = Item(read_key(given, KEY), read_key(given, NAME), kind.key, stats, approved=approved, **extras)
    if not item.key.strip() or not item.name.strip():
        raise Refusal("needs a key and a name.")
    game.check_item(item)
    return item


def check_approved(item: Item, catalogue: Catalogue) -> None:
    for index, design in enumerate(item.approved):
        with at(f"approved[{index}].options"):
            fields.read_values(dict(design.options), catalogue.options, "option")


def write_item(item: Item, game: Game) -> dict[str, Any]:
    declared = fields.by_key(game.kind(item.kind).stats)
    stats = fields.write_values(item.stats, declared)
    # Left out again, so that wherever it is read it takes the built-in value.
    for key in item.unstated:
        if item.stats[key] == declared[key].default:
            del stats[key]
    raw: dict[str, Any] = {"key": item.key, "name": item.name, "kind": item.kind, "stats": stats}
    raw |= {extra.key: getattr(item, extra.key) for extra in _EXTRAS if getattr(item, extra.key) != extra.default}
    if item.approved:
        raw["approved"] = [{"name": design.name, "options": dict(design.options)} for design in item.approved]
    return raw


def digest(parts: Iterable[object]) -> str:
    """A name for some JSON that is the same on every server."""
    return hashlib.sha256(json.dumps(list(parts), sort_keys=True).encode()).hexdigest()


def canonical(entry: dict[str, Any]) -> bytes:
    """One item's JSON, as `digest` would write it."""
    return json.dumps(entry, sort_keys=True).encode()


def snapshot_digest(ruleset: str, base: str | None, entries: Iterable[bytes]) -> str:
    """What `digest([ruleset, base, entries])` gives, from entries that `canonical` has written already."""
    hashed = hashlib.sha256(f"[{json.dumps(ruleset)}, {json.dumps(base)}, [".encode())
    hashed.update(b", ".join(entries))
    hashed.update(b"]]")
    return hashed.hexdigest()


def _read_approved(raw: object) -> Approved:
    given = fields.read_object(raw, ("name", "options"), required=("name", "options"))
    options = given["options"]
    if not isinstance(options, dict) or not all(isinstance(value, int | str) for value in options.values()):
        raise Refusal(f"options must be an object of whole numbers, flags and choices, not {quoted(options)}.")
    return Approved(read_key(given, NAME), options)
