"""Counters and bars as SVG. They carry no inline style, which the content security policy bars."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from units.rules.card import Bar, Counter

#: A counter is 48 units square. Its texts start and end this far across it.
_LEFT_EDGE = 4
_RIGHT_EDGE = 44
#: A row of a counter has room while its type size times its number of letters is no more than this.
_ROW_ROOM = 68
#: A longer bar has no ticks between its cells, since they would run together.
_MOST_TICKED_CELLS = 60


@dataclass(frozen=True, slots=True)
class _CornerText:
    text: str
    x: int
    y: int
    size: int
    anchor: str


@dataclass(frozen=True, slots=True)
class _Segment:
    hue: int
    start: int
    size: int


def inline(template: str, context: Mapping[str, object]) -> SafeString:
    """A template with no space around it, since a space would show within a line of text."""
    return SafeString(render_to_string(template, context).strip())


# The builder draws a counter in every row of every answer.
@lru_cache(maxsize=1024)
def counter(face: Counter) -> SafeString:
    top = _corner_texts(face.top_left, face.top_right, y=11, largest=9)
    bottom = _corner_texts(face.left, face.right, y=43, largest=11)
    return inline("web/_counter.html", {"shape": face.shape, "corners": top + bottom})


def _corner_texts(left: str, right: str, y: int, largest: int) -> list[_CornerText]:
    """One row of a counter, in type that shrinks until both of its texts fit."""
    letters = len(left) + len(right)
    if left and right:
        # The gap between them.
        letters += 1
    size = min(largest, _ROW_ROOM // max(1, letters))
    texts = []
    if left:
        texts.append(_CornerText(left, _LEFT_EDGE, y, size, "start"))
    if right:
        texts.append(_CornerText(right, _RIGHT_EDGE, y, size, "end"))
    return texts


def bar(drawn: Bar) -> SafeString:
    """One cell to a space, coloured by what fills it. What does not fit runs on past the frame."""
    width = max(drawn.capacity, drawn.used, 1)
    segments = []
    start = 0
    for hue, (_, size) in enumerate(drawn.parts):
        if size:
            segments.append(_Segment(hue, start, size))
        start += size
    ticks = ""
    if width <= _MOST_TICKED_CELLS:
        ticks = "".join(f"M{x} 0v1" for x in range(1, width))
    context = {"bar": drawn, "width": width, "segments": segments, "ticks": ticks, "excess": width - drawn.capacity}
    return inline("web/_bar.html", context)
