"""Where a list is on the site, and the addresses of the views under it."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.urls import reverse


@dataclass(frozen=True)
class Mount:
    """One kind of address that names a list, such as a share link."""

    #: The name of the route of the list's own page.
    page: str
    #: The namespace under which `armybuilder.list_views` is included there.
    namespace: str

    def at(self, key: str) -> "Location":
        return Location(self, key)


@dataclass(frozen=True)
class Location:
    mount: Mount
    key: str

    @property
    def url(self) -> str:
        return reverse(self.mount.page, args=[self.key])

    def url_of(self, view: str, *args: object, query: Mapping[str, str] | None = None) -> str:
        """`view` is the name of a list view, such as "roster"."""
        return reverse(f"{self.mount.namespace}:{view}", args=[self.key, *args], query=query)


OWN = Mount("lists:builder", "own")
SHARED = Mount("lists:shared", "shared")
