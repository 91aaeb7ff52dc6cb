"""The shape of a game's rules page, which is also its printed reference."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from .card import Table
from .catalogue import Catalogue


def _slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower()))


@dataclass(frozen=True)
class Figures:
    """The part of a section that quotes a catalogue. Its words are added, and its tables replace the section's."""

    text: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()


@dataclass(frozen=True)
class Section:
    """One rule or a few. A rule number opens to the whole of its section, so keep each short."""

    title: str
    #: The source's rule numbers, where it has them, with ", " between. A section can be cited by its title too.
    rule: str = ""
    #: What the source says, in our words.
    text: tuple[str, ...] = ()
    #: Our own decisions. They are always shown as ours.
    rulings: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    #: A figure that an admin or a club can change is never written out, but read from the catalogue by this.
    figures: Callable[[Catalogue], Figures] | None = None
    #: The heading that it shares with its neighbours, if any. `part` sets it.
    part: str = ""

    @property
    def rules(self) -> list[str]:
        return self.rule.split(", ") if self.rule else []

    @property
    def cited_as(self) -> list[str]:
        return [*self.rules, self.title]

    @property
    def anchor(self) -> str:
        """Published forces link to it for ever, so keep a section's first rule, or its title if it has none."""
        return self.anchors[self.cited_as[0]]

    @property
    def anchors(self) -> dict[str, str]:
        """The address of each way to cite it. Each rule number has its own."""
        by_number = {number: f"rule-{_slug(number)}" for number in self.rules}
        first = next(iter(by_number.values()), f"rule-{_slug(self.title)}")
        return {**by_number, self.title: first}

    @property
    def numbers(self) -> list[tuple[str, str]]:
        """Each rule number, and its address unless that is the section's."""
        return [(number, "" if place == 0 else self.anchors[number]) for place, number in enumerate(self.rules)]

    def under(self, catalogue: Catalogue) -> "Section":
        if self.figures is None:
            return self
        more = self.figures(catalogue)
        text, rulings = self.text + more.text, self.rulings + more.rulings
        return replace(self, text=text, rulings=rulings, tables=more.tables or self.tables, figures=None)


def part(heading: str, *sections: Section) -> tuple[Section, ...]:
    """Sections that share a heading."""
    return tuple(replace(section, part=heading) for section in sections)


@dataclass(frozen=True)
class Term:
    """An abbreviation, a badge or a word of the game's own."""

    name: str
    meaning: str
    #: A regular expression for how pages write it, if that is not just its name.
    written: str = ""

    @property
    def pattern(self) -> str:
        return self.written or re.escape(self.name)

    @property
    def anchor(self) -> str:
        return f"term-{_slug(self.name)}"


@dataclass(frozen=True)
class Link:
    title: str
    url: str


@dataclass(frozen=True)
class Manual:
    #: Who wrote the rules.
    credit: str
    sections: tuple[Section, ...]
    #: In one line, how far the figures can be trusted.
    caveat: str = ""
    #: What the publishers ask us to say.
    notice: str = ""
    links: tuple[Link, ...] = ()
    #: The whole story behind `caveat`, for the rules page.
    sources: str = ""
    #: Where two could match the same words, the longer goes first.
    glossary: tuple[Term, ...] = ()
    #: Which rulebook a player also needs, or that none is. The rules page and the reference open with it.
    rulebook: str = ""

    def under(self, catalogue: Catalogue) -> "Manual":
        """With the catalogue's own figures written in."""
        return replace(self, sections=tuple(section.under(catalogue) for section in self.sections))
