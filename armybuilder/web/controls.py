"""Form controls for the fields that a game declares. `forms` reads them back."""

from dataclasses import dataclass
from typing import Any

from units.rules.fields import Choice, Field, Joint, Values, is_taken


@dataclass(frozen=True)
class Control:
    """Drawn by `components/control.html`."""

    field: Field
    name: str
    id: str
    value: Any
    #: Why it cannot be taken as things stand.
    barred: str = ""
    #: What was typed, if that is to be shown in place of the value.
    typed: str | None = None

    @property
    def text(self) -> str:
        if self.typed is not None:
            return self.typed
        return "" if self.value is None else self.field.show(self.value)

    @property
    def choices(self) -> dict[str, str]:
        """A choice's labels by key. One that is retired is there only while it is the one chosen."""
        if not isinstance(self.field, Choice):
            return {}
        offered = dict(self.field.choices)
        for key in self.field.retired - {self.value}:
            del offered[key]
        return offered

    @property
    def disabled(self) -> bool:
        """A barred option that is already taken stays enabled, so that it can be dropped."""
        return bool(self.barred) and not is_taken(self.value)


def control(
    field: Field, values: Values, prefix: str = "", scope: str = "f", barred: str = "", typed: str | None = None
) -> Control:
    value = field.chosen(values) if isinstance(field, Joint) else values.get(field.key, field.default)
    return Control(field, f"{prefix}{field.key}", f"{scope}-{prefix}{field.key}", value, barred, typed)
