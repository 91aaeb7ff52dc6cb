"""Everything that can be done to one entry. Only the open entry's panel is drawn."""

from dataclasses import dataclass
from urllib.parse import urlencode

from armybuilder.web.controls import Control, control
from units.rules.fields import Choice, Field, Flag, is_taken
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
        piece, game, force = self.line.piece, self.line.game, self.line.force
        fields = game.controls(piece.item, force.catalogue) if piece.known else ()
        return [
            control(each, piece.options, OPTION, piece.entry.id, game.option_barred(each.key, piece, force))
            for each in fields
        ]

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
        piece, options = self.line.piece, self.draft.catalogue.options
        stray = (key for key, value in piece.entry.options.items() if key not in piece.options and is_taken(value))
        return Actions("Drop", [(options[key].label, f"drop:{piece.entry.id}:{key}") for key in stray])

    def _for_one(self) -> Actions:
        """Giving one of six squads a mortar is one tap. A designed unit has too many options to offer so."""
        entry, choices = self.line.entry, []
        for each in self.controls if entry.count > 1 and not self.workshop else ():
            for value, label in () if each.disabled else _other_values(each.field, each.value):
                choices.append((label, f"one:{entry.id}:{urlencode({each.field.key: value})}"))
        return Actions(f"Give just one of the {entry.count}", choices)

    def _load(self) -> Actions:
        holder, choices = self.line.piece, []
        for piece in self.line.force.top if self.line.hold else ():
            if piece.known and not _is_within(holder, piece) and (number := self._fitting(piece, holder)):
                ids, name = f"{piece.entry.id}:{holder.entry.id}", self._named(piece)
                choices += [(f"1 × {name}", f"move:{ids}"), (f"{number} × {name}", f"fill:{ids}")][:number]
        return Actions("Load from the force", choices)

    def _fitting(self, piece: Piece, holder: Piece) -> int:
        """How many of the piece one copy of the holder would take."""
        return min(piece.entry.count, self.line.game.room_for(holder, piece.item, self.draft.catalogue))

    def _fill(self) -> Actions:
        holder, draft = self.line.piece, self.draft
        offered = offers.on_offer(draft.catalogue, draft.army.settings, draft.saved.owner_id) if self.line.hold else []
        fitting = (o for o in offered if self.line.game.accepts(holder, o.item, draft.catalogue) and not o.barred)
        choices = [(offer.name, f"{offer.verb}:{holder.entry.id}:{offer.argument}") for offer in fitting]
        each = f" each of the {holder.entry.count}" if holder.entry.count > 1 else ""
        return Actions(f"Put a new one in{each}", choices[: offers.MOST_SHOWN])

    def _move(self) -> Actions:
        piece, game = self.line.piece, self.line.game
        choices = []
        if piece.parent and not (piece.known and game.home(piece.item)):
            choices.append((f"Out of {piece.parent.called}", f"move:{piece.entry.id}:"))
        for holder in self.line.force.pieces if piece.known else ():
            elsewhere = holder is not piece.parent and not _is_within(holder, piece)
            if elsewhere and self._fitting(piece, holder) and (hold := game.hold(holder)):
                choices.append((f"Into {placed(holder)} ({hold.text})", f"move:{piece.entry.id}:{holder.entry.id}"))
        return Actions("Move one" if piece.copies > 1 else "Move", choices)

    def _named(self, piece: Piece) -> str:
        line = self.draft.report.line(piece.entry.id)
        return ", ".join([piece.name, *(line.options if line else ())])


def _other_values(field: Field, value: object) -> list[tuple[str, str]]:
    if isinstance(field, Flag):
        return [("false", f"No {field.label}") if value else ("true", field.label)]
    if isinstance(field, Choice):
        labels = {key: label if is_taken(key) else f"No {field.label.lower()}" for key, label in field.choices.items()}
        return [(key, label) for key, label in labels.items() if key != value]
    return []


def _is_within(piece: Piece, other: Piece) -> bool:
    return piece.path[: len(other.path)] == other.path
