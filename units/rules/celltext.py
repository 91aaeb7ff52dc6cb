"""What pasted rows share with spreadsheet files: the guard on a CSV field, and a column's letters."""

import re

#: A spreadsheet would run these as formulas. Apostrophes before one are matched too, so that guarding can be undone.
_RUNS = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")


def guarded(text: str) -> str:
    """As a CSV field that no spreadsheet will run."""
    return f"'{text}" if _RUNS.match(text) else text


def unguarded(text: str) -> str:
    """A CSV field as it was before it was guarded."""
    return text[1:] if text.startswith("'") and _RUNS.match(text) else text


def letters(column: int) -> str:
    """A for column 0."""
    above, last = divmod(column, 26)
    return (letters(above - 1) if above else "") + chr(ord("A") + last)
