"""Form controls for the fields that a game declares, and reading them back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from units.rules.fields import Choices, Field, Joint, Values, is_taken
from units.rules.refusal import Refusal


@dataclass(frozen=True)
class Control:
    """Drawn by `web/_control.html`."""

    field: Field
    name: str
    id: str
    value: Any
    #: Why it cannot be taken as things stand.
    barred: str = ""

    @property
    def text(self) -> str:
        return "" if self.value is None else self.field.show(self.value)

    @property
    def disabled(self) -> bool:
        """A barred option that is already taken stays enabled, so that it can be dropped."""
        return bool(self.barred) and not is_taken(self.value)


def control(field: Field, values: Values, prefix: str = "", scope: str = "f", barred: str = "") -> Control:
    value = field.chosen(values) if isinstance(field, Joint) else values.get(field.key, field.default)
    return Control(field, f"{prefix}{field.key}", f"{scope}-{prefix}{field.key}", value, barred)


def submitted(data: QueryDict, fields: Iterable[Field], prefix: str = "") -> dict[str, Any]:
    """The values of those fields that the form sent. A joint control gives the options that it stands for."""
    values: dict[str, Any] = {}
    for field in fields:
        texts = data.getlist(f"{prefix}{field.key}")
        if not texts:
            continue
        try:
            # A checkbox follows a hidden input of the same name, so the last text is the one that counts.
            value = field.typed("\n".join(texts) if isinstance(field, Choices) else texts[-1])
        except Refusal as refusal:
            raise Refusal(refusal.cause, field.label) from None
        values |= field.sets[value] if isinstance(field, Joint) else {field.key: value}
    return values
