"""How text says which unit an entry is, and what the player calls it: Hawk (Missile Tank, SAM).

The writing is here beside the reading, because a name is put in quotation marks only if it would be misread without.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...catalogue import Catalogue, Item
from ...force import Piece
from ...names import folded_words
from .values import Labels

_QUOTED = re.compile(r"“(?P<name>.*)”(?: [0-9]+)? \((?P<inside>.+)\)")
_KEYED = re.compile(r".+ \[(?P<key>[^\s\[\]]+)\]")
_PLACED = re.compile(r"(?P<unit>.+) [0-9]+")
#: More opening brackets, or commas, than a unit's name and its options have.
_MOST_MARKS = 24


@dataclass(frozen=True)
class Named:
    #: Its key. If the catalogue lacks it and no key is given, what the text calls it.
    unit: str
    #: The player's own name for it.
    name: str = ""
    options: tuple[str, ...] = ()
    #: The units that it may be. It is known if there is exactly one.
    items: tuple[Item, ...] = ()

    @property
    def is_known(self) -> bool:
        return len(self.items) == 1


class Naming:
    def __init__(self, catalogue: Catalogue, *, has_marks: bool = True) -> None:
        """Without `has_marks`, as in release 0.1.0, quotation marks and square brackets are part of a name."""
        self._catalogue = catalogue
        self._by_name = catalogue.remembered("units by exported name", lambda: _by_name(catalogue))
        self._options = Labels(catalogue.options, "option")
        self._has_marks = has_marks

    def write(self, piece: Piece, options: Sequence[str]) -> str:
        name = " ".join(piece.entry.name.split())
        if not name:
            unnamed = replace(piece, entry=replace(piece.entry, name=""), namesake=0)
            return _with_brackets(self._unit_in_words(piece, unnamed.called), options)
        inside = [self._unit_in_words(piece, piece.item.name), *options]
        plain = _with_brackets(name, inside)
        understood = self.read(plain)
        if not piece.namesake and (understood.unit, understood.name) == (piece.entry.unit, name):
            return plain
        return _with_brackets(f"“{name}” {piece.namesake}" if piece.namesake else f"“{name}”", inside)

    def read(self, words: str) -> Named:
        is_quoted = self._has_marks and _QUOTED.fullmatch(words)
        if not is_quoted and (items := self.units_called(words)):
            return _named(words, items)
        return self._bracketed(words) or self._unknown(words)

    def units_called(self, words: str) -> tuple[Item, ...]:
        """By name, by a name with its place or its key after it, or by key."""
        units = self._catalogue.units
        if key := self._key_in(words):
            return (units[key],) if key in units else ()
        if items := self._by_name.get(folded_words(words)):
            return items
        if placed := _PLACED.fullmatch(words):
            items = self._by_name.get(folded_words(placed["unit"]), ())
            return tuple(item for item in items if item.kind in self._catalogue.game.numbered)
        return (units[words],) if words in units else ()

    def unit_within(self, name: str) -> Item | None:
        """The one unit whose name is part of this one. Release 0.1.0 then left the unit unsaid."""
        if len(words := list(re.finditer(r"\w+|\S", name))) > _MOST_MARKS:
            return None
        parts = {name[first.start() : last.end()] for at, first in enumerate(words) for last in words[at:]}
        found = [item for part in parts for item in self._by_name.get(folded_words(part), ()) if item.name == part]
        longest = max(found, key=lambda item: len(item.name), default=None)
        if longest is None:
            return None
        rivals = [item for item in found if item.name == longest.name or item.name not in longest.name]
        return longest if len(rivals) == 1 else None

    def _unit_in_words(self, piece: Piece, called: str) -> str:
        """With its key, if its name alone could be taken for another unit, here or in another catalogue."""
        item = piece.item
        if not piece.known:
            return item.key
        # A closing quotation mark would be taken for the end of the player's name for it.
        words = " ".join(called.replace("” (", '" (').split())
        if self.units_called(words) == (item,) and not self._bracketed(words):
            return words
        return f"{words} [{item.key}]"

    def _key_in(self, words: str) -> str:
        keyed = _KEYED.fullmatch(words) if self._has_marks else None
        return keyed["key"] if keyed else ""

    def _bracketed(self, words: str) -> Named | None:
        """Unit (options), or Name (Unit, options), where the catalogue has the unit or the name is in quotes."""
        if self._has_marks and (in_quotes := _QUOTED.fullmatch(words)):
            inside = in_quotes["inside"]
            return replace(self._unit_and_options(inside) or self._unknown_and_options(inside), name=in_quotes["name"])
        for before, inside in _ways_to_bracket(words):
            if named := self._unit_and_options(inside):
                return replace(named, name=before)
            if (options := self._only_options(inside)) and (items := self.units_called(before)):
                return _named(before, items, options)
        return None

    def _unit_and_options(self, inside: str) -> Named | None:
        for unit, options in self._ways_to_end_in_options(inside):
            if items := self.units_called(unit):
                return _named(unit, items, options)
        return None

    def _unknown_and_options(self, inside: str) -> Named:
        unit, options = next(self._ways_to_end_in_options(inside))
        return Named(self._key_in(unit) or unit, options=options)

    def _unknown(self, words: str) -> Named:
        """Nothing tells a name from a unit that the catalogue lacks, so they are kept together."""
        for before, inside in _ways_to_bracket(words):
            if not _pairs_up(inside):
                continue
            if options := self._only_options(inside):
                return Named(self._key_in(before) or before, options=options)
            unit, options = next(self._ways_to_end_in_options(inside))
            if key := self._key_in(unit):
                return Named(key, before, options)
            if options:
                return Named(f"{before} ({unit})", options=options)
        return Named(self._key_in(words) or words)

    def _ways_to_end_in_options(self, inside: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """The shortest beginning first. The last way is with no options."""
        for comma in list(re.finditer(", ", inside))[:_MOST_MARKS]:
            if options := self._only_options(inside[comma.end() :]):
                yield inside[: comma.start()], options
        yield inside, ()

    def _only_options(self, words: str) -> tuple[str, ...]:
        """Its phrases, if it begins with an option and its brackets pair up."""
        if self._options.field_of(words.partition(",")[0]) and _pairs_up(words):
            return tuple(self._options.phrases(words, ", "))
        return ()


def _by_name(catalogue: Catalogue) -> dict[str, tuple[Item, ...]]:
    found: dict[str, list[Item]] = {}
    for item in catalogue.units.values():
        found.setdefault(folded_words(item.name), []).append(item)
    return {name: tuple(items) for name, items in found.items()}


def _named(words: str, items: tuple[Item, ...], options: tuple[str, ...] = ()) -> Named:
    return Named(items[0].key if len(items) == 1 else words, "", options, items)


def _pairs_up(words: str) -> bool:
    depth = 0
    for bracket in re.findall(r"[()]", words):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            return False
    return depth == 0


def _with_brackets(words: str, inside: Sequence[str]) -> str:
    return f"{words} ({', '.join(inside)})" if inside else words


def _ways_to_bracket(words: str) -> Iterator[tuple[str, str]]:
    """What is before each opening bracket and what is in it, if it were the one that closes at the end."""
    if words.endswith(")"):
        for opening in list(re.finditer(r" \(", words))[: -_MOST_MARKS - 1 : -1]:
            yield words[: opening.start()], words[opening.end() : -1]
