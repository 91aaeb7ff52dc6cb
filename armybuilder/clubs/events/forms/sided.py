"""Saving the form of an event or a scenario together with its sides, or else drawing it again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.clubs.forms.fields import Form
from armybuilder.web.merging import Merged
from units.rules.catalogue import Catalogue
from units.rules.refusal import Refusal

from .sides import MOST_SIDES, SideFields


@dataclass
class SidedForm:
    #: What it makes, to start a sentence: "An event".
    subject: str
    form: Form
    sides: list[SideFields]
    catalogue: Catalogue
    #: Set when something that is saved already is edited.
    merged: Merged | None
    #: Whether the button that was pressed asks for it to be saved.
    saving: bool
    refusal: Refusal | None = None

    @property
    def clashed(self) -> bool:
        return bool(self.merged and self.merged.clashes)

    def saved_by(self, save: Callable[[], HttpResponse]) -> HttpResponse | None:
        """What `save` answers, or None if the form is to be drawn. `save` is given a valid form, and may refuse it."""
        if not self.saving or self.clashed:
            return None
        try:
            self._check()
            return save()
        except Refusal as error:
            self.refusal = error
            return None

    def draw(self, request: HttpRequest, template: str, **own_context: Any) -> HttpResponse:
        context = {
            "game": self.catalogue.game,
            "form": self.form,
            "sides": self.sides,
            "merged": self.merged,
            "refusal": self.refusal,
            "quiet": not self.saving,
            "more": len(self.sides) < MOST_SIDES,
        }
        return render(request, template, context | own_context, status=400 if self.refusal or self.clashed else 200)

    def _check(self) -> None:
        if not self.form.is_valid() or not all(each.valid for each in self.sides):
            raise Refusal("Nothing was saved. Mend what is marked below.")
        if len(self.sides) > MOST_SIDES:
            raise Refusal(f"{self.subject} has at most {MOST_SIDES} sides. Drop some.")
