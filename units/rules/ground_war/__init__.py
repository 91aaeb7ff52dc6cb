"""Ground War 3000."""

from .game import GroundWar

GAME = GroundWar()
