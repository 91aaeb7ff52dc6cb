"""Catalogue rows, the revisions frozen from them, designs and platoons."""

from .catalogue import Catalogue, CatalogueRevision, CatalogueSeries, Snapshot
from .designs import Design, HelicopterDesign
from .platoons import Platoon
from .rows import CatalogueRow, HeavyWeapon, ShippedRow, UnitType
from .wwii import WWIIVehicle

__all__ = [
    "Catalogue",
    "CatalogueRevision",
    "CatalogueRow",
    "CatalogueSeries",
    "Design",
    "HeavyWeapon",
    "HelicopterDesign",
    "Platoon",
    "ShippedRow",
    "Snapshot",
    "UnitType",
    "WWIIVehicle",
]
