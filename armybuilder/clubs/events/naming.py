"""An entrant's list goes by its player and side until the player names it.

That name is never frozen. A receipt works it out, so it follows a change of side and goes with a deleted account.
"""

from dataclasses import replace

from units.rules import limits
from units.rules.tree import ArmyList

from ..models import Entrant


def for_building(army: ArmyList, entrant: Entrant) -> ArmyList:
    """For a new list that is made for the event. A copy of one that the player named says what it is for."""
    name = as_chosen(army, entrant).name
    if not name:
        return replace(army, name=entrant.list_name(entrant.side.name))
    suffix = f" ({entrant.event})"
    stem = name.removesuffix(suffix)[: limits.NAME - len(suffix)]
    return replace(army, name=stem + suffix)


def for_uploading(army: ArmyList, entrant: Entrant) -> ArmyList:
    return army if army.name else for_building(army, entrant)


def as_chosen(army: ArmyList, entrant: Entrant) -> ArmyList:
    """The list with no name, unless its player chose one."""
    return replace(army, name="") if army.name in _given_names(entrant) else army


def looks_given(name: str, entrant: Entrant) -> bool:
    """Whether it ends as a given name does. An organiser may have renamed the player since it was given."""
    endings = tuple(given.removeprefix(str(entrant)) for given in _given_names(entrant))
    return name.endswith(endings)


def _given_names(entrant: Entrant) -> list[str]:
    """For every side, since the player may have changed sides."""
    return [entrant.list_name(side.name) for side in entrant.event.sides.all()]
