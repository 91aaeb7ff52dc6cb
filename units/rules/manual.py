"""The shape of a game's rules page, which is also its printed reference."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .card import Table
from .catalogue import Catalogue


@dataclass(frozen=True)
class Figures:
    """The part of a section that quotes a catalogue. Its words are added, and its tables replace the section's."""

    text: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()


@dataclass(frozen=True)
class Section:
    title: str
    #: The source's rule numbers, where it has them.
    rule: str = ""
    #: What the source says, in our words.
    text: tuple[str, ...] = ()
    #: Our own decisions. They are always shown as ours.
    rulings: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    #: A figure that an admin or a club can change is never written out, but read from the catalogue by this.
    figures: Callable[[Catalogue], Figures] | None = None

    def under(self, catalogue: Catalogue) -> "Section":
        if self.figures is None:
            return self
        more = self.figures(catalogue)
        return Section(
            self.title, self.rule, self.text + more.text, self.rulings + more.rulings, more.tables or self.tables
        )


@dataclass(frozen=True)
class Link:
    title: str
    url: str


@dataclass(frozen=True)
class Manual:
    #: Who wrote the rules.
    credit: str
    sections: tuple[Section, ...]
    #: How far the figures can be trusted. Shown wherever the catalogue is.
    caveat: str = ""
    #: What the publishers ask us to say.
    notice: str = ""
    links: tuple[Link, ...] = ()

    def under(self, catalogue: Catalogue) -> "Manual":
        """With the catalogue's own figures written in."""
        return replace(self, sections=tuple(section.under(catalogue) for section in self.sections))
