"""Catalogue rows, the revisions frozen from them, and designs."""

from .catalogue import Catalogue, CatalogueRevision, CatalogueSeries, Snapshot
from .designs import Design, HelicopterDesign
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
    "ShippedRow",
    "Snapshot",
    "UnitType",
    "WWIIVehicle",
]
