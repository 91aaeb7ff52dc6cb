"""A sound force: its helicopters have a base, and its heavy weapon points are spent."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ..numbers import Exact
from ..report import Line
from ..solver.choices import Choice
from ..solver.soundness import Outfit, Role, Soundness
from ..tree import Entry
from .checks import capacity
from .sound_weapons import Armoury

#: Each role's key is what a force is called that spends most on it.
_TANKS, _HOVER, _ARTILLERY = Role("Tank-heavy"), Role("Fast hovercraft"), Role("Long-range fire")
_BY_KIND = {"ogre": Role("Ogre-led"), "helicopter": Role("Air cavalry"), "infantry": Role("Infantry")}
_LONG_RANGE = 4


class GevSoundness(Soundness):
    makeshift = "it has carriers, and no infantry for them to carry"

    def choices(self, allowed: Sequence[Choice]) -> list[Choice]:
        quiet = [choice for choice in allowed if self.new_warnings(choice.report) <= self._cleared(choice)]
        if self.draft.force.settings["squads"] != 0:
            return quiet
        # With no infantry to be had, a carrier would have nothing to carry.
        return [choice for choice in quiet if choice.familiar or not capacity(choice.line.piece)]

    def outfit(self, added: tuple[Entry, ...]) -> Outfit:
        force = self.standing.alone(*self.draft.army.units, *added).force
        outfit = self._armoury.armed(force)
        if self._free_base and force.of_kind("helicopter") and not force.of_kind("base"):
            return replace(outfit, added=(*outfit.added, self._free_base.copy()))
        return outfit

    def role(self, line: Line) -> Role | None:
        item = line.piece.item
        if item.kind != "vehicle":
            return _BY_KIND.get(item.kind)
        if item.stats["mode"] == "gev":
            return _HOVER
        return _ARTILLERY if item.stats["range"] >= _LONG_RANGE else _TANKS

    def label(self, shares: Mapping[str, Exact], lines: Sequence[Line]) -> str:
        largest = max(shares, key=shares.__getitem__, default="")
        if shares[largest] >= Fraction(3, 5):
            return largest
        return "Combined arms" if largest else ""

    def _cleared(self, choice: Choice) -> set[str]:
        """The warnings that it has by itself, but will not have in the force."""
        force, item = self.draft.force, choice.line.piece.item
        if item.kind == "helicopter" and (self._free_base or force.of_kind("base")):
            return {"no-base"}
        if item.kind == "pack" and any(each.options[item.stats["missile"]] for each in force.of_kind("helicopter")):
            return {"unused-packs"}
        return set()

    @cached_property
    def _free_base(self) -> Entry | None:
        for choice in self.offered:
            is_free = not choice.report.totals["armour_units"]
            if choice.line.piece.item.kind == "base" and is_free and not self.new_warnings(choice.report):
                return choice.line.entry
        return None

    @cached_property
    def _armoury(self) -> Armoury:
        return Armoury(self)


SOUNDNESS = GevSoundness
