"""All that is stored about one person: downloading it, and deleting it."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

from axes.utils import reset as forget_guesses
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils.text import slugify

from armybuilder.web.downloads import file_name

from . import guests, hooks
from .models import User


def archive(user: User) -> bytes:
    """A zip of each model's `personal_data`. A list file stands alone, so that it can be uploaded as it is."""
    about = {"guest": user.is_guest, "joined": user.date_joined, "last_seen": user.last_seen}
    if not user.is_guest:
        about |= {"username": user.username, "email": user.email, "last_signed_in": user.last_login}
    written = io.BytesIO()
    with ZipFile(written, "w", ZIP_DEFLATED) as files:
        files.writestr("account.json", _json(about))
        for model, personal_data in hooks.named("personal_data"):
            name = f"{model._meta.app_label}/{slugify(str(model._meta.verbose_name_plural))}"
            others, number = [], 0
            for record in personal_data(user):
                if "format" in record:
                    number += 1
                    title = record.get("name") or record.get("ruleset", "")
                    own_name = file_name(title, "json", most=60)
                    files.writestr(f"{name}/{number:03}-{own_name}", _json(record, indent=None))
                else:
                    others.append(record)
            if others:
                files.writestr(f"{name}.json", _json(others))
    return written.getvalue()


@transaction.atomic
def delete(user: User) -> None:
    """Raises `Refusal`, and deletes nothing, if a model's `before_deleting_user` does."""
    if held := guests.locked(user):
        for _, before in hooks.named("before_deleting_user"):
            before(held)
        forget_guesses(username=held.username.lower())
        held.delete()


def _json(value: object, indent: int | None = 2) -> bytes:
    # A list file is not indented, which could take a large one past the limit for uploads.
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent).encode()
