"""The rating calculator's form: what was typed, and the vehicle that it makes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import QueryDict

from armybuilder.web.controls import Control
from units.rules import itemfile
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import sample
from units.rules.fields import NAME, Field, by_key, defaults
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry
from units.rules.wwii import GAME, kinds, rating, thresholds
from units.sheets import cells, identity, quantities, synonyms
from units.sheets.headings import UNITS

_FIELDS = by_key((NAME, *kinds.FACTS, *kinds.OVERRIDES))
_MAIN = ("gun_mm", "armour_mm", "speed_mph")
_HELP = {
    "gun_mm": "Or 7.5 cm, 3 in, 6 pdr. Empty: no gun",
    "armour_mm": "The front of the hull",
    "speed_mph": "Or 40 km/h",
}


@dataclass(frozen=True)
class Typed(Control):
    """A control that shows what was typed, right or wrong."""

    typed: str = ""

    @property
    def text(self) -> str:
        return self.typed


class Calculator:
    def __init__(self, catalogue: Catalogue, form: QueryDict) -> None:
        self.catalogue, self.form = catalogue, form
        found = catalogue.items.get(form.get("from", ""))
        #: The vehicle that it started from, if any.
        self.base = found if found and found.kind == "vehicle" else None
        self.values: dict[str, Any] = defaults(by_key(kinds.VEHICLE.stats)) | {"name": ""}
        if self.base:
            self.values |= {**self.base.stats, "name": self.base.name}
        self.refusals: list[str] = []
        self.warnings: list[str] = []
        implied: dict[str, Any] = {}
        for key, field in _FIELDS.items():
            if key in form:
                try:
                    self.values[key] = self._read(field, str(form[key]), implied)
                except Refusal as refusal:
                    self.refusals.append(f"{field.label} {refusal}")
        self.values |= {key: value for key, value in implied.items() if self.values[key] == _FIELDS[key].default}
        if doubt := quantities.doubt_calibre(self.values["gun_mm"], self.values["gun_class"]):
            self.warnings.append(doubt)

    @property
    def started(self) -> bool:
        return self.base is not None or any(self.form.get(key) for key in _MAIN)

    def _read(self, field: Field, text: str, implied: dict[str, Any]) -> Any:
        if field.key in UNITS:
            found = cells.read(text, "vehicle", field.key)
            implied.update(found.implies)
            if found.warning:
                self.warnings.append(f"{field.label} {found.warning}")
            return found.value or 0
        value = field.typed(" ".join(text.split()))
        usual = {"nation": synonyms.NATIONS, "type": synonyms.TYPES}.get(field.key)
        return usual.get(identity.folded(value), value) if usual and value != self.values[field.key] else value

    def _item(self, key: str, name: str) -> Item:
        stats = {stat.key: self.values[stat.key] for stat in kinds.VEHICLE.stats}
        if self.base and any(stats[each] != self.base.stats[each] for each in _MAIN):
            stats["figures"] = None
        return Item(key, name, "vehicle", stats)

    @cached_property
    def line(self) -> Line:
        items = {key: self.catalogue.items[key] for key in thresholds.KEYS}
        items["new"] = self._item("new", self.values["name"] or "Your vehicle")
        return sample(Entry("new"), Catalogue(GAME, items))

    def to_save(self, *, as_new: bool) -> Item:
        if self.refusals:
            raise Refusal(self.refusals[0])
        if not (name := self.values["name"]):
            raise Refusal("Give the vehicle a name.")
        if self.form.get("speed_mph") == "" and self.values["moves"] is None and not rating.is_towed(self.values):
            raise Refusal("Give a speed, 0 if it cannot move, or the type towed gun.")
        if self.base and not as_new:
            item = replace(self.base, name=name, stats=self._item("", name).stats, retired=False)
        else:
            item = self._item(identity.new_key(name, self.values["nation"], self.catalogue.items), name)
        same = identity.of_item(item)
        if any(other.key != item.key and identity.of_item(other) == same for other in self.catalogue.on_offer):
            raise Refusal(f"Your catalogue already has {name} for this nation. Give this one another name.")
        return itemfile.read_item(itemfile.write_item(item, GAME), GAME)

    def _controls(self, *keys: str) -> list[Typed]:
        found = []
        for key in keys:
            field, value = replace(_FIELDS[key], help=_HELP.get(key, _FIELDS[key].help)), self.values[key]
            empty = value is None or (key in UNITS and not value and (not self.base or "gun" in key))
            found.append(
                Typed(field, key, f"f-{key}", value, typed=self.form.get(key, "" if empty else field.show(value)))
            )
        return found

    @property
    def main(self) -> list[Typed]:
        return self._controls(*_MAIN)

    @property
    def about(self) -> list[tuple[Typed, tuple[str, ...]]]:
        """Free text, each with its suggestions."""
        return list(zip(self._controls("name", "nation", "type"), ((), kinds.NATIONS, kinds.TYPES), strict=True))

    @property
    def more(self) -> list[Typed]:
        return self._controls(*(each.key for each in kinds.FACTS if each.key not in (*_MAIN, "nation", "type", "year")))

    @property
    def year(self) -> Typed:
        return self._controls("year")[0]

    @property
    def overrides(self) -> list[Typed]:
        return self._controls(*kinds.RATINGS)
