"""Stargrunt platoons."""

from .game import Stargrunt

GAME = Stargrunt()
