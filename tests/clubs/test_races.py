"""Real processes on one database, asked at the same moment."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.player import Player
from tests.server import Site

SET_UP = """
import json
from django.test.utils import override_settings
from tests.clubs import world
from tests.rounds import league
with override_settings(ALLOWED_HOSTS=["testserver"]):
    olga = world.member("olga")
    club = world.start_club(olga)
    events = [world.announce(olga, club, places=2) for _ in range(8)]
    for event in events:
        world.Player(event, "Early")
    pairs = []
    for number in range(8):
        first, second = world.member(f"a{number}"), world.member(f"b{number}")
        shared = world.start_club(first, f"Club {number}")
        shared.organisers.create(user=second.user)
        pairs.append([shared.slug, [[each.user.username, each.cookies["sessionid"].value] for each in (first, second)]])
    leagues = [world.announce(olga, club) for _ in range(4)]
    for event in leagues:
        league.seat(event, *(f"Player {number}" for number in range(40)))
made = {"events": [event.get_absolute_url() for event in events], "pairs": pairs}
made |= {"leagues": [event.get_absolute_url() for event in leagues], "olga": olga.cookies["sessionid"].value}
print(json.dumps(made))
"""


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("races")
    both = [Site(folder), Site(folder)]
    try:
        yield [site.start() for site in both]
    finally:
        for site in both:
            site.stop()


@pytest.fixture(scope="module")
def made(sites):
    return json.loads(sites[0].python(SET_UP))


def together(requests):
    """Each request is a player, an address and a form."""
    start = threading.Barrier(len(requests))

    def send(request):
        player, url, form = request
        start.wait()
        return player.post(url, form)

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def test_players_racing_for_the_last_place_get_one_place(sites, made):
    for url in made["events"]:
        answers = together([(Player(sites[n % 2]), url, {"name": f"Racer {n}"}) for n in range(6)])
        assert sorted(answer.status for answer in answers) == [302, 400, 400, 400, 400, 400]
        assert all("The event is full: 2 of 2" in answer.text for answer in answers if answer.status == 400)


def test_two_organisers_leaving_at_once_leave_one(sites, made):
    for slug, pair in made["pairs"]:
        requests = []
        for site, (name, session) in zip(sites, pair, strict=True):
            organiser = Player(site)
            organiser.cookies["sessionid"] = session
            requests.append((organiser, f"/clubs/{slug}/settings/", {"do": "remove", "organiser": name}))
        assert sorted(answer.status for answer in together(requests)) == [302, 400]


def test_two_organisers_pairing_at_once_make_one_round(sites, made):
    organisers = [Player(site) for site in sites]
    for organiser in organisers:
        organiser.cookies["sessionid"] = made["olga"]
    for url in made["leagues"]:
        answers = together([(organiser, f"{url}rounds/pair/", {"number": 1}) for organiser in organisers])
        assert [answer.status for answer in answers] == [302, 302]
        assert "0 of 20 results in" in organisers[0].get(f"{url}rounds/").text
        assert organisers[0].get(f"{url}rounds/2/").status == 404
