"""The sides on the form of an event or a scenario.

Adding one, dropping one and taking a preset each send the page round again.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict

from armybuilder.clubs.forms.fields import Form, Line
from armybuilder.clubs.models import Side
from armybuilder.web import merging
from armybuilder.web.forms import GameForm
from armybuilder.web.merging import Clash, Merged, Value
from units.rules import fields
from units.rules.catalogue import Catalogue

from ..entries import MOST_PLACES
from ..terms import Terms

MOST_SIDES = 12
#: Two organisers may each have added as many as they could.
_SLOTS = range(2 * MOST_SIDES)


class SideForm(Form):
    #: Empty for a side that is not saved yet.
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    #: Which side of the event's scenario it plays. It counts only for a side that is not saved yet.
    role = Line(max_length=100, required=False, widget=forms.HiddenInput)
    name = Line(label="Side name", max_length=100)
    places = forms.IntegerField(
        label="Places on this side", min_value=1, max_value=MOST_PLACES, required=False, help_text="Empty for no limit."
    )


#: Makes the form for a side's own fields, which include `id` and `name`.
MakeForm = Callable[..., Form]


@dataclass(frozen=True)
class SideFields:
    #: Names its fields on the page. It is not its place, which changes when another is dropped.
    slot: int
    form: Form
    settings: GameForm

    @property
    def valid(self) -> bool:
        return self.form.is_valid() and self.settings.is_valid()

    def summary(self, catalogue: Catalogue) -> str:
        """Its limits in a line. Those that are switched off or left open go unsaid."""
        values = self.settings.values
        limits = []
        for key, setting in catalogue.settings.items():
            if setting.type in ("amount", "whole") and values[key]:
                limits.append(f"{setting.label} {setting.show(values[key])}")
        name = self.form["name"].value()
        return f"{name}: {', '.join(limits)}" if limits else str(name)

    def side(self, catalogue: Catalogue) -> Side:
        given = self.form.cleaned_data
        settings = fields.write_values(self.settings.values, catalogue.settings)
        return Side(pk=given["id"], name=given["name"], role=given["role"], places=given["places"], settings=settings)


def of(terms: list[Terms], catalogue: Catalogue) -> list[SideFields]:
    """The sides that an event has. One with none gets its game's usual ones."""
    if not terms:
        return usual(catalogue)
    found = []
    for slot, each in enumerate(terms):
        side = each.side
        initial = {"id": side.pk, "role": side.role, "name": side.name, "places": side.places}
        found.append(unsent(slot, catalogue, each.settings, SideForm, **initial))
    return found


def usual(catalogue: Catalogue, make_form: MakeForm = SideForm) -> list[SideFields]:
    presets = enumerate(catalogue.game.sides)
    return [unsent(slot, catalogue, side.settings, make_form, name=side.name) for slot, side in presets]


def unsent(slot: int, catalogue: Catalogue, settings: fields.Values, make_form: MakeForm, **initial: Any) -> SideFields:
    form = make_form(prefix=f"side{slot}", initial=initial)
    return SideFields(slot, form, _settings(slot, catalogue, settings, QueryDict()))


def read(data: QueryDict, catalogue: Catalogue, make_form: MakeForm = SideForm) -> list[SideFields]:
    """The sides as sent, after whichever of their buttons was pressed."""
    verb, _, argument = data.get("do", "").partition(":")
    presets = {preset.name: preset.settings for preset in catalogue.game.presets}
    found = []
    free_slots = []
    for slot in _SLOTS:
        is_dropped = verb == "drop" and argument == str(slot)
        if f"side{slot}-name" not in data or is_dropped:
            free_slots.append(slot)
            continue
        settings = _settings(slot, catalogue, {}, data)
        if verb == f"preset{slot}" and argument in presets:
            settings = _settings(slot, catalogue, {**settings.values, **presets[argument]}, QueryDict())
        found.append(SideFields(slot, make_form(data, prefix=f"side{slot}"), settings))
    if len(found) < MOST_SIDES and (verb == "add" or not found):
        like_the_last = found[-1].settings.values if found else {}
        found.append(unsent(free_slots[0], catalogue, like_the_last, make_form, name=f"Side {len(found) + 1}"))
    return found


def merge(sent: QueryDict, about: Mapping[str, Value], current: list[SideFields]) -> Merged:
    """The whole form, merged with what is saved now. Sides are matched by id, since their slots may differ."""
    values = dict(about)
    for side in current:
        values |= _values_by_id(side)
    slots = {side_id: slot for slot in _SLOTS if (side_id := sent.get(f"side{slot}-id"))}
    by_id = sent.copy()
    for side_id, slot in slots.items():
        _rename(by_id, f"side{slot}-", _prefix_of(side_id))
    merged = merging.merge(by_id, values)
    current_ids = [str(side.form["id"].value()) for side in current]
    if merging.SHOWN in sent:
        for side_id in slots.keys() - current_ids:
            _dropped_meanwhile(merged, _prefix_of(side_id))
    free_slots = (slot for slot in _SLOTS if f"side{slot}-name" not in sent)
    for side_id in dict.fromkeys([*slots, *current_ids]):
        slot = slots[side_id] if side_id in slots else next(free_slots, _SLOTS.stop)
        _rename(merged.data, _prefix_of(side_id), f"side{slot}-")
    return merged


def _prefix_of(side_id: object) -> str:
    return f"side#{side_id}-"


def _values_by_id(side: SideFields) -> dict[str, Value]:
    prefix = _prefix_of(side.form["id"].value())
    values = {}
    for name, value in merging.values_of(side.form, side.settings).items():
        label = f"{side.form['name'].value()}: {value.label}"
        values[prefix + name.removeprefix(f"side{side.slot}-")] = replace(value, label=label)
    return values


def _dropped_meanwhile(merged: Merged, prefix: str) -> None:
    """A side that someone else has dropped stays dropped, unless this user changed it and saves it anew."""
    if any(name.startswith(prefix) for name in merged.mine):
        merged.clashes.append(Clash(merged.data.get(f"{prefix}name", "A side"), "dropped"))
        merged.data.pop(f"{prefix}id")
        return
    for name in [name for name in merged.data if name.startswith(prefix)]:
        del merged.data[name]


def _rename(data: QueryDict, old_prefix: str, new_prefix: str) -> None:
    for name in [name for name in data if name.startswith(old_prefix)]:
        data.setlist(new_prefix + name.removeprefix(old_prefix), data.getlist(name))
        del data[name]


def _settings(slot: int, catalogue: Catalogue, initial: fields.Values, data: QueryDict) -> GameForm:
    return GameForm(catalogue.settings.values(), data, f"side{slot}-s-", initial)
