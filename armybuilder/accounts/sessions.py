"""Sessions that outlive the secret key.

A guest's session is their way back to their lists, so a key that is lost, changed or restored must not end it.
The data never leaves the database, and so needs no signature.
"""

import json
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError

from armybuilder.outage import is_outage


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
            # Django takes any fault here to mean that the session was deleted. One from the driver has a cause.
            if (fault := error.__context__) and fault.__cause__ and is_outage(fault):
                raise fault from fault.__cause__
            raise
