"""A unit being designed from its figures: what the unit workshop's form or address says, priced and checked."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.http import QueryDict

from armybuilder.catalogues import home_units
from armybuilder.web.forms import GameForm
from units.rules import home_made
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import sample
from units.rules.fields import NAME, Field, Values
from units.rules.pricing import Designer, Quote
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry

#: For a design that has not been saved. No saved unit has it.
_UNSAVED = "own-"


@dataclass(frozen=True)
class UnitDesign:
    designer: Designer
    printed: Catalogue
    #: The player's own units, by key.
    own: dict[str, Item]
    data: QueryDict
    #: That of the list that it is meant for, which may have units that the player does not.
    of_list: Catalogue | None = None

    @cached_property
    def start(self) -> Item | None:
        """The unit that it started from."""
        key = self.data.get("from", "")
        item = self.own.get(key) or self.printed.units.get(key)
        if item is None and self.of_list:
            item = self.of_list.units.get(key)
        return item if item and self.designer.chosen_for(item) else None

    @property
    def edited(self) -> Item | None:
        """The unit that it started from, if that is the player's own. Any other is only ever copied."""
        return self.start if self.start and self.start.key in self.own else None

    @property
    def key(self) -> str:
        return self.edited.key if self.edited and self.data.get("do") != "copy" else _UNSAVED

    @cached_property
    def figures(self) -> GameForm:
        initial = self.designer.chosen_for(self.start) if self.start else None
        return GameForm(self.designer.fields, self.data, initial=initial)

    @cached_property
    def about(self) -> GameForm:
        """Its name, and any price of the player's own."""
        own_price = self.designer.own_price
        initial: dict[str, object] = {}
        if self.edited:
            initial[NAME.key] = self.edited.name
            if home_made.prices_apart(self.edited, self.printed):
                initial[own_price.key] = self.designer.price_of(self.edited)
        return GameForm([NAME, own_price], self.data, initial=initial)

    @property
    def chosen(self) -> Values:
        return self.figures.values

    @property
    def name(self) -> str:
        return " ".join(self.about.values[NAME.key].split())

    @cached_property
    def item(self) -> Item:
        price = self.about.values[self.designer.own_price.key]
        made = home_made.made(self.designer, self.chosen, price, self.printed)
        return replace(made, key=self.key, name=self.name or "Your unit")

    @cached_property
    def line(self) -> Line:
        return sample(Entry(self.item.key), self.printed.overlaid([self.item], "", ""))

    @cached_property
    def suggestion(self) -> Quote | None:
        return home_made.suggestion(self.item, self.printed)

    @property
    def suggested_price(self) -> str:
        return self.printed.game.price(self.suggestion.amounts, whole=True) if self.suggestion else ""

    @property
    def working(self) -> str:
        return "\n".join(self.suggestion.working) if self.suggestion else ""

    @property
    def options(self) -> list[Field]:
        """Those that its figures allow it."""
        return list(self.printed.game.options_of(self.item, self.printed))

    @property
    def has_own_price(self) -> bool:
        return home_made.prices_apart(self.item, self.printed) is not None

    @property
    def nearest(self) -> list[Line]:
        items = home_made.nearest(self.designer, self.chosen, self.printed)
        return [sample(Entry(item.key), self.printed) for item in items]

    @property
    def starts(self) -> list[Item]:
        """The printed units that a design may start from."""
        return [item for item in self.printed.on_offer if self.designer.chosen_for(item)]

    @cached_property
    def refusals(self) -> list[Refusal]:
        """What stops it from being saved, but for having no name yet."""
        refusals = [*self.about.refusals, *self.figures.refusals]
        try:
            self.designer.check(self.chosen)
        except Refusal as refusal:
            refusals.append(refusal)
        if self.name and (twin := self._namesake()):
            whose = "a printed unit" if twin.key in self.printed.items else "another unit already"
            refusals.append(Refusal(f"{twin.name} is the name of {whose}. Choose another.", NAME.label))
        return refusals

    def to_save(self) -> Item:
        if self.refusals:
            raise self.refusals[0]
        if not self.name:
            raise Refusal("give the unit one.", NAME.label)
        if self.key == _UNSAVED:
            return replace(self.item, key=home_units.new_key(self.name))
        return self.item

    def _namesake(self) -> Item | None:
        others = [*self.printed.on_offer, *self.own.values()]
        # Not the list's home-made units: it may have one that the player has since renamed or removed.
        if self.of_list:
            others += [item for item in self.of_list.on_offer if not item.home_made]
        return home_units.namesake(self.item, others)
