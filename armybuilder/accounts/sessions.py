"""Sessions that outlive the secret key.

A guest's session is their way back to their lists, so a key that is lost, changed or restored must not end it.
The data never leaves the database, and so needs no signature.
"""

import json
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db import connection
from django.utils import timezone

from armybuilder.outage import is_outage

_LOAD = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            return dict(json.loads(session_data))
        except ValueError:
            return {}

    def load(self) -> dict[str, Any]:
        """Nearly every request reads its session, so this spares the ORM from compiling the query each time."""
        with connection.cursor() as cursor:
            cursor.execute(_LOAD, [self.session_key, connection.ops.adapt_datetimefield_value(timezone.now())])
            row = cursor.fetchone()
        # Django's own forgets a key that names no session.
        return self.decode(row[0]) if row else super().load()

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any fault here to mean that the session was deleted. One from the driver has a cause.
            if (fault := error.__context__) and fault.__cause__ and is_outage(fault):
                raise fault from fault.__cause__
            raise
