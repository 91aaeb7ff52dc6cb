"""What a game says a sound force is: one that a player would field, and not just a legal one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..numbers import Exact
from ..report import Line, Report
from ..tree import ArmyList, Entry
from .choices import Choice, Standing
from .pins import Pins
from .solving import Limit


@dataclass(frozen=True)
class Role:
    """A job in a force, such as that of its tanks."""

    key: str
    #: The most kinds of unit that should share it.
    kinds: int = 1
    #: Whether every force wants some, even if the list has begun without.
    core: bool = False


#: The share of the main budget that each role should have. The force is built round a unit of the first.
Blend = Mapping[Role, int]


@dataclass(frozen=True)
class Outfit:
    """The draft and the additions, each with what it gets for nothing."""

    army: ArmyList
    added: tuple[Entry, ...]
    #: In words, how `army` differs from the draft.
    refits: tuple[str, ...] = ()


class Soundness:
    """Subclass this in a game's `sound.py`, and name the class `SOUNDNESS`. One is made for each draft.

    As it stands, any legal force is sound if it has no kind of warning that the draft lacks.
    """

    #: The sorts of force to suggest, the most ordinary first. With none, a force is a few kinds in fair numbers.
    blends: Sequence[Blend] = ()
    #: What is wrong with a force that needs a unit which `choices` leaves out, or fewer of one than `fewest`.
    makeshift = "it makes do with units that a player would not choose"

    def __init__(self, standing: Standing, offered: Sequence[Choice], pinned: Iterable[str]) -> None:
        """`offered` is all that the catalogue, settings and box permit, whatever the player has allowed."""
        self.standing, self.offered = standing, offered
        self.draft = standing.report
        self.pins = Pins.of(self.draft.force, pinned)

    # What a sound force is.

    def choices(self, allowed: Sequence[Choice]) -> list[Choice]:
        """What may be added. A game may leave some out, and may join several units into one choice."""
        return [choice for choice in allowed if not self.new_warnings(choice.report)]

    def needs(self) -> Iterable[Limit]:
        """Limits beyond the rules, the most important first. The words of each tell of a force that breaks it."""
        return ()

    def fewest(self, choice: Choice) -> int:
        """If any are added, at least this many are."""
        return 1

    def outfit(self, added: tuple[Entry, ...]) -> Outfit:
        """Give the force what takes nothing from any budget."""
        return Outfit(self.draft.army, added)

    def arrange(self, outfit: Outfit) -> ArmyList:
        return self.standing.solving.arrange(outfit.army, self.draft.catalogue, outfit.added)

    # Which of equally good forces to show, and what to call them.

    def role(self, line: Line) -> Role | None:
        return None

    def families(self, line: Line) -> frozenset[str]:
        return self.standing.solving.families(line.piece.item)

    def oddness(self, line: Line, beside: Sequence[Line]) -> int:
        """How out of place a unit looks beside those that the force is built round. 0 is not at all; 3 is too much."""
        return 0

    def label(self, shares: Mapping[str, Exact], lines: Sequence[Line]) -> str:
        """What to call these additions. `shares` has the part of their cost that went to each role, by its key."""
        return ""

    def subject(self, line: Line) -> Line:
        """The unit that a choice is taken for, if it comes with another."""
        return line

    # For the solver, and for subclasses to use.

    def new_warnings(self, report: Report) -> set[str]:
        return {warning.code for warning in report.warnings} - self._known_warnings

    @cached_property
    def _known_warnings(self) -> set[str]:
        return {warning.code for warning in self.draft.warnings}


def soundness_of(standing: Standing, offered: Sequence[Choice], pinned: Iterable[str] = ()) -> Soundness:
    part = standing.report.game.part("sound")
    described: type[Soundness] = part.SOUNDNESS if part else Soundness
    return described(standing, offered, pinned)
