import re

import pytest

from tests.player import Player
from units.models import Design
from units.models.keys import new_key
from units.rules import registry

pytestmark = pytest.mark.django_db

WORKSHOP = "/games/gev/workshop/helicopter/"
WASP = {"name": "Wasp", "speed": "4/3", "autocannons": 1, "light_missiles": 2, "defence": 1, "fuel": 5}


def save(player, do="save", **fields):
    response = player.client.post(WORKSHOP, WASP | {"do": do, "token": new_key(), **fields})
    return response.url.rpartition("design=")[2]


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
    assert names(client.get("/games/gev/?sort=Price"), "vehicle")[:2] == ["Light Tank", "Light GEV"]
    assert names(client.get("/games/gev/?sort=-Treads"), "ogre")[0] == "Ogre Mk VI"
    assert names(client.get("/games/gev/?sort=Secondary"), "ogre")[-1] == "Doppelsoldner"


def test_the_catalogue_finds_heavy_weapons_too(client):
    assert names(client.get("/games/gev/?q=mort"), "heavy-weapon") == ["Mortar"]


def test_the_workshop_calculates_with_no_list_and_stores_nothing(client):
    page = client.get(WORKSHOP, WASP).text
    assert all(text in page for text in ("13 9/11", "2 10/33", "15 phases", "Damage"))
    assert not Design.objects.exclude(owner=None).exists()


def test_a_bad_value_in_the_workshop_is_named_and_the_rest_are_kept(client):
    response = client.post(WORKSHOP, WASP | {"do": "save", "fuel": "lots"})
    assert response.status_code == 400
    assert "Fuel: must be a number" in response.text
    assert 'value="Wasp"' in response.text
    assert not Design.objects.exclude(owner=None).exists()


def test_editing_a_design_changes_a_list_only_when_its_owner_asks(player):
    key = save(player)
    player.tap(f"design::{key}")
    save(player, design=key, fuel=4)
    assert player.file()["units"][0]["options"]["fuel"] == 5
    player.do(re.search(r'value="(refresh:\w+)"', player.page())[1])
    assert player.file()["units"][0]["options"]["fuel"] == 4
    assert "refresh:" not in player.page()


def test_a_deleted_design_stays_in_lists_and_can_be_brought_back(player):
    key = save(player)
    player.tap(f"design::{key}")
    player.client.post(f"/designs/{key}/", {"delete": ""})
    assert player.file()["units"][0]["name"] == "Wasp"
    assert "Add Wasp" not in player.page()
    player.client.post(f"/designs/{key}/")
    assert "Add Wasp" in player.page()


def test_saving_a_built_in_design_or_a_copy_makes_a_new_one(player):
    key = save(player, design="scout")
    save(player, "copy", design=key)
    assert Design.objects.get(key="scout").name == "Scout Helicopter"
    assert sorted(Design.objects.exclude(owner=None).values_list("name", flat=True)) == ["Wasp", "Wasp (copy)"]


def test_the_workshops_form_sent_twice_saves_once_and_adds_once(player):
    for do in ("save", "add"):
        form = WASP | {"do": do, "token": new_key(), "list": player.saved.key}
        player.client.post(WORKSHOP, form)
        player.client.post(WORKSHOP, form)
    assert Design.objects.exclude(owner=None).count() == 1
    assert [entry.count for entry in player.draft.army.units] == [1]


def test_a_lists_helicopter_is_redesigned_in_the_workshop(player):
    player.tap("add::helicopter")
    player.client.post(WORKSHOP, WASP | {"do": "replace", "list": player.saved.key, "entry": player.id()})
    (line,) = player.draft.report.lines
    assert (line.name, line.figures["air_time"]) == ("Wasp", 15)


def test_a_design_is_its_owners_alone(player, client):
    key, other = save(player), Player().start()
    assert "Wasp" not in other.client.get(WORKSHOP, {"design": key}).text
    assert other.do(f"design::{key}").status_code == 400
    save(other, design=key, token=key, fuel=1)
    for browser in (other.client, client):
        for design in (key, "scout"):
            assert browser.post(f"/designs/{design}/", {"delete": ""}).status_code == 404
    assert Design.objects.get(key=key).options["fuel"] == 5
