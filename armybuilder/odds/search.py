"""Searching a menu of the Odds page by typing. Each unit found is a button that sends the form."""

from dataclasses import dataclass

from django.http import QueryDict

from .picks import Menu, Pick

_MOST_FOUND = 20
_LONGEST_QUERY = 100


@dataclass(frozen=True)
class Search:
    #: The name of its menu. Its own field is that with a "q" after it.
    name: str
    query: str
    found: list[Pick]
    has_more: bool


def search(data: QueryDict, name: str, menu: Menu) -> Search:
    query = data.get(f"{name}q", "")[:_LONGEST_QUERY]
    found = menu.search(query) if query.strip() else []
    return Search(name, query, found[:_MOST_FOUND], len(found) > _MOST_FOUND)


def with_found_unit(data: QueryDict) -> QueryDict:
    """The form as if the unit whose button was pressed had been picked from its menu, with the search cleared."""
    name, _, reference = data.get("found", "").partition(":")
    if not reference:
        return data
    picked = data.copy()
    del picked["found"]
    picked.pop(f"{name}q", None)
    picked[name] = reference
    return picked
