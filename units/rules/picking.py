"""Choosing units from a catalogue: what they are sorted and filtered by, and what a list has left to spend."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from . import names
from .catalogue import Catalogue, Item
from .evaluation import sample
from .fields import Choice, Field, Values, is_taken
from .force import Force
from .game import Game
from .numbers import Exact
from .tree import Entry
from .wording import listed

#: Past this, a hint gives the number of the other units that take an option, and not their names.
_MOST_NAMED = 4
_FEWEST_LETTERS = 3


@dataclass(frozen=True)
class Allowance:
    """A limit that players fill with one plain unit, as a matter of course."""

    total: str
    unit: str


class Picking:
    """A game that wants more than its kinds names a subclass `PICKING` in its `picking` module."""

    allowance: Allowance | None = None

    def types(self, game: Game) -> dict[str, str]:
        """The title of each type of unit by its key, in the order in which they are offered."""
        return {kind.key: kind.title for kind in game.kinds if kind.fielded}

    def type_of(self, item: Item) -> str:
        return item.kind

    def nation(self, item: Item) -> str:
        """Empty for a unit that any nation fields."""
        return ""

    def nations(self, item: Item) -> list[str]:
        """All that field it, for a game in which a unit may have several. The filter's choices come from `nation`."""
        nation = self.nation(item)
        return [nation] if nation else []

    def year(self, item: Item) -> int | None:
        """When it came into service, or None for a unit of any year."""
        return None

    def takers(self, option: Field, catalogue: Catalogue) -> str:
        """The units that may take an option, in words, or "" if none may."""
        items = [item for item in catalogue.on_offer if option.key in catalogue.options_of(item)]
        return _in_words(items, catalogue) if items else ""

    def cost(self, item: Item, catalogue: Catalogue, settings: Values) -> Mapping[str, Exact]:
        """What one plain unit adds to each total."""
        return sample(Entry(item.key), catalogue, settings).amounts


@cache
def picking_of(game: Game) -> Picking:
    module = game.part("picking")
    picking: Picking = module.PICKING() if module else Picking()
    return picking


def limiting_settings(catalogue: Catalogue) -> dict[str, Field]:
    """By total key, the main budget first: the setting that has the total's key, alone or after "max_"."""
    found = {}
    for total in catalogue.game.totals:
        if setting := catalogue.settings.get(total.key) or catalogue.settings.get(f"max_{total.key}"):
            found[total.key] = setting
    return found


def left_to_spend(force: Force) -> dict[str, Exact]:
    """What is left of each total that a setting limits. The force must have been priced."""
    stated = force.catalogue.game.stated(force.settings)
    left = {}
    for total, setting in limiting_settings(force.catalogue).items():
        limit = stated[setting.key]
        if limit is not None:
            left[total] = max(0, limit - force.totals[total])
    return left


def fits(cost: Mapping[str, Exact], left: Mapping[str, Exact]) -> bool:
    return all(cost.get(total, 0) <= amount for total, amount in left.items())


def room_in_allowance(force: Force) -> int:
    """How many of its unit would fill the game's allowance, in a force that has been priced."""
    catalogue = force.catalogue
    picking = picking_of(catalogue.game)
    if picking.allowance is None or picking.allowance.unit not in catalogue.units:
        return 0
    item = catalogue.units[picking.allowance.unit]
    each = picking.cost(item, catalogue, force.army.settings).get(picking.allowance.total, 0)
    if not each:
        return 0
    room = left_to_spend(force).get(picking.allowance.total, 0) // each
    if item.cap is None:
        return room
    return max(0, min(room, item.cap - force.number(lambda piece: piece.item is item)))


@dataclass(frozen=True)
class OptionHint:
    """What to tell someone who searches the units for what is an option."""

    name: str
    #: The units that take it, in words.
    of: str
    #: The folded text that it is found by.
    words: str


def option_hints(catalogue: Catalogue) -> list[OptionHint]:
    return catalogue.remembered("option hints", lambda: list(_hints(catalogue)))


def _hints(catalogue: Catalogue) -> Iterator[OptionHint]:
    for option in catalogue.options.values():
        of = picking_of(catalogue.game).takers(option, catalogue)
        if not of:
            continue
        if not isinstance(option, Choice):
            yield OptionHint(option.label, of, names.folded(f"{option.label} {option.rule} {option.help}"))
            continue
        for key, label in option.choices.items():
            if is_taken(key) and key not in option.retired:
                name = f"{option.label}: {label}"
                yield OptionHint(name, of, names.folded(f"{name} {key}"))


def _in_words(takers: list[Item], catalogue: Catalogue) -> str:
    """A kind's title stands for its units, if there are several and they all take the option."""
    words = []
    for kind in catalogue.game.kinds:
        of_kind = [item for item in takers if item.kind == kind.key]
        if 1 < len(of_kind) == len(catalogue.offered_of_kind(kind.key)):
            words.append(kind.title)
        else:
            words += [item.name for item in of_kind]
    if len(words) > _MOST_NAMED + 1:
        words[_MOST_NAMED:] = [f"{len(words) - _MOST_NAMED} more"]
    return listed(words)


def hints_found(catalogue: Catalogue, query: str) -> list[OptionHint]:
    """Those that a query matches. A letter or two would match most of them, and so matches none."""
    if len(names.folded(query)) < _FEWEST_LETTERS:
        return []
    return [hint for hint in option_hints(catalogue) if names.matches(query, hint.words)]
