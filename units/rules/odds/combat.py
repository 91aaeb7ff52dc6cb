"""What a game's `combat.py` declares. The API and the pages know combat only through this."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..catalogue import Catalogue
from ..fields import Field, Values, is_taken
from ..force import Piece
from ..game import Game
from ..numbers import Exact
from ..refusal import Refusal
from .attack import MAX_PIECES, Attack, Attacker, Weapon
from .result import Cannot, Odds, Step


@dataclass(frozen=True, slots=True)
class Aspect:
    """One column of a match-up: a unit, or a part of it that is attacked by itself."""

    #: The game's own digest of the target, worked out once for the whole column.
    profile: Any
    label: str = ""
    #: The conditions that pick this part.
    conditions: Values = field(default_factory=dict)


class Combat:
    """Subclass this in a game's `combat.py`, and name an instance `COMBAT` there."""

    #: What a request says besides who attacks whom.
    conditions: tuple[Field, ...]
    #: The keys of those that a request must give.
    required: tuple[str, ...] = ("range",)
    has_target = True
    #: Whether `fires: "best"` can differ from an attacker's usual weapons.
    chooses_best = False
    #: Our own decisions, which the Odds page lists.
    rulings: tuple[str, ...] = ()
    #: What a match-up's cell holds, as a share from 0 to 1.
    measure: str
    #: What it takes to destroy a target that `together` can and no duel can.
    last_resort = "Only combined fire"
    #: The conditions that a match-up may vary, each at its kindest to the attacker.
    duel_conditions: tuple[Field, ...] = ()

    def attacks(self, piece: Piece, catalogue: Catalogue) -> bool:
        """Whether it is offered as an attacker."""
        return True

    def is_target(self, piece: Piece) -> bool:
        return True

    def likeness(self, piece: Piece) -> Hashable:
        """Equal for pieces that fight alike, which are then listed once."""
        return piece.entry.unit, tuple(piece.options.items())

    def weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Weapon]:
        """What `fires` may name."""
        return ()

    def pieces(self, attacker: Attacker) -> int:
        """How many pieces fire."""
        return attacker.count

    def stack(self, target: Piece) -> int:
        """How many of it may be attacked as one."""
        return 1

    def asks(self, target: Piece | None) -> Iterable[Field]:
        """The conditions that matter against this target, as a form offers them."""
        return self.conditions

    def resolve(self, attack: Attack) -> Odds:
        """Raises `Cannot` for an attack that the rules do not allow."""
        raise NotImplementedError

    def aspects(self, target: Piece, catalogue: Catalogue, conditions: Values) -> Iterable[Aspect]:
        raise NotImplementedError

    def duel(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> Callable[[Any], Exact | None]:
        """From an aspect's profile to the `measure` of one copy's best attack on it; None if it cannot attack.

        It is called for every cell, so it builds no working.
        """
        raise NotImplementedError

    def together(
        self, attackers: Sequence[Attacker], catalogue: Catalogue, conditions: Values
    ) -> Callable[[Any], bool]:
        """From the profile of a target that no duel can destroy, to whether the whole force could."""
        return lambda profile: False


def combat_of(game: Game) -> Combat | None:
    module = game.part("combat")
    return module.COMBAT if module else None


def odds_of(attack: Attack, combat: Combat) -> Odds:
    """Raises `Refusal` only for an attack past the limit."""
    pieces = sum(combat.pieces(attacker) for attacker in attack.attackers)
    if pieces > MAX_PIECES:
        raise Refusal(f"An attack has at most {MAX_PIECES} attacking pieces, and this has {pieces:,}.")
    try:
        odds = combat.resolve(attack)
    except Cannot as cannot:
        return Odds(None, reason=Step(cannot.reason, cannot.rule))
    return replace(odds, working=(*odds.working, *_left_out(attack, combat)))


def _left_out(attack: Attack, combat: Combat) -> Iterable[Step]:
    """What was asked for but played no part, so that nothing is passed over in silence."""
    pieces = [attacker.piece for attacker in attack.attackers]
    for piece in pieces if combat.has_target else ():
        if piece.children:
            yield Step(f"What {piece.name} carries does not fire with it.")
    for piece in (*pieces, *filter(None, [attack.target])):
        for key, value in piece.entry.options.items():
            if key not in piece.options and is_taken(value):
                yield Step(f'{piece.name} cannot take the option "{key}", so it is left out.')
    if attack.target and attack.target_count > (most := combat.stack(attack.target)):
        yield Step(f"The attack falls on {most} of the {attack.target_count} × {attack.target.name}.")
    asked = {each.key for each in combat.asks(attack.target)}
    for each in combat.conditions:
        if each.key not in asked and attack.conditions[each.key] != each.default:
            yield Step(f"“{each.label}” makes no difference to this target.")
