"""Starting a catalogue, and its name and house rules."""

from typing import Any

from django import forms

from units.rules import names, registry
from units.rules.catalogue import BUILT_IN

from ..forms.fields import Form, Line, Paragraphs


class CatalogueName(Line):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Catalogue name", max_length=100, **kwargs)

    def validate(self, value: str) -> None:
        super().validate(value)
        if names.folded(value).startswith(names.folded(BUILT_IN)):
            raise forms.ValidationError("Lists priced by it would pass for built-in ones. Choose another name.")


class NewCatalogueForm(Form):
    game = forms.ChoiceField(choices=lambda: [(key, game.name) for key, game in registry.games().items()])
    name = CatalogueName(
        required=False, help_text="Shown on every list that it prices. Left empty, it is made from the club's."
    )


class HouseRulesForm(Form):
    name = CatalogueName()
    house_rules = Paragraphs(help_text="Shown with the catalogue, in the builder and on events that use it.")
