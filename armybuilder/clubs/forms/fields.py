"""What the forms share."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone

from units.rules import fields, limits
from units.rules.refusal import Refusal

#: Zones outside these are old aliases.
_REGIONS = (
    "Africa/",
    "America/",
    "Antarctica/",
    "Arctic/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)


class Form(forms.Form):
    """Drawn by `clubs/_form.html`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    @property
    def fault(self) -> str:
        """The first thing wrong, for a form too small to be drawn again."""
        name, errors = next(iter(self.errors.items()))
        return f"{self[name].label}: {errors[0]}"

    def values(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refusal(self.fault)
        return self.cleaned_data


class Line(forms.CharField):
    """Text that a database, a feed and a workbook can all hold."""

    def to_python(self, value: object) -> str:
        try:
            return self.tidy(fields.Text("text", "Text", most=10 * limits.NOTE).typed(str(value or "")))
        except Refusal as refusal:
            raise forms.ValidationError(f"{refusal.cause[0].upper()}{refusal.cause[1:]}") from None

    def tidy(self, text: str) -> str:
        return " ".join(text.split())


class Paragraphs(Line):
    def __init__(self, *, required: bool = False, max_length: int = limits.NOTE, **kwargs: Any) -> None:
        super().__init__(required=required, max_length=max_length, widget=forms.Textarea({"rows": 3}), **kwargs)

    def tidy(self, text: str) -> str:
        return text


class LocalTime(forms.DateTimeField):
    """Read in the time zone that is active while its form is checked."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        try:
            moment: datetime | None = super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise forms.ValidationError(
                f"The clocks change then in {timezone.get_current_timezone_name()}, so that time is skipped or comes "
                "twice. Choose one an hour earlier or later."
            ) from None
        if moment and not 2000 <= moment.year < 2200:
            raise forms.ValidationError(f"Check the year, which reads {moment.year}.")
        return moment


@cache
def zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if name.startswith(_REGIONS))
    return [(name, name.replace("_", " ")) for name in ("UTC", *names)]
