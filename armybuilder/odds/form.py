"""The Odds page's form. All of it is in the address, so a shot can be bookmarked or sent."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import QueryDict

from armybuilder.web.controls import Control, control
from armybuilder.web.forms import GameForm
from units.rules import home_made, limits
from units.rules.card import Card
from units.rules.catalogue import Catalogue
from units.rules.evaluation import sample
from units.rules.fields import Choice, Count, Field, Values, Whole
from units.rules.force import Force, Piece
from units.rules.odds.attack import BEST, FIRES_DISABLED, MAX_PIECES, Attack, Attacker, times
from units.rules.odds.combat import Combat

from . import overruns
from .picks import Menu, Pick
from .search import Search, search, with_found_unit

MOST_ROWS = 20
#: A menu of weapons counts up to this, and then offers all of them.
_MOST_COUNTED = 6
#: The menus of attackers are named a0, a1 and so on.
_ATTACKER_NAME = re.compile("a(0|[1-9][0-9]{0,5})")


@dataclass
class Reading:
    """Gathers the faults of a page whose fields depend on what other fields say."""

    data: QueryDict
    faults: list[str] = field(default_factory=list)

    def values(self, fields: Iterable[Field], prefix: str = "") -> dict[str, Any]:
        form = GameForm(fields, self.data, prefix)
        self.faults += [str(refusal) for refusal in form.refusals]
        return form.sent

    def carried(self, each: Field, prefix: str = "") -> Any:
        """A value that may be left over from the last unit picked, and is then dropped without a word."""
        return GameForm([each], self.data, prefix).values[each.key]


@dataclass(frozen=True)
class Side:
    """An attacker, or the target."""

    name: str
    pick: Pick
    piece: Piece
    force: Force
    options: list[Control]
    count: int = 1
    controls: list[Control] = field(default_factory=list)
    fires: dict[str, int] = field(default_factory=dict)
    #: The query without this attacker.
    without: str = ""
    search: Search | None = None
    #: False for a unit of a large catalogue that only a search finds.
    is_on_menu: bool = True
    disabled: bool = False

    @property
    def card(self) -> Card:
        return home_made.card_of(self.force.catalogue.game, self.piece, self.force)


def condition_controls(fields: Iterable[Field], values: Values) -> list[Control]:
    """A whole number gets a stepper, and a menu's value is matched as text."""
    drawn = []
    for each in fields:
        value = values.get(each.key, each.default)
        if isinstance(each, Choice) and value is not None:
            value = str(value)
        stepped = replace(each, most=limits.COUNT) if isinstance(each, Whole) else each
        drawn.append(control(stepped, {each.key: value}))
    return drawn


