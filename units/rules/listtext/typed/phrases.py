"""Finding the count and the name with which a clause begins."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ... import limits
from ...catalogue import Item
from ...finding.register import Named
from . import counts, marks
from .counts import Count
from .lines import Line
from .names import MOST_CANDIDATES, Names
from .part import Part
from .prices import Prices
from .sections import is_only_a_side

_MOST_WORDS_IN_A_NAME = 12
_MOST_WORDS_BEFORE_A_NAME = 3
_LONGEST_OPTIONS = 100
#: No name goes on over these.
_NEXT_UNIT = re.compile(r"[;,]\s|\t\t")
#: In "Tiger (2)" and "Tiger: 2" the digit is no numeral of the name.
_DIGIT_SET_OFF = re.compile(r"(?<!mk)(?<!mark)(?:[(\[:,=\t]|\s-|-\s)\s?\d(?![\w./,])(?!\s?[cm]m)\)?", re.IGNORECASE)
_COUNT_AT_THE_END = re.compile(r"\s(?:[x×*]\s?-?[\d.,/]+|[\d.,/]+\s?[x×])$|(?<=[^\W\d]{2})x\d+$", re.IGNORECASE)
#: What may follow a name without any mark between.
_MAY_FOLLOW = re.compile(r"\W*$|\.\s|#\d|(?:each|apiece|in each|in all|in total|total|between them)\b", re.IGNORECASE)
_OF = re.compile(r"of\s", re.IGNORECASE)
_SLASH_AND_NUMBER = re.compile(r"/\d")
_ENDS_IN_A_NUMERAL = re.compile(r"\b[ivx]+$", re.IGNORECASE)
#: What goes on so, as "one is the CO" does, is a sentence about a unit. "IS tanks" is not.
_VERB = re.compile(r"(?:is|are|was|were|has|have|will|can|as|being)\s(?!tanks?\b|heavy\b)[^\W\d]", re.IGNORECASE)
_SPACE = re.compile(" ")


@dataclass
class _Name:
    start: int
    end: int
    named: Named
    #: Whether what follows cannot be more of a name, as "Destroyer" may be after "Heavy Tank".
    is_whole: bool
    options: list[tuple[str, Any, str]] = field(default_factory=list)


class Phrases:
    """Those of one line."""

    def __init__(self, line: Line, names: Names, prices: Prices) -> None:
        self.line = line
        self.text = prices.blanked(line.text)
        self._names = names
        self._prices = prices
        #: The last clause that was asked for, and where it starts. Each step asks for the same.
        self._clause = (-1, "")

    def clause_at(self, start: int) -> str:
        """No more of it than a name or an option could fill."""
        if self._clause[0] != start:
            self._clause = (start, self.text[start : marks.clause_end(self.text, start, start + limits.NAME)])
        return self._clause[1]

    def count_at(self, start: int) -> Count | None:
        return None if self._prices.starts_at(self.text, start) else counts.before_a_name(self.text, start)

    def known_at(self, start: int) -> Part | None:
        """The unit that is named here, with or without a count. "2 pdr" is a name, and "2 Tigers" has a count."""
        count = self.count_at(start)
        bare = self._whole_name_at(start, is_counted=False)
        counted = self._whole_name_at(count.end, is_counted=True) if count else None
        if count and count.mark.isalpha() and len(count.mark) > 1:
            # "2 squads of 8 rifles" counts squads, in a game that has them.
            bare_count = Count(count.number, "", True, self.text.index(count.mark, start))
            if (holder := self._whole_name_at(bare_count.end, is_counted=True)) and self._is_a_formation(holder):
                return self._part(start, holder, [bare_count])
        # "88, Tiger I" is two units, though "2, Tiger I" is one.
        is_bare = bare and (not counted or bare.end >= counted.end or self.text.startswith((",", ";"), bare.end))
        if count and counted and not is_bare:
            return self._part(start, counted, [count])
        if bare:
            return self._part(start, bare, [])
        second = self.count_at(count.end) if count else None
        if count and second and (name := self._whole_name_at(second.end, is_counted=True)):
            return self._part(start, name, [count, second])
        return None

    def unknown_at(self, start: int) -> Part:
        """The clause that starts here, as the name of a unit that the catalogue lacks."""
        count = self.count_at(start)
        name_start = count.end if count else start
        end = marks.clause_end(self.text, name_start + 1)
        if after := _COUNT_AT_THE_END.search(self.text, max(name_start + 1, end - limits.NAME), end):
            end = after.start()
        name = self.text[name_start:end]
        if _VERB.match(name) or is_only_a_side(name):
            return Part(self.line, start, end, name, counts=[count] if count else [])
        begun = self._name_at(name_start, is_counted=bool(count))
        candidates = {item.key: item for item in (*self._names.nearest(name), *(begun.named.items if begun else ()))}
        offered = tuple(candidates.values())[:MOST_CANDIDATES]
        return Part(self.line, start, end, name, offered, counts=[count] if count else [])

    def options_in(self, text: str, item: Item) -> list[tuple[str, Any, str]]:
        if len(text) > _LONGEST_OPTIONS:
            return []
        return [(key, value, text) for key, value in self._names.options_of(item).read(text)]

    def _part(self, start: int, name: _Name, found: list[Count]) -> Part:
        named = name.named
        words = self.text[name.start : name.end]
        return Part(self.line, start, name.end, words, named.items, True, named.is_misspelt, found, name.options)

    def _whole_name_at(self, start: int, *, is_counted: bool) -> _Name | None:
        """It may come after words that are its options or that describe it: "veteran troops", "German Tiger I"."""
        name = self._name_at(start, is_counted=is_counted)
        if name and name.is_whole:
            return name
        clause_end = start + len(self.clause_at(start))
        for space in islice(_SPACE.finditer(self.text, start, clause_end), _MOST_WORDS_BEFORE_A_NAME):
            before = self.text[start : space.start()]
            if not before[-1:].isalpha() or not before[0].isalpha():
                break
            name = self._name_at(space.end(), is_counted=is_counted)
            if name and name.is_whole:
                name.options = self.options_in(before, name.named.items[0])
                if name.options or self._all_are_described(before, name.named):
                    return name
        return None

    def _name_at(self, start: int, *, is_counted: bool) -> _Name | None:
        """The longest that starts here."""
        furthest = min(start + limits.NAME, len(self.text))
        if next_unit := _NEXT_UNIT.search(self.text, start, furthest):
            furthest = next_unit.start()
        ends = (found.end() for found in marks.NAME_END.finditer(self.text, start + 1, furthest + 2))
        for end in reversed([end for end in islice(ends, _MOST_WORDS_IN_A_NAME) if end <= furthest]):
            words = self.text[start:end]
            if words.count(")") > words.count("("):
                words, end = words.removesuffix(")"), end - words.endswith(")")
            named = self._names.named(words)
            if named.items and not self._swallows_a_count(words, named):
                return _Name(start, end, named, self._is_whole(end, named, is_counted))
        return None

    def _swallows_a_count(self, words: str, named: Named) -> bool:
        digit = _DIGIT_SET_OFF.search(words)
        return bool(digit and not any(self._names.is_written_with(item, digit[0]) for item in named.items))

    def _is_whole(self, end: int, named: Named, is_counted: bool) -> bool:
        if _SLASH_AND_NUMBER.match(self.text, end):
            return is_counted and self._is_before_the_next_count(end)
        clause = self.clause_at(end)
        rest = clause.lstrip()
        start = end + len(clause) - len(rest)
        if _MAY_FOLLOW.match(rest):
            return True
        if _OF.match(rest):
            return named.items[0].kind in self._names.catalogue.game.numbered
        count = counts.after_a_name(self.text, start)
        if count and (count.mark or count.end >= start + len(rest.rstrip("."))):
            return True
        if is_counted and (count := self.count_at(start)) and count.is_in_digits:
            return True
        words = without_count_at_the_end(rest)
        # With no count, "Heavy armour" is likelier a heading than a Heavy Tank.
        is_described = (is_counted or words != rest) and self._all_are_described(words, named)
        return is_described or bool(self.options_in(words, named.items[0]))

    def _is_before_the_next_count(self, slash: int) -> bool:
        """As the slash of "4 HVY/3 MSL" is, and that of "2 Panzer IV/70 tanks" is not."""
        count = self.count_at(slash + 1)
        if count is None or not _ENDS_IN_A_NUMERAL.search(self.text, max(0, slash - len(" viii")), slash):
            return count is not None
        return bool(self._names.named(self.clause_at(count.end).partition("/")[0]).items)

    def _all_are_described(self, words: str, named: Named) -> bool:
        return all(self._names.describes(words, item) for item in named.items[:MOST_CANDIDATES])

    def _is_a_formation(self, name: _Name) -> bool:
        return name.named.items[0].kind in self._names.catalogue.game.numbered


def without_count_at_the_end(clause: str) -> str:
    return _COUNT_AT_THE_END.sub("", clause)
