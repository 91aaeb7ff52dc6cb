"""What a game's `combat.py` declares. The API and the pages know combat only through this."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..catalogue import Catalogue
from ..fields import Field, Flag, Values, is_taken
from ..force import Piece
from ..game import Game
from ..numbers import Exact, shown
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
    #: Those that arise only in a battle.
    battle_rulings: tuple[str, ...] = ()
    #: What a match-up's cell holds, as a share from 0 to 1.
    measure: str
    #: What it takes to destroy a target that `together` can and no duel can.
    last_resort = "Only combined fire"
    #: The conditions that a match-up may vary, each at its kindest to the attacker.
    duel_conditions: tuple[Field, ...] = ()
    #: If range 0 is a fight of its own kind, such as an overrun: the box that pages offer for it.
    range_zero: Flag | None = None

    def attacks(self, piece: Piece, catalogue: Catalogue) -> bool:
        """Whether it is offered as an attacker."""
        return True

    def duels(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> bool:
        """Whether it has a row in a match-up."""
        return self.attacks(piece, catalogue)

    def can_be_disabled(self, piece: Piece) -> bool:
        return False

    def is_target(self, piece: Piece) -> bool:
        return True

    def likeness(self, piece: Piece) -> Hashable:
        """Equal for pieces that fight alike, which are then listed once."""
        return piece.entry.unit, tuple(piece.options.items())

    def weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Weapon]:
        """What `fires` may name."""
        return ()

    def usual_weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Weapon]:
        """Those that it fires when `fires` names none."""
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

    def idle(self, conditions: Values) -> Mapping[str, str]:
        """By key, each condition that the others rule out, and why. It is put back to its default, and not offered."""
        return {}

    def passengers(self, carrier: Piece, conditions: Values) -> Step:
        """What the working says of the load of an attacker."""
        return Step(f"What {carrier.name} carries does not fire with it.")

    def resolve(self, attack: Attack) -> Odds:
        """Raises `Cannot` for an attack that the rules do not allow."""
        raise NotImplementedError

    def aspects(self, target: Piece, catalogue: Catalogue, conditions: Values) -> Iterable[Aspect]:
        """Raises `Cannot` for a target that the match-up leaves out."""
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

    # In a battle, each piece is one copy that holds only its survivors, and `Piece.marked` has its marks.
    # The methods above allow for those marks, and the rest are asked only there.

    def wear(self, piece: Piece) -> Iterable[str]:
        """In a few words each, all that its marks change in a fight. Like pieces with the same words are one offer."""
        return ()

    def is_disabled(self, piece: Piece) -> bool:
        return False

    def able_to_attack(self, survivors: Sequence[Piece], catalogue: Catalogue) -> Sequence[Piece]:
        """Of all that a side has left."""
        return [piece for piece in survivors if self.attacks(piece, catalogue)]

    def known(self, target: Piece) -> Values:
        """The conditions that the target's sheet settles, which the player is then not asked."""
        return {}

    def at_range(self, distance: Exact) -> str:
        """A range as a headline says it."""
        if self.range_zero and not distance:
            return self.range_zero.label.lower()
        return f"range {shown(distance)}"

    def ranges(self, attacker: Piece, catalogue: Catalogue) -> Sequence[int]:
        """Those to offer for it, nearest first. With none, the range is typed."""
        return ()


def combat_of(game: Game) -> Combat | None:
    module = game.part("combat")
    return module.COMBAT if module else None


def odds_of(attack: Attack, combat: Combat) -> Odds:
    """Raises `Refusal` only for an attack past the limit."""
    pieces = sum(combat.pieces(attacker) for attacker in attack.attackers)
    if pieces > MAX_PIECES:
        raise Refusal(f"An attack has at most {MAX_PIECES} attacking pieces, and this has {pieces:,}.")
    idle = combat.idle(attack.conditions)
    defaults = {each.key: each.default for each in combat.conditions if each.key in idle}
    try:
        odds = combat.resolve(replace(attack, conditions={**attack.conditions, **defaults}))
    except Cannot as cannot:
        return Odds(None, reason=Step(cannot.reason, cannot.rule))
    return replace(odds, working=(*odds.working, *_left_out(attack, combat)))


def _left_out(attack: Attack, combat: Combat) -> Iterable[Step]:
    """What was asked for but played no part, so that nothing is passed over in silence."""
    pieces = [attacker.piece for attacker in attack.attackers]
    for piece in pieces if combat.has_target else ():
        if piece.children:
            yield combat.passengers(piece, attack.conditions)
    for attacker in attack.attackers:
        if attacker.disabled and not combat.can_be_disabled(attacker.piece):
            yield Step(f"{attacker.piece.name} is never disabled, so it fires as usual.")
    for piece in (*pieces, *filter(None, [attack.target])):
        for key, value in piece.entry.options.items():
            if key not in piece.options and is_taken(value):
                yield Step(f'{piece.name} cannot take the option "{key}", so it is left out.')
    if attack.target and attack.target_count > (most := combat.stack(attack.target)):
        yield Step(f"The attack falls on {most} of the {attack.target_count} × {attack.target.name}.")
    asked = {each.key for each in combat.asks(attack.target)}
    idle = combat.idle(attack.conditions)
    for each in combat.conditions:
        if attack.conditions.get(each.key, each.default) == each.default:
            continue
        if each.key not in asked:
            yield Step(f"“{each.label}” makes no difference to this target.")
        elif each.key in idle:
            yield Step(f"“{each.label}” is left out: {idle[each.key]}.")
