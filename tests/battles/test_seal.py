"""A battle that holds a sealed receipt is shut to whoever may not read that receipt."""

import io
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.test import Client

from armybuilder.accounts import data
from tests.clubs import world
from tests.clubs.world import done, refused, tanks, text

from .table import hosted, join_url, joined, play

pytestmark = pytest.mark.django_db

PAGES = ("", "news/", "odds/", "result/")


@pytest.fixture
def night():
    organiser, player = world.member("olga"), Client()
    event = world.announce(organiser, world.start_club(organiser))
    entry = world.Player(event, "Ann", client=player)
    receipt = entry.submit({**tanks(1, "Sealedlist"), "units": [{"unit": "heavy-tank", "name": "Sealedunit"}]})
    return SimpleNamespace(organiser=organiser, player=player, event=event, url=receipt.get_absolute_url())


def answers(client, url):
    return {client.get(url + page).status_code for page in PAGES}


def downloaded(user):
    with ZipFile(io.BytesIO(data.archive(user))) as files:
        return files.read("battles/battles.json").decode()


@pytest.mark.parametrize("who", ["player", "organiser"])
@pytest.mark.parametrize("side", ["first", "second", "added"])
def test_its_links_work_for_others_only_after_the_reveal(night, client, who, side):
    host = getattr(night, who)
    if side == "first":
        battle = play(host, night.url)
    elif side == "second":
        _, battle = hosted(client=host, how="against", link=night.url)
    else:
        _, battle = hosted(client=host)
        done(host.post(f"{battle.get_absolute_url()}add-list/", {"link": night.url}))
    watch = f"/watch/{battle.watch_key}/"
    assert answers(host, battle.get_absolute_url()) == {200}
    assert "hidden until its event's reveal" in text(host.get(f"{battle.get_absolute_url()}invite/"))
    assert answers(client, watch) == {404}
    for answer in (client.get(join_url(battle)), client.post(join_url(battle), {"how": "take-over"})):
        assert "hidden until its event's reveal" in refused(answer, 403)
        assert "Sealed" not in answer.text

    done(world.on_board(night.organiser, night.event, "reveal"))
    assert answers(client, watch) == {200}
    assert client.get(join_url(battle)).status_code == 200


def test_an_organiser_who_goes_blind_loses_the_battle_until_the_reveal(night):
    organiser = night.organiser
    battle = play(organiser, night.url)
    assert "Sealedunit" in downloaded(organiser.user)
    done(world.on_board(organiser, night.event, "blind"))
    assert answers(organiser, battle.get_absolute_url()) == {404}
    assert answers(organiser, f"/watch/{battle.watch_key}/") == {404}
    assert "Sealed" not in downloaded(organiser.user)
    for page in ("/", "/battles/", join_url(battle)):
        assert "Sealed" not in organiser.get(page).text
    done(world.on_board(organiser, night.event, "reveal"))
    assert answers(organiser, battle.get_absolute_url()) == {200}


def test_a_sealed_list_cannot_be_brought_to_a_host_who_may_not_read_it(night):
    _, battle = hosted()
    for client in (night.player, night.organiser):
        assert "your opponent would see it" in refused(client.post(join_url(battle), {"link": night.url}))
    assert battle.sides.count() == 1


def test_two_who_may_both_read_it_play_it_unwatched(night, client):
    _, battle = hosted(client=night.organiser)
    done(night.player.post(join_url(battle), {"link": night.url}))
    assert answers(night.player, battle.get_absolute_url()) == {200}
    assert answers(client, f"/watch/{battle.watch_key}/") == {404}


def test_a_list_that_was_never_revealed_stays_shut_when_its_player_goes(night):
    battle = play(night.organiser, night.url)
    data.delete(night.event.entrants.get().owners()[0])
    done(world.on_board(night.organiser, night.event, "reveal"))
    assert answers(Client(), f"/watch/{battle.watch_key}/") == {404}
    assert answers(night.organiser, battle.get_absolute_url()) == {404}


def test_an_opponent_who_joined_after_the_reveal_keeps_the_battle_if_the_entry_is_withdrawn(night):
    battle = play(night.player, night.url)
    done(world.on_board(night.organiser, night.event, "reveal"))
    guest = joined(battle)
    night.event.entrants.update(left="withdrawn")
    assert answers(guest, battle.get_absolute_url()) == {200}
