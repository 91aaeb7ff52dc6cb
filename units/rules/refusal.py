"""How bad input is turned away: with its place and its cause."""

import json
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches


class Refusal(Exception):
    """Input that cannot be used. The message is written for the person who sent it."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause

    def under(self, place: str) -> "Refusal":
        self.place = f"{place}.{self.place}" if self.place else place
        return self


class TooLarge(Refusal):
    """More bytes than are accepted."""


class at:
    """Put `place` in front of the place of any refusal raised inside. A class is quicker than a generator."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, raised: BaseException | None, traceback: object) -> None:
        if isinstance(raised, Refusal):
            raise raised.under(self.place) from None


def quoted(raw: object) -> str:
    """A short, printable echo of a value that was sent."""
    if isinstance(raw, list | tuple):
        return "a list"
    if isinstance(raw, dict):
        return "an object"
    text = str(raw) if isinstance(raw, Decimal) else json.dumps(raw, ensure_ascii=False, default=str)
    text = text.encode(errors="backslashreplace").decode()
    return text if len(text) <= 60 else f"{text[:57]}…"


def unknown(what: str, raw: object, known: Iterable[str]) -> Refusal:
    names = list(known)
    if close := get_close_matches(str(raw)[:100], names, n=1):
        advice = f'Did you mean "{close[0]}"?'
    elif names:
        advice = f"Use one of: {', '.join(names[:20])}{', …' if len(names) > 20 else '.'}"
    else:
        advice = "There are none here."
    return Refusal(f"unknown {what} {quoted(raw)}. {advice}")
