"""The game's limits, as the solver reads them. It picks soldiers and whole squads; `solving_ranks` houses them."""

from collections.abc import Iterator, Sequence

from .. import limits
from ..catalogue import Catalogue
from ..force import Force
from ..problems import Problem
from ..report import Line
from ..solver.choices import pieces
from ..solver.solving import Limit, Solving, at_least, at_most, total
from ..tree import ArmyList, Entry
from .kinds import LEVELS, level_of, members
from .solving_ranks import Ranks

#: Each soldier who comes without a squad may need an entry of his own, and a share of a base and a squad.
_MOST_LOOSE = 1_000


class StargruntSolving(Solving):
    usual_settings = {"max_soldiers": 32, "max_firepower": 125}
    usual_words = "every soldier and ready-made squad"

    def limits(self, force: Force) -> Iterator[Limit]:
        firepower, soldiers = force.settings["max_firepower"], force.settings["max_soldiers"]
        yield from at_most(firepower, "firepower", total("firepower"), fill=True)
        yield from at_most(soldiers, "soldiers", total("soldiers"), fill=firepower is None)
        gaps, squads = Ranks(force.catalogue).wanting(force.army.units)
        least = LEVELS["squad"].least
        yield from at_least(gaps, "more soldiers, to bring every base and squad up to strength", _loose)
        if squads:
            words = "a squad in every platoon"
            yield Limit(words, -gaps - least * squads, lambda each: -_loose(each) - least * _loose(each, "squad"))
        yield Limit(f"at most {_MOST_LOOSE} single soldiers added at once", _MOST_LOOSE, _loose, rule=False)
        room = max(pieces(force), limits.PIECES - _MOST_LOOSE)
        yield Limit("room in the list for their formations", room, pieces, rule=False)

    def featured(self, line: Line) -> bool:
        return bool(line.children)

    def addable(self, entry: Entry, catalogue: Catalogue) -> bool:
        level = level_of(catalogue.units[entry.unit])
        return level == "soldier" or (level == "squad" and Ranks(catalogue).gaps(entry) == 0)

    def is_limit(self, problem: Problem) -> bool:
        """A formation that is short can be filled."""
        if problem.piece and problem.code.endswith("-size"):
            return members(problem.piece) < LEVELS[level_of(problem.piece.item)].least
        return super().is_limit(problem)

    def arrange(self, army: ArmyList, catalogue: Catalogue, entries: Sequence[Entry]) -> ArmyList:
        return Ranks(catalogue).housed(army, entries)

    def tidy(self, army: ArmyList, catalogue: Catalogue, pinned: frozenset[str]) -> ArmyList:
        return Ranks(catalogue).closed_up(army, pinned)


def _loose(force: Force, level: str = "soldier") -> int:
    return sum(piece.copies for piece in force.top if level_of(piece.item) == level)


SOLVING = StargruntSolving
