"""Spending a force's heavy weapon points on the squads that have no weapon."""

from collections import Counter
from dataclasses import replace

from ..catalogue import Item
from ..force import Force, Piece
from ..solver import reshape
from ..solver.programme import Aim, Move, Pick, Programme
from ..solver.reshape import Entries
from ..solver.soundness import Outfit, Soundness
from ..solver.work import Work
from ..tree import Entry, walk
from . import prices

_POINTS, _SQUADS = 0, 1


class Armoury:
    def __init__(self, soundness: Soundness) -> None:
        self.draft, self.pins = soundness.draft, soundness.pins
        catalogue = self.draft.catalogue
        may_be_edited = self.draft.modified
        #: The dearest first. One that the list's file has altered would bring a warning.
        self.weapons = [
            weapon
            for weapon in sorted(catalogue.of_kind("heavy-weapon"), key=lambda weapon: -weapon.stats["points"])
            if weapon.stats["points"] and not weapon.retired and (may_be_edited or weapon.key not in catalogue.changes)
        ]

    def armed(self, force: Force) -> Outfit:
        """`force` is the draft's entries and then the additions. New squads are armed before the list's own."""
        own = self.draft.army.units
        added = force.army.units[len(own) :]
        new_ids = {entry.id for entry in walk(added)}
        squads = sorted(filter(self._may_be_armed, force.of_kind("infantry")), key=lambda s: _turn(s, new_ids))
        weapons = self._bought(force, sum(squad.copies for squad in squads))
        refits = []
        for squad in squads:
            issued = _taken(weapons, squad.copies)
            if squad.entry.id in new_ids:
                added = _issued(added, squad, issued)
            elif issued:
                own = _issued(own, squad, issued)
                refits += [self._in_words(squad, key, number) for key, number in issued.items()]
        army = reshape.with_own_ids(replace(self.draft.army, units=own))
        return Outfit(army, tuple(entry.copy() for entry in added), tuple(refits))

    def _may_be_armed(self, squad: Piece) -> bool:
        if squad.options["heavy_weapon"] != "none" or squad.item.approved or squad.entry.id in self.pins.fixed:
            return False
        # Arming one of several carriers' squads splits the carriers, and with them any pinned squad aboard.
        carrier = squad.parent
        return not (carrier and carrier.copies > 1 and carrier.entry.id in self.pins.staying)

    def _bought(self, force: Force, squads: int) -> Counter[str]:
        """By key: weapons for as many points as can be spent, shared about equally among the sorts."""
        points = prices.heavy_weapon_allowance(force) - force.totals["heavy_weapon_points"]
        if points <= 0 or not squads:
            return Counter()
        moves = [Move({_POINTS: each.stats["points"], _SQUADS: 1}, _stock(each, force)) for each in self.weapons]
        picks = [Pick(index, 1 / (len(moves) - index), distinct=True) for index in range(len(moves))]
        counts = Programme([points, squads], moves).solve(picks, [Aim(_POINTS)], Work()) or Counter()
        return Counter({self.weapons[index].key: number for index, number in counts.items()})

    def _in_words(self, squad: Piece, weapon: str, number: int) -> str:
        name = self.draft.catalogue.items[weapon].name
        place = f" in {squad.parent.name}" if squad.parent else ""
        return f"Give {name} to {number} × {squad.name}{place}."


def _turn(squad: Piece, new_ids: set[str]) -> tuple[bool, ...]:
    """Specialists have work of their own, and the player may have plans for a squad that is named or aboard."""
    entry = squad.entry
    is_specialist = squad.item.stats["squads"] > 1
    return is_specialist, entry.id not in new_ids, bool(entry.name or entry.notes), squad.parent is not None


def _stock(weapon: Item, force: Force) -> int | None:
    if weapon.cap is None:
        return None
    return max(0, weapon.cap - force.number(lambda piece: piece.options.get("heavy_weapon") == weapon.key))


def _taken(weapons: Counter[str], most: int) -> dict[str, int]:
    """Take up to so many out of `weapons`."""
    taken = {}
    for key in weapons:
        if number := min(most, weapons[key]):
            taken[key] = number
            weapons[key] -= number
            most -= number
    return taken


def _issued(entries: Entries, squad: Piece, weapons: dict[str, int]) -> Entries:
    def is_unarmed(entry: Entry) -> bool:
        return entry.id == squad.entry.id and entry.options == squad.entry.options

    for key, number in weapons.items():
        refit = reshape.refit({**squad.entry.options, "heavy_weapon": key})
        entries, _ = reshape.changed(entries, is_unarmed, number, refit)
    return entries
