"""Sessions that outlive the secret key.

A guest's session is their way back to their lists, so a key that is lost, changed or restored must not end it.
The data never leaves the database, and so needs no signature.
"""

import json
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db import InternalError, OperationalError


class SessionStore(db.SessionStore):
    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            return dict(json.loads(session_data))
        except ValueError:
            return {}

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any fault here to mean that the session was deleted.
            if isinstance(error.__context__, OperationalError | InternalError):
                raise error.__context__ from None
            raise
