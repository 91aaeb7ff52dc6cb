"""A box of models that the solver keeps to: by unit key, the most that the whole list may hold."""

from collections import Counter
from collections.abc import Mapping

from .. import fields, limits
from ..catalogue import Catalogue
from ..fields import Whole
from ..force import Force
from ..owning import is_model

Owned = Mapping[str, int]


class Box:
    """It limits only what is added. A list that holds more than the box has may keep all that it holds."""

    def __init__(self, owned: Owned, catalogue: Catalogue) -> None:
        """A unit that `owned` leaves out may not be added, unless it is a formation, which is only its members."""
        formations = catalogue.game.numbered
        #: By unit key. One that is not here has no limit.
        self.counts = {
            key: owned.get(key, 0)
            for key, item in catalogue.units.items()
            if key in owned or item.kind not in formations
        }

    def left(self, force: Force) -> dict[str, int]:
        """By unit key: how many more the force may take."""
        held = copies_by_unit(force)
        return {key: max(0, count - held[key]) for key, count in self.counts.items()}

    def allows(self, before: Force, after: Force) -> bool:
        """Whether a change leaves no more of any unit than the box has, or than there were already."""
        had = copies_by_unit(before)
        return all(
            number <= max(had[key], self.counts.get(key, number)) for key, number in copies_by_unit(after).items()
        )


def copies_by_unit(force: Force) -> Counter[str]:
    """At any depth, and whatever their options."""
    copies: Counter[str] = Counter()
    for piece in force.pieces:
        copies[piece.item.key] += piece.copies
    return copies


def fits(force: Force, counts: Owned) -> bool:
    """Whether these counts cover the force. A unit that they leave out has no limit."""
    return all(number <= counts.get(key, number) for key, number in copies_by_unit(force).items())


def read_owned(raw: object, catalogue: Catalogue) -> dict[str, int]:
    """The counts of a JSON object."""
    return fields.read_values(raw, {key: Whole(key, item.name) for key, item in catalogue.units.items()}, "unit")


def owned_with(models: Owned, catalogue: Catalogue) -> dict[str, int]:
    """A player's models, with no end of what needs no model, such as ammunition. Empty if they have none here."""
    units, game = catalogue.units, catalogue.game
    owned = {key: count for key, count in models.items() if key in units and is_model(units[key], game)}
    if not owned:
        return {}
    return owned | {key: limits.PIECES for key, item in units.items() if not is_model(item, game)}
