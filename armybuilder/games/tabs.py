"""A game's tabs, made from the links that apps register in `GAME_LINKS`."""

from dataclasses import dataclass

from armybuilder.web.registry import GAME_LINKS, Link
from units.rules.game import Game

UNITS = "Units"
DESIGN = "Design"
RULES = "Rules"


@dataclass(frozen=True, kw_only=True)
class TabLink(Link):
    """A page under one of a game's tabs. Any other link of `GAME_LINKS` is a way to start a list."""

    tab: str


@dataclass(frozen=True)
class Frame:
    #: The pages under each tab. A tab leads to its first.
    tabs: dict[str, list[TabLink]]
    #: The page that is open, or the one that it was reached from.
    current: TabLink | None
    ways_to_start: list[Link]

    @property
    def siblings(self) -> list[TabLink]:
        """The pages under the current tab, if it has more than one."""
        if self.current is None:
            return []
        pages = self.tabs[self.current.tab]
        return pages if len(pages) > 1 else []


def frame_of(game: Game, path: str) -> Frame:
    links = _links_of(game)
    tabs: dict[str, list[TabLink]] = {}
    ways_to_start = []
    for link in links:
        if isinstance(link, TabLink):
            tabs.setdefault(link.tab, []).append(link)
        else:
            ways_to_start.append(link)
    leading_here = [link for link in links if path.startswith(link.url)]
    nearest = max(leading_here, key=lambda link: len(link.url), default=None)
    return Frame(tabs, nearest if isinstance(nearest, TabLink) else None, ways_to_start)


def _links_of(game: Game) -> list[Link]:
    """A page that the game declares, and that no app has given a place, goes under Units."""
    links = GAME_LINKS.parts(game)
    placed = {link.url for link in links}
    for page in game.pages:
        if page.url not in placed:
            links.append(TabLink(page.title, page.url, tab=UNITS))
    return links
