"""A scenario: what each side may field, and how the battle is won."""

from dataclasses import dataclass

from .fields import Values
from .tree import Entry


@dataclass(frozen=True)
class ScenarioSide:
    #: Names it in forms and addresses.
    key: str
    name: str
    settings: Values
    #: Units that it must field. They count toward its limits like any others.
    fixed: tuple[Entry, ...] = ()
    #: Whether the fixed units are the whole force, so that it can be played with nothing to choose.
    complete: bool = False


@dataclass(frozen=True)
class Scenario:
    key: str
    name: str
    briefing: str
    sides: tuple[ScenarioSide, ...]
    #: How it is won, or which rulebook says.
    victory: str
    #: Whose it is.
    credit: str
    turn_limit: int | None = None
