"""Every search of units has the one matcher behind it."""

import re

import pytest

from tests.support import list_file

pytestmark = pytest.mark.django_db

PANTHERS = ["Panther D", "Panther A", "Panther G"]


def added(page):
    return re.findall(r'aria-label="Add ([^"]+)"', page)


def test_the_picker_ranks_across_its_groups_and_says_what_name_it_went_by(player):
    page = player.start("wwii").page("?q=88")
    assert added(page)[:2] == ["8.8 cm FlaK 36 (cruciform mount)", "Tiger I"]
    assert "Also called King Tiger." in player.page("?q=king+tiger")


def test_a_platoon_is_found_by_any_name_of_its_units_and_not_by_chance(player):
    found = added(player.start("wwii").page("?q=panzer+v"))
    assert found[:3] == PANTHERS
    assert len(found) > len(PANTHERS)
    assert not any("Panzergrenadier" in name for name in found)


def test_a_unit_asked_for_by_name_leads_and_says_why_the_list_rules_it_out(player):
    player.upload(list_file("wwii", nations=["UK"], year=1944))
    page = player.page("?q=mark+v")
    assert added(page)[0] == "Panther G"
    assert "Another nation" in page.partition('id="u-panther-g"')[2].partition("</li>")[0]


@pytest.mark.parametrize("query", ["88", "tiger", "at gun", "sherman", "zeppelin"])
def test_the_browser_is_told_to_show_what_the_server_would_draw(player, query):
    player.upload(list_file("wwii", nations=["USA"]))
    drawn = re.findall(r'class="offer"\s+id="([^"]+)"', player.page(f"?q={query}"))
    told = player.client.get(f"{player.url}search/", {"q": query}).json()["found"]
    assert [row for row, _ in told if not row.startswith("hint-")] == drawn


def test_the_solver_finds_among_its_ticks(player):
    [first, *_] = player.client.get(f"{player.url}finish/search/?q=HVY").json()["found"]
    assert first == ["tick-add:heavy-tank", "HVY"]
    assert 'id="tick-add:heavy-tank"' in player.page("finish/")


def test_the_catalogue_page_has_the_best_matchs_kind_first(client):
    groups = client.get("/games/gev/?q=INF").context["groups"]
    assert groups[0].rows[0][0].name == "Infantry Squad"


def test_vehicles_are_found_by_other_names(client):
    rows = client.get("/games/wwii/vehicles/?q=Panzer+V").context["rows"]
    assert [item.name for item, _, _ in rows] == PANTHERS


def test_a_target_is_found_by_another_name(client):
    page = client.get("/games/wwii/odds/", {"tq": "king tiger"}).text
    assert re.findall(r'name="found" value="([^"]+)"', page) == ["t:a.tiger-ii"]
