"""What a workbook's cell shows, where that is more than the value which it stores."""

import re
from functools import lru_cache

from ..grid import text_of

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# In a number format: quoted text, an escaped character, a code that shows nothing, or a place for a digit.
_FORMAT_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[[^\]]*\]|[_*].|(?P<digit>[0#?@]|General)|(?P<other>.)'
)
_DIGITS = re.compile(r"-?[.,]?\d(.*\d)?")
_OUR_FORMULA = re.compile(r"LOOKUP\((ROUND\()?N\(.{1,40}Tables")


def raised(text: str) -> str:
    """Superscript text, so that the footnote mark of 50² is not read as a digit."""
    return text.translate(_RAISED)


def in_format(number: float, number_format: str) -> float | str:
    """The number as text if its format adds words, as 0" km/h" does."""
    before, after = _words_of(number_format)
    if not before and not after:
        return number
    return f"{before}{text_of(number)}{after}".strip()


def as_shown(number: float, shown: str) -> float | str:
    """The same, for a file that stores what the cell shows. That may be rounded, so only its words are taken."""
    digits = _DIGITS.search(shown)
    if digits is None:
        return number
    before, after = shown[: digits.start()], shown[digits.end() :]
    return f"{before}{text_of(number)}{after}" if _has_words(before + after) else number


@lru_cache(maxsize=256)
def _words_of(number_format: str) -> tuple[str, str]:
    """What a positive number has before it and after it."""
    before = ""
    after = ""
    has_begun = False
    for part in _FORMAT_PART.finditer(number_format):
        if part["other"] == ";":
            break
        text = part["quoted"] or part["escaped"] or (part["other"] or "").strip(".,")
        if part["digit"]:
            has_begun = True
            after = ""
        elif has_begun:
            after += text
        else:
            before += text
    return (before, after) if _has_words(before + after) else ("", "")


def _has_words(text: str) -> bool:
    """Letters, or a mark for inches."""
    return bool(re.search(r'[^\W\d_]|["″”]', text))


def is_our_formula(formula: str) -> bool:
    """One of the six ratings of our own workbook. Its result is ours, and never the player's own rating."""
    return bool(_OUR_FORMULA.search(formula))
