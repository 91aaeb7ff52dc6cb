"""Telling a database that cannot work from one that was asked something wrong."""

from django.db import DatabaseError, InterfaceError, InternalError, OperationalError


def is_outage(fault: BaseException | None) -> bool:
    """Down, full, read-only or damaged."""
    return isinstance(fault, OperationalError | InterfaceError | InternalError) or type(fault) is DatabaseError
