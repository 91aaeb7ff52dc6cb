"""Clubs, and all that belongs to them."""

from .catalogues import ClubCatalogue
from .clubs import Club, Invitation, Organiser
from .entries import Entrant, Holder, Receipt
from .events import Event, Side
from .forces import PublishedForce
from .frozen import FrozenList

__all__ = [
    "Club",
    "ClubCatalogue",
    "Entrant",
    "Event",
    "FrozenList",
    "Holder",
    "Invitation",
    "Organiser",
    "PublishedForce",
    "Receipt",
    "Side",
]
