"""Taking a player's home-made unit into the draft of a club's catalogue."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db import transaction

from armybuilder.catalogues import home_units
from armybuilder.lists.sources import Source
from units.rules import itemfile
from units.rules.catalogue import Item
from units.rules.evaluation import sample
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry

from ..events.sources import SUBMITTED
from ..models import ClubCatalogue, Receipt
from . import drafting
from .drafting import CatalogueDraft


@dataclass(frozen=True)
class Candidate:
    draft: CatalogueDraft
    #: As its designer has it.
    theirs: Item

    @property
    def present(self) -> Item | None:
        """The draft's own version of it."""
        item = self.draft.own.get(self.theirs.key)
        return item if item and not item.retired else None

    @property
    def item(self) -> Item:
        """It keeps its key, so that its designer's lists fit the club's catalogue. Limits on it are the club's."""
        return replace(self.theirs, retired=False, approved=(), cap=self.present.cap if self.present else None)

    @property
    def is_taken(self) -> bool:
        return self.present == self.item

    @property
    def digest(self) -> str:
        """Names the unit as it was shown, so that nothing is taken unseen."""
        return itemfile.digest([itemfile.write_item(self.theirs, self.draft.row.game)])[:16]

    @property
    def line(self) -> Line:
        return sample(Entry(self.item.key), self.draft.built_in.overlaid([self.item], "", ""))

    @property
    def clash(self) -> str:
        """Why it cannot be taken, or ""."""
        if printed := self.draft.built_in.items.get(self.item.key):
            return f"It has the key of the printed {printed.name}, which it would replace."
        if twin := home_units.namesake(self.item, self.draft.catalogue.on_offer):
            return f"The draft has another unit called {twin.name}. Rename one of them first."
        return ""


def in_list(source: Source, row: ClubCatalogue) -> list[Item]:
    """The home-made units that a list fields."""
    game = source.report.game
    if game is not row.game:
        raise Refusal(f"That list is for {game.name}, and this catalogue is for {row.game.name}.")
    force = source.report.force
    found = {piece.item.key: piece.item for piece in force.pieces if piece.item.home_made}
    if source.location.mount == SUBMITTED:
        lacking = {piece.entry.unit for piece in force.everything if not piece.known}
        found |= _handed_in(source.location.key, lacking, game.key)
    if not found:
        raise Refusal(f"{source.report.title} has no home-made units.")
    return list(found.values())


def _handed_in(receipt_key: str, keys: set[str], ruleset: str) -> dict[str, Item]:
    """A receipt has only the key of a unit that its event's catalogue lacks. The player's own has the rest."""
    found: dict[str, Item] = {}
    for player in Receipt.objects.get(key=receipt_key).entrant.players.all():
        own = home_units.of_player(player.pk, ruleset)
        found |= {key: item for key, item in own.items() if key in keys}
    return found


@transaction.atomic
def take(row: ClubCatalogue, offered: Iterable[Item], digest: str) -> Item:
    draft = drafting.locked(row)
    for item in offered:
        candidate = Candidate(draft, item)
        if candidate.digest != digest:
            continue
        if candidate.clash:
            raise Refusal(f"{item.name} was not taken. {candidate.clash}")
        drafting.put(row, candidate.item)
        return item
    raise Refusal("That unit has changed since you opened this page. Nothing was taken: look at it again.")
