"""Clubs, and all that belongs to them."""

from .catalogues import ClubCatalogue
from .clubs import Club, Invitation, Organiser
from .entries import Entrant, Holder, Receipt
from .events import Event, Side
from .forces import PublishedForce

__all__ = [
    "Club",
    "ClubCatalogue",
    "Entrant",
    "Event",
    "Holder",
    "Invitation",
    "Organiser",
    "PublishedForce",
    "Receipt",
    "Side",
]
