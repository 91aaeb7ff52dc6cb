"""Where on a game's rules page each rule number, abbreviation and badge is explained."""

import re
from collections.abc import Iterator
from functools import cache

from .game import Game
from .manual import Term

#: Problems and prices may cite a catalogue's name or a unit's source, which can be any text. They open to this.
CATALOGUE = Term(
    "Catalogue",
    "The units, prices and limits that a list is built from. A club or a player may change the standard ones, so a "
    "price or a problem can name the catalogue, or the source, that it comes from.",
)
#: What every game's pages may say.
SITE_TERMS = (
    Term(
        "Legal",
        "A legal list breaks no rule and no limit. An error makes a list not legal, though it is still saved. A "
        "warning is something allowed but probably not meant.",
        written="Legal|Not legal",
    ),
    Term("Our ruling", "The rules leave this open, so we decided it. It is our decision, not the author's."),
    CATALOGUE,
    Term("Retired", "No longer on offer. A list that has the unit keeps it, at its last price."),
    Term("Every list", "In every game, a list needs at least one unit."),
    Term(
        "Frozen list",
        "A list as it was published or handed in. Its page never changes, even if prices or our reading of the "
        "rules do.",
    ),
    Term("Waiver", "An organiser has allowed a list that is not legal, and said why.", written="Waiver|Waived"),
)

_BEFORE_A_NUMBER = re.compile(r"^(?:house )?rules? ", re.IGNORECASE)


class Glossary:
    def __init__(self, game: Game) -> None:
        self.terms = (*game.manual.glossary, *SITE_TERMS)
        self._sections: dict[str, str] = {}
        for section in game.manual.sections:
            self._sections |= section.anchors
        # Each term's group is named after its place.
        either = "|".join(f"(?P<_{place}>{term.pattern})" for place, term in enumerate(self.terms))
        self._written = re.compile(rf"(?<![\w-])(?:{either})(?![\w-])")

    def anchor_of(self, citation: str) -> str | None:
        """For one rule, however it is cited: "H.0411", "house rules N.02", "Rule 9" or "Drop pods"."""
        if anchor := self._sections.get(_BEFORE_A_NUMBER.sub("", citation)):
            return anchor
        found = self._written.fullmatch(citation)
        return self._term(found).anchor if found else None

    def cited(self, citations: str) -> list[tuple[str, str]]:
        """Each rule of a citation such as "5, 8", with its anchor."""
        anchors = {citation: self.anchor_of(citation) for citation in citations.split(", ")}
        known = [(citation, anchor) for citation, anchor in anchors.items() if anchor]
        return known if len(known) == len(anchors) else [(citations, CATALOGUE.anchor)]

    def split(self, text: str) -> Iterator[tuple[str, Term | None]]:
        """The whole text in runs, with the term that a run is. A term is marked only the first time."""
        marked = set()
        start = 0
        for found in self._written.finditer(text):
            term = self._term(found)
            if term.name not in marked:
                marked.add(term.name)
                yield text[start : found.start()], None
                yield found[0], term
                start = found.end()
        yield text[start:], None

    def _term(self, found: re.Match[str]) -> Term:
        return self.terms[int(str(found.lastgroup).removeprefix("_"))]


@cache
def glossary_of(game: Game) -> Glossary:
    return Glossary(game)
