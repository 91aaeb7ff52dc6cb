"""The Odds page's form. All of it is in the address, so a shot can be bookmarked or sent."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import QueryDict

from armybuilder.web.controls import Control, control
from armybuilder.web.forms import GameForm
from units.rules import limits
from units.rules.card import Card
from units.rules.catalogue import Catalogue
from units.rules.evaluation import sample
from units.rules.fields import Choice, Count, Field, Values, Whole
from units.rules.force import Force, Piece
from units.rules.odds.attack import BEST, MAX_PIECES, Attack, Attacker, Weapon, times
from units.rules.odds.combat import Combat

from .picks import Menu, Pick

MOST_ROWS = 20
#: A menu of weapons counts up to this, and then offers all of them.
_MOST_COUNTED = 6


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
    count: int
    controls: list[Control]
    options: list[Control]
    fires: dict[str, int]
    #: The query without this attacker.
    without: str

    @property
    def card(self) -> Card:
        return self.force.catalogue.game.card(self.piece, self.force)


def condition_controls(fields: Iterable[Field], values: Values) -> list[Control]:
    """A whole number gets a stepper, and a menu's value is matched as text."""
    drawn = []
    for each in fields:
        value = values.get(each.key, each.default)
        stepped = replace(each, most=limits.COUNT) if isinstance(each, Whole) else each
        drawn.append(control(stepped, {each.key: str(value) if isinstance(each, Choice) and value else value}))
    return drawn


class OddsForm:
    def __init__(self, data: QueryDict, combat: Combat, attackers: Menu, targets: Menu) -> None:
        self.combat, self.attacker_menu, self.target_menu = combat, attackers, targets
        self.reading = Reading(data)
        numbers = sorted(int(key[1:]) for key in data if re.fullmatch("a(0|[1-9][0-9]{0,5})", key) and data[key])
        if len(numbers) > MOST_ROWS:
            self.reading.faults.append(f"This page takes {MOST_ROWS} sorts of attacker at most.")
        picked = [(f"a{number}", self._pick(f"a{number}", attackers)) for number in numbers[:MOST_ROWS]]
        self.attackers = [self._attacker(name, pick) for name, pick in picked or [("a0", attackers.first)] if pick]
        #: The name of the empty menu that adds an attacker, while there is room for one.
        self.next = f"a{max(numbers, default=0) + 1}" if len(numbers) < MOST_ROWS else ""
        pick = (self._pick("t", targets) if data.get("t") else None) or targets.first
        self.target = self._target(pick) if pick else None
        self.conditions = {each.key: each.default for each in combat.conditions}
        asked = list(combat.asks(self.target.piece if self.target else None))
        for each in asked:
            if each in combat.conditions:
                self.conditions |= self.reading.values([each])
            else:
                self.conditions[each.key] = self.reading.carried(each)
        self.controls = condition_controls(asked, self.conditions)

    def attack(self) -> Attack | None:
        """None until there is someone to fire, and a target if the game needs one."""
        if self.reading.faults or not self.attackers or (self.combat.has_target and not self.target):
            return None
        attackers = tuple(Attacker(side.piece, side.count, side.fires) for side in self.attackers)
        attack = Attack(self.attackers[0].force.catalogue, attackers, None, self.conditions)
        if target := self.target:
            return replace(
                attack, target=target.piece, target_count=target.count, target_catalogue=target.force.catalogue
            )
        return attack

    def _pick(self, name: str, menu: Menu) -> Pick | None:
        if (pick := menu.find(self.reading.data.get(name, ""))) is None:
            self.reading.faults.append("A unit in this address is no longer on offer. Pick again.")
        return pick

    def _attacker(self, name: str, pick: Pick) -> Side:
        side = self._side(name, pick)
        number = Count("n", "How many", 1, least=1, most=MAX_PIECES)
        count = self.reading.values([number], name).get("n", 1)
        controls, fires = [control(number, {"n": count}, name)], {}
        if choice := _fires(self.combat.weapons(side.piece, side.force.catalogue), self.combat):
            chosen = self.reading.carried(choice, name)
            controls.append(control(choice, {"f": chosen}, name))
            key, _, many = (chosen or "").partition(":")
            fires = {key: int(many or 1)} if key else {}
        rest = self.reading.data.copy()
        for key in self.reading.data:
            if re.fullmatch(f"{name}([^0-9].*)?", key):
                del rest[key]
        return replace(side, count=count, controls=controls, fires=fires, without=rest.urlencode())

    def _target(self, pick: Pick) -> Side:
        side = self._side("t", pick)
        if (most := self.combat.stack(side.piece)) == 1:
            return side
        number = Count("n", "How many together", 1, least=1, most=most)
        count = self.reading.values([number], "t").get("n", 1)
        return replace(side, count=count, controls=[control(number, {"n": count}, "t")])

    def _side(self, name: str, pick: Pick) -> Side:
        piece, force = pick.piece, pick.force
        catalogue: Catalogue = force.catalogue
        fields = [] if pick.fielded else list(catalogue.game.controls(piece.item, catalogue))
        # Options are named after their unit, so that picking another unit does not inherit them.
        prefix = f"{name}.{pick.reference}."
        if chosen := self.reading.values(fields, prefix):
            line = sample(replace(piece.entry, options={**piece.entry.options, **chosen}), catalogue)
            piece, force = line.piece, line.force
        return Side(name, pick, piece, force, 1, [], [control(each, piece.options, prefix) for each in fields], {}, "")


def _fires(weapons: Sequence[Weapon], combat: Combat) -> Choice | None:
    choices = {}
    for weapon in weapons:
        for number in dict.fromkeys((*range(1, min(weapon.number, _MOST_COUNTED) + 1), weapon.number)):
            choices[f"{weapon.key}:{number}"] = times(number, weapon.name)
    if len(choices) < 2:
        return None
    best = {BEST: "The best that it can"} if combat.chooses_best and len(weapons) > 1 else {}
    return Choice("f", "Fires", choices=best | choices, blank="Its usual weapons")
