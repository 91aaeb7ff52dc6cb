"""Logs with no keys in them. Many of the site's addresses are as good as passwords."""

import logging
import re
import traceback
from typing import Any

from armybuilder.outage import is_outage

# Keys are 22 random characters. Shorter runs go too, since a key that has lost a letter is still nearly a key.
_RUN = re.compile(r"[A-Za-z0-9_-]{16,}")
_NAME_IN_CODE = re.compile(r"[a-z_]+|[A-Z_]+")
_EXCEPTION_TYPE = re.compile(r"(?:[\w.]+(?=: |\n))?")


def without_keys(text: str) -> str:
    return _RUN.sub(lambda run: run[0] if _NAME_IN_CODE.fullmatch(run[0]) else "<key>", text)


class Keyless(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return without_keys(super().formatMessage(record)).replace("ALLOWED_HOSTS", "ARMYBUILDER_HOSTS")

    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(vars(record) | {"exc_text": None})
        if record.name.startswith("django.security."):
            # A bad request is the sender's fault, and the traceback says nothing about it.
            record.exc_info = None
        elif record.exc_info and is_outage(fault := record.exc_info[1]):
            # Every request meets it, and the log may be on the disk that is full.
            record.msg, record.args, record.exc_info = f"{record.getMessage()} ({fault})", None, None
        return super().format(record)

    def formatException(self, exc_info: Any) -> str:
        """Frames are our own code and stay whole. What an exception says may quote anything."""
        parts = []
        for part in traceback.format_exception(*exc_info):
            found = _EXCEPTION_TYPE.match(part)
            kept = len(part) if part.startswith('  File "') else found.end() if found else 0
            parts.append(part[:kept] + without_keys(part[kept:]))
        return "".join(parts).rstrip("\n")
