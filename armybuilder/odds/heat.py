"""The body of a match-up's heat map. It has thousands of cells, which a template would be slow to draw."""

from bisect import bisect_right
from functools import lru_cache
from urllib.parse import urlencode

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from units.rules.catalogue import Catalogue
from units.rules.odds.attack import BEST
from units.rules.odds.matchup import MatchUp

from .picks import MINE, THEIRS, described, reference_of

#: The least percentage of each shade after the palest.
SHADES = (20, 40, 60, 80)
_NO_ATTACK = '<td class="nil">–</td>'


@lru_cache(maxsize=4096)
def _cell(numerator: int, denominator: int) -> tuple[str, str]:
    """A cell's opening tag and its text. Only a true 0 or 100 is shown as one."""
    whole = (200 * numerator + denominator) // (2 * denominator)
    if not numerator:
        return '<td class="nil">', "0"
    text = "&lt;1" if not whole else "&gt;99" if whole == 100 and numerator != denominator else str(whole)
    return f'<td class="heat-{bisect_right(SHADES, whole)}">', text


def body(grid: MatchUp, catalogue: Catalogue, odds_url: str) -> SafeString:
    """With `odds_url`, which has a query already, each cell links to its working."""
    ends = [
        escape(urlencode({"t": reference_of(THEIRS, column.piece), **column.aspect.conditions}))
        for column in grid.columns
    ]
    html = []
    for row, cells in zip(grid.rows, grid.cells, strict=True):
        number = f" <small>×{row.count}</small>" if row.count > 1 else ""
        html.append(f'<tr><th scope="row">{escape(described(row.piece, catalogue))}{number}</th>')
        start = escape(f"{odds_url}&a0={reference_of(MINE, row.piece)}&a0f={BEST}&")
        for value, end in zip(cells, ends, strict=True):
            if value is None:
                html.append(_NO_ATTACK)
                continue
            tag, text = _cell(value.numerator, value.denominator)
            html.append(f'{tag}<a href="{start}{end}">{text}</a></td>' if odds_url else f"{tag}{text}</td>")
        html.append("</tr>")
    return mark_safe("".join(html))
