"""Clubs, and all that belongs to them."""

from .catalogues import ClubCatalogue
from .clubs import Club, Invitation, Organiser
from .entries import Entrant, Receipt, Ruling
from .events import Event, Side
from .forces import PublishedForce
from .holders import Holder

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
    "Ruling",
    "Side",
]
