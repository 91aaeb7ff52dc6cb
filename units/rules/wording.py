"""Putting words together."""

from collections.abc import Iterable


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Such as "USA, UK and France". There must be at least one."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last
