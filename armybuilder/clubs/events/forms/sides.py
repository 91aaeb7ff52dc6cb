"""The sides on an event's form. Adding one, dropping one and taking a preset each send the page round again."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from armybuilder.clubs.forms.fields import Form, Line
from armybuilder.clubs.models import Side
from armybuilder.web.forms import GameForm
from units.rules import fields
from units.rules.catalogue import Catalogue

from ..entries import MOST_PLACES
from ..terms import Terms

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
    settings: GameForm

    @property
    def valid(self) -> bool:
        return self.form.is_valid() and self.settings.is_valid()

    def side(self, catalogue: Catalogue) -> Side:
        given = self.form.cleaned_data
        settings = fields.write_values(self.settings.values, catalogue.settings)
        return Side(pk=given["id"], name=given["name"], places=given["places"], settings=settings)


def of(terms: list[Terms], catalogue: Catalogue) -> list[SideFields]:
    """The sides that an event has. One with none gets its game's usual ones."""
    if not terms:
        usual = enumerate(catalogue.game.sides)
        return [_unsent(slot, catalogue, side.settings, name=side.name) for slot, side in usual]
    found = []
    for slot, each in enumerate(terms):
        side = each.side
        found.append(_unsent(slot, catalogue, each.settings, id=side.pk, name=side.name, places=side.places))
    return found


def read(data: QueryDict, catalogue: Catalogue) -> list[SideFields]:
    """The sides as sent, after whichever of their buttons was pressed."""
    verb, _, argument = data.get("do", "").partition(":")
    presets = {preset.name: preset.settings for preset in catalogue.game.presets}
    found = []
    free_slots = []
    for slot in range(MOST_SIDES):
        is_dropped = verb == "drop" and argument == str(slot)
        if f"side{slot}-name" not in data or is_dropped:
            free_slots.append(slot)
            continue
        settings = _settings(slot, catalogue, {}, data)
        if verb == f"preset{slot}" and argument in presets:
            settings = _settings(slot, catalogue, {**settings.values, **presets[argument]}, QueryDict())
        found.append(SideFields(slot, SideForm(data, prefix=f"side{slot}"), settings))
    if free_slots and (verb == "add" or not found):
        like_the_last = found[-1].settings.values if found else {}
        found.append(_unsent(free_slots[0], catalogue, like_the_last, name=f"Side {len(found) + 1}"))
    return found


def _settings(slot: int, catalogue: Catalogue, initial: fields.Values, data: QueryDict) -> GameForm:
    return GameForm(catalogue.settings.values(), data, f"side{slot}-s-", initial)


def _unsent(slot: int, catalogue: Catalogue, settings: fields.Values, **initial: Any) -> SideFields:
    form = SideForm(prefix=f"side{slot}", initial=initial)
    return SideFields(slot, form, _settings(slot, catalogue, settings, QueryDict()))
