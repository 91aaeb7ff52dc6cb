"""What the builder offers, in the form that the solver takes."""

from armybuilder.lists.builder import offers
from units.rules.catalogue import Catalogue
from units.rules.fields import Values
from units.rules.tree import Entry


def offered(catalogue: Catalogue, settings: Values, owner_id: int | None) -> list[tuple[str, Entry]]:
    return [(f"{offer.verb}:{offer.argument}", offer.entry) for offer in offers.on_offer(catalogue, settings, owner_id)]
