"""The counts that a player has changed on a page.

Each unit has the fields `count.KEY` and `was.KEY`, the count that the page last had from the server. A unit whose two
agree was left alone and is not saved, so a page that is out of date undoes nothing that was done on another.
"""

from dataclasses import dataclass, field

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from armybuilder.catalogues.owned import MOST_OWNED, Counted

from .shelf import Shelf

_COUNT = forms.IntegerField(min_value=0, max_value=MOST_OWNED, required=False)


@dataclass
class Typed:
    counted: list[Counted] = field(default_factory=list)
    #: By unit key, what was typed and cannot be saved.
    refused: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def changes_in(form: QueryDict, shelf: Shelf) -> Typed:
    """A field that has been emptied is 0."""
    typed = Typed()
    for field_name in form:
        prefix, _, unit = field_name.partition(".")
        text = form.get(field_name, "").strip() or "0"
        if prefix != "count" or text == form.get(f"was.{unit}"):
            continue
        name = shelf.name_of(unit)
        if not name:
            typed.problems.append(f"“{unit[:60]}” is not among the models of your catalogue, so it was not saved.")
            continue
        try:
            typed.counted.append(Counted(unit, name, _COUNT.clean(text)))
        except ValidationError:
            typed.refused[unit] = text
            typed.problems.append(f"{name} was not saved: type a whole number from 0 to {MOST_OWNED:,}.")
    return typed
