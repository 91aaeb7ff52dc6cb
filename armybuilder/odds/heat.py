"""The rows of a match-up's heat map. It has thousands of cells, so its template is left little to do for each."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from typing import TypedDict
from urllib.parse import urlencode

from units.rules.force import Piece
from units.rules.odds.attack import BEST
from units.rules.odds.matchup import Column, MatchUp

from .picks import MINE, THEIRS, reference_of

#: The least percentage of each shade after the palest.
SHADES = (20, 40, 60, 80)


class Cell(TypedDict):
    """A dictionary, since that is what a template is quickest to look in."""

    #: Its class in odds.css.
    shade: str
    text: str
    #: Where its working is, if anywhere.
    url: str


@dataclass(frozen=True, slots=True)
class Row:
    piece: Piece
    count: int
    cells: list[Cell]


_NO_ATTACK = Cell(shade="nil", text="–", url="")


def rows(grid: MatchUp, odds_url: str) -> list[Row]:
    """With `odds_url`, which has a query already, each cell links to its working."""
    target_queries = [_target_query(column) for column in grid.columns]
    found = []
    for attacker, chances in zip(grid.rows, grid.cells, strict=True):
        attacker_query = f"a0={reference_of(MINE, attacker.piece)}&a0f={BEST}"
        cells = []
        for chance, target_query in zip(chances, target_queries, strict=True):
            if chance is None:
                cells.append(_NO_ATTACK)
                continue
            shade, text = _shade_and_text(chance.numerator, chance.denominator)
            url = f"{odds_url}&{attacker_query}&{target_query}" if odds_url else ""
            cells.append(Cell(shade=shade, text=text, url=url))
        found.append(Row(attacker.piece, attacker.count, cells))
    return found


def _target_query(column: Column) -> str:
    return urlencode({"t": reference_of(THEIRS, column.piece), **column.aspect.conditions})


# It takes two whole numbers because a Fraction is slow to hash.
@lru_cache(maxsize=4096)
def _shade_and_text(numerator: int, denominator: int) -> tuple[str, str]:
    """Only a true 0 or 100 is shown as one."""
    if numerator == 0:
        return "nil", "0"
    # To the nearest whole number, with a half rounded up.
    percent = (200 * numerator + denominator) // (2 * denominator)
    shade = f"heat-{bisect_right(SHADES, percent)}"
    if percent == 0:
        return shade, "<1"
    if percent == 100 and numerator != denominator:
        return shade, ">99"
    return shade, str(percent)
