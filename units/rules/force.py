"""A list joined to its catalogue: what a game's rules are asked about."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from .catalogue import Catalogue, Item
from .fields import Values
from .numbers import Exact
from .tree import ArmyList, Entry

UNKNOWN = "unknown"


@dataclass(eq=False, slots=True)
class Piece:
    """An entry in its place."""

    entry: Entry
    #: For a unit that the catalogue lacks, a stand-in of kind `UNKNOWN` with no stats.
    item: Item
    #: Every option that this unit may take, with defaults filled in.
    options: Values
    path: tuple[int, ...]
    #: How many are in the force: its count times the counts above it.
    copies: int
    parent: "Piece | None" = field(repr=False)
    children: list["Piece"] = field(default_factory=list)
    #: Whether it is one of many alike, which are told apart by their place.
    numbered: bool = False
    #: For such a piece: which it is of its siblings that were given the same name, or 0 if no other was.
    namesake: int = 0
    #: Those of its force, for a hook such as `Game.hold` that is given only the piece.
    settings: Values = field(default_factory=dict, repr=False)
    #: For one copy in a battle, as `play.odds` makes it: how much of each track is ticked. Otherwise empty.
    marked: Mapping[str, int] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return self.entry.name or self.item.name

    @property
    def called(self) -> str:
        """Its name, with its place if it needs that: "Base 2", or "Rifle Squad 2" for the second of that name."""
        if self.namesake:
            return f"{self.name} {self.namesake}"
        if self.numbered and self.parent and not self.entry.name:
            return f"{self.name} {self.path[-1] + 1}"
        return self.name

    @property
    def known(self) -> bool:
        return self.item.kind != UNKNOWN

    def inside(self) -> Iterator[tuple["Piece", int]]:
        """Each known piece below this one, with how many of it one copy of this holds."""
        for child in self.children:
            if child.known:
                yield child, child.entry.count
            for piece, number in child.inside():
                yield piece, number * child.entry.count


class Force:
    def __init__(self, army: ArmyList, catalogue: Catalogue) -> None:
        self.army = army
        self.catalogue = catalogue
        self.settings = catalogue.settings_in_force(army.settings)
        #: Every piece at any depth, in reading order.
        self.everything: list[Piece] = []
        self.top = self._join(army.units, None)
        #: Those of them that the catalogue knows.
        self.pieces = [piece for piece in self.everything if piece.known]
        #: Filled in once the pieces are priced, before meters and checks are asked for.
        self.totals: dict[str, Exact] = {}

    def of_kind(self, *kinds: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.item.kind in kinds]

    def number(self, test: Callable[[Piece], object]) -> int:
        """How many copies pass the test."""
        return sum(piece.copies for piece in self.pieces if test(piece))

    def find(self, entry_id: str) -> Piece | None:
        return next((piece for piece in self.everything if piece.entry.id == entry_id), None)

    def _join(self, entries: tuple[Entry, ...], parent: Piece | None) -> list[Piece]:
        pieces = []
        path, above = (parent.path, parent.copies) if parent else ((), 1)
        for index, entry in enumerate(entries):
            item = self.catalogue.units.get(entry.unit)
            options = self.catalogue.options_in_force(item, entry.options) if item else {}
            item = item or Item(entry.unit, entry.unit.replace("-", " ").title(), UNKNOWN)
            piece = Piece(entry, item, options, (*path, index), entry.count * above, parent, settings=self.settings)
            piece.numbered = item.kind in self.catalogue.game.numbered
            self.everything.append(piece)
            if entry.children:
                piece.children = self._join(entry.children, piece)
            pieces.append(piece)
        if self.catalogue.game.numbered:
            _number_namesakes(pieces)
        return pieces


def _number_namesakes(siblings: list[Piece]) -> None:
    by_name: dict[str, list[Piece]] = {}
    for piece in siblings:
        if piece.numbered and piece.entry.name:
            by_name.setdefault(piece.entry.name, []).append(piece)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            for number, piece in enumerate(namesakes, 1):
                piece.namesake = number
