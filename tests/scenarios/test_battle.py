"""A battle that is fought under a scenario."""

import pytest
from django.test import Client

from armybuilder.battles.models import Battle
from tests.battles import table
from tests.player import Player

from .sides import BASIC, MARK_III, building, playing, words

pytestmark = pytest.mark.django_db


def ended(player, against):
    """In turn 3, with 5 points for objectives to the player and none to the enemy."""
    battle = table.play(player.client, player.url, "against", list=against)
    table.mark(player.client, battle, "0::1:turn:3", "1::1:objectives:5")
    return battle, words(player.client.post(f"{battle.get_absolute_url()}end/", follow=True))


def two_lists(url, sides, unit):
    player = Player()
    urls = []
    for side in sides:
        building(url, side, player).do(f"add::{unit}")
        urls.append(player.url)
    return player, urls[0]


def test_play_from_a_list_carries_its_scenario_to_players_and_spectators():
    player, enemy = two_lists(BASIC, ["defender", "attacker"], "tanks")
    battle, _ = ended(player, enemy)
    for page in (player.client.get(battle.get_absolute_url()), Client().get(f"/watch/{battle.watch_key}/")):
        assert f'<a href="{BASIC}">Basic Scenario</a>' in page.text
        assert "Turn 3 of 20" in words(page)
        assert "Destroy every enemy unit" in page.text


def test_the_higher_score_is_not_said_to_win_where_it_does_not():
    _, result = ended(*two_lists(MARK_III, ["ogre", "defence"], "gev"))
    assert "Score: Mark III attack: Defence 5, Mark III attack: Ogre 0" in result
    assert "The Ogre rulebook gives the victory conditions" in result
    assert " wins" not in result


def test_the_higher_score_wins_where_the_scenario_says_so():
    _, result = ended(*two_lists("/games/gev/scenarios/open-battle/", ["either", "either"], "gev"))
    assert "wins, 5 to 0" in result
    assert "ended in turn 3 of 12" in result


def test_a_battle_with_no_scenario_shows_none():
    host, battle = table.hosted()
    assert battle.scenario is None
    assert "is won" not in host.get(battle.get_absolute_url()).text


def test_a_guest_who_is_invited_builds_the_other_side(client):
    battle = playing(client, MARK_III, "ogre")
    guest = Player()
    assert guest.client.post(table.join_url(battle), {"how": "build"}).url == MARK_III
    building(MARK_III, "defence", guest)
    assert "Join the battle against Ogre" in guest.page("play/")


def test_a_guest_who_is_invited_joins_with_a_complete_side():
    host = building(MARK_III, "defence")
    battle = table.play(host.client, host.url, "invite")
    guest = Client()
    assert 'name="joining"' in guest.post(table.join_url(battle), {"how": "build"}, follow=True).text
    assert playing(guest, MARK_III, "ogre", joining="1") == battle
    assert table.names(battle) == ["Mark III attack: Defence", "Ogre"]


def test_a_seat_that_has_gone_starts_no_other_battle():
    host = building(MARK_III, "defence")
    battle = table.play(host.client, host.url, "invite")
    late = Client()
    late.post(table.join_url(battle), {"how": "build"})
    table.joined(battle)
    response = late.post(MARK_III, {"play": "ogre", "joining": "1"})
    assert (response.status_code, Battle.objects.count()) == (400, 1)
    assert "no longer has room" in response.text


def test_the_accounts_download_has_a_battles_scenario(client):
    battle = playing(client, MARK_III, "ogre")
    assert Battle.personal_data(battle.sides.get().player)[0]["scenario"]["url"] == MARK_III
