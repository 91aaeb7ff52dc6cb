"""Paging any of several long lists on one page. `page=infantry:3` asks for page 3 of the list named infantry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator


@dataclass(frozen=True)
class NamedPage:
    name: str
    rows: Page[Any]

    @property
    def previous(self) -> str:
        """The value of `page` that asks for the one before, or "" if there is none."""
        return f"{self.name}:{self.rows.number - 1}" if self.rows.has_previous() else ""

    @property
    def next(self) -> str:
        return f"{self.name}:{self.rows.number + 1}" if self.rows.has_next() else ""

    @property
    def span(self) -> str:
        return f"{self.rows.start_index():,}–{self.rows.end_index():,} of {self.rows.paginator.count:,}"


def named_page(name: str, rows: Sequence[Any], size: int, asked: str) -> NamedPage:
    """`asked` is the request's `page`. A list that it does not name is at its first page."""
    asked_name, _, number = asked.rpartition(":")
    return NamedPage(name, Paginator(rows, size).get_page(number if asked_name == name else 1))
