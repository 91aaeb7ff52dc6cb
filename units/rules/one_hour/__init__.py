"""One-Hour sci-fi."""

from .game import OneHour

GAME = OneHour()
