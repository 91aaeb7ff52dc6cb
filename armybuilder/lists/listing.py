"""Finding among a player's lists: by search, and by folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q, QuerySet
from django.http import QueryDict

from armybuilder.accounts.models import User
from units.rules import limits, names, registry
from units.rules.fields import Text

from . import drafts
from .drafts import Draft
from .models import ListVersion, SavedList

FOLDER = Text("folder", "Folder")
_TO_A_PAGE = 20


@dataclass(frozen=True)
class View:
    """Which of their lists a player is looking at, as the address says."""

    query: str = ""
    folder: str = ""
    page: str = ""
    deleted: bool = False

    @classmethod
    def of(cls, address: QueryDict) -> "View":
        def text(name: str) -> str:
            return address.get(name, "").replace("\x00", "")[: limits.NAME]

        return cls(text("q"), text("folder"), text("page"), "deleted" in address)

    @property
    def is_of_every_folder(self) -> bool:
        return not self.folder

    @property
    def in_use(self) -> dict[str, str]:
        """What an address needs, for a form to come back to this view."""
        given = {"q": self.query, "folder": self.folder, "page": self.page}
        return {name: value for name, value in given.items() if value}

    @property
    def encoded(self) -> str:
        return urlencode(self.in_use)


def page_of(user: User | None, view: View, just_deleted: str = "") -> tuple[Page[int], list[Draft]]:
    """The last edited first. The list whose key is `just_deleted` keeps its place, for its Undo."""
    versions = drafts.versions_of(user, deleted=view.deleted)
    if just_deleted and user and not view.deleted:
        is_shown = Q(saved__deleted_at=None) | Q(saved__key=just_deleted)
        versions = drafts.current_versions().filter(is_shown, saved__owner=user).order_by(*drafts.LATEST_FIRST)
    if view.folder:
        versions = versions.filter(saved__folder=view.folder)
    page = Paginator(_found(versions, view.query), _TO_A_PAGE).get_page(view.page)
    return page, [Draft.of(version) for version in versions.filter(pk__in=page.object_list)]


def folders(user: User | None) -> list[tuple[str, int]]:
    """Each folder's name and its number of lists, in alphabetical order."""
    if user is None:
        return []
    filed = SavedList.objects.filter(owner=user, deleted_at=None).exclude(folder="")
    counted = filed.values_list("folder").annotate(Count("pk"))
    return sorted(counted, key=lambda folder: names.folded_words(folder[0]))


def folder_named(user: User | None, typed: str, *, besides: str = "") -> str:
    """A folder that the player has, if they typed its name in other capitals or spacing, or else a new one."""
    for name, _ in folders(user):
        if name != besides and name.casefold().split() == typed.casefold().split():
            return name
    return " ".join(typed.split())


def _found(versions: QuerySet[ListVersion], query: str) -> Sequence[int]:
    """The ids of the versions whose name, game or folder has every word. No list is priced for this."""
    if not query:
        return list(versions.values_list("pk", flat=True))
    found = []
    for version in versions.iterator(chunk_size=_TO_A_PAGE):
        saved = version.saved
        words = f"{version.document['name']} {registry.game(saved.ruleset).name} {saved.folder}"
        if names.matches(query, names.folded(words)):
            found.append(version.pk)
    return found
