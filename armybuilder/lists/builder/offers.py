"""What a list may add: its catalogue's units, and ready-made ones."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TypeVar, overload

from armybuilder.catalogues import designs
from units.rules import itemfile
from units.rules.catalogue import Catalogue, Item
from units.rules.evaluation import sample
from units.rules.fields import Values
from units.rules.index import index_of
from units.rules.refusal import Refusal
from units.rules.report import Line
from units.rules.tree import Entry

from ..drafts import Draft

Key = TypeVar("Key")

#: A larger catalogue is paged, and searched on the server, so that the page stays light.
MOST_SHOWN = 400
_MOST_TO_A_PAGE = 50
#: The room for one page of one kind of unit, and what a unit takes of it besides its own words.
_PAGE_BYTES = 100_000
_BYTES_TO_A_UNIT = 1_600


@dataclass(frozen=True)
class Offer:
    """One thing on offer. It is priced and drawn only if it is shown, and then once."""

    catalogue: Catalogue
    settings: Values
    item: Item
    entry: Entry
    #: Its verb and argument, as `operations` reads them.
    verb: str
    argument: str
    note: str = ""
    #: A design of the player's own.
    own: bool = False

    @cached_property
    def line(self) -> Line:
        return sample(self.entry, self.catalogue, self.settings)

    @property
    def name(self) -> str:
        return self.entry.name or self.item.name

    @cached_property
    def barred(self) -> str:
        return why_barred(self.item, self.catalogue, self.catalogue.settings_in_force(self.settings))

    @cached_property
    def is_illegal(self) -> bool:
        """Whether it is a design of the player's that breaks a rule by itself."""
        if not self.own:
            return False
        _, problems = designs.checked(self.entry, self.catalogue, self.settings)
        return any(problem.severity == "error" for problem in problems)

    @cached_property
    def appearance(self) -> tuple[object, ...]:
        """Equal for a plain unit that is drawn the same in another revision."""
        return index_of(self.catalogue).basis, itemfile.digest([repr(self.item), repr(self.settings)])


class Offers(Sequence[Offer]):
    """Some offers. A plain unit is held as its item, and becomes an `Offer` only when it is reached."""

    def __init__(self, catalogue: Catalogue, settings: Values, members: list[Offer | Item]) -> None:
        self.catalogue = catalogue
        self.settings = settings
        self.members = members

    def __len__(self) -> int:
        return len(self.members)

    @overload
    def __getitem__(self, place: int) -> Offer: ...

    @overload
    def __getitem__(self, place: slice) -> list[Offer]: ...

    def __getitem__(self, place: int | slice) -> Offer | list[Offer]:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        member = self.members[place]
        return member if isinstance(member, Offer) else plain_offer(self.catalogue, self.settings, member)

    def only(self, members: list[Offer | Item]) -> "Offers":
        return Offers(self.catalogue, self.settings, members)

    @property
    def items(self) -> list[Item]:
        return [member.item if isinstance(member, Offer) else member for member in self.members]

    def grouped(self, key_of: Callable[[Item], Key]) -> defaultdict[Key, "Offers"]:
        """By the key of each one's unit, in the order that the keys first come. A key that none has gives no offers."""
        groups: defaultdict[Key, Offers] = defaultdict(lambda: self.only([]))
        for member, item in zip(self.members, self.items, strict=True):
            groups[key_of(item)].members.append(member)
        return groups

    @property
    def page_size(self) -> int:
        """Fewer go on a page where they have long names or notes."""
        longest = max((item.text_bytes for item in self.items), default=0)
        return max(1, min(_MOST_TO_A_PAGE, _PAGE_BYTES // (_BYTES_TO_A_UNIT + 4 * longest)))


def is_large(catalogue: Catalogue) -> bool:
    return len(catalogue.on_offer) > MOST_SHOWN


def on_offer(catalogue: Catalogue, settings: Values, owner_id: int | None) -> list[Offer]:
    """The player's designs and ready-made units first, since they are the quickest way to a force."""
    offers = made_offers(catalogue, settings, owner_id)
    for item in catalogue.on_offer:
        if not item.approved:
            offers.append(plain_offer(catalogue, settings, item))
    return offers


def made_offers(catalogue: Catalogue, settings: Values, owner_id: int | None) -> list[Offer]:
    """Those with their options chosen: the player's designs, the built-in ones, and those that a club approves."""
    saved = sorted(_saved_designs(catalogue, settings, owner_id), key=lambda offer: not offer.own)
    return [*saved, *_approved_designs(catalogue, settings)]


def plain_offer(catalogue: Catalogue, settings: Values, item: Item) -> Offer:
    chosen = tuple(sorted(settings.items()))
    return catalogue.remembered(
        ("offer", item.key, chosen), lambda: Offer(catalogue, dict(chosen), item, Entry(item.key), "add", item.key)
    )


def shortlist(catalogue: Catalogue) -> list[Item]:
    """The plain units for a menu. Of a kind that has too many: the first, which are built in, and the latest."""
    items = []
    for of_kind in index_of(catalogue).plain.values():
        if len(of_kind) > MOST_SHOWN:
            of_kind = [*of_kind[: MOST_SHOWN // 2], *of_kind[-MOST_SHOWN // 2 :]]
        items += of_kind
    return items


def everything(catalogue: Catalogue, settings: Values, owner_id: int | None) -> Offers:
    """All that is on offer: the ready-made units, then `plain_units`."""
    return Offers(catalogue, settings, [*made_offers(catalogue, settings, owner_id), *plain_units(catalogue)])


def plain_units(catalogue: Catalogue) -> list[Item]:
    """Kind by kind."""
    return list(chain.from_iterable(index_of(catalogue).plain.values()))


def find(draft: Draft, argument: str) -> Offer | None:
    """The offer whose Add button has this argument."""
    if item := draft.catalogue.units.get(argument):
        return plain_offer(draft.catalogue, draft.army.settings, item)
    return _made_offer(draft, argument)


def ready_made(draft: Draft, key: str) -> Entry:
    if offer := _made_offer(draft, key):
        return offer.entry.copy()
    raise Refusal("That design is no longer on offer. It may have been deleted.")


def _made_offer(draft: Draft, argument: str) -> Offer | None:
    made = made_offers(draft.catalogue, draft.army.settings, draft.saved.owner_id)
    return next((offer for offer in made if offer.argument == argument), None)


def why_barred(item: Item, catalogue: Catalogue, settings_in_force: Values) -> str:
    if item.cap == 0:
        return "Banned in this catalogue"
    return catalogue.game.unit_barred(item, settings_in_force)


def _saved_designs(catalogue: Catalogue, settings: Values, owner_id: int | None) -> Iterator[Offer]:
    for design in designs.available(owner_id, catalogue.game.key):
        item = catalogue.units.get(design.unit)
        # A design may need a unit or a choice that this revision does not have.
        if item and not item.retired and not item.approved:
            with suppress(Refusal):
                entry = design.entry(catalogue)
                own = design.owner_id is not None
                yield Offer(catalogue, settings, item, entry, "design", design.key, design.note, own)


def _approved_designs(catalogue: Catalogue, settings: Values) -> Iterator[Offer]:
    for item in index_of(catalogue).restricted:
        for number, design in enumerate(item.approved):
            entry = Entry(item.key, options=design.options, name=design.name)
            yield Offer(catalogue, settings, item, entry, "design", f"{item.key}/{number}")
