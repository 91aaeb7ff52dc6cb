"""Options in plain words, such as "SAM", "mortar" or "2 nukes". A game's own fields give the words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ...catalogue import Catalogue, Item
from ...fields import Choice, Choices, Field, Flag, Joint, Values, Whole
from ...finding.spelling import words_of
from .counts import number_in

Words = tuple[str, ...]

_SAYS_NOTHING = frozenset({"x", "a", "an", "the", "in", "each", "option", "upgrade"})
_NEGATIVE = re.compile(r"(?<!\w)-\d")


class OptionWords:
    """The words for one unit's options. Any that could mean two things are left out."""

    def __init__(self, item: Item, catalogue: Catalogue) -> None:
        fields = {each.key: each for each in catalogue.game.controls(item, catalogue)} | catalogue.options_of(item)
        meanings: defaultdict[Words, list[Values]] = defaultdict(list)
        self._numbered: dict[Words, Field] = {}
        for field in fields.values():
            if isinstance(field, Whole):
                self._numbered |= dict.fromkeys(_names_of(field), field)
            for words, values in _phrases(field):
                if words and values not in meanings[words]:
                    meanings[words].append(values)
        self._plain = {words: values[0] for words, values in meanings.items() if len(values) == 1}
        self._longest = max(map(len, (*self._plain, *self._numbered)), default=0) + 1

    def read(self, text: str) -> list[tuple[str, Any]]:
        """Each option's key and value, if the text is options and nothing else. Numbers are not yet checked."""
        if not (self._plain or self._numbered) or _NEGATIVE.search(text):
            return []
        words = _words(text)
        is_singular = not text.rstrip().lower().endswith("s")
        options: list[tuple[str, Any]] = []
        while words:
            for length in range(min(self._longest, len(words)), 0, -1):
                if values := self._meaning(words[:length], may_be_one=is_singular and length == len(words)):
                    break
            else:
                return []
            options += values.items()
            words = words[length:]
        return options

    def _meaning(self, words: Words, *, may_be_one: bool) -> Values:
        if words in self._plain:
            return self._plain[words]
        for number, name in ((words[0], words[1:]), (words[-1], words[:-1])):
            if name in self._numbered and (value := number_in(number)) is not None:
                return {self._numbered[name].key: value}
        field = self._numbered.get(words)
        # "With a nuke" is one nuke, but "with fuel" is no amount.
        return {field.key: 1} if field and may_be_one and field.label.endswith("s") and not field.default else {}


def _words(text: str) -> Words:
    return tuple(word for word in words_of(re.sub(r"(?<=[A-Z]{2})s\b", "", text)) if word not in _SAYS_NOTHING)


def _names_of(field: Field) -> set[Words]:
    return {_words(field.label), _words(field.key)}


def _phrases(field: Field) -> Iterator[tuple[Words, Values]]:
    if isinstance(field, Flag):
        for name in _names_of(field):
            yield name, {field.key: True}
            yield ("no", *name), {field.key: False}
    elif isinstance(field, Choice) and not isinstance(field, Choices):
        for key, label in field.choices.items():
            values = field.sets[key] if isinstance(field, Joint) else {field.key: key}
            for choice in {_words(key), _words(label.partition(" (")[0])}:
                if not any(word[0].isdigit() or word == "none" for word in choice):
                    yield choice, values
                for name in _names_of(field):
                    yield (*name, *choice), values
                    yield (*choice, *name), values
