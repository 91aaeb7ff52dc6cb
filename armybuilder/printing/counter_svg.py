"""A counter sheet as SVG, measured in millimetres. It needs no stylesheet, so the page and the file are the same.

This works out where things go, and the templates draw them.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString

from armybuilder.web.drawing import inline
from units.rules.card import Counter

from .counters import GRID_WIDTH, Chit, Counters, Marker
from .lettering import shortened, shortened_by_words, width

# In millimetres.
_MARGIN = 5
_WIDTH = GRID_WIDTH + 2 * _MARGIN
_CAPTION_HEIGHT = 9
#: Just over 8 points.
_CAPTION_SIZE = 2.85
_RULER = 50

# In the units of a square, which is drawn this many across and then scaled.
_SIDE = 48
_LEFT_EDGE = 3
_MIDDLE = 24
_RIGHT_EDGE = 45
#: The room for the two texts of a row.
_ROW_ROOM = 44
#: The room for the text beside a unit's shape.
_MARK_ROOM = 17
#: A wider name is squeezed.
_NAME_ROOM = 46
_MARKER_SIGN_ROOM = 40
_MARKER_CAPTION_ROOM = 42

# In ems.
_LONGEST_TITLE = 61
_LONGEST_NAME = 13
#: A name under this is set in larger type.
_SHORT_NAME = 7.5


@dataclass(frozen=True, slots=True)
class _Text:
    text: str
    x: float
    y: float
    size: float
    anchor: str = ""
    #: Not bold, as the rest of a square is.
    light: bool = False
    squeezed: bool = False


@dataclass(frozen=True, slots=True)
class _Square:
    """A counter or a marker, in its place on the sheet."""

    x: float
    y: float
    is_marker: bool
    #: For a counter, only its top row, which differs from copy to copy.
    texts: list[_Text]
    #: The rest of a counter.
    body: str = ""


def sheet(counters: Counters, number: int) -> SafeString:
    """`number` counts from 1."""
    contents = counters.sheets[number - 1]
    side = counters.size.millimetres
    columns = min(counters.size.columns, len(contents))
    rows = math.ceil(len(contents) / columns)

    squares = []
    for index, content in enumerate(contents):
        row, column = divmod(index, columns)
        squares.append(_square(content, x=_MARGIN + column * side, y=_MARGIN + row * side))

    foot = rows * side + 2 * _MARGIN
    place = f"Sheet {number} of {len(counters.sheets)}"
    ruler = f"M{_MARGIN} {foot + 1:g}v2h{_RULER}v-2"
    beside_the_ruler = f"This line is {_RULER} mm at true size. {place}."
    title = shortened(counters.report.title, _LONGEST_TITLE)
    captions = [
        _Text(beside_the_ruler, x=_MARGIN + _RULER + 3, y=foot + 3, size=_CAPTION_SIZE),
        _Text(title, x=_MARGIN, y=foot + 7.5, size=_CAPTION_SIZE),
    ]
    context = {
        "width": _WIDTH,
        "height": f"{foot + _CAPTION_HEIGHT:g}",
        "place": place,
        "colour": counters.colour,
        "scale": f"{side / _SIDE:.6f}",
        "squares": squares,
        "cut_marks": _cut_marks(columns, rows, side),
        "ruler": ruler,
        "captions": captions,
    }
    return inline("printing/_counter_sheet.html", context)


def _cut_marks(columns: int, rows: int, side: float) -> str:
    """Path data for a mark in the margin at both ends of every cut."""
    right = _MARGIN + columns * side + 1
    bottom = _MARGIN + rows * side + 1
    marks = []
    for column in range(columns + 1):
        x = _MARGIN + column * side
        marks.append(f"M{x:g} 1v3M{x:g} {bottom:g}v3")
    for row in range(rows + 1):
        y = _MARGIN + row * side
        marks.append(f"M1 {y:g}h3M{right:g} {y:g}h3")
    return "".join(marks)


def _square(content: Chit | Marker, x: float, y: float) -> _Square:
    if isinstance(content, Marker):
        return _Square(x, y, is_marker=True, texts=_marker_texts(content))
    top_row = _row(content.label, content.face.top_right, y=11, largest=9)
    return _Square(x, y, is_marker=False, texts=top_row, body=_body(content.name, content.face, content.holder))


@lru_cache(maxsize=1024)
def _body(name: str, face: Counter, holder: str) -> SafeString:
    """What all the copies of a unit's counter in one holder have in common."""
    beside_the_shape = [text for text in (holder, face.top_left) if text]
    baselines = (19.5, 27) if len(beside_the_shape) > 1 else (24,)
    marks = [
        _Text(text, x=_LEFT_EDGE, y=y, size=_size_to_fit(text, _MARK_ROOM, largest=7))
        for text, y in zip(beside_the_shape, baselines, strict=False)
    ]
    bottom_row = _row(face.left, face.right, y=44.5, largest=10)
    context = {"marks": marks, "shape": face.shape, "below": [_name(name), *bottom_row]}
    return inline("printing/_counter_body.html", context)


def _name(name: str) -> _Text:
    """A name is squeezed, then shortened: the number finds it in full on the roster."""
    name = shortened_by_words(name, _LONGEST_NAME)
    size = 6 if width(name) < _SHORT_NAME else 5.2
    too_wide = width(name) * size > _NAME_ROOM
    return _Text(name, x=_MIDDLE, y=34, size=size, anchor="middle", light=True, squeezed=too_wide)


def _marker_texts(marker: Marker) -> list[_Text]:
    sign_size = _size_to_fit(marker.sign, _MARKER_SIGN_ROOM, largest=24)
    caption_size = _size_to_fit(marker.caption, _MARKER_CAPTION_ROOM, largest=10)
    return [
        _Text(marker.sign, x=_MIDDLE, y=28, size=sign_size, anchor="middle"),
        _Text(marker.caption, x=_MIDDLE, y=39, size=caption_size, anchor="middle"),
    ]


def _row(left: str, right: str, y: float, largest: float) -> list[_Text]:
    """Two corners, in type that shrinks until both fit."""
    size = _size_to_fit(f"{left} {right}", _ROW_ROOM, largest)
    return [_Text(left, _LEFT_EDGE, y, size), _Text(right, _RIGHT_EDGE, y, size, anchor="end")]


def _size_to_fit(text: str, room: float, largest: float) -> float:
    return min(largest, room / width(text, bold=True))
