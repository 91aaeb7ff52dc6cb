"""Sessions that outlive the secret key.

A guest's session is their way back to their lists, so a key that is lost, changed or restored must not end it.
The data never leaves the database, and so needs no signature.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError

from armybuilder.outage import is_outage

_KEY = re.compile("[a-z0-9]{32}")


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None, other_keys: Sequence[str] = ()) -> None:
        """`other_keys` came in other cookies, and are tried in turn if `session_key` names no session."""
        self.sent_keys = [key for key in (session_key, *other_keys) if key and _KEY.fullmatch(key)]
        self.other_keys = other_keys
        super().__init__(self.sent_keys[0] if self.sent_keys else None)

    @property
    def came_from_browser(self) -> bool:
        """False for one that this request began."""
        return self.session_key in self.sent_keys

    @property
    def came_in_other_cookie(self) -> bool:
        return self.session_key in self.other_keys

    def load(self) -> dict[str, Any]:
        data = super().load()
        for key in self.sent_keys[1:]:
            # Loading forgets a key that names no session.
            if self.session_key is None:
                self._session_key = key
                data = super().load()
        return data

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
