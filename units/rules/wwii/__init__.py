"""GEV-WWII: Second World War micro-armour, played with the G.E.V. rules."""

from .game import Wwii

GAME = Wwii()
