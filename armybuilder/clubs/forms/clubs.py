"""Starting a club, and its settings."""

from django import forms
from django.utils.text import slugify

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
