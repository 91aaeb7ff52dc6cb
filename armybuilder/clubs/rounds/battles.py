"""The battle that a pairing's two players share."""

from collections.abc import Iterable, Iterator

from armybuilder.accounts.models import User
from armybuilder.battles import naming, starting
from armybuilder.battles.access import Unseated
from armybuilder.battles.models import Battle
from armybuilder.battles.state import state_of
from units.rules.refusal import Refusal

from ..events import scenarios
from ..events.seal import Viewer
from ..events.sources import of_receipt
from ..models import Entrant, Pairing
from . import locking, played_lists
from .played_lists import PlayedLists
from .results import Scores


def by_side(pairing: Pairing) -> dict[int, Entrant]:
    return dict(enumerate(pairing.players, 1))


def public_lists(pairing: Pairing) -> PlayedLists:
    """A battle is made only of lists that anyone may read, so neither it nor its spectators' link holds a secret."""
    return PlayedLists(Viewer(None, pairing.round.event), [pairing])


def why_not_started(pairing: Pairing, lists: PlayedLists, reader: Entrant | None = None) -> str:
    """Why there can be no battle with these `public_lists`, or "". It calls the `reader` "you"."""
    for entrant in pairing.players:
        played = lists.of(pairing, entrant)
        if entrant.left and not played.receipt:
            return f"There is no battle to start, since {entrant} has dropped out."
        if not played.receipt and not played.is_hidden:
            who_has = "you have" if entrant == reader else f"{entrant} has"
            return f"A battle needs both lists, and {who_has} none for this round."
    if any(lists.of(pairing, entrant).is_hidden for entrant in pairing.players):
        return "The battle can start once both lists are revealed."
    return ""


def enter(pairing: Pairing, entrant: Entrant, user: User) -> Battle:
    """Start the battle unless it has been started, and make sure that this holder of the entry can open it."""
    with locking.changing(pairing) as pairing:
        number = 1 if entrant.pk == pairing.first_id else 2
        if pairing.battle is None:
            return _start(pairing, number, user)
        _seat(pairing.battle, number, entrant, user)
        return pairing.battle


def _start(pairing: Pairing, number: int, user: User) -> Battle:
    lists = public_lists(pairing)
    if cause := why_not_started(pairing, lists):
        raise Refusal(cause)
    receipts = [lists.of(pairing, entrant).receipt for entrant in pairing.players]
    first, second = (of_receipt(receipt) for receipt in receipts if receipt)
    battle = starting.start(user, first, second, scenarios.linked(pairing.round.event))
    naming.rename(battle, {side: str(entrant) for side, entrant in by_side(pairing).items()})
    starting.seat(battle, _first_players(pairing, number, user))
    played_lists.keep([pairing])
    pairing.battle = battle
    pairing.save(update_fields=["battle"])
    return battle


def _first_players(pairing: Pairing, number: int, user: User) -> dict[int, User | None]:
    """Each side is its entry's own player's. Someone who has both entries takes one side, and marks both."""
    entrants = by_side(pairing)
    own_owners = _holding_owners(entrants[number])
    other_owners = _holding_owners(entrants[3 - number])
    own: User | None
    if user in own_owners:
        own = user
    elif own_owners:
        own = own_owners[0]
    else:
        own = None if user in other_owners else user
    other = next((owner for owner in other_owners if owner != own), None)
    return {number: own, 3 - number: other}


def _holding_owners(entrant: Entrant) -> list[User]:
    """A reissued link leaves an owner who no longer holds the entry."""
    holding = set(entrant.holders.values_list("user", flat=True))
    return [owner for owner in entrant.owners() if owner.pk in holding]


def _seat(battle: Battle, number: int, entrant: Entrant, user: User) -> None:
    """A side that the player has on another device is left there, and `shared_side` lets this one in."""
    sides = {side.number: side for side in battle.sides.all()}
    for side in sides.values():
        if side.player_id == user.pk:
            if side.removed_at:
                starting.seat(battle, {side.number: user})
            return
    side = sides[number]
    if side.player_id and entrant.holders.filter(user=side.player_id, helps=False).exists():
        return
    starting.seat(battle, {number: user})
    if side.name == side.colour:
        # A side that was given up has lost its name.
        naming.rename(battle, {number: str(entrant)})


def cut_off(pairings: Iterable[Pairing]) -> None:
    """Before these pairings are deleted, tell the players of their battles, who may be in the middle of one."""
    for pairing in pairings:
        if pairing.battle:
            pairing.battle.change(former_event_url=pairing.round.event.get_absolute_url())


def shared_side(asking: Unseated) -> Iterator[int]:
    """Whoever holds a player's entry may mark their battle."""
    pairings = Pairing.objects.filter(battle=asking.battle)
    if pairings.filter(first__holders__user=asking.user).exists():
        yield 1
    elif pairings.filter(second__holders__user=asking.user).exists():
        yield 2


def final_scores(pairing: Pairing) -> Scores | None:
    """None unless it has a battle, and that has ended."""
    if pairing.battle is None or pairing.battle.ended_at is None:
        return None
    state = state_of(pairing.battle)
    first, second = state.sides
    return state.score_of(first), state.score_of(second)
