"""Lists as they are stored: the ones that players edit, and frozen copies."""

from .frozen import FrozenList
from .saved import AppliedEdit, ListVersion, SavedList

__all__ = ["AppliedEdit", "FrozenList", "ListVersion", "SavedList"]
