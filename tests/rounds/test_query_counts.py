"""Six players and two hundred take the same queries, on every page of the rounds and for the two commonest writes."""

from dataclasses import dataclass

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from armybuilder.clubs.models import Entrant, Event, Pairing, Receipt
from armybuilder.clubs.rounds import played_lists
from armybuilder.clubs.rounds.history import History
from tests.clubs import world
from tests.clubs.world import Player, done, tanks

from .league import claimed, paired, seat

SIZES = (6, 200)


@dataclass
class Night:
    event: Event
    ann: Player
    #: Ann's, in the latest round. It has no result.
    pairing: Pairing

    def url(self, name, *more):
        return reverse(f"clubs:{name}", args=[self.event.key, *more])

    @property
    def pairing_url(self):
        return reverse("clubs:pairing", args=[self.pairing.key])


def night_of(olga, club, size):
    """Three rounds on two sides. Everyone has a list, and each round has its share of every kind of result."""
    event = world.announce(olga, club, *({"name": name, "s-armour_units": 6} for name in ("Defence", "Attack")))
    defence, attack = event.sides.all()
    ann = Player(event, "Ann", defence)
    frozen = ann.submit(tanks(1, "")).frozen
    defenders = list(seat(event, *(f"Defender {n}" for n in range(size // 2 - 1)), side=defence).values())
    attackers = list(seat(event, *(f"Attacker {n}" for n in range(size // 2)), side=attack).values())
    for entrant in defenders + attackers:
        entrant.receipt = Receipt.objects.create(entrant=entrant, number=1, frozen=frozen, side=entrant.side.name)
        entrant.state = Entrant.State.SUBMITTED
        entrant.save()

    for number in (1, 2, 3):
        played_lists.keep(result.pairing for result in History(event).results)
        attackers.append(attackers.pop(0))
        anns, *others = paired(event, *zip([ann.entrant, *defenders], attackers, strict=True))
        if number < 3:
            claimed(anns, "draw", 5, 5)
        for pairing in others:
            claimed(pairing, "first", pairing.table, "1/3", by="first")
        for pairing in others[::2]:
            claimed(pairing, "disputed", by="second")
    return Night(event, ann, anns)


@pytest.fixture
def nights(olga, club):
    return [night_of(olga, club, size) for size in SIZES]


def queries_of(ask, status, *arguments):
    with CaptureQueriesContext(connection) as queries:
        response = ask(*arguments)
    assert response.status_code == status, world.text(response)
    return len(queries)


def counts_for_pages(olga, night):
    public = {
        "standings": night.url("standings"),
        "projector": f"{night.url('standings')}?screen=1",
        "spreadsheet": night.url("standings-workbook"),
        "first round": night.url("round", 1),
        "latest round": night.url("round", 3),
        "print": night.url("pairings-print", 3),
        "event": night.url("event"),
        "pairing": night.pairing_url,
    }
    organisers = {"rounds": night.url("rounds"), "pair by hand": night.url("pair"), "board": night.url("board")}
    visits = {
        "stranger": (Client(), public),
        "player": (night.ann.client, public | {"entry": night.ann.url}),
        "organiser": (olga, public | organisers),
    }
    counts = {}
    for role, (client, pages) in visits.items():
        # Takes the messages that are waiting, and the day's one renewal of the cookie.
        client.get("/lists/")
        for name, url in pages.items():
            counts[role, name] = queries_of(client.get, 200, url)
    return counts


@pytest.mark.parametrize("revealed", [False, True])
def test_every_page_takes_the_same_queries(olga, nights, revealed):
    if revealed:
        for night in nights:
            done(world.on_board(olga, night.event, "reveal"))
    few, many = nights
    # Fills the caches of catalogues.
    counts_for_pages(olga, few)
    assert counts_for_pages(olga, many) == counts_for_pages(olga, few)


def test_pairing_a_round_takes_the_same_queries(olga, nights, monkeypatch):
    # Django cuts a bulk write to SQLite into batches of 999 values, and sends it to PostgreSQL whole. It is sent whole
    # to both here, so that a batch is not counted and a query for each row still is.
    monkeypatch.setattr(connection.ops, "bulk_batch_size", lambda fields, rows: len(rows))
    few, many = (queries_of(olga.post, 302, night.url("pair"), {"number": 4, "anyway": "on"}) for night in nights)
    assert many == few
    assert [len(History(night.event).rounds[3].results) for night in nights] == [3, 100]


@pytest.mark.parametrize("by", ["first", "organiser"])
def test_giving_a_result_takes_the_same_queries(olga, nights, by):
    counts = []
    for night in nights:
        client = olga if by == "organiser" else night.ann.client
        players = world.hidden(client.get(night.pairing_url), "players")
        form = {"do": "save", "players": players, "first_score": 23, "second_score": 12}
        counts.append(queries_of(client.post, 302, f"{night.pairing_url}?as={by}", form))
        assert night.pairing.claims.get().scores == (23, 12)
    few, many = counts
    assert many == few
