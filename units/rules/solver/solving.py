"""What a game tells the solver. It names the limits; every amount comes from the ordinary evaluation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..catalogue import Catalogue, Item
from ..fields import Amount, Field, Values
from ..force import Force
from ..game import Game, Meter
from ..numbers import Exact, shown
from ..problems import Problem
from ..report import Line
from ..tree import ArmyList, Entry
from . import reshape
from .finder import Finder

#: The ordinary way to house a unit is slow. A game that needs more has its own `limits` and `arrange`.
_MOST_HOUSED = 200


@dataclass(frozen=True)
class Limit:
    """`use(force)` may not pass `most`. The use of two forces together must be the sum of their uses."""

    #: Such as "at most 12 armour units".
    words: str
    most: Exact
    use: Callable[[Force], Exact]
    #: Set on a budget, which is a limit to be filled: what it counts, such as "armour units".
    budget: str = ""
    #: False for a bound that only keeps the work small. No result that it may have held back is called proven.
    rule: bool = True


def at_most(most: Exact | None, what: str, use: Callable[[Force], Exact], *, fill: bool = False) -> Iterator[Limit]:
    """A limit of None does not apply."""
    if most is not None:
        yield Limit(f"at most {shown(most)} {what}", most, use, what if fill else "")


def at_least(least: Exact | None, what: str, use: Callable[[Force], Exact]) -> Iterator[Limit]:
    if least:
        yield Limit(f"at least {shown(least)} {what}", -least, lambda force: -use(force))


def total(key: str) -> Callable[[Force], Exact]:
    return lambda force: force.totals[key]


class Solving:
    """Subclass this in a game's `solving.py`, and name the class `SOLVING`. As it stands, it follows the meters."""

    #: Settings for a surprise, where the defaults set no budget.
    usual_settings: Values = {}
    #: The codes of errors that point at a unit, but that one of `limits` stands for.
    limit_codes: tuple[str, ...] = ()
    #: Counts that a mend may lower, besides those that are 0 unless bought.
    trims: tuple[str, ...] = ()
    #: What `usual` allows, in words.
    usual_words = "every unit that costs something"
    finder: Finder | None = None

    def __init__(self, game: Game) -> None:
        self.game = game

    def limits(self, force: Force) -> Iterable[Limit]:
        """The limits on the whole force, the main budget first. Caps and the size of a list are added for you."""
        budget = True
        for meter in self.game.meters(force):
            if meter.floor:
                yield from at_least(meter.limit, meter.label.lower(), self._reading(meter))
            else:
                yield from at_most(meter.limit, meter.label.lower(), self._reading(meter), fill=budget)
                budget = budget and meter.limit is None
        yield Limit(f"at most {_MOST_HOUSED} units housed at once", _MOST_HOUSED, self._homeless, rule=False)

    def budget_settings(self, catalogue: Catalogue) -> list[Field]:
        """What to ask for when there is no budget."""
        return [each for each in catalogue.settings.values() if isinstance(each, Amount) and each.blank]

    def usual(self, line: Line) -> bool:
        """Whether a player would want this added without being asked: it is armed, and it moves."""
        return any(line.amounts.values())

    def featured(self, line: Line) -> bool:
        """Whether a force may be built round it. A workshop's unit is a blank until it has been designed."""
        return bool(line.entry.options) or not self.game.workshop(line.entry.unit)

    def family(self, item: Item) -> str:
        """Units of one family look right together. "" suits any."""
        return ""

    def families(self, item: Item) -> frozenset[str]:
        """Each family that it looks right in, for a game in which a unit may have several. Empty suits any."""
        return frozenset({self.family(item)} - {""})

    def lot(self, item: Item, settings: Values) -> int:
        """How many are bought at a time, for a unit that the force pays for in bulk."""
        return 1

    def addable(self, entry: Entry, catalogue: Catalogue) -> bool:
        return True

    def is_limit(self, problem: Problem) -> bool:
        """Whether keeping `limits` clears this error. Any other is mended in the unit that it points at."""
        return problem.piece is None or problem.code in ("capped", *self.limit_codes)

    def arrange(self, army: ArmyList, catalogue: Catalogue, entries: Sequence[Entry]) -> ArmyList:
        """Put new entries into the list."""
        return reshape.placed(army, catalogue, entries)

    def tidy(self, army: ArmyList, catalogue: Catalogue, pinned: frozenset[str]) -> ArmyList:
        """Close the gaps that removals leave. This may not change any total."""
        return army

    def _homeless(self, force: Force) -> int:
        return force.number(lambda piece: not piece.parent and self.game.home(piece.item))

    def _reading(self, meter: Meter) -> Callable[[Force], Exact]:
        return lambda force: next((each.value for each in self.game.meters(force) if each.label == meter.label), 0)


def solving_of(game: Game) -> Solving:
    part = game.part("solving")
    described: type[Solving] = part.SOLVING if part else Solving
    return described(game)
