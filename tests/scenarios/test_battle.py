"""A battle that is fought under a scenario."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from armybuilder.battles.models import Battle
from tests.battles import table
from tests.player import Player
from tests.rounds.tables import press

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
    assert "Mark III attack has ended" in result
    assert "Defence Scored 5 for objectives. Lost nothing. Ogre Lost nothing." in result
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
    assert table.names(battle) == ["Defence", "Ogre"]


def first_choice(page):
    """The value and the words of what the menu of lists opens on."""
    return re.search(r'<select id="list".*?<option value="([^"]*)"[^>]*>([^<]*)', page, re.S).groups()


def test_a_defender_is_offered_the_scenarios_ogre_and_not_a_second_defence():
    host = building(MARK_III, "defence")
    ogre, described = first_choice(host.page("play/"))
    assert described.startswith("Ogre")
    assert table.names(table.play(host.client, host.url, "against", list=ogre)) == ["Defence", "Ogre"]

    battle = table.play(host.client, host.url, "invite")
    assert first_choice(host.client.get(reverse("battles:add-list", args=[battle.key])).text)[0] == ogre
    guest = Client()
    assert first_choice(guest.get(table.join_url(battle)).text)[0] == ogre
    press(guest, table.join_url(battle), "Join", list=ogre)
    assert [entry["unit"] for entry in battle.sides.get(number=2).frozen.document["units"]] == ["ogre-mk-3"]


def test_no_list_is_picked_for_a_guest_until_they_have_one_for_the_free_side(client):
    invitation = table.join_url(playing(client, MARK_III, "ogre"))
    guest = building(MARK_III, "ogre")
    assert first_choice(guest.client.get(invitation).text) == ("", "Choose a list")
    assert "Choose a list to play." in press(guest.client, invitation, "Join", list="").text
    defence = building(MARK_III, "defence", guest).url
    building(MARK_III, "ogre", guest)
    assert first_choice(guest.client.get(invitation).text)[0] == defence


def test_a_name_typed_before_building_a_side_is_kept(client):
    battle = playing(client, MARK_III, "ogre")
    guest = Player()
    press(guest.client, table.join_url(battle), "Choose a side", name="Kim")
    assert "Your opponent is waiting" in building(MARK_III, "defence", guest).page()
    press(guest.client, f"{guest.url}play/", "Join the battle against Ogre")
    assert table.names(battle) == ["Ogre", "Kim"]


def test_a_name_typed_before_playing_a_complete_side_is_kept():
    host = building(MARK_III, "defence")
    battle = table.play(host.client, host.url, "invite")
    guest = Client()
    press(guest, table.join_url(battle), "Choose a side", name="Kim")
    playing(guest, MARK_III, "ogre", joining="1")
    assert table.names(battle) == ["Defence", "Kim"]


def test_a_seat_that_has_gone_starts_no_other_battle():
    host = building(MARK_III, "defence")
    battle = table.play(host.client, host.url, "invite")
    late = Client()
    late.post(table.join_url(battle), {"how": "build"})
    table.joined(battle)
    response = late.post(MARK_III, {"play": "ogre", "joining": "1"})
    assert (response.status_code, Battle.objects.count()) == (400, 1)
    assert "no longer has room" in response.text


def test_a_lost_command_post_is_told_without_a_score():
    player = building(MARK_III, "ogre")
    ogre = player.url
    battle = table.play(building(MARK_III, "defence", player).client, player.url, "against", list=ogre)
    sheet = player.client.get(battle.get_absolute_url()).text
    table.mark(player.client, battle, re.search(r'value="(1:0:\d+:destroyed:1)"', sheet)[1])
    result = words(player.client.post(f"{battle.get_absolute_url()}end/", follow=True))
    assert result.count("Defence Units lost: Command Post Ogre") == 2
    assert "Score" not in result
    assert "nothing that scores" not in result
    assert "Defence v Ogre Mark III attack ·" in words(player.client.get("/battles/"))


def test_a_list_that_its_player_named_keeps_its_name():
    host = building(MARK_III, "defence")
    host.do("about", name="Last ditch")
    assert table.names(table.play(host.client, host.url)) == ["Last ditch"]


def test_the_hosts_side_is_marked_and_the_free_one_comes_first(client):
    guest = Player()
    battle = playing(client, MARK_III, "ogre")
    page = guest.client.post(table.join_url(battle), {"how": "build"}, follow=True).text
    defence, ogre = re.findall(r'<section class="card">.*?</section>', page, re.S)
    assert ("<h2>Defence" in defence, "primary" in defence, "Taken" in defence) == (True, True, False)
    assert ("Taken" in ogre, "primary" in ogre, "Play this side" in ogre) == (True, False, False)
    assert "has this side too" in building(MARK_III, "ogre", guest).page("play/")
    assert "has this side too" not in building(MARK_III, "defence", guest).page("play/")


def test_past_the_limit_the_last_turn_is_said_to_be_over():
    player = building(BASIC, "attacker")
    player.do("add::tanks")
    battle = table.play(player.client, player.url)
    url = battle.get_absolute_url()
    table.mark(player.client, battle, "0::1:turn:20")
    assert "last turn is over" not in words(player.client.get(url))
    table.mark(player.client, battle, "0::1:turn:21")
    assert "The last turn is over. End the battle" in words(player.client.get(url))
    assert "ended after turn 20 of 20" in words(player.client.post(f"{url}end/", follow=True))
    assert "last turn is over" not in words(player.client.get(url))
    player.client.post(f"{url}reopen/")
    table.mark(player.client, battle, "0::1:turn:22")
    assert "ended in turn 22, past the limit of 20" in words(player.client.post(f"{url}end/", follow=True))


@pytest.mark.parametrize(
    ("meanwhile", "said"),
    [
        (lambda host, battle: table.joined(battle), "Someone else has joined"),
        (lambda host, battle: host.post(f"{battle.get_absolute_url()}end/"), "invited to has ended"),
        (lambda host, battle: battle.discard(), "no longer works"),
    ],
)
def test_play_says_once_why_an_invitation_has_lapsed(client, meanwhile, said):
    battle = playing(client, MARK_III, "ogre")
    guest = Player()
    guest.client.post(table.join_url(battle), {"how": "build"})
    building(MARK_III, "defence", guest)
    meanwhile(client, battle)
    assert said in guest.page("play/")
    assert said not in guest.page("play/")


def test_a_guest_who_has_joined_is_told_of_no_lapse(client):
    battle = playing(client, MARK_III, "ogre")
    guest = Player()
    guest.client.post(table.join_url(battle), {"how": "build"})
    guest.client.post(table.join_url(battle), {"list": building(MARK_III, "defence", guest).url})
    assert table.names(battle) == ["Ogre", "Defence"]
    assert "invited to" not in guest.page("play/")


def test_the_accounts_download_has_a_battles_scenario(client):
    battle = playing(client, MARK_III, "ogre")
    assert Battle.personal_data(battle.sides.get().player)[0]["scenario"]["url"] == MARK_III
