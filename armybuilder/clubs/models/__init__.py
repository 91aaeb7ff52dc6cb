"""Clubs, and all that belongs to them."""

from .catalogues import ClubCatalogue
from .clubs import Club, Invitation, Organiser
from .entries import Entrant, Receipt, Ruling
from .events import Event, Side
from .forces import PublishedForce
from .holders import Holder
from .rounds import Claim, Pairing, Round
from .scenarios import ClubScenario

__all__ = [
    "Claim",
    "Club",
    "ClubCatalogue",
    "ClubScenario",
    "Entrant",
    "Event",
    "Holder",
    "Invitation",
    "Organiser",
    "Pairing",
    "PublishedForce",
    "Receipt",
    "Round",
    "Ruling",
    "Side",
]
