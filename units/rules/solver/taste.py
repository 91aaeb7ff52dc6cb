"""Which of many equally good answers to look for: a few kinds of unit in fair numbers, that belong together."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..force import Force
from .choices import Choice, Standing, fielded, likeness
from .programme import Pick, Programme

#: A force is built round at most this many kinds, with about three of each.
_KINDS = 5
#: So few unusual units were ticked on purpose, and are shown off.
_TICKED_BY_HAND = 3


def settled(of_each: Sequence[frozenset[str]]) -> set[str]:
    """The families that some units commit a force to. Those with several count only if none has just one."""
    certain = [families for families in of_each if len(families) == 1]
    return set().union(*(certain or of_each))


class Taste:
    def __init__(self, standing: Standing, choices: Sequence[Choice], programme: Programme, seed: int) -> None:
        self.programme = programme
        solving, report = standing.solving, standing.report
        self.random = random.Random(seed)
        self.fitting = [index for index in range(len(choices)) if programme.most.get(index)]
        #: The first budget that each choice spends.
        self.rows = {
            index: row
            for index in self.fitting
            for row in reversed(range(len(standing.budgets)))
            if programme.uses[index].get(row, 0) > 0
        }
        self.families = [solving.families(choice.line.piece.item) for choice in choices]
        self._of_pieces = {solving.families(piece.item) for piece in report.force.pieces}
        self.own_families = settled(list(self._of_pieces))
        self.unusual = [index for index in self.rows if not choices[index].usual]
        usual = [index for index in self.rows if choices[index].usual] or self.unusual
        self.usual = set(usual)
        self.featured = [index for index in usual if solving.featured(choices[index].line)] or usual

        def numbers(force: Force) -> dict[int, int]:
            have = fielded(force, solving)
            single = (index for index in self.rows if not choices[index].line.children)
            return {index: n for index in single if (n := have[likeness(choices[index].line.piece, solving)])}

        self.own = numbers(report.force)
        #: What the game's starter list has is a safe guess at what a player wants.
        self.staples = numbers(Force(report.game.starter, report.catalogue))
        self.shown: Counter[int] = Counter()

    def like_the_list(self) -> list[Pick]:
        """More of what it has, in the same proportions. For a budget that it has not touched, the starter's."""
        staples = {index: n for index, n in self.staples.items() if index in self.featured}
        weights: dict[int, float] = {}
        for row in sorted(set(self.rows.values())):
            for numbers in (self.own, staples):
                mine = {i: n for i, n in numbers.items() if self.rows[i] == row and self._suits(i, self.own_families)}
                if mine:
                    weights |= {index: n * self.programme.uses[index][row] for index, n in mine.items()}
                    break
        return self._picks(self._rounded_out(weights, None), None)

    def others(self, *, ticked_first: bool = True) -> Iterator[list[Pick]]:
        """Forces that are each built round a unit that has not been shown yet."""
        by_hand = self.unusual if ticked_first and len(self.unusual) <= _TICKED_BY_HAND else []
        leads = self._shuffled(list(dict.fromkeys([*self.featured, *by_hand])))
        while leads:
            lead = min(
                leads,
                key=lambda i: (self.shown[i], i not in by_hand, self.rows[i], not self._suits(i, self.own_families)),
            )
            leads.remove(lead)
            yield self._picks(self._rounded_out({}, lead), lead)

    def _rounded_out(self, weights: dict[int, float], lead: int | None) -> dict[int, float]:
        """Choose kinds for each budget that has none."""
        for row in sorted(set(self.rows.values()) - {self.rows[index] for index in weights}):
            pool = self._shuffled([index for index in self.featured if self.rows[index] == row and index != lead])
            pool.sort(key=lambda index: self.shown[index] if not row else index not in self.staples)
            pool = [lead, *pool] if lead is not None and self.rows[lead] == row else pool
            kinds: list[int] = []
            for index in pool:
                if self._suits(index, self._families([*weights, *kinds])) or index == lead:
                    kinds.append(index)
                    affordable = sum(self.programme.most[kind] for kind in kinds) / len(kinds)
                    if len(kinds) >= min(2 if row else _KINDS, (affordable + 2) / 3):
                        break
            weights |= {index: (2 + 2 * row if index == kinds[0] else 1) + self.random.random() for index in kinds}
        return weights

    def _picks(self, weights: Mapping[int, float], lead: int | None) -> list[Pick]:
        """The search takes none of an early pick if it can help it, and lets the last picks use up the change."""
        rows, uses, families = self.rows, self.programme.uses, self._families(list(weights))
        rest = [index for index in self.fitting if index not in weights]
        numbers = self.staples | self.own
        welcome = {*self.featured, *self.own, *(self.usual & self.staples.keys())}
        change = {i for i in rest if i in welcome and self._suits(i, families)}
        spare = [index for index in reversed(rest) if index not in change]
        spare.sort(key=lambda i: (i in self.usual, self._suits(i, families), -uses[i].get(0, 0)))
        left = {row: sum(weight for i, weight in weights.items() if rows[i] == row) for row in set(rows.values())}
        chosen = []
        for index in sorted(weights, key=lambda i: (i != lead, -uses[i][rows[i]])):
            row = rows[index]
            share = weights[index] / max(left[row], weights[index])
            chosen.append(Pick(index, share, row, least=int(index == lead), distinct=True))
            left[row] -= weights[index]
        last = sorted(change, key=lambda i: (-numbers.get(i, 0), -uses[i][rows[i]], i))
        first = int(lead is not None)
        return [*chosen[:first], *map(Pick, spare), *chosen[first:], *(Pick(i, 1, rows[i]) for i in last)]

    def _families(self, indexes: Sequence[int]) -> set[str]:
        return settled([*self._of_pieces, *(self.families[index] for index in indexes)])

    def _suits(self, index: int, families: set[str]) -> bool:
        return not families or not self.families[index] or not self.families[index].isdisjoint(families)

    def _shuffled(self, indexes: Sequence[int]) -> list[int]:
        """Python keeps `random()` the same from version to version, which it does not promise of `shuffle`."""
        return sorted(indexes, key=lambda _: self.random.random())
