"""Saving a form that has outlived what it showed.

The form carries a digest of each field as it was drawn. When it comes back, a field that its user left alone takes
today's value, so nobody else's change is undone. A field that both have changed is a clash, and is shown.

    merged = merge(request.POST, values_of(TheForm(initial=...)))   # with what it edits locked
    form = TheForm(merged.data)                                     # save it unless there are `merged.clashes`

Draw `web/_merged.html` inside the form.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256

from django import forms
from django.http import QueryDict

from .controls import Control
from .forms import GameForm

SHOWN = "shown"


@dataclass(frozen=True)
class Value:
    """One field, as things stand."""

    label: str
    #: What a browser would send for it, left alone.
    texts: tuple[str, ...]
    #: The same for a person to read.
    words: str
    #: Its input's id on the page, if it has one.
    id: str = ""


@dataclass(frozen=True)
class Clash:
    label: str
    #: What someone else has made it.
    theirs: str
    id: str = ""


@dataclass
class Merged:
    data: QueryDict
    #: For the form's hidden field, if it is drawn again.
    shown: str
    clashes: list[Clash] = field(default_factory=list)
    #: The names of the fields that this user changed, and of those that someone else has.
    mine: set[str] = field(default_factory=set)
    theirs: set[str] = field(default_factory=set)


def merge(sent: QueryDict, current: Mapping[str, Value]) -> Merged:
    """A request that does not say what it was shown, such as a script's, is taken as it is."""
    now = {name: _digest(value.texts) for name, value in current.items()}
    merged = Merged(sent.copy(), json.dumps(now, separators=(",", ":")))
    if SHOWN not in sent:
        return merged
    shown = _read(sent.get(SHOWN, ""))
    for name in (*current, *shown.keys() - current.keys()):
        then = shown.get(name, _EMPTY)
        typed = _digest(sent.getlist(name))
        if typed != then:
            merged.mine.add(name)
        if name not in current or now[name] == then:
            continue
        merged.theirs.add(name)
        if typed == then:
            _set(merged.data, name, current[name].texts)
        elif typed != now[name]:
            merged.clashes.append(Clash(current[name].label, current[name].words, current[name].id))
    return merged


def values_of(*drawn: forms.Form) -> dict[str, Value]:
    """The fields of forms that have not been sent, by the names that they have on the page."""
    values: dict[str, Value] = {}
    for form in drawn:
        if isinstance(form, GameForm):
            values |= {control.name: _of_control(control) for control in form.controls}
        else:
            values |= {bound.html_name: replace(_of_field(bound), id=bound.auto_id) for bound in form}
    return values


def _of_field(bound: forms.BoundField) -> Value:
    label = str(bound.label)
    value = bound.value()
    if bound.widget_type == "checkbox":
        return Value(label, ("on",), "ticked") if value else Value(label, (), "not ticked")
    if isinstance(bound.field, forms.ChoiceField):
        labels = {str(key): str(words) for key, words in bound.field.widget.choices}
        return Value(label, (str(value),), labels.get(str(value), ""))
    text = bound.field.widget.format_value(value) or ""
    words = f"{value:%d %b %Y, %H:%M}" if value and isinstance(bound.field, forms.DateTimeField) else text
    return Value(label, (text,), words)


def _of_control(control: Control) -> Value:
    """As `components/control.html` draws it, hidden inputs included."""
    texts: tuple[str, ...]
    match control.field.type:
        case "flag":
            texts = ("false", "true") if control.value else ("false",)
        case "choices":
            texts = ("", *control.value)
        case "choice":
            texts = (control.value or "",)
        case _:
            texts = (control.text,)
    return Value(control.field.label, texts, control.field.show(control.value), control.id)


def _digest(texts: Iterable[str]) -> str:
    """Blind to what a browser does to a value that nobody touched."""
    plain = {text.replace("\r\n", "\n").strip() for text in texts} - {""}
    return sha256(json.dumps(sorted(plain)).encode()).hexdigest()[:10]


_EMPTY = _digest([])


def _read(text: str) -> dict[str, str]:
    """If it cannot be read, nothing is known to have been shown, so every difference is a clash."""
    try:
        shown = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return shown if isinstance(shown, dict) else {}


def _set(data: QueryDict, name: str, texts: tuple[str, ...]) -> None:
    if texts:
        data.setlist(name, list(texts))
    else:
        data.pop(name, None)
