"""The form for one item of a player's or club's catalogue, in any game."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import QueryDict

from armybuilder.accounts.models import User
from armybuilder.web.forms import GameForm
from armybuilder.web.merging import Value, values_of
from units.rules import fields, itemfile
from units.rules.catalogue import Approved, Item, Kind
from units.rules.evaluation import sample
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry

from . import designs
from .overlay import Overlay

_CAP = fields.Count("cap", "Most in a force", None, blank="No cap", help="0 bans it")
_NOTE = replace(fields.NOTES, key="note", label="Note")


@dataclass(frozen=True)
class Candidate:
    """A design that may be approved."""

    value: str
    design: Approved
    line: Line
    ticked: bool


@dataclass(frozen=True)
class ItemForm:
    overlay: Overlay
    #: What the form starts from. A new item has no key.
    start: Item
    data: QueryDict
    user: User
    #: What a new item's key starts with.
    key_prefix: str = "own"

    @property
    def kind(self) -> Kind:
        return self.overlay.game.kind(self.start.kind)

    @cached_property
    def about(self) -> GameForm:
        declared = [fields.NAME, _CAP, _NOTE] if self.kind.fielded else [fields.NAME, _NOTE]
        return GameForm(declared, self.data, initial=vars(self.start))

    @cached_property
    def stats(self) -> GameForm:
        return GameForm(self.kind.stats, self.data, "s-", initial=self.start.stats)

    @cached_property
    def candidates(self) -> list[Candidate]:
        by_value = {itemfile.digest([design.name, design.options])[:16]: design for design in self._designs()}
        candidates = []
        for value, design in by_value.items():
            entry = Entry(self.start.key, options=design.options, name=design.name)
            ticked = value in self.data.getlist("approved") if self.data else design in self.start.approved
            candidates.append(Candidate(value, design, sample(entry, self.overlay.catalogue), ticked))
        return candidates

    def values(self) -> dict[str, Value]:
        """Its fields as they are drawn, for `web.merging`."""
        ticked = [each for each in self.candidates if each.ticked]
        names = ", ".join(each.design.name for each in ticked)
        approved = Value("Approved designs", tuple(each.value for each in ticked), names)
        return {**values_of(self.about, self.stats), "approved": approved}

    def item(self) -> Item:
        """Raises `Refusal` with all that could not be read."""
        if faults := self._faults():
            raise Refusal(" ".join(faults))
        item = replace(self.start, stats=self.stats.values, **self.about.values)
        if not item.key:
            item = replace(item, key=self.overlay.free_key(self.key_prefix, item.name))
        if self.candidates:
            item = replace(item, approved=tuple(each.design for each in self.candidates if each.ticked))
        # Reading it back holds it to the checks that a stored item must pass.
        game = self.overlay.game
        return itemfile.read_item(itemfile.write_item(item, game), game)

    def _designs(self) -> list[Approved]:
        """What is approved now, then the built-in designs and the user's own."""
        game = self.overlay.game
        if game.workshop(self.start.key) is None:
            return []
        found = list(self.start.approved)
        for saved in designs.available(self.user.pk, game.key).filter(unit=self.start.key):
            with suppress(Refusal):
                found.append(Approved(saved.name, dict(saved.entry(self.overlay.catalogue).options)))
        return found

    def _faults(self) -> list[str]:
        faults = []
        name = self.about.values["name"]
        if not name:
            faults.append("Name: give it one.")
        elif twin := self._other_named(name):
            faults.append(f"Name: the catalogue has {twin.name} already. Choose another name, or change that one.")
        faults += [str(refusal) for refusal in (*self.about.refusals, *self.stats.refusals)]
        if faults:
            return faults
        stats = self.stats.values
        missing = [each for each in self.kind.stats if stats[each.key] is None and not each.blank]
        return [f"{each.label}: give it a value." for each in missing]

    def _other_named(self, name: str) -> Item | None:
        """A name that an item has already may stay, since a sheet can bring two nations' vehicles of one name."""
        if name == self.start.name:
            return None
        for item in self.overlay.catalogue.items.values():
            if item.key != self.start.key and not item.retired and item.name.casefold() == name.casefold():
                return item
        return None
