"""Counters and bars as SVG. They carry no inline style, which the content security policy bars."""

from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from units.rules.card import Bar, Counter


@lru_cache(maxsize=1024)
def counter_face(counter: Counter) -> SafeString:
    """The inside of a 48 by 48 SVG."""
    texts = []
    for left, right, y, largest in (
        (counter.top_left, counter.top_right, 11, 9),
        (counter.left, counter.right, 43, 11),
    ):
        # Each row's type shrinks until both of its texts fit.
        size = min(largest, 68 // max(1, len(left) + len(right) + bool(left and right)))
        if left:
            texts.append((4, y, size, "start", left))
        if right:
            texts.append((44, y, size, "end", right))
    return format_html(
        '<rect width="48" height="48" rx="4"/><path transform="translate(8 14)" fill-rule="evenodd" d="{}"/>{}',
        counter.shape,
        format_html_join("", '<text x="{}" y="{}" font-size="{}" text-anchor="{}">{}</text>', texts),
    )


def counter(face: Counter) -> SafeString:
    return format_html('<svg class="counter" viewBox="0 0 48 48" aria-hidden="true">{}</svg>', counter_face(face))


def bar(drawn: Bar) -> SafeString:
    """One cell to a space, coloured by what fills it. What does not fit runs on past the frame."""
    width = max(drawn.capacity, drawn.used, 1)
    parts, start = [], 0
    for index, (_, size) in enumerate(drawn.parts):
        if size:
            parts.append((index, start, size))
        start += size
    return format_html(
        '<svg class="bar" viewBox="0 0 {} 1" preserveAspectRatio="none" role="img" aria-label="{}: {} of {}">'
        '{}<path class="ticks" d="{}"/><rect class="frame" width="{}" height="1"/>'
        '<rect class="over" x="{}" width="{}" height="1"/></svg>',
        width,
        drawn.label,
        drawn.used,
        drawn.capacity,
        format_html_join("", '<rect class="hue-{}" x="{}" width="{}" height="1"/>', parts),
        "".join(f"M{x} 0v1" for x in range(1, width)) if width <= 60 else "",
        drawn.capacity,
        drawn.capacity,
        width - drawn.capacity,
    )
