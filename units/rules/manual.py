"""The shape of a game's rules page, which is also its printed reference."""

from dataclasses import dataclass

from .card import Table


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
