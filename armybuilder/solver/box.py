"""The choice, on the solver's pages, to keep to the models that the player owns."""

from armybuilder.catalogues.owned import counts_of
from units.rules.catalogue import Catalogue
from units.rules.fields import Flag
from units.rules.solver.box import owned_with

KEEP_TO_THE_BOX = Flag("owned", "Keep to the models I own")


def box_of(user_id: int | None, catalogue: Catalogue) -> dict[str, int]:
    """As the solver takes it. Empty if the player owns nothing in this catalogue, and so is not offered the choice."""
    return owned_with(counts_of(user_id, catalogue.game.key), catalogue)
