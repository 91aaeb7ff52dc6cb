"""The sides on an event's form. Adding one, dropping one and taking a preset each send the page round again."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from units.rules import fields
from units.rules.catalogue import Catalogue

from ..entries import MOST_PLACES
from ..models import Side
from ..terms import Terms
from .fields import Controls, Form, Line

MOST_SIDES = 12


class SideForm(Form):
    #: Empty for a side that is not saved yet.
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name = Line(label="Side name", max_length=100)
    places = forms.IntegerField(
        label="Places on this side", min_value=1, max_value=MOST_PLACES, required=False, help_text="Empty for no limit."
    )


@dataclass(frozen=True)
class SideFields:
    #: Names its fields on the page. It is not its place, which changes when another is dropped.
    slot: int
    form: SideForm
    settings: Controls

    @property
    def valid(self) -> bool:
        return self.form.is_valid() and not self.settings.faults

    def side(self, catalogue: Catalogue) -> Side:
        given = self.form.cleaned_data
        settings = fields.write_values(self.settings.values, catalogue.settings)
        return Side(pk=given["id"], name=given["name"], places=given["places"], settings=settings)


def of(terms: list[Terms], catalogue: Catalogue) -> list[SideFields]:
    """The sides that an event has. One with none gets its game's usual ones."""
    found = [
        _fresh(slot, catalogue, each.settings, id=each.side.pk, name=each.side.name, places=each.side.places)
        for slot, each in enumerate(terms)
    ]
    usual = enumerate(catalogue.game.sides)
    return found or [_fresh(slot, catalogue, side.settings, name=side.name) for slot, side in usual]


def read(data: QueryDict, catalogue: Catalogue) -> list[SideFields]:
    """The sides as sent, after whichever of their buttons was pressed."""
    verb, _, argument = data.get("do", "").partition(":")
    presets = {preset.name: preset.settings for preset in catalogue.game.presets}
    found = []
    for slot in range(MOST_SIDES):
        prefix = f"side{slot}"
        if f"{prefix}-name" not in data or (verb, argument) == ("drop", str(slot)):
            continue
        settings = Controls.read(list(catalogue.settings.values()), {}, data, f"{prefix}-s-")
        if verb == f"preset{slot}" and argument in presets:
            settings = _controls(slot, catalogue, {**settings.values, **presets[argument]})
        found.append(SideFields(slot, SideForm(data, prefix=prefix), settings))
    free = sorted(set(range(MOST_SIDES)) - {each.slot for each in found})
    if free and (verb == "add" or not found):
        like = found[-1].settings.values if found else {}
        found.append(_fresh(free[0], catalogue, like, name=f"Side {len(found) + 1}"))
    return found


def _controls(slot: int, catalogue: Catalogue, settings: fields.Values) -> Controls:
    return Controls.read(list(catalogue.settings.values()), settings, QueryDict(), f"side{slot}-s-")


def _fresh(slot: int, catalogue: Catalogue, settings: fields.Values, **initial: Any) -> SideFields:
    return SideFields(slot, SideForm(prefix=f"side{slot}", initial=initial), _controls(slot, catalogue, settings))
