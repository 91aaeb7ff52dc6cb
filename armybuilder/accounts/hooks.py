"""How apps above this one take part in an account's life: by optional classmethods on their models."""

from collections.abc import Callable, Iterator
from typing import Any

from django.apps import apps
from django.db.models import ForeignObjectRel, Model

from .models import User

#: As a model's `before_merging_users`, for an app that has no model of its own to put that on.
BEFORE_MERGING: list[Callable[[User, User], None]] = []


def named(name: str) -> Iterator[tuple[type[Model], Callable[..., Any]]]:
    """Each model that has the classmethod `name`, with the method. A proxy would only repeat its parent."""
    for model in apps.get_models():
        if not model._meta.proxy and (method := getattr(model, name, None)):
            yield model, method


def pointing_at_users() -> list[ForeignObjectRel]:
    """Every foreign key to a user, even one that has no name from the user's side."""
    fields = User._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ForeignObjectRel) and not field.many_to_many]
