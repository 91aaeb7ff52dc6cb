"""The rating calculator's form: what was typed, and the vehicle that it makes."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django.http import QueryDict

from armybuilder.web.controls import Control, control
from armybuilder.web.forms import GameField, GameForm
from units.rules import itemfile
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import sample
from units.rules.fields import NAME, Field, by_key, defaults
from units.rules.names import folded_words
from units.rules.numbers import figure
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry
from units.rules.wwii import GAME, kinds, rating, thresholds
from units.sheets import cells, identity, quantities, synonyms
from units.sheets.headings import UNITS
from units.sheets.settling import class_fits

_FIELDS = by_key((NAME, *kinds.FACTS, *kinds.OVERRIDES, kinds.ALSO_CALLED))
_MAIN = ("gun_mm", "armour_mm", "speed_mph")
_RATINGS_IN_VIEW = ("Offense", "Range", "Defense", "Moves", "Points")
_HELP = {
    "gun_mm": "Or 7.5 cm, 3 in, 6 pdr. Empty: no gun",
    "gun_class": "Long for a high-velocity gun, such as a 17-pounder",
    "armour_mm": "The front of the hull",
    "speed_mph": "Or 40 km/h",
}


class VehicleField(GameField):
    """Reads a measure as a spreadsheet's cell is read, so that "7.5 cm" and "2 × 20 mm" are understood."""

    def __init__(self, declared: Field) -> None:
        super().__init__(declared)
        #: The measure as it was read, with its warning and what it says about other fields.
        self.measure = cells.Value()

    def read(self, text: str) -> dict[str, Any]:
        key = self.declared.key
        if key not in UNITS:
            return super().read(" ".join(text.split()))
        self.measure = cells.read(text, "vehicle", key)
        return {key: self.measure.value or 0}


class VehicleForm(GameForm):
    field_class = VehicleField

    @property
    def measures(self) -> dict[str, cells.Value]:
        self.is_valid()
        return {key: field.measure for key, field in self.fields.items() if isinstance(field, VehicleField)}


