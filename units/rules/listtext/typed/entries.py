"""From a part whose unit is known to its entry: one count, and options that the unit may take."""

import re
from dataclasses import replace
from typing import Any

from ...catalogue import Item
from ...evaluation import sample
from ...finding.spelling import words_of
from ...numbers import Exact
from ...refusal import Refusal
from ...tree import Entry
from ...wording import listed
from .counts import SOME_OF_THEM, Count, number_in
from .names import Names
from .part import HandedBack, Part

#: A bare number of this size is likelier a calibre or a price than a count, if the unit has any such figure.
_LARGE = 30
#: Below this, a number that equals the unit's price does so by chance.
_DEAR = 10
#: Fewer than this are not taken for the models of one unit.
_SMALLEST_SQUAD = 3
_MOST_UNUSED_SHOWN = 200
_MOST_PRICES_TOLD = 3
#: A word that stands by itself, as the 2 of "2 painted" does and those of "#2" and "4/2" do not.
_LONE_WORD = re.compile(r"(?<!\S)[x×]?(\d{1,3}|[a-z]{3,9})[x×]?(?!\S)", re.IGNORECASE)


def check_counts(part: Part) -> None:
    """Hand back a count that would do for no unit."""
    for count in part.counts:
        if count.is_vague and not part.candidates:
            continue
        if count.fault and (count.is_before or count.mark or len(part.counts) == 1):
            raise HandedBack(count.fault)


