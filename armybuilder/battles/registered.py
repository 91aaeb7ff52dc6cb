"""Play in a list's menu, battles on the home page, and a battle's own menu."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse

from armybuilder.accounts import guests
from armybuilder.lists import pages as lists
from armybuilder.web.registry import Link, Panel

from . import invitations, listing
from .access import Seat
from .pages import ACTIONS


@lists.ACTIONS.register("play", order=5)
def play(page: lists.ListPage) -> Iterator[Link]:
    yield Link("Play", page.location.url_of("play"), nofollow=True)


@lists.OPENING_PANELS.register("head", order=20)
def way_to_the_battle(opening: lists.Opening) -> Iterator[Panel]:
    invitation = invitations.waiting(opening.request)
    saved = opening.draft.saved
    if invitation and invitation.building == saved.key:
        yield Panel("battles/_waiting.html", {"invitation": invitation, "saved": saved})


@lists.HOME_PANELS.register("after the lists", order=10)
def latest_battle(request: HttpRequest) -> Iterator[Panel]:
    user = guests.visitor(request)
    if user is None:
        return
    rows = listing.rows(user, listing.battles_of(user)[:1])
    invitation = invitations.waiting(request)
    if rows or invitation:
        yield Panel("battles/_recent.html", {"rows": rows, "invitation": invitation})


@ACTIONS.register("battle", order=10)
def spectators_odds(seat: Seat) -> Iterator[Link]:
    """A player has them among the sheet's tabs."""
    if seat.side is None:
        yield Link("Odds", reverse("battles:watch-odds", args=[seat.battle.watch_key]))


@ACTIONS.register("battle", order=50)
def ending(seat: Seat) -> Iterator[Link]:
    battle = seat.battle
    if seat.side is None:
        yield Link("Score and losses", reverse("battles:watch-result", args=[battle.watch_key]))
        return
    yield Link("Name the sides", reverse("battles:names", args=[battle.key]))
    yield Link("Result" if battle.ended_at else "End the battle", reverse("battles:result", args=[battle.key]))
    if battle.ended_at:
        yield Link("Reopen", reverse("battles:reopen", args=[battle.key]), posts=True)
    yield Link("My battles", reverse("battles:mine"))


@ACTIONS.register("others", order=10)
def other_people(seat: Seat) -> Iterator[Link]:
    if seat.side is None:
        return
    battle = seat.battle
    players = list(battle.sides.values_list("player", flat=True))
    if not battle.ended_at and (len(players) == 1 or None in players):
        yield Link("Invite an opponent", reverse("battles:invite", args=[battle.key]))
    if len(players) == 1:
        yield Link("Add a second list", reverse("battles:add-list", args=[battle.key]))
    yield Link("Spectators' link", reverse("battles:spectators", args=[battle.key]))
