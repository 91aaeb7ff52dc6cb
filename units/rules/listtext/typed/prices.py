"""Prices and totals in a typed list. They are passed over, since the catalogue gives every price."""

import re

from ...finding.spelling import written_words
from ...game import Game

_PRICE_WORDS = (
    *("points", "point", "pts", "pt", "victory points", "vps", "vp"),
    *("armour units", "armor units", "armour unit", "armor unit", "aus", "au"),
    *("credits", "creds", "cred", "cr"),
)
#: A game may total these, but beside a unit they tell how many there are, or what it holds.
_THINGS = frozenset({"unit", "squad", "soldier", "model"})
_TOTAL_WORDS = frozenset({"total", "totals", "subtotal", "sum", "cost", "price", "budget", "limit", "spent", "each"})
_FILLERS = frozenset(
    {"of", "out", "in", "all", "and", "grand", "sub", "army", "list", "force", "used", "left", "remaining", "max"}
    | {"units", "unit", "models", "vehicles", "men", "exactly", "spare", "value", "per", "is"}
)
_NUMBER = r"(?<![\w/.,])\d{1,9}(?:[.,/]\d{1,9}){0,3}(?: \d{1,3}/\d{1,3})?"


class Prices:
    def __init__(self, game: Game) -> None:
        own = [word for total in game.totals if total.unit not in _THINGS for word in (total.units, total.unit)]
        own += [total.label for total in game.totals if total.unit.isupper()]
        longest_first = sorted({*_PRICE_WORDS, *filter(None, own)}, key=len, reverse=True)
        word = "|".join(re.escape(each).replace(r"\ ", r"\s") for each in longest_first)
        each = r"(?:\s?/?\s?(?:each|ea|apiece|total|in all)\b)?"
        self._price = re.compile(
            rf"(?:@\s?)?{_NUMBER}(?:-|\s{{0,3}})(?:{word})\b\.?{each}"
            rf"|\b(?:{word}|cost|price|total)\s?[:=]\s?{_NUMBER}(?:\s?(?:{word})\b)?"
            rf"|@\s?{_NUMBER}{each}",
            re.IGNORECASE,
        )
        self._price_words = {part for each in longest_first for part in written_words(each)} - _FILLERS
        totalled = (f"{total.label} {total.unit} {total.units}" for total in game.totals)
        self._known = self._price_words | _TOTAL_WORDS | _FILLERS | set(written_words(" ".join(totalled)))

    def starts_at(self, text: str, position: int) -> bool:
        return bool(self._price.match(text, position))

    def is_in(self, text: str) -> bool:
        return bool(self._price.search(text))

    def without(self, text: str) -> str:
        return self._price.sub(" ", text)

    def blanked(self, text: str) -> str:
        """With tabs in place of each price, so that all else stays where it was."""
        return self._price.sub(_blank, text)

    def is_total(self, text: str, *, is_labelled: bool = False) -> bool:
        """Whether it has only such as "Total: 12 AU, 20 squads". With `is_labelled`, a bare number will do."""
        written = written_words(text)
        words = {word for word in written if not word[0].isdigit()}
        if not words <= self._known:
            return False
        has_number = any(word[0].isdigit() for word in written)
        return is_labelled or bool(words & _TOTAL_WORDS) or (has_number and bool(self._price.search(text)))

    def is_heading(self, text: str) -> bool:
        """Whether it heads a column of prices."""
        return bool(set(written_words(text)) & (self._price_words | _TOTAL_WORDS))


def _blank(price: re.Match[str]) -> str:
    """The amount in "6 AU of GEVs" is left, since it stands in place of a count."""
    before = price.string[max(0, price.start() - 2) : price.start()].strip()
    after = price.string[price.end() : price.end() + 2].strip()
    if before in ("", ",", ";") and after.isalpha():
        return price[0]
    return "\t" * len(price[0])
