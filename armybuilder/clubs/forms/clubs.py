"""Starting a club, and its settings."""

from django import forms
from django.utils.text import slugify

from armybuilder.accounts.models import User

from ..models import Club
from .fields import Form, Line, Paragraphs, zones


class ClubForm(Form):
    name = Line(label="Club name", max_length=100)
    about = Paragraphs(label="About the club", help_text="Where and when you meet, and how to reach you.")
    time_zone = forms.ChoiceField(choices=zones, help_text="For the club's dates, and its new events.")


class NewClubForm(ClubForm):
    slug = Line(
        label="Web address",
        max_length=60,
        required=False,
        help_text="The end of the club's link, which never changes. Left empty, it is made from the name.",
    )
    field_order = ["name", "slug"]

    def started_already(self, user: User) -> Club | None:
        """The club that this same form made, if the Back button has brought it up again with all that was typed."""
        self.is_valid()
        given = {name: self.cleaned_data.get(name) for name in ClubForm.base_fields}
        slug = _slug_of(self.data.get("slug") or given["name"] or "")
        return Club.objects.filter(organisers__user=user, slug=slug, **given).first()

    def clean_slug(self) -> str:
        if not (text := self.cleaned_data["slug"] or self.cleaned_data.get("name")):
            return ""
        if not (slug := _slug_of(text)):
            raise forms.ValidationError("Give an address in the letters a to z, digits and hyphens.")
        if slug == "new" or Club.objects.filter(slug=slug).exists():
            raise forms.ValidationError(f"/clubs/{slug}/ is taken. Choose another address.")
        return str(slug)


def _slug_of(text: str) -> str:
    return slugify(text)[:60].strip("-_")
