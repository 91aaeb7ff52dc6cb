"""The ways that wargamers write one vehicle's name. Scripts may import them from here; their home is `rules.names`."""

from ..names import likeness, spellings

__all__ = ["likeness", "spellings"]
