"""Where range 0 is an overrun, the pages offer it by that name: as a box to tick, ahead of the range."""

from dataclasses import replace

from django.http import QueryDict

from armybuilder.web.controls import Control, control
from armybuilder.web.forms import GameForm
from units.rules.fields import Whole
from units.rules.odds.attack import RANGE
from units.rules.odds.combat import Combat


def with_box_as_range(data: QueryDict, combat: Combat) -> QueryDict:
    """A ticked box stands for range 0, whatever range was sent with it."""
    box = combat.range_zero
    if box is None or not GameForm([box], data).values[box.key]:
        return data
    data = data.copy()
    data[RANGE.key] = "0"
    return data


def with_box(controls: list[Control], combat: Combat) -> list[Control]:
    """While the box is ticked the range is shut off and not sent, so clearing the box puts it back to its default."""
    box = combat.range_zero
    if box is None:
        return controls
    drawn = []
    for each in controls:
        if each.name != RANGE.key or not isinstance(each.field, Whole):
            drawn.append(each)
            continue
        is_ticked = each.value == 0
        drawn.append(control(box, {box.key: is_ticked}))
        drawn.append(replace(each, field=replace(each.field, least=1), barred="Same hex" if is_ticked else ""))
    return drawn
