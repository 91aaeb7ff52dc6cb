"""Options and settings, from the words that `Field.show` gave them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from ...fields import Amount, Choice, Choices, Field, Flag
from ...names import folded_words
from ...refusal import Refusal, quoted, unknown

_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
#: A spreadsheet turns 12 1/33 into a decimal at least this long.
_LONG_DECIMAL = 10**9
_LARGEST_DENOMINATOR = 10_000


class Labels:
    """Some fields, known by their labels."""

    def __init__(self, fields: Mapping[str, Field], what: str) -> None:
        self._fields = {folded_words(field.label): field for field in fields.values()}
        self._what = what

    def field_of(self, phrase: str) -> Field | None:
        """The field that "Label" or "Label: value" speaks of."""
        return self._fields.get(folded_words(phrase.partition(":")[0]))

    def phrases(self, text: str, separator: str) -> list[str]:
        """A value may itself hold the separator, so what has no label belongs to the value before it."""
        phrases: list[str] = []
        for piece in text.split(separator):
            if phrases and ":" in phrases[-1] and ":" not in piece and not self.field_of(piece):
                phrases[-1] += separator + piece
            elif piece.strip():
                phrases.append(piece)
        return [phrase.strip() for phrase in phrases]

    def read(self, phrase: str) -> tuple[str, Any]:
        """A phrase's key and value."""
        label, colon, words = phrase.partition(":")
        field = self.field_of(label)
        if field is None:
            refusal = unknown(self._what, label, (each.label for each in self._fields.values()))
            raise Refusal(f"This has an {refusal.cause}")
        if isinstance(field, Flag) and not colon:
            return field.key, True
        try:
            return field.key, _value_of(field, words.strip())
        except Refusal as refusal:
            raise Refusal(f"{field.label}: {refusal.cause}") from None


def _value_of(field: Field, words: str) -> Any:
    plain = folded_words(words)
    if field.blank and plain == folded_words(field.blank):
        return None
    if not plain:
        raise Refusal("no value is given.")
    if isinstance(field, Flag):
        if plain not in _FLAGS:
            raise Refusal(f"must be yes or no, not {quoted(words)}.")
        return _FLAGS[plain]
    if isinstance(field, Choices):
        return () if words == field.show(()) else tuple(dict.fromkeys(_several(field, words)))
    if isinstance(field, Choice):
        return _choice(field, words)
    value = field.typed(words)
    if isinstance(field, Amount) and "/" not in words and value.denominator > _LONG_DECIMAL:
        near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
        return near if abs(near - value) < Fraction(1, _LONG_DECIMAL) else value
    return value


def _several(field: Choices, words: str) -> Iterable[str]:
    """A label may hold a comma, so the longest that fits is taken first."""
    keys = {folded_words(label): key for key, label in field.choices.items()}
    keys |= {label: key for key, label in field.choices.items()}
    widest = 1 + max((label.count(",") for label in keys), default=0)
    pieces = words.split(",")
    start = 0
    while start < len(pieces):
        for end in range(min(start + widest, len(pieces)), start, -1):
            label = ",".join(pieces[start:end]).strip()
            if key := keys.get(label) or keys.get(folded_words(label)):
                break
        else:
            raise unknown("choice", pieces[start].strip(), field.choices.values())
        yield key
        start = end


def _choice(field: Choice, words: str) -> str:
    """Another catalogue may put another price in a label's brackets, and release 0.1.0 began some labels later."""
    wanted = folded_words(words)
    labels = {key: folded_words(label) for key, label in field.choices.items()}
    whole = [key for key, label in labels.items() if label == wanted]
    unbracketed = [key for key, label in labels.items() if _before_brackets(label) == _before_brackets(wanted)]
    lengthened = [key for key, label in labels.items() if " " in wanted and label == f"{label.split()[0]} {wanted}"]
    # A catalogue's own labels have brackets, and there one more word is another thing.
    fitting = whole or unbracketed or ([] if wanted.endswith(")") else lengthened)
    if len(fitting) > 1:
        raise Refusal(f"more than one choice is called {quoted(words)}.")
    if not fitting:
        raise unknown("choice", words, field.choices.values())
    return fitting[0]


def _before_brackets(label: str) -> str:
    return label.rpartition(" (")[0] or label
