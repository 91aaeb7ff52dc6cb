"""The form of a battle's odds. All of it is in the address, and each answer is from the sheet as it then stands."""

from dataclasses import replace
from typing import Any

from django.http import QueryDict

from armybuilder.odds.form import Reading, condition_controls, weapon_choice, weapons_fired
from armybuilder.web.controls import Control, control
from armybuilder.web.forms import GameForm
from units.rules.fields import Choice, Count, Field
from units.rules.force import Piece
from units.rules.odds.attack import MAX_PIECES, RANGE, Attack, Attacker, times
from units.rules.odds.combat import Combat

from .camps import Camp, Offered

ATTACKER = "a"
TARGET = "t"
COMBINE = "combine"


class BattleOddsForm:
    def __init__(self, data: QueryDict, combat: Combat, attacking: Camp, defending: Camp) -> None:
        self.combat = combat
        self.rulings = (*combat.rulings, *combat.battle_rulings)
        self.attacking = attacking
        self.defending = defending
        self.reading = Reading(data)
        #: What was picked and is no longer to be had. The odds are for the rest.
        self.notes: list[str] = []
        #: How many of each attacker fire and with what, and then the conditions.
        self.controls: list[Control] = []
        self._part = ""
        self._asks_range = False

        self.picked = self._picked(ATTACKER, attacking)
        #: Whether a tap on an attacker adds it. Otherwise it replaces the last.
        self.combines = data[COMBINE] == "true" if COMBINE in data else len(self.picked) > 1
        if not self.combines:
            del self.picked[1:]
        self.target = next(iter(self._picked(TARGET, defending)), None)
        self.attackers = self._read_attackers()
        self.target_count = 1
        self.conditions = {each.key: each.default for each in combat.conditions}
        if self.target:
            self._read_conditions(self.target.piece)
            self.target_count = self._read_stack(self.target)
        elif not combat.has_target:
            self._read_conditions(None)

    @property
    def summary(self) -> str:
        """How many fire, at what and at which part, since the player may have chosen neither number nor part."""
        attackers = " + ".join(f"{attacker.count} × {attacker.piece.name}" for attacker in self.attackers)
        if not self.target:
            return attackers
        return f"{attackers} at {times(self.target_count, self.target.piece.name)}{self._part}"

    @property
    def at_range(self) -> str:
        """Empty if the player is not asked for one."""
        return self.combat.at_range(self.conditions[RANGE.key]) if self._asks_range else ""

    @property
    def is_ready(self) -> bool:
        """Whether there is someone to fire, and a target if the game needs one."""
        return bool(self.attackers and (self.target or not self.combat.has_target))

    def attack(self) -> Attack | None:
        if self.reading.faults or not self.is_ready:
            return None
        target = self.target.piece if self.target and self.combat.has_target else None
        attackers = tuple(self.attackers)
        return Attack(
            self.attacking.catalogue, attackers, target, self.conditions, self.target_count, self.defending.catalogue
        )

    def _picked(self, name: str, camp: Camp) -> list[Offered]:
        references = [each for each in dict.fromkeys(self.reading.data.getlist(name)) if each]
        if not references and len(camp.offers) == 1:
            return list(camp.offers)
        if len(references) > MAX_PIECES:
            self.reading.faults.append(f"An attack has at most {MAX_PIECES} attacking pieces.")
            return []
        picked = []
        for reference in references:
            offered = camp.find(reference)
            if offered is None:
                self.notes.append(camp.why_not(reference))
            elif offered not in picked:
                picked.append(offered)
        return picked

    def _read_attackers(self) -> list[Attacker]:
        """A squad that is picked with its platoon fires once."""
        firing_whole: set[Piece] = set()
        attackers = []
        for offered in sorted(self.picked, key=lambda each: len(each.piece.path)):
            holder = offered.piece.parent
            if holder in firing_whole:
                self.notes.append(f"{offered.name} already fires as part of {holder.name}.")
                continue
            attacker = self._attacker(offered)
            firing_whole.update(offered.formations[: attacker.count])
            attackers.append(attacker)
        return attackers

    def _attacker(self, offered: Offered) -> Attacker:
        prefix = f"{ATTACKER}{offered.reference}."
        name = f"{offered.name} {offered.designations}".strip()
        count = 1
        if offered.number > 1:
            most = min(offered.number, MAX_PIECES)
            number = Count("n", "How many fire", offered.firing, least=1, most=most, help=name)
            count = self._still_on_offer(number, prefix)
            self.controls.append(control(number, {number.key: count}, prefix))
        fires = {}
        if choice := weapon_choice(offered.piece, self.attacking.catalogue, self.combat):
            choice = replace(choice, help=name)
            chosen = self._still_on_offer(choice, prefix)
            self.controls.append(control(choice, {choice.key: chosen}, prefix))
            fires = weapons_fired(chosen)
        return Attacker(offered.piece, count, fires, self.combat.is_disabled(offered.piece))

    def _read_stack(self, target: Offered) -> int:
        most = min(self.combat.stack(target.piece), max(target.number, target.defending))
        if most == 1:
            return 1
        prefix = f"{TARGET}{target.reference}."
        number = Count("n", "How many in the stack", min(target.defending, most), least=1, most=most, help=target.name)
        count: int = self._still_on_offer(number, prefix)
        self.controls.append(control(number, {number.key: count}, prefix))
        return count

    def _read_conditions(self, target: Piece | None) -> None:
        known = self.combat.known(target) if target else {}
        asked = [each for each in self.combat.asks(target) if each.key not in known]
        if not self.attackers:
            # The range starts afresh with the next attacker.
            asked = [each for each in asked if each.key != RANGE.key]
        self._asks_range = any(each.key == RANGE.key for each in asked)
        for each in asked:
            if each in self.combat.conditions:
                self.conditions |= self.reading.values([each])
            else:
                # The target narrows this one's choices, as an Ogre does its parts.
                self.conditions[each.key] = self._still_on_offer(each)
                self._part = f": {each.show(self.conditions[each.key]).lower()}"
        offered = [self._as_taps(each) if each.key == RANGE.key else each for each in asked]
        self.conditions |= known
        idle = self.combat.idle(self.conditions)
        self.controls += condition_controls([each for each in offered if each.key not in idle], self.conditions)

    def _as_taps(self, distance: Field) -> Field:
        """The ranges that the attackers reach. One that was not sent starts within the reach of them all."""
        each_ones = [self.combat.ranges(each.piece, self.attacking.catalogue) for each in self.attackers]
        if not all(each_ones):
            return distance
        if distance.key not in self.reading.data:
            self.conditions[distance.key] = min(distance.default, *(ranges[-1] for ranges in each_ones))
        on_offer = {self.conditions[distance.key]}.union(*each_ones)
        choices = {str(each): distance.show(each) for each in sorted(on_offer)}
        if self.combat.range_zero and "0" in choices:
            choices["0"] = self.combat.range_zero.label
        return Choice(distance.key, distance.label, choices=choices, help=distance.help)

    def _still_on_offer(self, each: Field, prefix: str = "") -> Any:
        """A choice that a later mark may have ruled out. It then goes back to its default, and the page says so."""
        form = GameForm([each], self.reading.data, prefix)
        value = form.values[each.key]
        if form.refusals:
            now = each.blank if value is None else each.show(value)
            self.notes.append(f"What you chose for “{each.label}” is not on offer, so it is now: {now}.")
        return value
