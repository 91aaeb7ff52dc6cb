"""Admin forms with one input for each field that a game declares, in place of a box of JSON."""

from collections.abc import Iterable
from typing import Any

from django import forms

from ..rules.fields import Choice, Choices, Field, Flag
from ..rules.refusal import Refusal


def declared_form(column: str, declared: Iterable[Field]) -> "type[forms.ModelForm[Any]]":
    """A form that edits the JSON `column` through inputs named `<column>_<key>`."""
    named = {f"{column}_{field.key}": field for field in declared}

    class Declared(forms.ModelForm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            stored = getattr(self.instance, column)
            for name, field in named.items():
                self.initial[name] = stored.get(field.key, field.write(field.default))

        def clean(self) -> dict[str, Any]:
            super().clean()
            values = dict(getattr(self.instance, column))
            for name, field in named.items():
                if name in self.changed_data and name in self.cleaned_data:
                    given = self.cleaned_data[name]
                    try:
                        values[field.key] = field.write(
                            field.typed(given) if isinstance(given, str) else field.read(given)
                        )
                    except Refusal as refusal:
                        self.add_error(name, f"{field.label} {refusal.cause}")
            setattr(self.instance, column, values)
            return self.cleaned_data

    return type("DeclaredForm", (Declared,), {name: _input(field) for name, field in named.items()})


def _input(field: Field) -> forms.Field:
    common: dict[str, Any] = {"label": field.label, "help_text": field.help, "required": False}
    if isinstance(field, Flag):
        return forms.BooleanField(**common)
    if isinstance(field, Choices):
        return forms.MultipleChoiceField(choices=list(field.choices.items()), **common)
    if isinstance(field, Choice):
        blank = [("", field.blank)] if field.blank else []
        return forms.ChoiceField(choices=[*blank, *field.choices.items()], **common)
    return forms.CharField(**common)
