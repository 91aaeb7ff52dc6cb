"""Ogre/G.E.V. with Christopher Camfield's house rules."""

from .game import Gev

GAME = Gev()