class Calculator:
    def __init__(self, catalogue: Catalogue, form: QueryDict) -> None:
        self.catalogue = catalogue
        self.form = form
        found = catalogue.items.get(form.get("from", ""))
        #: The vehicle that it started from, if any.
        self.base = found if found and found.kind == "vehicle" else None
        self.values: dict[str, Any] = defaults(by_key(kinds.VEHICLE.stats)) | {"name": ""}
        if self.base:
            self.values |= {**self.base.stats, "name": self.base.name}
        vehicle_form = VehicleForm(_FIELDS.values(), form)
        self.refusals = [f"{refusal.place} {refusal.cause}" for refusal in vehicle_form.refusals]
        self._take_sent(vehicle_form)
        self._drop_old_class()
        self._take_implied(vehicle_form)
        self.warnings = self._warnings(vehicle_form)

    @property
    def started(self) -> bool:
        return self.base is not None or any(self.form.get(key) for key in _MAIN)

    @property
    def is_rated(self) -> bool:
        return self.started and not self.refusals

    @property
    def ratings(self) -> dict[str, str]:
        """The figures that are kept in view, by label. They are dashes until there is a vehicle to rate."""
        if not self.is_rated:
            return dict.fromkeys(_RATINGS_IN_VIEW, "–")
        figures = {stat.label: stat.value for stat in self.line.card.stats}
        figures["Points"] = figure(self.line.amounts.get("points", 0))
        return {label: figures[label] for label in _RATINGS_IN_VIEW}

    def _take_sent(self, vehicle_form: VehicleForm) -> None:
        """A nation or a type takes its usual name only if it was changed, so that a vehicle keeps the one it has."""
        for key, value in vehicle_form.sent.items():
            if key in synonyms.USUAL_NAMES and value != self.values[key]:
                self.values[key] = synonyms.USUAL_NAMES[key].get(folded_words(value), value)
            else:
                self.values[key] = value

    def _drop_old_class(self) -> None:
        """A vehicle that had a machine gun and is given a cannon is rated by the cannon."""
        if self._keeps("gun_class") and not class_fits(self.values["gun_class"], self.values["gun_mm"]):
            self.values["gun_class"] = None

    def _keeps(self, key: str) -> bool:
        """Whether the gun was changed, and this value, in a folded section, is still the old vehicle's."""
        if self.base is None or self.values["gun_mm"] == self.base.stats["gun_mm"]:
            return False
        return self.values[key] is not None and self.values[key] == self.base.stats[key]

    def _take_implied(self, vehicle_form: VehicleForm) -> None:
        """The 2 of "2 × 20 mm" sets the number of guns, unless that has been set already."""
        implied: dict[str, Any] = {}
        for measure in vehicle_form.measures.values():
            implied.update(measure.implies)
        for key, value in implied.items():
            if self.values[key] == _FIELDS[key].default:
                self.values[key] = value

    def _warnings(self, vehicle_form: VehicleForm) -> list[str]:
        warnings = []
        for key, measure in vehicle_form.measures.items():
            if measure.warning:
                warnings.append(f"{_FIELDS[key].label} {measure.warning}")
        if doubt := quantities.doubt_calibre(self.values["gun_mm"], self.values["gun_class"]):
            warnings.append(doubt)
        if not class_fits(self.values["gun_class"], self.values["gun_mm"]):
            warnings.append("Its Gun class does not suit that gun, and decides the ratings.")
        for key in ("gun_class", "offense", "range"):
            if self._keeps(key):
                warnings.append(f"{_FIELDS[key].label} is still {_FIELDS[key].show(self.values[key])}, as set below.")
        return warnings

    def _item(self, key: str, name: str) -> Item:
        stats = {stat.key: self.values[stat.key] for stat in kinds.VEHICLE.stats}
        if self.base and any(stats[each] != self.base.stats[each] for each in kinds.CHECKED_FACTS):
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
        name = self.values["name"]
        if not name:
            raise Refusal("Give the vehicle a name.")
        if self.form.get("speed_mph") == "" and self.values["moves"] is None and not rating.is_towed(self.values):
            raise Refusal("Give a speed, 0 if it cannot move, or the type towed gun.")
        if self.base and not as_new:
            item = replace(self.base, name=name, stats=self._item("", name).stats, retired=False)
        else:
            key = identity.new_key(name, self.values["nation"], self.catalogue.items)
            item = self._item(key, name)
            # The other names of the vehicle that it started from are not the new one's.
            if self.base and item.stats["also_called"] == self.base.stats["also_called"]:
                item = replace(item, stats={**item.stats, "also_called": ""})
        same = identity.of_item(item)
        if any(other.key != item.key and identity.of_item(other) == same for other in self.catalogue.on_offer):
            raise Refusal(f"Your catalogue already has {name} for this nation. Give this one another name.")
        return itemfile.read_item(itemfile.write_item(item, GAME), GAME)

    def _control(self, key: str) -> Control:
        """It shows what was typed, right or wrong."""
        field = _FIELDS[key]
        if key in _HELP:
            field = replace(field, help=_HELP[key])
        typed = self.form.get(key)
        if typed is None and self._starts_empty(key):
            typed = ""
        return control(field, self.values, typed=typed)

    def _starts_empty(self, key: str) -> bool:
        """A measure of 0 is an empty box, except for the armour or speed of a vehicle that has none."""
        if key not in UNITS or self.values[key]:
            return False
        return self.base is None or "gun" in key

    @property
    def main(self) -> list[Control]:
        return [self._control(key) for key in _MAIN]

    @property
    def about(self) -> list[tuple[Control, tuple[str, ...]]]:
        """Free text, each with its suggestions."""
        return [
            (self._control("name"), ()),
            (self._control("nation"), kinds.NATIONS),
            (self._control("type"), kinds.TYPES),
        ]

    @property
    def more(self) -> list[Control]:
        shown_elsewhere = (*_MAIN, "nation", "type", "year", "gun_class")
        return [self._control(fact.key) for fact in kinds.FACTS if fact.key not in shown_elsewhere]

    @property
    def gun_class(self) -> Control:
        return self._control("gun_class")

    @property
    def also_called(self) -> Control:
        return self._control("also_called")

    @property
    def year(self) -> Control:
        return self._control("year")

    @property
    def overrides(self) -> list[Control]:
        return [self._control(key) for key in kinds.RATINGS]
