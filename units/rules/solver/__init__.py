"""Finishing, mending and making up lists. docs/internals.md gives the method."""
