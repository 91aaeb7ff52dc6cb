"""Everything that can be done to one entry. Only the open entry's panel is drawn."""

from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlencode

from django.contrib.humanize.templatetags.humanize import ordinal

from armybuilder.web.controls import Control, control
from units.rules.catalogue import Item
from units.rules.fields import Choice, Count, Field, Flag, is_taken
from units.rules.force import Piece
from units.rules.game import Workshop
from units.rules.report import Line

from ..drafts import Draft
from . import offers
from .labels import placed
from .operations import OPTION

# Up to this many actions are buttons. More are a menu.
_MOST_BUTTONS = 8


@dataclass(frozen=True)
class Actions:
    #: Part of its element's id, so that it stays the same element while other sets come and go.
    key: str
    title: str
    #: Each one's label and `do`.
    choices: list[tuple[str, str]]

    @property
    def menu(self) -> bool:
        return len(self.choices) > _MOST_BUTTONS


@dataclass(frozen=True)
class Panel:
    draft: Draft
    line: Line

    @property
    def controls(self) -> list[Control]:
        piece = self.line.piece
        if not piece.known:
            return []
        game = self.line.game
        force = self.line.force
        controls = []
        for field in game.controls(piece.item, force.catalogue):
            barred = game.option_barred(field.key, piece, force)
            controls.append(control(field, piece.options, OPTION, piece.entry.id, barred))
        return controls

    @property
    def workshop(self) -> Workshop | None:
        return self.line.game.workshop(self.line.entry.unit)

    @property
    def workshop_query(self) -> str:
        entry = self.line.entry
        return urlencode({**entry.options, "name": entry.name, "list": self.draft.saved.key, "entry": entry.id})

    @property
    def actions(self) -> list[Actions]:
        found = [self._stray_options(), self._for_one(), self._load(), self._fill(), self._move()]
        return [actions for actions in found if actions.choices]

    def _stray_options(self) -> Actions:
        piece = self.line.piece
        choices = []
        for key, value in piece.entry.options.items():
            if key not in piece.options and is_taken(value):
                label = self.draft.catalogue.options[key].label
                choices.append((label, f"drop:{piece.entry.id}:{key}"))
        return Actions("drop", "Drop what it cannot take", choices)

    def _for_one(self) -> Actions:
        """Giving one of six squads a mortar is one tap. A designed unit has too many options to offer so."""
        entry = self.line.entry
        copies = self.line.piece.copies
        title = f"Give just one of the {copies}"
        if copies <= 1 or self.workshop:
            return Actions("one", title, [])
        choices = []
        for option in self.controls:
            if option.disabled:
                continue
            for value, label in _other_values(option.field, option.value):
                change = urlencode({option.field.key: value})
                choices.append((label, f"one:{entry.id}:{change}"))
        return Actions("one", title, choices)

    def _load(self) -> Actions:
        title = "Load from the force"
        if not self.line.hold:
            return Actions("load", title, [])
        holder = self.line.piece
        choices = []
        names = _told_apart({line.piece: ", ".join([line.name, *line.options]) for line in self.draft.report.lines})
        for piece in self.line.force.top:
            if not piece.known or _is_within(holder, piece):
                continue
            number = self._fitting(piece, holder)
            if not number:
                continue
            ids = f"{piece.entry.id}:{holder.entry.id}"
            name = names[piece]
            choices.append((f"1 × {name}", f"move:{ids}"))
            if number > 1:
                choices.append((f"{number} × {name}", f"fill:{ids}"))
        return Actions("load", title, choices)

    def _fitting(self, piece: Piece, holder: Piece) -> int:
        """How many of the piece one copy of the holder would take."""
        return min(piece.entry.count, self.line.game.room_for(holder, piece.item, self.draft.catalogue))

    def _fill(self) -> Actions:
        holder = self.line.piece
        title = "Put a new one in"
        if holder.copies > 1:
            title += f" each of the {holder.copies}"
        if not self.line.hold:
            return Actions("fill", title, [])
        draft = self.draft
        choices = []
        for offer in offers.made_offers(draft.catalogue, draft.army.settings, draft.saved.owner_id):
            if self._takes(offer.item):
                choices.append((offer.name, f"{offer.verb}:{holder.entry.id}:{offer.argument}"))
        for item in self._plain_units_taken():
            choices.append((item.name, f"add:{holder.entry.id}:{item.key}"))
        return Actions("fill", title, choices)

    def _takes(self, item: Item) -> bool:
        catalogue = self.draft.catalogue
        is_accepted = self.line.game.accepts(self.line.piece, item, catalogue)
        return is_accepted and not offers.why_barred(item, catalogue, self.line.force.settings)

    def _plain_units_taken(self) -> list[Item]:
        """Of a large catalogue, those among its first and its latest. Any other is added by search, and then loaded."""
        return [item for item in offers.shortlist(self.draft.catalogue) if self._takes(item)]

    def _move(self) -> Actions:
        piece = self.line.piece
        game = self.line.game
        title = "Move one" if piece.copies > 1 else "Move"
        choices = []
        if piece.parent and not (piece.known and game.home(piece.item)):
            choices.append((f"Out of {piece.parent.called}", f"move:{piece.entry.id}:"))
        if not piece.known:
            return Actions("move", title, choices)
        names = _told_apart({holder: placed(holder) for holder in self.line.force.pieces})
        for holder in self.line.force.pieces:
            if holder is piece.parent or _is_within(holder, piece):
                continue
            if self._fitting(piece, holder) and (hold := game.hold(holder)):
                choices.append((f"Into {names[holder]} ({hold.text})", f"move:{piece.entry.id}:{holder.entry.id}"))
        return Actions("move", title, choices)


def _other_values(field: Field, value: object) -> list[tuple[str, str]]:
    if isinstance(field, Flag):
        if value:
            return [("false", f"No {field.label}")]
        return [("true", field.label)]
    if isinstance(field, Count) and isinstance(value, int):
        steps = [number for number in (value + 1, value - 1) if field.least <= number <= field.most]
        return [(str(number), f"{field.label}: {number}") for number in steps]
    if not isinstance(field, Choice):
        return []
    others = []
    for key, label in field.choices.items():
        if key == value or key in field.retired:
            continue
        if is_taken(key):
            others.append((key, label))
        else:
            others.append((key, f"No {field.label.lower()}"))
    return others


def _told_apart(names: dict[Piece, str]) -> dict[Piece, str]:
    """Rows that would read the same go by their order in the force: "the 2nd MICV"."""
    times = Counter(names.values())
    so_far: Counter[str] = Counter()
    told_apart = {}
    for piece, name in names.items():
        so_far[name] += 1
        told_apart[piece] = f"the {ordinal(so_far[name])} {name}" if times[name] > 1 else name
    return told_apart


def _is_within(piece: Piece, other: Piece) -> bool:
    return piece.path[: len(other.path)] == other.path
