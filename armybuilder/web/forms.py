"""A Django form made from the fields that a game declares."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from units.rules.fields import Choices, Field, Joint, Values
from units.rules.refusal import Refusal

from .controls import Control, control

#: The types of field whose control is a box to type in.
_TYPED = ("amount", "whole", "text")


class GameField(forms.Field):
    """It cleans to a dict of the values that it sets: none if it was not sent, and several if it is a `Joint`."""

    # For its reading of every text sent under one name. `components/control.html` draws the field.
    widget = forms.MultipleHiddenInput

    def __init__(self, declared: Field) -> None:
        super().__init__(label=declared.label, required=False)
        self.declared = declared

    def to_python(self, value: list[str] | None) -> dict[str, Any]:
        if not value:
            return {}
        # A checkbox follows a hidden input of the same name, so the last text is the one that counts.
        text = "\n".join(value) if isinstance(self.declared, Choices) else value[-1]
        try:
            return self.read(text)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.cause) from None

    def read(self, text: str) -> dict[str, Any]:
        value = self.declared.typed(text)
        if isinstance(self.declared, Joint):
            return dict(self.declared.sets[value])
        return {self.declared.key: value}


class GameForm(forms.Form):
    """Any of its fields may be left out, and one that cannot be read costs nothing but itself."""

    field_class = GameField

    def __init__(
        self, declared: Iterable[Field], data: QueryDict, prefix: str = "", initial: Values | None = None
    ) -> None:
        super().__init__(data, prefix=prefix, initial=dict(initial or {}))
        self.declared = {each.key: each for each in declared}
        self.fields = {key: self.field_class(each) for key, each in self.declared.items()}

    def add_prefix(self, field_name: str) -> str:
        return f"{self.prefix}{field_name}"

    @property
    def refusals(self) -> list[Refusal]:
        return [Refusal(str(errors[0]), self.declared[key].label) for key, errors in self.errors.items()]

    @property
    def sent(self) -> dict[str, Any]:
        """The values that were sent and could be read."""
        self.is_valid()
        values: dict[str, Any] = {}
        for cleaned in self.cleaned_data.values():
            values |= cleaned
        return values

    @property
    def values(self) -> dict[str, Any]:
        """Every field's value: as sent, else its initial one, else its default."""
        start = {key: self.initial.get(key, each.default) for key, each in self.declared.items()}
        return start | self.sent

    @property
    def controls(self) -> list[Control]:
        """Text that could not be read is shown as typed, so that a slip can be mended."""
        values = self.values
        controls = []
        for key, declared in self.declared.items():
            typed = None
            if key in self.errors and declared.type in _TYPED:
                typed = self.data[self.add_prefix(key)]
            controls.append(control(declared, values, self.prefix or "", typed=typed))
        return controls


def submitted(data: QueryDict, fields: Iterable[Field], prefix: str = "") -> dict[str, Any]:
    """The values of those fields that were sent, for a form that is taken whole or refused."""
    form = GameForm(fields, data, prefix)
    if not form.is_valid():
        raise form.refusals[0]
    return form.sent
