"""What a list comes to. The page, the command, the API, print and exports all read this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from . import home_made
from .card import Card
from .catalogue import Catalogue
from .checks import used_keys
from .fields import is_taken
from .force import Force, Piece
from .game import Charge, Game, Hold, Meter
from .numbers import Exact
from .problems import Problem
from .tree import ArmyList, Entry


@dataclass(eq=False)
class Line:
    """One entry, priced."""

    piece: Piece
    force: Force
    charges: tuple[Charge, ...]
    children: tuple["Line", ...]
    #: By total key: the entry's count times one copy with all that it holds.
    amounts: dict[str, Exact]

    @property
    def entry(self) -> Entry:
        return self.piece.entry

    @property
    def name(self) -> str:
        return self.piece.called

    @property
    def marked_name(self) -> str:
        """For where its summary, which has the mark of a home-made unit, is not shown."""
        return home_made.named(self.name, self.piece.item)

    @property
    def game(self) -> Game:
        return self.force.catalogue.game

    @cached_property
    def card(self) -> Card:
        if not self.piece.known:
            return Card(summary="Not in the catalogue")
        return home_made.card_of(self.game, self.piece, self.force)

    @property
    def figures(self) -> dict[str, Exact | str]:
        return dict(self.game.figures(self.piece, self.force)) if self.piece.known else {}

    @property
    def hold(self) -> Hold | None:
        return self.game.hold(self.piece) if self.piece.known else None

    @property
    def price(self) -> str:
        """As a page shows it."""
        return self._price(exact=False)

    @property
    def exact_price(self) -> str:
        return self._price(exact=True)

    def _price(self, *, exact: bool) -> str:
        nothing = "Free" if self.piece.known else "No price"
        return self.card.price or self.game.price(self.amounts, exact=exact) or nothing

    @property
    def total(self) -> str:
        """All that it adds to the list's totals, in words."""
        return self.game.price(self.amounts, whole=True)

    @property
    def options(self) -> list[str]:
        """In words, the options that are not at their defaults."""
        catalogue = self.force.catalogue
        own = catalogue.options_of(self.piece.item) if self.piece.known else {}
        words = []
        for key, option in catalogue.options.items():
            value = self.entry.options.get(key)
            if is_taken(value) and (key not in own or value != own[key].default):
                words.append(option.label if value is True else f"{option.label}: {option.show(value)}")
        return words

    def as_json(self) -> dict[str, object]:
        return {
            "unit": self.entry.unit,
            "name": self.piece.name,
            "count": self.entry.count,
            "figures": {key: str(value) for key, value in self.figures.items()},
            "totals": {key: str(value) for key, value in self.amounts.items()},
            **self._home_made_as_json(),
            "children": [child.as_json() for child in self.children],
        }

    def _home_made_as_json(self) -> dict[str, object]:
        item = self.piece.item
        if not item.home_made:
            return {}
        suggested = home_made.suggestion(item, self.force.catalogue)
        amounts = {key: str(value) for key, value in suggested.amounts.items()} if suggested else None
        return {"home_made": True, "suggested_price": amounts}


def every_line(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from every_line(line.children)


@dataclass(frozen=True, eq=False)
class Report:
    force: Force
    lines: tuple[Line, ...]
    shared_charges: tuple[Charge, ...]
    #: Errors first.
    problems: tuple[Problem, ...]

    @property
    def army(self) -> ArmyList:
        return self.force.army

    @property
    def catalogue(self) -> Catalogue:
        return self.force.catalogue

    @property
    def game(self) -> Game:
        return self.force.catalogue.game

    @property
    def totals(self) -> dict[str, Exact]:
        return self.force.totals

    @cached_property
    def meters(self) -> tuple[Meter, ...]:
        return tuple(self.game.meters(self.force))

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def first_problem(self) -> Problem | None:
        """The one to keep in view. An error in a unit goes before one of the whole list, which a meter shows anyway."""
        in_units = (problem for problem in self.errors if problem.piece)
        return next(in_units, None) or next(iter(self.problems), None)

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "warning"]

    @property
    def legal(self) -> bool:
        return not self.errors

    @property
    def verdict(self) -> str:
        return "Legal" if self.legal else "Not legal"

    @property
    def modified(self) -> bool:
        return any(problem.code == "modified-catalogue" for problem in self.problems)

    @property
    def has_unmarked_changes(self) -> bool:
        """Whether it uses an item that is not standard, and has no home-made mark to say so."""
        catalogue = self.catalogue
        if not self.modified:
            return False
        return any(key in catalogue.changes and not catalogue.items[key].home_made for key in used_keys(self.force))

    @property
    def title(self) -> str:
        return self.army.name or f"Untitled {self.game.name} list"

    @property
    def settings(self) -> list[tuple[str, str]]:
        return self.catalogue.settings_in_words(self.force.settings)

    def with_settings_fixed(self) -> "Report":
        """For a player who cannot change the list's settings, and so is not advised to."""
        return replace(self, problems=tuple(problem.with_settings_fixed() for problem in self.problems))

    def line(self, entry_id: str) -> Line | None:
        return next((line for line in every_line(self.lines) if line.entry.id == entry_id), None)

    def as_json(self) -> dict[str, object]:
        catalogue = self.catalogue
        return {
            "legal": self.legal,
            "ruleset": self.game.key,
            "catalogue": {"name": catalogue.name, "revision": catalogue.revision, "modified": self.modified},
            "totals": {key: str(value) for key, value in self.totals.items()},
            "problems": [
                {"severity": p.severity, "code": p.code, "message": p.message, "rule": p.rule, "path": list(p.path)}
                for p in self.problems
            ],
            "units": [line.as_json() for line in self.lines],
        }
