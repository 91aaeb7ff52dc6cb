"""How a unit is shown: on screen, on a roster, on a card and on a counter."""

from dataclasses import dataclass, field, replace

from . import shapes


@dataclass(frozen=True, slots=True)
class Counter:
    """The face of a square counter. Each text is a few characters."""

    #: SVG path data, as in `shapes`.
    shape: str = shapes.UNKNOWN
    left: str = ""
    right: str = ""
    top_left: str = ""
    top_right: str = ""

    def key(self, **meanings: str) -> tuple[tuple[str, str], ...]:
        """Each text that it has, with the meaning given for that corner."""
        return tuple((getattr(self, corner), meaning) for corner, meaning in meanings.items() if getattr(self, corner))


@dataclass(frozen=True, slots=True)
class Stat:
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Trait:
    """A rule that bears on this unit, in a sentence."""

    name: str
    text: str
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Track:
    """Something that is ticked off in play, for one copy."""

    label: str
    boxes: int
    #: What a record of play calls it, so that the label is free to change. No two on one card share a key.
    #: If it is left out, it is made from the label: "Armour points" gives "armour_points".
    key: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if not self.key:
            # A frozen dataclass refuses plain assignment.
            object.__setattr__(self, "key", "_".join(self.label.lower().split()))


@dataclass(frozen=True, slots=True)
class Bar:
    """Things that fill a capacity, such as a payload."""

    label: str
    capacity: int
    #: Each part's label and size. A part keeps its colour by its place, so empty ones are listed too.
    parts: tuple[tuple[str, int], ...]

    @property
    def used(self) -> int:
        return sum(size for _, size in self.parts)


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Paper:
    """How a card differs on a roster and a printed card, which give each figure once. None is "as on the card"."""

    #: Only what the rest does not say.
    summary: str = ""
    stats: tuple[Stat, ...] | None = None
    traits: tuple[Trait, ...] | None = None
    tracks: tuple[Track, ...] | None = None
    tables: tuple[Table, ...] | None = None
    #: The keys of the options whose values all of that gives already.
    options_given: tuple[str, ...] = ()
    #: Whether each copy has a sheet to itself, with a row to each track.
    record_sheet: bool = False
    #: Figures that it takes from its holder. A roster has them just above, so only a card, which is cut out, has them.
    inherited: tuple[Stat, ...] = ()


@dataclass(frozen=True, slots=True)
class InText:
    """What the list as text needs beyond a unit's name, options and price."""

    #: What an opponent cannot tell from its options. Compact text has these too.
    figures: tuple[str, ...] = ()
    #: The keys of the options that go without saying, as they stand.
    options_unsaid: tuple[str, ...] = ()
    #: How to read its line. A text gives each once, at its foot.
    legend: str = ""
    #: In place of its price.
    price: str = ""


@dataclass(frozen=True, slots=True)
class Card:
    counter: Counter = Counter()
    #: In plain words, shown under the name in the builder. A phone fits about 45 characters on a line.
    summary: str = ""
    #: The catalogue page makes a column of each label.
    stats: tuple[Stat, ...] = ()
    traits: tuple[Trait, ...] = ()
    tracks: tuple[Track, ...] = ()
    bar: Bar | None = None
    tables: tuple[Table, ...] = ()
    #: Shown in place of the price, for a unit whose price is not its own.
    price: str = ""
    #: More words to find it by.
    keywords: str = ""
    #: False for what gets no counter on the table, such as ammunition or a formation.
    on_table: bool = True
    #: Each text on the counter, and what it means. `Counter.key` makes it.
    counter_key: tuple[tuple[str, str], ...] = ()
    #: How many of one entry, in one holder, share a counter, as squads share a stand.
    to_a_counter: int = 1
    #: Whether its holder pulls it, and does not carry it.
    towed: bool = False
    paper: Paper = Paper()
    in_text: InText = InText()

    def printed(self) -> "Card":
        """As paper shows it. The counter's figures and the summary would repeat the stats, so they go."""
        paper = self.paper
        return replace(
            self,
            counter=Counter(self.counter.shape),
            summary=paper.summary if self.stats else self.summary,
            stats=self.stats if paper.stats is None else paper.stats,
            traits=self.traits if paper.traits is None else paper.traits,
            tracks=self.tracks if paper.tracks is None else paper.tracks,
            tables=self.tables if paper.tables is None else paper.tables,
        )


def summary_of(*parts: str) -> str:
    """The parts of a summary that are not empty, on one line."""
    return " · ".join(part for part in parts if part)
