"""A counter sheet as SVG, measured in millimetres. It needs no stylesheet, so the page and the file are the same."""

import math
from functools import lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString

from units.rules.card import Counter

from .counters import GRID_WIDTH, Chit, Colour, Counters, Marker
from .lettering import shortened, width

_MARGIN = 5
_WIDTH = GRID_WIDTH + 2 * _MARGIN
#: A square is drawn this many units across, and scaled.
_SIDE = 48


def sheet(counters: Counters, number: int) -> SafeString:
    """`number` counts from 1."""
    squares, side, colour = counters.sheets[number - 1], counters.size.millimetres, counters.colour
    columns = min(counters.size.columns, len(squares))
    rows = math.ceil(len(squares) / columns)
    foot = rows * side + 2 * _MARGIN
    drawn = "".join(
        f'<g transform="translate({_MARGIN + index % columns * side:g} {_MARGIN + index // columns * side:g}) '
        f'scale({side / _SIDE:.6f})">{_chit(each, colour) if isinstance(each, Chit) else _marker(each)}</g>'
        for index, each in enumerate(squares)
    )
    place = f"Sheet {number} of {len(counters.sheets)}"
    return SafeString(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="sheet" width="{_WIDTH}mm" height="{foot + 9:g}mm" '
        f'viewBox="0 0 {_WIDTH} {foot + 9:g}" font-family="Helvetica, Arial, sans-serif" role="img" '
        f'text-rendering="geometricPrecision" aria-label="{place}: {len(squares)} squares to cut out">'
        f'<rect width="100%" height="100%" fill="#fff"/><g font-weight="bold">{drawn}</g>'
        f'<path d="{_cut_marks(columns, rows, side)}M{_MARGIN} {foot + 1:g}v2h50v-2" '
        'fill="none" stroke="#000" stroke-width=".2"/>'
        f"{_text(f'This line is 50 mm at true size. {place}.', _MARGIN + 53, foot + 3, 2.8)}"
        f"{_text(shortened(counters.report.title, 62), _MARGIN, foot + 7.5, 2.8)}</svg>"
    )


def _cut_marks(columns: int, rows: int, side: float) -> str:
    """In the margin at both ends of every cut."""
    right, bottom = _MARGIN + columns * side + 1, _MARGIN + rows * side + 1
    down = (f"M{_MARGIN + n * side:g} 1v3M{_MARGIN + n * side:g} {bottom:g}v3" for n in range(columns + 1))
    across = (f"M1 {_MARGIN + n * side:g}h3M{right:g} {_MARGIN + n * side:g}h3" for n in range(rows + 1))
    return "".join((*down, *across))


def _chit(chit: Chit, colour: Colour) -> str:
    top = _pair(f"#{chit.number}", chit.face.top_right, 11, 9)
    return f'{_square(colour.ground)}<g fill="{colour.ink}">{top}{_body(chit.name, chit.face)}</g>'


@lru_cache(maxsize=1024)
def _body(name: str, face: Counter) -> str:
    """A name is squeezed, then shortened: the number finds it in full on the roster."""
    name = shortened(name, 12)
    size = 6 if width(name) < 7.5 else 5.2
    squeeze = ' textLength="43" lengthAdjust="spacingAndGlyphs"' if width(name) * size > 46 else ""
    mark = face.top_left and _text(face.top_left, 3, 24, min(7, 17 / width(face.top_left, bold=True)))
    return (
        f'{mark}<path transform="translate({20 if mark else 11.5} 13) scale(.78)" fill-rule="evenodd" '
        f'd="{escape(face.shape)}"/>'
        + _text(name, 24, 34, size, f' text-anchor="middle" font-weight="normal"{squeeze}')
        + _pair(face.left, face.right, 44.5, 10)
    )


def _marker(marker: Marker) -> str:
    middle = ' text-anchor="middle"'
    return (
        _square("#fff")
        + '<rect x="3" y="3" width="42" height="42" rx="4" fill="none" stroke="#000"/>'
        + _text(marker.sign, 24, 28, min(24, 40 / width(marker.sign, bold=True)), middle)
        + _text(marker.caption, 24, 39, min(10, 42 / width(marker.caption, bold=True)), middle)
    )


def _square(ground: str) -> str:
    return f'<rect width="{_SIDE}" height="{_SIDE}" fill="{ground}" stroke="#888" stroke-width=".4"/>'


def _pair(left: str, right: str, y: float, largest: float) -> str:
    """Two corners, in type that shrinks until both fit."""
    size = min(largest, 44 / width(f"{left} {right}", bold=True))
    return _text(left, 3, y, size) + _text(right, 45, y, size, ' text-anchor="end"')


def _text(text: str, x: float, y: float, size: float, more: str = "") -> str:
    return text and f'<text x="{x:g}" y="{y:g}" font-size="{size:.3g}"{more}>{escape(text)}</text>'
