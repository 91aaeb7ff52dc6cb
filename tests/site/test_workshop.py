"""Designing a unit, saving the design, and putting it in a list."""

import html
import re
from dataclasses import replace

import pytest

from armybuilder.lists import store
from armybuilder.lists.models import SavedList
from tests.player import Player
from units import catalogues
from units.models import Design
from units.models.keys import new_key

pytestmark = pytest.mark.django_db

WORKSHOP = "/games/gev/workshop/helicopter/"
WASP = {"name": "Wasp", "speed": "4/3", "autocannons": 1, "light_missiles": 2, "defence": 1, "fuel": 5}


def save(player, do="save", **fields):
    response = player.client.post(WORKSHOP, WASP | {"do": do, "token": new_key(), **fields})
    return response.url.rpartition("design=")[2]


def own_names():
    return sorted(Design.objects.exclude(owner=None).values_list("name", flat=True))


def gauges(response):
    return dict(response.context["designed"].gauges)


def hidden_fields(response):
    form = response.text.partition('class="bench"')[2].partition("</form>")[0]
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))


def opened_from_list(player):
    """The workshop as the builder links to it: with the options that are not at their defaults."""
    entry = player.draft.army.units[0]
    return player.client.get(
        WORKSHOP, {**entry.options, "name": entry.name, "list": player.saved.key, "entry": entry.id}
    )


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
    assert own_names() == ["Wasp", "Wasp (copy)"]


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


def test_the_workshop_opens_on_a_helicopter_that_can_fly(client):
    response = client.get(WORKSHOP)
    # 4 fuel × 30 ÷ a hull of 10
    assert gauges(response)["Air time"] == "12 phases"
    assert response.context["designed"].problems == []


def test_options_that_are_asked_for_are_not_mixed_with_the_opening_ones(client):
    assert client.get(WORKSHOP, {"fuel": 10}).context["designed"].entry.options == {"fuel": 10}


def test_a_lists_bare_helicopter_opens_as_it_is(player):
    player.tap("add::helicopter")
    assert opened_from_list(player).context["designed"].entry.options == player.draft.army.units[0].options


def test_saving_a_design_that_was_opened_from_a_list_updates_it(player):
    key = save(player)
    player.tap(f"design::{key}")

    save(player, fuel=4, **hidden_fields(opened_from_list(player)))

    assert own_names() == ["Wasp"]
    assert Design.objects.get(key=key).options["fuel"] == 4


def test_a_lists_copy_opens_with_its_own_options_after_its_design_has_changed(player):
    key = save(player, defence=0)
    player.tap(f"design::{key}")
    save(player, design=key, defence=1)
    assert opened_from_list(player).context["designed"].line.piece.options["defence"] == 0


def test_no_two_designs_get_one_name(player):
    for _ in range(3):
        save(player)
    assert own_names() == ["Wasp", "Wasp (copy 2)", "Wasp (copy)"]


def test_picking_another_design_keeps_the_list_and_its_entry(player):
    player.tap("add::helicopter")
    link = re.search(r'href="(\?design=scout[^"]*)"', opened_from_list(player).text)[1]

    picked = player.client.get(WORKSHOP + html.unescape(link))
    assert "Change it in the list" in picked.text
    player.client.post(WORKSHOP, {**hidden_fields(picked), "do": "replace"})

    assert [(entry.name, entry.design) for entry in player.draft.army.units] == [("Scout Helicopter", "scout")]


def test_deleting_a_design_keeps_the_list_and_leaves_an_undo_in_its_place(player):
    key = save(player)
    player.tap(f"design::{key}")
    action = re.search(r'action="(/designs/[^"]*)"', opened_from_list(player).text)[1]

    page = player.client.post(html.unescape(action), {"delete": ""}, follow=True)

    assert hidden_fields(page)["entry"] == player.id()
    assert "Undo deleting Wasp" in page.text
    assert "Deleted designs" not in page.text
    assert "Deleted designs" in player.client.get(WORKSHOP).text


@pytest.mark.parametrize(("rounding", "price"), [("exact", "2.30"), ("half", "2.5"), ("whole", "3")])
def test_the_gauge_follows_the_lists_rounding(player, rounding, price):
    player.upload({**player.file(), "settings": {"helicopter_rounding": rounding}})
    # The Wasp is 2 10/33 armour units.
    assert gauges(player.client.get(WORKSHOP, WASP | {"list": player.saved.key}))["Armour units"] == price
    assert gauges(player.client.get(WORKSHOP, WASP))["Armour units"] == price
    assert gauges(player.client.get(WORKSHOP, WASP | {"list": ""}))["Armour units"] == "2.30"


def test_a_saved_design_that_is_not_legal_is_flagged(player):
    save(player, name="Sound")
    # 11 spaces in a hull of 10.
    page = player.client.post(WORKSHOP, WASP | {"do": "save", "fuel": 6}, follow=True)

    assert "Saved Wasp, but it is not legal." in page.text
    rows = page.text.partition('id="designs"')[2].split("<li")
    assert ["Wasp" in row for row in rows if "Not legal" in row] == [True]
    offers = player.page().partition('id="offer-list"')[2].split("<li")
    assert ["Wasp" in offer for offer in offers if "Not legal" in offer] == [True]


def test_a_refused_add_to_a_new_list_makes_no_list(client, monkeypatch):
    built_in = catalogues.built_in("gev")
    retired = built_in.overlaid([replace(built_in.items["helicopter"], retired=True)], "Grounded", "1")
    monkeypatch.setattr("armybuilder.catalogues.personal.revision_in_use", lambda *_: catalogues.pin(retired))

    response = client.post(WORKSHOP, WASP | {"do": "add", "list": ""})

    assert (response.status_code, "does not offer" in response.text) == (400, True)
    assert 'value="Wasp"' in response.text
    assert not SavedList.objects.exists()


def test_adding_to_a_list_that_has_been_deleted_keeps_the_design_on_the_page(player):
    key = player.saved.key
    store.set_deleted(player.saved.owner, key, True)

    response = player.client.post(WORKSHOP, WASP | {"do": "add", "list": key})

    assert (response.status_code, "Choose another." in response.text) == (400, True)
    assert 'value="Wasp"' in response.text
    assert SavedList.objects.count() == 1
