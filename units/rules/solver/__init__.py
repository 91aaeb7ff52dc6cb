"""Finishing, mending and making up lists. docs/solver.md gives the method."""
