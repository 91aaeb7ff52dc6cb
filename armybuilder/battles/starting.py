"""Starting a battle, and giving it its sides and players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.http import Http404

from armybuilder.accounts.models import User
from armybuilder.lists.scenarios import LinkedScenario
from units.rules.game import Game
from units.rules.refusal import Refusal

from . import access, copies, naming, seals
from .copies import Playable
from .models import Battle, BattleSide

SEALED = "A list in this battle is hidden until its event's reveal. This link will work after that."
TAKEN = "Both sides already have a player. To follow the battle, ask one of them for the spectators' link."
ENDED = "This battle has ended. Its player can reopen it, and then this link will work."


def check(source: Playable, game: Game) -> None:
    """A list that is not legal may be played: that is for the players to settle."""
    report = source.report
    if report.game is not game:
        raise Refusal(f"“{report.title}” is a list for {report.game.name}, so choose one for {game.name} instead.")
    if not report.army.units:
        raise Refusal(f"“{report.title}” has no units yet, so there is nothing to play.")


@transaction.atomic
def start(player: User, own: Playable, enemy: Playable | None = None, scenario: LinkedScenario | None = None) -> Battle:
    """An `enemy` is played on the same phone."""
    battle = Battle(ruleset=own.report.game.key)
    if scenario:
        # Every poll reads the battle's row, so it holds only what the sheet shows.
        battle.scenario_document = replace(scenario, scenario=replace(scenario.scenario, briefing="", sides=())).write()
        if own.assignment and own.assignment.is_one_side_of(scenario):
            battle.scenario_document["first_side"] = own.assignment.side.key
    battle.save()
    _add_side(battle, 1, own, player)
    if enemy:
        _add_side(battle, 2, enemy, None)
    return battle


@transaction.atomic
def add_enemy(battle: Battle, enemy: Playable) -> None:
    """To be played on the same phone."""
    if len(_held_sides(battle)) > 1:
        raise Refusal("This battle already has two lists.")
    _add_side(battle, 2, enemy, None)
    battle.change()


@transaction.atomic
def seat(battle: Battle, players: Mapping[int, User | None]) -> None:
    """Give sides to players, by number, with no invitation. It is back on their lists if they had removed it."""
    for side in _held_sides(battle):
        if side.number in players:
            side.player = players[side.number]
            side.removed_at = None
            side.save(update_fields=["player", "removed_at"])
    battle.change()


def why_shut(user: User | None, sides: Sequence[BattleSide]) -> str:
    """Why someone who is not in the battle cannot join it, or "" if they can."""
    if access.has_two_players(sides):
        return TAKEN
    if sides[0].battle.ended_at:
        return ENDED
    if access.is_sealed_to(user, sides):
        return SEALED
    return ""


@transaction.atomic
def join(battle: Battle, player: User, own: Playable | None, name: str = "") -> None:
    """Bring a list, or with None take over the side that has no player. Joining twice changes nothing."""
    sides = _held_sides(battle)
    if access.side_of(player, sides):
        return
    if cause := why_shut(player, sides):
        raise Refusal(cause)
    side = _take_over(sides, player) if own is None else _bring(sides, player, own)
    if name:
        naming.give(side, name)
    # What was open to all when a second player came stays open, whatever becomes of the event.
    battle.sides.exclude(sealed_as__in=seals.shut_to(None, _seals_of(battle))).update(sealed_as="")
    battle.change()


def _seals_of(battle: Battle) -> list[str]:
    return list(battle.sides.values_list("sealed_as", flat=True))


def _held_sides(battle: Battle) -> Sequence[BattleSide]:
    """Nobody else can change them until the transaction ends, so of two who join at once one gets the seat."""
    if battle.locked() is None:
        raise Http404
    return access.sides_of(key=battle.key)


def _take_over(sides: Sequence[BattleSide], player: User) -> BattleSide:
    side = next((side for side in sides if side.player_id is None), None)
    if side is None:
        raise Refusal("Choose a list to play.")
    side.player = player
    side.save(update_fields=["player"])
    return side


def _bring(sides: Sequence[BattleSide], player: User, own: Playable) -> BattleSide:
    host = sides[0]
    if len(sides) > 1:
        raise Refusal("Your opponent has just added a second list. You can play that one.")
    if seals.shut_to(host.player, [seals.key_of(own)]):
        raise Refusal(
            "That list is hidden until its event's reveal, and your opponent would see it. Choose another list."
        )
    return _add_side(host.battle, 2, own, player)


def _add_side(battle: Battle, number: int, source: Playable, player: User | None) -> BattleSide:
    check(source, battle.game)
    frozen = copies.without_notes(source)
    side = BattleSide(battle=battle, number=number, player=player, frozen=frozen, sealed_as=seals.key_of(source))
    naming.give(side, _name_in(battle, source))
    return side


def _name_in(battle: Battle, source: Playable) -> str:
    """A list that is still named for its side of the battle's scenario need not name the scenario again."""
    name, assignment = source.report.army.name, source.assignment
    if assignment and assignment.is_one_side_of(battle.scenario) and name == assignment.list_name:
        return assignment.side.name
    return name
