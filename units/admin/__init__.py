"""Editing the built-in catalogues in Django's admin."""

from . import designs, rows, wwii

__all__ = ["designs", "rows", "wwii"]
