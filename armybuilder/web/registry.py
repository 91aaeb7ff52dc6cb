"""How an app adds links and panels to the pages of apps below it, which draw whatever is registered.

An app registers in its `registered` module, which is imported at start-up.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from units.rules.game import Game

Subject = TypeVar("Subject")
Part = TypeVar("Part")
#: Given what a page is about, yields what to add to it: perhaps nothing.
Provider = Callable[[Subject], Iterable[Part]]


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    #: For screen readers, where the label is too short to stand alone.
    description: str = ""
    #: Whether crawlers are asked to leave it alone.
    nofollow: bool = False
    #: The heading that a `Menu` puts it under.
    heading: str = ""
    #: Whether it is a button that posts the form around its menu to `url`.
    posts: bool = False


@dataclass(frozen=True)
class Panel:
    """A part of a page. Its context is complete, so that drawing it finds nothing out."""

    template: str
    context: Mapping[str, Any]
    #: Draws those of its elements that an edit on the page can change, to be patched in by their ids.
    update_template: str = ""

    def html(self, request: HttpRequest) -> SafeString:
        return render_to_string(self.template, self.context, request)

    def update_html(self) -> str:
        return render_to_string(self.update_template, self.context) if self.update_template else ""


class Registry(Generic[Subject, Part]):
    def __init__(self, *groups: str) -> None:
        """Name the groups in the order in which they are drawn."""
        self._groups: dict[str, list[tuple[int, Provider[Subject, Part]]]] = {group: [] for group in groups}

    def register(self, group: str, order: int) -> Callable[[Provider[Subject, Part]], Provider[Subject, Part]]:
        """A decorator. Within a group, a lower order comes first."""

        def add(provider: Provider[Subject, Part]) -> Provider[Subject, Part]:
            self._groups[group].append((order, provider))
            self._groups[group].sort(key=lambda registered: registered[0])
            return provider

        return add

    def parts(self, subject: Subject) -> list[Part]:
        found: list[Part] = []
        for providers in self._groups.values():
            for _, provider in providers:
                found.extend(provider(subject))
        return found


class Menu(Registry[Subject, Link]):
    """Links that are drawn under headings."""

    def __init__(self, **headings: str) -> None:
        """Give each group's heading, in order. Neighbours may share one."""
        super().__init__(*headings)
        self._headings = headings

    def parts(self, subject: Subject) -> list[Link]:
        found: list[Link] = []
        for group, heading in self._headings.items():
            for _, provider in self._groups[group]:
                found.extend(replace(link, heading=heading) for link in provider(subject))
        return found


# Template tags draw these two, so their providers must make no query.
SITE_LINKS: Registry[None, Link] = Registry("main")
GAME_LINKS: Registry[Game, Link] = Registry("tabs", "start")
