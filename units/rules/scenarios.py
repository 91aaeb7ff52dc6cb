"""A scenario: what each side may field, and how the battle is won."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from . import stored_values
from .fields import Values
from .tree import ArmyList, Entry

if TYPE_CHECKING:
    from .catalogue import Catalogue
    from .game import Game

#: The name of a side that both players take.
EITHER_SIDE = "Either side"

#: A unit's key and its options. Two pieces of one sort can stand in for each other.
_Sort = tuple[str, frozenset[tuple[str, object]]]


@dataclass(frozen=True)
class ScenarioSide:
    #: Names it in forms and addresses.
    key: str
    name: str
    settings: Values
    #: Units that it must field. They count toward its limits like any others.
    fixed: tuple[Entry, ...] = ()
    #: Whether the fixed units are the whole force, so that it can be played with nothing to choose.
    complete: bool = False
    #: The name of the game's preset that gives its settings, if the builder offers this side in that one's place.
    preset: str = ""

    def army(self, ruleset: str, name: str = "") -> ArmyList:
        """A new list of its fixed units, under its settings."""
        return ArmyList(ruleset, tuple(entry.copy() for entry in self.fixed), dict(self.settings), name)

    def opening(self, game: "Game", name: str) -> ArmyList:
        """What a player starts building from: its fixed units, or else those of any new list."""
        army = self.army(game.key, name)
        return army if army.units else replace(army, units=game.opening_units())

    @property
    def can_be_played(self) -> bool:
        """Whether it has a force, and nothing to choose."""
        return self.complete and bool(self.fixed)

    def is_met_by(self, in_force: Values) -> bool:
        """Whether these settings, which include the defaults, are the ones that it sets."""
        return all(_same_setting(in_force.get(key), value) for key, value in self.settings.items())


@dataclass(frozen=True)
class Scenario:
    key: str
    name: str
    briefing: str
    #: One side alone is for both players.
    sides: tuple[ScenarioSide, ...]
    #: How it is won, or which rulebook says.
    victory: str
    #: Whose it is.
    credit: str
    turn_limit: int | None = None
    #: Whether the higher score wins. If not, a battle gives the score and names no winner.
    won_on_score: bool = False

    def side(self, key: str) -> ScenarioSide | None:
        return next((side for side in self.sides if side.key == key), None)

    def title_of(self, side: ScenarioSide) -> str:
        """As in "Kursk 1943: USSR"."""
        return f"{self.name}: {side.name}" if len(self.sides) > 1 else self.name


def _same_setting(one: object, other: object) -> bool:
    """The order of several choices means nothing."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return set(one) == set(other)
    return one == other


def write(scenario: Scenario) -> dict[str, Any]:
    """As JSON can hold it. These documents are stored for ever, so a key may be added but never changed."""
    return {
        "key": scenario.key,
        "name": scenario.name,
        "briefing": scenario.briefing,
        "sides": [_write_side(side) for side in scenario.sides],
        "victory": scenario.victory,
        "credit": scenario.credit,
        "turn_limit": scenario.turn_limit,
        "won_on_score": scenario.won_on_score,
    }


def read(document: dict[str, Any]) -> Scenario:
    """What `write` gave. It was checked on its way in, so it needs no catalogue and is never refused."""
    return Scenario(
        key=document["key"],
        name=document["name"],
        briefing=document["briefing"],
        sides=tuple(_read_side(side) for side in document["sides"]),
        victory=document["victory"],
        credit=document["credit"],
        turn_limit=document["turn_limit"],
        won_on_score=document["won_on_score"],
    )


def _write_side(side: ScenarioSide) -> dict[str, Any]:
    return {
        "key": side.key,
        "name": side.name,
        "settings": stored_values.write(side.settings),
        "fixed": [_write_entry(entry) for entry in side.fixed],
        "complete": side.complete,
        "preset": side.preset,
    }


def _read_side(raw: dict[str, Any]) -> ScenarioSide:
    fixed = tuple(_read_entry(entry) for entry in raw["fixed"])
    return ScenarioSide(
        raw["key"], raw["name"], stored_values.read(raw["settings"]), fixed, raw["complete"], raw["preset"]
    )


def _write_entry(entry: Entry) -> dict[str, Any]:
    optional = {
        "options": stored_values.write(entry.options),
        "children": [_write_entry(child) for child in entry.children],
        "name": entry.name,
        "notes": entry.notes,
    }
    return {"unit": entry.unit, "count": entry.count} | {key: value for key, value in optional.items() if value}


def _read_entry(raw: dict[str, Any]) -> Entry:
    options = stored_values.read(raw.get("options", {}))
    children = tuple(_read_entry(child) for child in raw.get("children", ()))
    return Entry(raw["unit"], raw["count"], options, children, raw.get("name", ""), raw.get("notes", ""))


def lacking(fixed: Iterable[Entry], army: ArmyList, catalogue: "Catalogue | None" = None) -> tuple[Entry, ...]:
    """The fixed units that a list does not have, as new entries to add to it.

    A piece counts if it is the same unit with the same options, whatever it is called and wherever it rides. With a
    `catalogue`, an option that is set to its default is the same as one left out.
    """
    unclaimed: Counter[_Sort] = Counter()

    def count(entries: Iterable[Entry], holders: int) -> None:
        for entry in entries:
            unclaimed[_sort_of(entry, catalogue)] += entry.count * holders
            count(entry.children, entry.count * holders)

    def claim(entry: Entry, wanted: int) -> int:
        """Give how many of them the list is short."""
        sort = _sort_of(entry, catalogue)
        found = min(wanted, unclaimed[sort])
        unclaimed[sort] -= found
        return wanted - found

    def short_of(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        short: list[Entry] = []
        for entry in entries:
            if not entry.children:
                if missing := claim(entry, entry.count):
                    _stack(short, replace(entry, count=missing))
                continue
            for _ in range(entry.count):
                is_missing = claim(entry, 1)
                load = short_of(entry.children)
                for each in (replace(entry, count=1, children=load),) if is_missing else load:
                    _stack(short, each)
        return tuple(short)

    count(army.units, 1)
    return tuple(entry.copy() for entry in short_of(fixed))


def _sort_of(entry: Entry, catalogue: "Catalogue | None") -> _Sort:
    options = dict(entry.options)
    if options and catalogue and entry.unit in catalogue.units:
        for key, option in catalogue.options_of(catalogue.units[entry.unit]).items():
            if key in options and options[key] == option.default:
                del options[key]
    return entry.unit, frozenset(options.items())


def _stack(entries: list[Entry], entry: Entry) -> None:
    """Add an entry, onto the last one if that is its like."""
    if entries and replace(entries[-1], count=entry.count) == entry:
        entries[-1] = replace(entry, count=entries[-1].count + entry.count)
    else:
        entries.append(entry)
