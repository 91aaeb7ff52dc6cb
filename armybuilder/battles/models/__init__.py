from .battles import Battle, BattleSide
from .marks import StoredMark

__all__ = ["Battle", "BattleSide", "StoredMark"]
