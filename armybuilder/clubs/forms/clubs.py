"""Forms for a club, its catalogues and its published forces."""

from typing import Any

from django import forms
from django.utils.text import slugify

from armybuilder.web import search
from units.rules import registry
from units.rules.catalogue import BUILT_IN

from ..models import Club
from .fields import Form, Line, Paragraphs, zones


class ClubForm(Form):
    name = Line(label="Club name", max_length=100)
    about = Paragraphs(label="About the club", help_text="Where and when you meet, and how to reach you.")
    time_zone = forms.ChoiceField(choices=zones, help_text="For new events. Each can have its own.")


class NewClubForm(ClubForm):
    slug = Line(
        label="Address",
        max_length=60,
        required=False,
        help_text="The end of the club's link, which never changes. Left empty, it is made from the name.",
    )
    field_order = ["name", "slug"]

    def clean_slug(self) -> str:
        if not (text := self.cleaned_data["slug"] or self.cleaned_data.get("name")):
            return ""
        if not (slug := slugify(text)[:60].strip("-_")):
            raise forms.ValidationError("Give an address in the letters a to z, digits and hyphens.")
        if slug == "new" or Club.objects.filter(slug=slug).exists():
            raise forms.ValidationError(f"/clubs/{slug}/ is taken. Choose another address.")
        return str(slug)


class CatalogueName(Line):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Catalogue name", max_length=100, **kwargs)

    def validate(self, value: str) -> None:
        super().validate(value)
        if search.folded(value).startswith(search.folded(BUILT_IN)):
            raise forms.ValidationError("Lists priced by it would pass for built-in ones. Choose another name.")


class NewCatalogueForm(Form):
    game = forms.ChoiceField(choices=lambda: [(key, game.name) for key, game in registry.games().items()])
    name = CatalogueName(
        required=False, help_text="Shown on every list that it prices. Left empty, it is made from the club's."
    )


class HouseRulesForm(Form):
    name = CatalogueName()
    house_rules = Paragraphs(help_text="Shown with the catalogue, in the builder and on events that use it.")


class PublishForm(Form):
    player = Line(label="Player", max_length=100, required=False, help_text="The name that it is published under.")
    mine = forms.BooleanField(
        label="That name is mine", required=False, help_text="It will be removed if you delete your account."
    )
    note = Paragraphs(max_length=2_000, help_text="What it was for, or what a correction mends.")
    waiver = Paragraphs(
        max_length=2_000,
        required=True,
        help_text="The list is not legal. Say why it is published all the same: this shows on its page.",
        error_messages={"required": "Only a legal list is published, unless you record a waiver."},
    )


class WithdrawalForm(Form):
    because = Paragraphs(label="Reason", max_length=2_000, help_text="Shown at its address in place of the list.")
