"""A round keeps the sides that its players had, when they later take others."""

import io

import openpyxl
import pytest
from django.test import Client

from armybuilder.clubs.events import rulings
from armybuilder.clubs.rounds import pairings
from tests.clubs.world import Player, announce, done, text

from .league import paired
from .tables import says
from .test_desk import address, change


@pytest.fixture
def event(olga, club):
    return announce(olga, club, {"name": "Attacker"}, {"name": "Defender"})


def move(player, side):
    entrant = player.entrant
    rulings.amend(entrant, entrant.name, side.pk)


def printed(event, number, query=""):
    return text(Client().get(f"{event.get_absolute_url()}rounds/{number}/print/{query}"))


def test_a_game_with_a_result_keeps_its_sides_on_every_page(olga, event):
    attacker, defender = event.sides.all()
    ann, bob = Player(event, "Ann", attacker), Player(event, "Bob", defender)
    paired(event, (ann.entrant, bob.entrant))
    done(says(ann, "9", "2"))
    move(bob, attacker)

    assert "Ann (Attacker) Bob (Defender)" in printed(event, 1)
    assert "Bob (Defender)" in printed(event, 1, "?by=name")
    assert "You played Bob (Defender)" in text(ann.client.get(ann.url))
    standings = text(Client().get(f"{event.get_absolute_url()}standings/"))
    assert all(each in standings for each in ("Ann (Attacker)", "Bob (now Attacker)"))
    assert "Same side" not in text(olga.get(address(event)))
    book = openpyxl.load_workbook(io.BytesIO(Client().get(f"{event.get_absolute_url()}standings.xlsx").content))
    game = dict(zip(*book["Games"].values, strict=True))
    assert (game["Side 1"], game["Side 2"]) == ("Attacker", "Defender")


def test_a_game_that_has_not_begun_follows_a_change_of_side(olga, event):
    attacker, defender = event.sides.all()
    ann, bob = Player(event, "Ann", attacker), Player(event, "Bob", defender)
    Player(event, "Cy", defender)
    paired(event, (ann.entrant, bob.entrant))
    move(bob, attacker)
    assert "Ann (Attacker) Bob (Attacker)" in printed(event, 1)
    assert "Same side" in text(olga.get(address(event)))


def test_a_swap_in_an_earlier_round_keeps_the_sides_of_that_round(olga, event):
    attacker, defender = event.sides.all()
    ann, cy = Player(event, "Ann", attacker), Player(event, "Cy", attacker)
    bob, dee = Player(event, "Bob", defender), Player(event, "Dee", defender)
    paired(event, (ann.entrant, bob.entrant), (cy.entrant, dee.entrant))
    pairings.pair(event, pairings.Wishes(2, despite_unfinished=True))
    move(bob, attacker)
    change(olga, event, "swap", "Bob", "Dee", query="?round=1")
    assert "Cy (Attacker) Bob (Defender)" in printed(event, 1)
    assert "Bob (Attacker)" in printed(event, 2)
