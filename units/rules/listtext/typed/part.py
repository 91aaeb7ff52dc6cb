"""What a line says about one unit. Each step of the reading fills in more of it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from ...catalogue import Item
from .counts import Count
from .lines import Line


class Share(Enum):
    """What the count of a passenger is of, where there are several carriers."""

    UNSAID = auto()
    EACH = auto()
    IN_ALL = auto()


@dataclass(eq=False)
class Part:
    line: Line
    #: Where it starts and ends in the line's text.
    start: int
    end: int
    #: The words that stand for the unit.
    name: str
    #: The units that have that name, or else those that it may mean.
    candidates: tuple[Item, ...] = ()
    is_exact: bool = False
    is_misspelt: bool = False
    counts: list[Count] = field(default_factory=list)
    #: Each option's key and value, and the words that gave it.
    options: list[tuple[str, Any, str]] = field(default_factory=list)
    #: What the player calls this one.
    own_name: str = ""
    #: Words after its name that mean nothing here.
    unused: list[str] = field(default_factory=list)
    #: What it was written inside or indented under.
    under: "Part | None" = None
    share: Share = Share.UNSAID
    #: What it is passed over as, if it is.
    taken_as: str = ""
    #: Why it is a question for the player, if not for its name.
    doubt: str = ""
    remarks: list[str] = field(default_factory=list)

    @property
    def unit(self) -> Item | None:
        """The one that it certainly is."""
        is_certain = self.is_exact and len(self.candidates) == 1 and not self.doubt and not self.taken_as
        return self.candidates[0] if is_certain else None

    @property
    def has_count_before(self) -> bool:
        return any(count.is_before for count in self.counts)


class HandedBack(Exception):
    """A part that cannot go in the list, whichever unit it is. The message is for the player."""
