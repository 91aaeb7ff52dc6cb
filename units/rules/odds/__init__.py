"""Exact odds. Each game's `combat.py` holds its rules; this package holds what they share."""
