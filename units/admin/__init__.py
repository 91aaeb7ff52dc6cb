"""Editing the built-in catalogues in Django's admin."""

from . import designs, rows

__all__ = ["designs", "rows"]
