"""Everything that can be done to one entry. Only the open entry's panel is drawn."""

from dataclasses import dataclass
from urllib.parse import urlencode

from armybuilder.web.controls import Control, control
from units.rules.fields import Choice, Field, Flag, is_taken
from units.rules.force import Piece
from units.rules.game import Workshop
from units.rules.report import Line

from . import offers
from .drafts import Draft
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
        holder, game = self.line.piece, self.line.game
        loose = (p for p in self.line.force.top if p.known and p is not holder and not _is_within(holder, p))
        pieces = [piece for piece in loose if game.accepts(holder, piece.item)] if self.line.hold else []
        return Actions(
            "Load one from the force", [(self._named(p), f"move:{p.entry.id}:{holder.entry.id}") for p in pieces]
        )

    def _fill(self) -> Actions:
        holder, draft = self.line.piece, self.draft
        offered = offers.on_offer(draft.catalogue, draft.army.settings, draft.saved.owner_id) if self.line.hold else []
        fitting = (offer for offer in offered if self.line.game.accepts(holder, offer.item) and not offer.barred)
        choices = [(offer.name, f"{offer.verb}:{holder.entry.id}:{offer.argument}") for offer in fitting]
        each = f" each of the {holder.entry.count}" if holder.entry.count > 1 else ""
        return Actions(f"Put a new one in{each}", choices[: offers.MOST_SHOWN])

    def _move(self) -> Actions:
        piece, game = self.line.piece, self.line.game
        choices = []
        if piece.parent and not (piece.known and game.home(piece.item)):
            choices.append((f"Out of {piece.parent.name}", f"move:{piece.entry.id}:"))
        for holder in self.line.force.pieces if piece.known else ():
            elsewhere = holder is not piece.parent and not _is_within(holder, piece)
            if elsewhere and game.accepts(holder, piece.item) and (hold := game.hold(holder)):
                choices.append((f"Into {_placed(holder)} ({hold.text})", f"move:{piece.entry.id}:{holder.entry.id}"))
        return Actions("Move one" if piece.copies > 1 else "Move", choices)

    def _named(self, piece: Piece) -> str:
        line = self.draft.report.line(piece.entry.id)
        return ", ".join([f"{piece.name} ×{piece.entry.count}", *(line.options if line else ())])


def _other_values(field: Field, value: object) -> list[tuple[str, str]]:
    if isinstance(field, Flag):
        return [("false", f"No {field.label}") if value else ("true", field.label)]
    if isinstance(field, Choice):
        labels = {key: label if is_taken(key) else f"No {field.label.lower()}" for key, label in field.choices.items()}
        return [(key, label) for key, label in labels.items() if key != value]
    return []


def _is_within(piece: Piece, other: Piece) -> bool:
    return piece.path[: len(other.path)] == other.path


def _placed(piece: Piece) -> str:
    """A name that tells it from its like: "Squad 2 › Base 1"."""
    if piece.parent is None:
        return piece.name
    alike = [each for each in piece.parent.children if each.name == piece.name]
    own = f"{piece.name} {alike.index(piece) + 1}" if len(alike) > 1 else piece.name
    return f"{_placed(piece.parent)} › {own}" if piece.parent.parent else own
