"""What a game declares. The engine, the builder and the API know games only through this."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from types import MappingProxyType, ModuleType

from .card import Card
from .catalogue import Catalogue, Item, Kind
from .fields import Field, Values
from .force import Force, Piece
from .manual import Link, Manual
from .numbers import Exact, against, counted, figure, shown
from .pricing import Designer, Formula
from .problems import Problem
from .refusal import unknown
from .scenarios import Scenario, ScenarioSide
from .standard import Correction
from .tree import ArmyList, Entry

Check = Callable[[Force], Iterable[Problem]]


@dataclass(frozen=True)
class Total:
    """Something that a list adds up."""

    key: str
    label: str
    #: The word after an amount, as in "1 squad", and its plural if that differs.
    unit: str
    units: str = ""
    #: Whether it is part of the price shown beside each unit.
    priced: bool = True

    def of(self, amount: Exact, *, exact: bool = False) -> str:
        return counted(amount, self.unit, self.units or self.unit, write=shown if exact else figure)


@dataclass(frozen=True, slots=True)
class Charge:
    """One line of a price. Totals are the sum of these, so the working cannot disagree with them."""

    label: str
    #: By total key.
    amounts: Mapping[str, Exact]
    working: str = ""
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Meter:
    label: str
    value: Exact
    limit: Exact | None = None
    #: The limit is the least allowed, not the most.
    floor: bool = False
    #: The key of the setting that gives the limit, if one does.
    setting: str = ""

    @property
    def broken(self) -> bool:
        return self.limit is not None and (self.value < self.limit if self.floor else self.value > self.limit)

    @property
    def spare(self) -> Exact:
        return 0 if self.limit is None or self.floor else max(0, self.limit - self.value)

    @property
    def text(self) -> str:
        """As a page shows it: 11.88 of 12."""
        if self.limit is None:
            return figure(self.value)
        return self._of(*against(self.value, self.limit))

    @property
    def exact_text(self) -> str:
        """As a file holds it: 11 29/33 of 12."""
        if self.limit is None:
            return shown(self.value)
        return self._of(shown(self.value), shown(self.limit))

    def _of(self, value: str, limit: str) -> str:
        return f"{value} of {limit}{'+' if self.floor else ''}"

    @property
    def percent(self) -> int:
        if not self.limit:
            return 100 if self.value else 0
        return min(100, self.value * 100 // self.limit)


@dataclass(frozen=True, slots=True)
class Hold:
    """The room in one copy of a unit that takes others."""

    used: int
    capacity: int | None
    #: Shown on the unit, such as "2 of 3 squads".
    text: str

    @property
    def room(self) -> int:
        """With no capacity, one at a time."""
        return 1 if self.capacity is None else max(0, self.capacity - self.used)


@dataclass(frozen=True)
class Preset:
    name: str
    settings: Values

    def as_side(self, key: str, name: str, *, fixed: tuple[Entry, ...] = (), complete: bool = False) -> ScenarioSide:
        """A scenario's side with these settings, which the builder offers under this preset's name."""
        return ScenarioSide(key, name, self.settings, fixed, complete, preset=self.name)


@dataclass(frozen=True)
class Workshop:
    """A page for designing one unit from its options."""

    unit: str
    title: str
    intro: str
    #: Units taken to be in the force too, so that their absence is not reported as the design's fault.
    beside: tuple[str, ...] = ()
    #: The labels of the card's stats and of the totals to keep in view. With none, every total that it adds to.
    gauges: tuple[str, ...] = ()
    #: The options that it opens on, where the unit's defaults would not make a sound design.
    start: Values = field(default_factory=dict, compare=False)


class Game:
    """Subclass this in a folder of `units.rules`, and name an instance `GAME` there.

    Methods that take a piece are asked only about units that the catalogue knows, but its parent and
    children may be unknown. They must accept any values that the declared fields do.
    """

    key: str
    name: str
    #: What else a pasted list may call the game. None may be the name of a unit.
    also_called: tuple[str, ...] = ()
    #: Its place on the home page.
    order: int = 100
    blurb: str
    #: SVG path data, as in `shapes`.
    emblem: str
    kinds: tuple[Kind, ...]
    totals: tuple[Total, ...]
    checks: tuple[Check, ...]
    manual: Manual
    #: A legal list to learn from.
    starter: ArmyList
    #: The keys of the units that a new list begins with.
    opening: tuple[str, ...] = ()
    presets: tuple[Preset, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    #: The sides that a new event starts with.
    sides: tuple[Preset, ...] = (Preset("Players", {}),)
    #: The keys of the settings that are shown under the list's name, and not folded away with the rest.
    headline: tuple[str, ...] = ()
    workshops: tuple[Workshop, ...] = ()
    #: Suggests a price for any stats.
    formula: Formula | None = None
    #: With one, players may design units of their own in the unit workshop.
    designer: Designer | None = None
    #: Pages of this game's own.
    pages: tuple[Link, ...] = ()
    #: The keys of the kinds whose units are told apart by their place, as "Squad 2" is.
    numbered: tuple[str, ...] = ()
    #: What a pasted list counts a whole squad in, as in "8 men".
    head_words: tuple[str, ...] = ()
    #: The key of the option that gives the models in a unit, if one does. A pasted count may be meant for it.
    models_option: str = ""
    #: Whether its lists are drawn as an organisation chart too.
    chart: bool = False
    #: Whether `units.sheets` reads and writes its catalogue, so that one can be imported and exported.
    has_spreadsheet: bool = False
    #: The figures that a release shipped and that have since been corrected, by item and stat.
    corrections: Mapping[str, Mapping[str, Correction]] = MappingProxyType({})
    #: The keys that a release left free, and that an older file may therefore use for an item of any kind.
    newer_keys: frozenset[str] = frozenset()

    def settings(self, catalogue: Catalogue) -> Iterable[Field]:
        return ()

    def stated(self, settings: Values) -> Values:
        """The settings as a reader should be told them, where one follows from another."""
        return settings

    def options(self, catalogue: Catalogue) -> Iterable[Field]:
        """Every option that any unit may take."""
        return ()

    def options_of(self, item: Item, catalogue: Catalogue) -> Iterable[Field]:
        """The options that this unit may take, with its own defaults. Any other is an error."""
        return ()

    def controls(self, item: Item, catalogue: Catalogue) -> Iterable[Field]:
        """The options as a form offers them, which may join several into one `Joint`."""
        return catalogue.options_of(item).values()

    def option_barred(self, option: str, piece: Piece, force: Force) -> str:
        """Why the piece cannot take one of its options as things stand, or "". A check reports it if taken."""
        return ""

    def unit_barred(self, item: Item, settings: Values) -> str:
        """In a few words, why these settings rule the unit out, or "". A check reports it if taken."""
        return ""

    def charges(self, piece: Piece, force: Force) -> Iterable[Charge]:
        """The price of one copy, without what it holds."""
        raise NotImplementedError

    def shared_charges(self, force: Force) -> Iterable[Charge]:
        """What the force pays as a whole."""
        return ()

    def figures(self, piece: Piece, force: Force) -> Mapping[str, Exact | str]:
        """The report's public figures for one copy."""
        return {}

    def card(self, piece: Piece, force: Force) -> Card:
        raise NotImplementedError

    def meters(self, force: Force) -> Iterable[Meter]:
        """What the builder keeps in view: at most four, the main budget first."""
        return [Meter(total.label, force.totals[total.key]) for total in self.totals]

    def hold(self, piece: Piece) -> Hold | None:
        """None for a unit that takes no others."""
        return None

    def accepts(self, holder: Piece, item: Item, catalogue: Catalogue) -> bool:
        """Whether this sort of unit belongs in the holder, room aside."""
        return False

    def home(self, item: Item) -> str | None:
        """The key of the unit that this one must be inside, if it cannot stand alone."""
        return None

    def stacks(self, item: Item) -> bool:
        """Whether adding another raises the count of an equal entry, in place of making a new one."""
        return True

    def uses(self, force: Force) -> Iterable[str]:
        """The keys of items besides its units that a force's report depends on. Its file carries them."""
        return ()

    def other_names(self, item: Item) -> Iterable[str]:
        """What players call the unit besides its name. Several units may share one."""
        return ()

    def typed_names(self, item: Item) -> Iterable[str]:
        """What a pasted list may call the unit, besides `other_names`. Searches and sheets do not go by these."""
        return ()

    def loose_names(self, item: Item) -> Iterable[str]:
        """Ordinary words that may mean the unit. A pasted list is offered it for these, and never given it unasked."""
        return ()

    def in_place_of(self, item: Item, built_in: Item) -> Item:
        """Someone's own item as it replaces a built-in one, without any claim that is true only of that one."""
        return item

    def check_item(self, item: Item) -> None:
        """Raise `Refusal` for stats that are each in bounds but make no sense together."""

    def kind(self, key: object) -> Kind:
        for kind in self.kinds:
            if kind.key == key:
                return kind
        raise unknown("kind", key, (kind.key for kind in self.kinds))

    def room_for(self, holder: Piece, item: Item, catalogue: Catalogue) -> int:
        """How many more of a unit one copy of the holder would take."""
        hold = self.hold(holder) if self.accepts(holder, item, catalogue) else None
        return hold.room if hold else 0

    def scenario(self, key: str) -> Scenario | None:
        return next((each for each in self.scenarios if each.key == key), None)

    def opening_units(self) -> tuple[Entry, ...]:
        """New entries for a list to begin with."""
        return tuple(Entry(unit) for unit in self.opening)

    def workshop(self, unit: str) -> Workshop | None:
        return next((each for each in self.workshops if each.unit == unit), None)

    def price(self, amounts: Mapping[str, Exact], *, whole: bool = False, exact: bool = False) -> str:
        """Amounts in words: those that are part of a price, or with `whole` all of them. Rounded unless `exact`."""
        words = []
        for total in self.totals:
            if (whole or total.priced) and (amount := amounts.get(total.key)):
                words.append(total.of(amount, exact=exact))
        return " · ".join(words)

    def part(self, name: str) -> ModuleType | None:
        """An optional module of this game's folder, such as `combat`."""
        module = f"{import_module(type(self).__module__).__package__}.{name}"
        return import_module(module) if find_spec(module) else None