class OddsForm:
    def __init__(self, data: QueryDict, combat: Combat, attackers: Menu, targets: Menu) -> None:
        data = overruns.with_box_as_range(with_found_unit(data), combat)
        self.combat = combat
        self.rulings = combat.rulings
        self.attacker_menu = attackers
        self.target_menu = targets
        self.reading = Reading(data)

        numbers = _attacker_numbers(data)
        self.attackers = self._read_attackers(numbers)
        #: The name of the empty menu that adds an attacker, while there is room for one.
        self.next = ""
        self.next_search = None
        if len(numbers) < MOST_ROWS:
            self.next = f"a{max(numbers, default=0) + 1}"
            self.next_search = self._attacker_search(self.next)

        self.target = self._read_target()
        target_piece = self.target.piece if self.target else None
        asked = list(combat.asks(target_piece))
        self.conditions = self._read_conditions(asked)
        idle = combat.idle(self.conditions)
        offered = [each for each in asked if each.key not in idle]
        self.controls = overruns.with_box(condition_controls(offered, self.conditions), combat)
        #: Drawn after the conditions, so that ticking Overrun moves nothing above it.
        self.controls += self._read_disabled()

    def attack(self) -> Attack | None:
        """None until there is someone to fire, and a target if the game needs one."""
        if self.reading.faults or not self.attackers:
            return None
        target = self.target
        if self.combat.has_target and not target:
            return None
        attackers = tuple(Attacker(side.piece, side.count, side.fires, side.disabled) for side in self.attackers)
        attack = Attack(self.attackers[0].force.catalogue, attackers, None, self.conditions)
        if not target:
            return attack
        return replace(attack, target=target.piece, target_count=target.count, target_catalogue=target.force.catalogue)

    def _read_attackers(self, numbers: list[int]) -> list[Side]:
        """If the address names none, the first on the menu."""
        if len(numbers) > MOST_ROWS:
            self.reading.faults.append(f"This page takes {MOST_ROWS} sorts of attacker at most.")
        if numbers:
            names = [f"a{number}" for number in numbers[:MOST_ROWS]]
            picks = {name: self._pick(name, self.attacker_menu) for name in names}
        else:
            picks = {"a0": self.attacker_menu.first}
        return [self._attacker(name, pick) for name, pick in picks.items() if pick]

    def _read_target(self) -> Side | None:
        """If the address names none that is on offer, the first on the menu."""
        pick = None
        if self.combat.has_target and self.reading.data.get("t"):
            pick = self._pick("t", self.target_menu)
        if pick is None:
            pick = self.target_menu.first
        if pick is None:
            return None
        return self._target(pick)

    def _read_conditions(self, asked: Iterable[Field]) -> dict[str, Any]:
        conditions = {each.key: each.default for each in self.combat.conditions}
        for each in asked:
            if each in self.combat.conditions:
                conditions |= self.reading.values([each])
            else:
                conditions[each.key] = self.reading.carried(each)
        return conditions

    def _read_disabled(self) -> list[Control]:
        """In an overrun, marks the attackers that are disabled. It gives a box for each that could be."""
        if not self.combat.range_zero or self.conditions["range"]:
            return []
        boxes = []
        for index, side in enumerate(self.attackers):
            if not self.combat.can_be_disabled(side.piece):
                continue
            who = f"Attacker {index + 1}" if len(self.attackers) > 1 else "Attacker"
            box = replace(FIRES_DISABLED, label=f"{who} is disabled", help=f"{side.piece.name} fires at half strength")
            disabled = self.reading.carried(box, side.name)
            self.attackers[index] = replace(side, disabled=disabled)
            boxes.append(control(box, {box.key: disabled}, side.name))
        return boxes

    def _pick(self, name: str, menu: Menu) -> Pick | None:
        pick = menu.find(self.reading.data.get(name, ""))
        if pick is None:
            self.reading.faults.append("A unit in this link is no longer on offer. Pick another.")
        return pick

    def _attacker(self, name: str, pick: Pick) -> Side:
        side = self._side(name, pick, self.attacker_menu, self._attacker_search(name))
        number = Count("n", "How many", 1, least=1, most=MAX_PIECES)
        count = self.reading.values([number], name).get("n", 1)
        controls = [control(number, {"n": count}, name)]
        fires = {}
        if choice := weapon_choice(side.piece, side.force.catalogue, self.combat):
            chosen = self.reading.carried(choice, name)
            controls.append(control(choice, {"f": chosen}, name))
            fires = weapons_fired(chosen)
        return replace(side, count=count, controls=controls, fires=fires, without=self._query_without(name))

    def _attacker_search(self, name: str) -> Search | None:
        if not self.attacker_menu.is_long:
            return None
        return search(self.reading.data, name, self.attacker_menu)

    def _query_without(self, name: str) -> str:
        rest = self.reading.data.copy()
        for key in self.reading.data:
            # The fields of a1 include a1n and a1f, but not a10.
            if re.fullmatch(f"{name}([^0-9].*)?", key):
                del rest[key]
        return rest.urlencode()

    def _target(self, pick: Pick) -> Side:
        side = self._side("t", pick, self.target_menu, search(self.reading.data, "t", self.target_menu))
        most = self.combat.stack(side.piece)
        if most == 1:
            return side
        number = Count("n", "How many in the stack", 1, least=1, most=most)
        count = self.reading.values([number], "t").get("n", 1)
        return replace(side, count=count, controls=[control(number, {"n": count}, "t")])

    def _side(self, name: str, pick: Pick, menu: Menu, found: Search | None) -> Side:
        piece = pick.piece
        force = pick.force
        catalogue: Catalogue = force.catalogue
        fields = [] if pick.fielded else list(catalogue.game.controls(piece.item, catalogue))
        # Options are named after their unit, so that picking another unit does not inherit them.
        prefix = f"{name}.{pick.reference}."
        if chosen := self.reading.values(fields, prefix):
            entry = replace(piece.entry, options={**piece.entry.options, **chosen})
            line = sample(entry, catalogue)
            piece = line.piece
            force = line.force
        options = [control(each, piece.options, prefix) for each in fields]
        is_on_menu = menu.listed(pick.reference) is not None
        return Side(name, pick, piece, force, options, search=found, is_on_menu=is_on_menu)


def _attacker_numbers(data: QueryDict) -> list[int]:
    """The number of each attacker's menu that has something picked."""
    numbers = []
    for key in data:
        if _ATTACKER_NAME.fullmatch(key) and data[key]:
            numbers.append(int(key.removeprefix("a")))
    return sorted(numbers)


def weapon_choice(piece: Piece, catalogue: Catalogue, combat: Combat) -> Choice | None:
    """None if there is nothing to choose between."""
    weapons = combat.weapons(piece, catalogue)
    choices = {}
    for weapon in weapons:
        numbers = list(range(1, min(weapon.number, _MOST_COUNTED) + 1))
        if weapon.number not in numbers:
            numbers.append(weapon.number)
        for number in numbers:
            choices[f"{weapon.key}:{number}"] = times(number, weapon.name)
    if len(choices) < 2:
        return None
    if combat.chooses_best and len(weapons) > 1:
        choices = {BEST: "Its best weapons"} | choices
    usual = " + ".join(times(weapon.number, weapon.name) for weapon in combat.usual_weapons(piece, catalogue))
    return Choice("f", "Fires", choices=choices, blank=f"{usual} (usual)" if usual else "Its usual weapons")


def weapons_fired(chosen: str | None) -> dict[str, int]:
    """How many of which weapon, from a value of `weapon_choice`. Empty for the unit's usual weapons."""
    key, _, number = (chosen or "").partition(":")
    if not key:
        return {}
    return {key: int(number or 1)}
