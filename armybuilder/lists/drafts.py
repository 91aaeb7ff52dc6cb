"""Reading saved lists."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import F, QuerySet
from django.http import Http404

# Python 3.11's own has one lock for all instances, so pricing a large list would hold up every other list.
from django.utils.functional import cached_property

from armybuilder.accounts.models import User
from units import catalogues
from units.models import CatalogueRevision
from units.rules import registry
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate
from units.rules.force import Force
from units.rules.report import Report
from units.rules.tree import ArmyList

from . import documents, scenarios
from .models import ListVersion, SavedList

LATEST_FIRST = ("-saved__updated_at", "-saved_id")


@dataclass(frozen=True)
class Draft:
    """A saved list as one version has it. `dataclasses.replace` gives the next."""

    saved: SavedList
    army: ArmyList
    revision: CatalogueRevision
    #: What made this version.
    label: str = ""
    #: Names the side of a scenario that it is for, or is empty.
    side_key: str = ""

    @classmethod
    def of(cls, version: ListVersion) -> "Draft":
        return cls(version.saved, documents.read(version.document), version.revision, version.label, version.side_key)

    @property
    def title(self) -> str:
        """As its report has it, without pricing the list."""
        return self.army.name or f"Untitled {registry.game(self.army.ruleset).name} list"

    @property
    def catalogue(self) -> Catalogue:
        return catalogues.load(self.revision)

    @cached_property
    def force(self) -> Force:
        """Its pieces, for when their prices are not needed."""
        return Force(self.army, self.catalogue)

    @cached_property
    def assignment(self) -> scenarios.Assignment | None:
        """The side of a scenario that it is for."""
        if not self.side_key:
            return None
        if self.side_key == scenarios.KEPT:
            return scenarios.kept_side(self.saved.kept_side)
        catalogue = self.catalogue
        return scenarios.shipped_side(catalogue.game, self.side_key, catalogue.settings_in_force(self.army.settings))

    @cached_property
    def report(self) -> Report:
        return evaluate(self.army, self.catalogue)


def current_versions() -> QuerySet[ListVersion]:
    """The version in force of every list, with all that `Draft.of` needs."""
    return ListVersion.objects.filter(number=F("saved__cursor")).select_related("saved", "revision")


def versions_of(user: User | None, *, deleted: bool = False) -> QuerySet[ListVersion]:
    """A user's lists, the last edited first."""
    if user is None:
        return ListVersion.objects.none()
    mine = current_versions().filter(saved__owner=user, saved__deleted_at__isnull=not deleted)
    return mine.order_by(*LATEST_FIRST)


def own(user: User | None, key: str) -> Draft:
    """Someone else's list is as absent as one that never was."""
    return _only(versions_of(user).filter(saved__key=key))


def shared(share_key: str) -> Draft:
    return _only(current_versions().filter(saved__share_key=share_key, saved__deleted_at=None))


def before_latest(draft: Draft, verb: str, most: int) -> Iterator[ArmyList]:
    """The list as it was just before each of its latest edits whose label starts with `verb`, the latest first."""
    versions = draft.saved.versions
    labelled = versions.filter(number__lte=draft.saved.cursor, label__startswith=verb).order_by("-number")
    for number in labelled.values_list("number", flat=True)[:most]:
        yield documents.read(versions.get(number=number - 1).document)


def _only(versions: QuerySet[ListVersion]) -> Draft:
    if (version := versions.first()) is None:
        raise Http404
    return Draft.of(version)
