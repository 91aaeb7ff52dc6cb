"""The form for one item of a draft catalogue, in any game."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import QueryDict

from armybuilder.accounts.models import User
from armybuilder.lists import offers
from units.rules import fields, itemfile
from units.rules.catalogue import Approved, Item, Kind
from units.rules.evaluation import sample
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry

from ..drafting import Draft
from .fields import Controls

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
    draft: Draft
    #: What the form starts from. A new item has no key.
    start: Item
    data: QueryDict
    user: User

    @property
    def kind(self) -> Kind:
        return self.draft.row.game.kind(self.start.kind)

    @cached_property
    def about(self) -> Controls:
        declared = [fields.NAME, _CAP, _NOTE] if self.kind.fielded else [fields.NAME, _NOTE]
        return Controls.read(declared, vars(self.start), self.data, "")

    @cached_property
    def stats(self) -> Controls:
        return Controls.read(list(self.kind.stats), self.start.stats, self.data, "s-")

    @cached_property
    def candidates(self) -> list[Candidate]:
        """What is approved now, then the built-in designs and the organiser's own."""
        item, catalogue = self.start, self.draft.catalogue
        if catalogue.game.workshop(item.key) is None:
            return []
        designs = list(item.approved)
        for saved in offers.designs(self.user.pk, catalogue.game.key).filter(unit=item.key):
            with suppress(Refusal):
                designs.append(Approved(saved.name, dict(saved.entry(catalogue).options)))
        named = {itemfile.digest([design.name, design.options])[:16]: design for design in designs}
        return [
            Candidate(
                value,
                design,
                sample(Entry(item.key, options=design.options, name=design.name), catalogue),
                value in self.data.getlist("approved") if self.data else design in item.approved,
            )
            for value, design in named.items()
        ]

    def item(self) -> Item:
        """Raises `Refusal` with all that could not be read."""
        faults = [*self.about.faults, *self.stats.faults]
        if not (name := self.about.values["name"]):
            faults.insert(0, "Name: give it one.")
        elif twin := self._other_named(name):
            faults.insert(0, f"Name: the catalogue has {twin.name} already. Choose another name, or change that one.")
        missing = (each for each in self.kind.stats if self.stats.values[each.key] is None and not each.blank)
        if faults := faults or [f"{each.label}: give it a value." for each in missing]:
            raise Refusal(" ".join(faults))
        item = replace(self.start, stats=self.stats.values, **self.about.values)
        item = replace(item, key=item.key or self.draft.free_key(item.name))
        if self.candidates:
            item = replace(item, approved=tuple(each.design for each in self.candidates if each.ticked))
        game = self.draft.row.game
        return itemfile.read_item(itemfile.write_item(item, game), game)

    def _other_named(self, name: str) -> Item | None:
        """A name that an item has already may stay, since a sheet can bring two nations' vehicles of one name."""
        others = (item for item in self.draft.catalogue.items.values() if item.key != self.start.key)
        twins = (item for item in others if item.name.casefold() == name.casefold() and not item.retired)
        return None if name == self.start.name else next(twins, None)
