"""How many: the ways to write a count before a unit's name, and after it."""

import re
from dataclasses import dataclass, replace

from ... import limits

_ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {
    **{word: number for number, word in enumerate((*_ONES, *_TEENS), 1)},
    **{word: 10 * number for number, word in enumerate(_TENS, 2)},
    **{f"{ten} {one}": 10 * tens + ones for tens, ten in enumerate(_TENS, 2) for ones, one in enumerate(_ONES, 1)},
    "zero": 0,
    "no": 0,
    "a": 1,
    "an": 1,
    "single": 1,
    "a single": 1,
    "a lone": 1,
    "pair of": 2,
    "a pair of": 2,
    "a couple of": 2,
    "a couple": 2,
    "couple of": 2,
    "another": 1,
    "a brace of": 2,
    "a trio of": 3,
    "half a dozen": 6,
    "a dozen": 12,
    "dozen": 12,
}
#: These stand where a count would, and give none.
_VAGUE = (
    *("some", "a few", "few", "several", "many", "more", "multiple", "various", "a number of", "a handful of"),
    *("lots of", "a lot of", "loads of", "a load of", "plenty of", "a bunch of", "tons of", "dozens of"),
)
_IN_WORDS = "|".join(word.replace(" ", r"[\s-]") for word in sorted((*_WORDS, *_VAGUE), key=len, reverse=True))
_ROUGHLY = r"(?:about|around|roughly|maybe|up\sto|at\sleast)\s\d++"
_ANOTHER = re.compile(r"(?:another|a further)\s", re.IGNORECASE)
_MORE = re.compile(r"(?:more|additional|further)\s(?=\w)", re.IGNORECASE)
_DIGITS = r"-?(?:\d++(?:[.,/]\d++)*+(?: \d/\d)?|\.\d++)"
_NUMBER = rf"(?P<number>{_DIGITS}(?:(?:-|\sor\s|\sto\s)\d++|\+(?=\s\D))?|(?:{_IN_WORDS}|{_ROUGHLY})(?![\w-]))"
#: A number before one of these is a calibre, a weight or a place in an order.
_MEASURE = r"(?![\s-]?(?:mm|cm|inch|in|pdrs?|pounders?|tons?|tonners?)\b|(?:st|nd|rd|th)\b|-\w)"
_TIMES = r"[x×*]"
_OF_THEM = r"(?:units?|squads?|stands?|counters?|copies)"

_BEFORE = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_NUMBER}\s?{_TIMES}?\s(?P<mark>{_OF_THEM})\sof\s+",
        rf"{_NUMBER}\s?(?P<mark>[×*]|x(?![^\W\d])|(?<=\d)x)[\s:]*+(?:-\s)?",
        rf"(?P<mark>{_TIMES})\s?{_NUMBER}[\s:]++(?:-\s)?",
        rf"[(\[](?P<mark>{_TIMES})?{_NUMBER}{_TIMES}?[)\]]\s*",
        rf"{_NUMBER}{_MEASURE}(?P<mark>)(?:\s?[-:]\s+|\s?[,;|]\s?(?=[^\W\d])|\s+(?:of\s(?:the\s)?|off\s)?|(?=[^\W\d]))",
    )
)
_AFTER = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<mark>{_TIMES}|qty:?|quantity:?|count:?)\s?{_NUMBER}(?!\w)",
        rf"{_NUMBER}\s?(?P<mark>{_TIMES}|off|of them|units?|copies)(?!\w)",
        rf"{_NUMBER}(?P<mark>)(?!\w)",
    )
)
#: The mark of the second count in "3 MSL, 1 with SAM".
SOME_OF_THEM = "with"
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")
_LONGEST_SHOWN = 20


@dataclass(frozen=True)
class Count:
    #: The number as it was typed.
    number: str
    #: What shows it to be a count and no other number, such as "x" or "units". It may be empty.
    mark: str
    is_before: bool
    #: Where it ends in its line.
    end: int

    @property
    def is_in_digits(self) -> bool:
        return any(map(str.isdecimal, self.number[:3]))

    @property
    def is_vague(self) -> bool:
        return not self.is_in_digits and self.value is None

    @property
    def shown(self) -> str:
        return self.number if len(self.number) <= _LONGEST_SHOWN else f"{self.number[:_LONGEST_SHOWN]}…"

    @property
    def value(self) -> int | None:
        """None for what is no whole number. One that is very large is given as merely too large."""
        if not self.is_in_digits:
            return _WORDS.get(" ".join(self.number.lower().replace("-", " ").split()))
        digits = self.number.replace(",", "") if _THOUSANDS.fullmatch(self.number) else self.number
        digits = re.sub(r"\.0{1,2}$", "", digits)
        if not digits.isdecimal():
            return None
        return int(digits) if len(digits) <= _LONGEST_SHOWN else limits.NUMBER

    @property
    def fault(self) -> str:
        """Why it cannot be a count, or ""."""
        if self.number.startswith("-"):
            return "A pasted list only adds units, so a count cannot be negative. Write how many there are to be."
        if self.value is None:
            return f"A number is needed. Write one whole number in place of “{self.shown}”."
        if self.value == 0 and not self.is_in_digits:
            return "It says that there are none, so nothing is added."
        if self.value == 0:
            return "The count is 0, and must be at least 1."
        if self.value > limits.COUNT:
            return f"The count is {self.shown}; the limit is {limits.COUNT:,}."
        return ""


def before_a_name(text: str, position: int) -> Count | None:
    """The count that starts here, if something follows it. It ends where that starts."""
    another = _ANOTHER.match(text, position)
    count = (another and _before_a_name(text, another.end())) or _before_a_name(text, position)
    more = _MORE.match(text, count.end) if count else None
    return replace(count, end=more.end()) if count and more else count


def _before_a_name(text: str, position: int) -> Count | None:
    for pattern in _BEFORE:
        found = pattern.match(text, position)
        if found and re.match(r'\w|"', text[found.end() : found.end() + 1]):
            return Count(found["number"], found["mark"] or "", True, found.end())
    return None


def after_a_name(text: str, position: int) -> Count | None:
    for pattern in _AFTER:
        if (found := pattern.match(text, position)) and found["number"].lower() not in ("a", "an", "no", "another"):
            return Count(found["number"], found["mark"], False, found.end())
    return None


def number_in(word: str) -> int | None:
    """The value of one word, such as "2" or "two"."""
    return Count(word, "", True, 0).value
