"""Moving a list to a newer revision of its catalogue, when its owner asks."""

from dataclasses import dataclass, replace

from armybuilder.accounts.models import User
from armybuilder.catalogues import personal
from units import catalogues
from units.models import CatalogueRevision
from units.rules import standard
from units.rules.checks import used_keys
from units.rules.game import Meter
from units.rules.report import Line, Report, every_line

from . import drafts
from .drafts import Draft


def offered(draft: Draft) -> CatalogueRevision | None:
    """A newer revision of the list's catalogue. A list on the built-in one is offered its owner's own."""
    catalogue = draft.revision.catalogue
    if catalogue and catalogue.built_in and (own := personal.own_revision(draft.saved.owner_id, draft.army.ruleset)):
        return own
    newer = catalogues.newer(draft.revision)
    return CatalogueRevision.objects.get(pk=newer) if newer else None


def behind(user: User | None, in_use: CatalogueRevision) -> list[Draft]:
    """The latest few of a player's lists for a game that are not on the revision that their new lists start on."""
    versions = drafts.versions_of(user).filter(saved__ruleset=in_use.ruleset)
    versions = versions.exclude(revision=in_use).exclude(revision__origin=in_use)
    return [Draft.of(version) for version in versions[:5]]


def moved(draft: Draft, revision: CatalogueRevision) -> Draft:
    """The draft on another revision. Units that the revision lacks come along, retired."""
    kept = catalogues.keeping(revision, (draft.catalogue.items[key] for key in used_keys(draft.force)))
    return replace(draft, revision=kept, label="Updated the catalogue")


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str


def _of_meters(old: Meter, new: Meter) -> Difference:
    """Rounded, unless that would hide the change."""
    if old.text == new.text and old != new:
        return Difference(old.label, old.exact_text, new.exact_text)
    return Difference(old.label, old.text, new.text)


def _of_lines(old: Line, new: Line) -> Difference:
    exact = old.total == new.total
    before, after = (line.game.price(line.amounts, whole=True, exact=exact) or line.price for line in (old, new))
    return Difference(f"{old.entry.count} × {old.name}", before, after)


@dataclass(frozen=True)
class Comparison:
    """One list under two catalogues."""

    before: Report
    after: Report

    @property
    def totals(self) -> list[Difference]:
        pairs = zip(self.before.meters, self.after.meters, strict=False)
        return [_of_meters(old, new) for old, new in pairs]

    @property
    def prices(self) -> list[Difference]:
        pairs = zip(every_line(self.before.lines), every_line(self.after.lines), strict=True)
        return [_of_lines(old, new) for old, new in pairs if old.amounts != new.amounts]

    @property
    def items(self) -> list[tuple[str, str]]:
        """Each item in use that differs, and how."""
        old, new = self.before.catalogue, self.after.catalogue
        differing = []
        for key in used_keys(self.after.force):
            item = new.items[key]
            if key not in old.items or not standard.plays_alike(item, old.items[key], new.game):
                differing.append((item.name, old.difference(item)))
        return differing

    @property
    def additions(self) -> list[str]:
        return [item.name for item in self.after.catalogue.on_offer if item.key not in self.before.catalogue.items]
