import re

import pytest

from units.rules import registry

pytestmark = pytest.mark.django_db


def names(response, kind):
    (group,) = (group for group in response.context["groups"] if group.kind.key == kind)
    return [row.name for row, _ in group.rows]


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.key)
def test_each_game_has_its_pages(client, game):
    assert "Our ruling." in client.get(f"/games/{game.key}/rules/").text
    assert client.get(f"/games/{game.key}/?sort=-Price").status_code == 200
    for workshop in game.workshops:
        assert workshop.title in client.get(f"/games/{game.key}/workshop/{workshop.unit}/").text


def test_the_catalogue_sorts_by_exact_price_and_by_number(client):
    assert names(client.get("/games/gev/?sort=Price"), "vehicle")[:4] == [
        "Truck",
        "Hovertruck",
        "Light Tank",
        "Light GEV",
    ]
    assert names(client.get("/games/gev/?sort=-Treads"), "ogre")[0] == "Ogre Mk VI"
    assert names(client.get("/games/gev/?sort=Secondary"), "ogre")[-1] == "Doppelsoldner"


def test_the_catalogue_finds_heavy_weapons_too(client):
    assert names(client.get("/games/gev/?q=mort"), "heavy-weapon") == ["Mortar"]


@pytest.mark.parametrize(
    ("address", "opened"),
    [
        ("gev/", ["vehicle"]),
        ("ground-war/", ["infantry", "vehicle"]),
        ("gev/?sort=Price&page=ogre:1", ["ogre"]),
        ("gev/?q=ogre+mk", ["ogre"]),
        ("stargrunt/", ["formation", "rifle", "support"]),
    ],
)
def test_the_first_group_of_vehicles_starts_open_unless_another_is_asked_for(client, address, opened):
    groups = client.get(f"/games/{address}").context["groups"]
    assert [group.kind.key for group in groups if group.is_open] == opened


@pytest.mark.parametrize(
    ("ruleset", "query", "option"),
    [("gev", "mortar", "mortar"), ("ground-war", "nuke", "nuke"), ("ground-war", "drop pod", "orbit")],
)
def test_a_search_for_an_option_says_what_takes_it(client, ruleset, query, option):
    page = client.get(f"/games/{ruleset}/", {"q": query}).text
    assert re.search(rf"<b>[^<]*{option}[^<]*</b> is an option for \w", page, re.IGNORECASE)
    assert "No unit matches" not in page


def test_a_search_that_finds_nothing_says_so(client):
    assert "No unit matches “zeppelin”." in client.get("/games/gev/?q=zeppelin").text


def test_the_catalogue_has_a_players_own_vehicles_for_them_alone(player, client):
    player.client.post("/games/wwii/calculator/", {"name": "Grizzly", "gun_mm": 75, "speed_mph": 24, "do": "save"})
    assert names(player.client.get("/games/wwii/?q=grizzly"), "vehicle") == ["Grizzly"]
    assert client.get("/games/wwii/?q=grizzly").context["groups"] == []


def test_the_194_vehicles_are_paged_to_keep_the_page_light_and_sorted_as_a_whole(client):
    response = client.get("/games/wwii/?sort=-Unit&page=vehicle:99")
    assert "–194 of 194" in response.text
    assert len(client.get("/games/wwii/").content) < 300_000
    last_page = names(response, "vehicle")
    assert last_page[-1] == names(client.get("/games/wwii/?sort=Unit"), "vehicle")[0]
