"""Who should meet whom in a round. Plain values in and out, with no query.

Each possible table has a cost under each aim, and the costs are weighted so that one unit of an aim outweighs all that
the aims after it can add up to. The cheapest way to seat everyone is then a matching of the greatest weight.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple


@dataclass(frozen=True)
class Player:
    id: int
    #: 0 or 1 in an event of exactly two sides. In any other event everyone has the same.
    side: int = 0
    points: int = 0
    #: In the standings, where level players share one.
    place: int = 1
    had_bye: bool = False
    #: The ids of earlier opponents.
    met: frozenset[int] = frozenset()


class Table(NamedTuple):
    first: Player
    second: Player


@dataclass(frozen=True)
class Matching:
    #: Those with the best-placed players come first.
    tables: list[Table]
    bye: Player | None


class _Cost(NamedTuple):
    """Of one table or of the bye, under each aim in order of rank."""

    same_side: int = 0
    rematch: int = 0
    second_bye: int = 0
    places_above_the_lowest: int = 0
    squared_difference: int = 0


def match(players: Sequence[Player], draw: Random) -> Matching:
    """The best way to pair them all. Where several are as good, `draw` decides."""
    # It takes a tenth of a second to import, and only this needs it.
    import networkx

    drawn = list(players)
    draw.shuffle(drawn)
    # A node is a position in `drawn`. The one after the last is the bye.
    bye_node = len(drawn)
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(_weighted(_costs(drawn), most_chosen=(len(drawn) + 1) // 2))
    chosen = networkx.max_weight_matching(graph, maxcardinality=True)

    tables = []
    bye = None
    for one, other in sorted(sorted(edge) for edge in chosen):
        if other == bye_node:
            bye = drawn[one]
        else:
            tables.append(seated(drawn[one], drawn[other]))
    tables.sort(key=lambda table: sorted(player.place for player in table))
    return Matching(tables, bye)


def seated(one: Player, other: Player) -> Table:
    """The first side's player is first. Between two of one side, the better placed is."""
    first, second = sorted((one, other), key=lambda player: (player.side, player.place))
    return Table(first, second)


def _costs(players: list[Player]) -> dict[tuple[int, int], _Cost]:
    costs = {}
    for (node, one), (other_node, other) in combinations(enumerate(players), 2):
        costs[node, other_node] = _Cost(
            same_side=int(one.side == other.side),
            rematch=int(other.id in one.met),
            squared_difference=(one.points - other.points) ** 2,
        )
    if len(players) % 2:
        lowest = max(player.place for player in players)
        for node, player in enumerate(players):
            costs[node, len(players)] = _Cost(
                second_bye=int(player.had_bye), places_above_the_lowest=lowest - player.place
            )
    return costs


def _weighted(costs: dict[tuple[int, int], _Cost], most_chosen: int) -> list[tuple[int, int, int]]:
    """Edges whose weights are positive, and are Python's own integers: networkx is exact only with those."""
    # The aims are digits of one number. Each has a base that its sum over a whole round cannot reach.
    bases = [most_chosen * max(aim) + 1 for aim in zip(*costs.values(), strict=True)]
    totals = {}
    for edge, cost in costs.items():
        total = 0
        for digit, base in zip(cost, bases, strict=True):
            total = total * base + digit
        totals[edge] = total
    ceiling = max(totals.values(), default=0) + 1
    return [(one, other, ceiling - total) for (one, other), total in totals.items()]