class Entries:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._catalogue = names.catalogue
        self._prices: dict[str, list[Exact]] = {}

    def of(self, part: Part, item: Item) -> Entry:
        """Also adds to the part's remarks."""
        entry = self._names.entry_of(item)
        options = self._options(part, item)
        count = self._count(part, item)
        if count > 1 and any(type(value) is int for value in options.values()):
            part.remarks.append(f"Each of the {count} has these options.")
        if options:
            entry = replace(entry, options={**entry.options, **options}, design="")
        if not part.is_exact:
            own = {word for name in self._names.all_of(item) for word in words_of(name)}
            part.unused += [word for word in part.name.split() if word.isdecimal() and word not in own]
        if part.is_misspelt:
            part.remarks.append(f"“{part.name}” is taken as a misspelling of {item.name}.")
        if unused := ", ".join(part.unused):
            shown = unused if len(unused) <= _MOST_UNUSED_SHOWN else f"{unused[:_MOST_UNUSED_SHOWN]}…"
            part.remarks.append(f"Not used: “{shown}”.")
        return replace(entry, count=count, name=part.own_name or entry.name)

    def _options(self, part: Part, item: Item) -> dict[str, Any]:
        fields = self._catalogue.options_of(self._names.unit_of(item))
        given: dict[str, Any] = {}
        for key, value, words in part.options:
            if key not in fields:
                part.unused.append(words)
                continue
            label = fields[key].label
            try:
                fields[key].read(value)
            except Refusal as refusal:
                raise HandedBack(f"{label}: {refusal}") from None
            if given.setdefault(key, value) != value:
                raise HandedBack(f"{label} is given twice. Put units that differ on lines of their own.")
        usual = self._names.entry_of(item).options
        return {key: value for key, value in given.items() if value != usual.get(key, fields[key].default)}

    def _count(self, part: Part, item: Item) -> int:
        counts = self._without_prices(part, self._without_places(part, item), item)
        if not counts:
            self._check_unused_numbers(part, item)
            if self._seems_to_be_several(part, item):
                part.remarks.append("No count was found, so it is one.")
            return 1
        if len({count.value for count in counts}) > 1 or sum(count.is_before for count in counts) > 1:
            if any(count.mark == SOME_OF_THEM for count in counts):
                raise HandedBack("Only some of them have the option. Put those on a line of their own.")
            numbers = listed([count.shown for count in counts[:4]], "or")
            raise HandedBack(f"The count could be {numbers}. Give one count, and put “pts” after a price.")
        count = counts[0]
        if count.fault or count.value is None:
            raise HandedBack(count.fault)
        if len(counts) == 1 and not count.mark and count.is_in_digits:
            self._check_bare_number(part, item, count.value, is_before=count.is_before)
        self._check_against_models(part, item, count, count.value)
        return count.value

    def _without_places(self, part: Part, item: Item) -> list[Count]:
        """ "Squad 2" is one squad."""
        if item.kind not in self._catalogue.game.numbered:
            return part.counts
        places = [count for count in part.counts if not count.is_before and not count.mark]
        part.unused += [count.number for count in places if f"{part.name} {count.number}" not in part.line.text]
        return [count for count in part.counts if count not in places]

    def _without_prices(self, part: Part, counts: list[Count], item: Item) -> list[Count]:
        """Takes a bare number after a count for a price, if it is about what one or all of them cost."""
        if len(counts) < 2:
            return counts
        first = next((count for count in counts if count.is_before or count.mark), counts[0])
        prices = {float(price * times) for price in self._prices_of(item) for times in (1, first.value or 1)}
        kept = []
        for count in counts:
            is_bare = count is not first and not count.is_before and not count.mark
            if not is_bare or not any(_is_about(count, price) for price in prices):
                kept.append(count)
            elif count.value != first.value and len(counts) <= _MOST_PRICES_TOLD + 1:
                part.remarks.append(f"{count.shown} is taken as a price.")
        return kept

    def _check_unused_numbers(self, part: Part, item: Item) -> None:
        if item.kind in self._catalogue.game.numbered:
            return
        for word in _LONE_WORD.findall(" ".join(part.unused)):
            if number_in(word) not in (None, 0, 1):
                raise HandedBack(f"The count could be 1 or {word}. Put it before the name.")

    def _check_bare_number(self, part: Part, item: Item, number: int, *, is_before: bool) -> None:
        if is_before:
            if number >= _LARGE and any(str(number) in words_of(name) for name in self._names.all_of(item)):
                raise HandedBack(f"{number} could be a count or part of the name. Write {number}x, or leave it out.")
            return
        if number == 1:
            return
        prices = self._prices_of(item)
        if max(prices, default=0) >= _DEAR and (number >= _LARGE or (number >= _DEAR and number in prices)):
            raise HandedBack(f"{number} could be a count or a price. Write x{number} or {number} pts.")
        if number in prices or f"{part.name} {number}" in part.line.text:
            part.remarks.append(f"{number} is taken as a count.")

    def _check_against_models(self, part: Part, item: Item, count: Count, number: int) -> None:
        """ "5 Terminators" is likelier one unit than five."""
        key = self._catalogue.game.models_option
        field = self._catalogue.options_of(self._names.unit_of(item)).get(key)
        if not field or not self._names.is_a_design(item) or number < _SMALLEST_SQUAD:
            return
        if len(count.mark) > 1 or "squad" in words_of(item.name) or any(each[0] == key for each in part.options):
            return
        if not count.mark or number >= self._names.entry_of(item).options.get(key, field.default):
            models = f"{number} {field.label.lower()}"
            raise HandedBack(
                f"It could be {number} units or {models}. "
                f"Write “{number} units of {item.name}” or “{item.name} ({models})”."
            )

    def _seems_to_be_several(self, part: Part, item: Item) -> bool:
        if not part.is_exact:
            return " " in part.name or part.name.lower().endswith("s")
        return part.name.endswith("s") and not any(name.lower().endswith("s") for name in self._names.all_of(item))

    def _prices_of(self, item: Item) -> list[Exact]:
        if item.key not in self._prices:
            line = sample(self._names.entry_of(item), self._catalogue)
            self._prices[item.key] = [amount for charge in line.charges for amount in charge.amounts.values() if amount]
        return self._prices[item.key]


def _is_about(number: Count, price: float) -> bool:
    """A list from elsewhere may have other prices. A small number must be the very price."""
    if number.value and number.value >= _LARGE and price >= _DEAR:
        return price / 2 <= number.value <= price * 2
    return number.number == f"{price:g}"
