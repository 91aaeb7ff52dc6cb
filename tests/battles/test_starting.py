"""Starting a battle, joining it, and the links to it."""

import pytest
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.battles import starting
from armybuilder.battles.models import Battle
from armybuilder.lists import drafts, sources, store
from armybuilder.lists.models import SavedList
from tests.clubs import world
from tests.clubs.world import done, hidden, refused, save_list, tanks, text
from tests.player import Player
from units.rules import registry
from units.rules.refusal import Refusal

from .table import hosted, join_url, joined, names, play

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ruleset", registry.games())
def test_every_games_starter_is_played_to_a_draw(ruleset):
    player = Player().start(ruleset, starter="")
    assert f'href="{player.url}play/"' in player.page()
    assert "Invite an opponent" in player.page("play/")
    battle = play(player.client, player.url, "against", list="starter")
    ended = player.client.post(f"{battle.get_absolute_url()}end/", follow=True)
    assert "A draw, 0 to 0" in text(ended)


def test_a_stranger_plays_a_shared_list_against_a_published_one():
    organiser = world.member("olga")
    saved = save_list(organiser, tanks(1, "Shared"))
    store.set_shared(organiser.user, saved.key, True)
    saved.refresh_from_db()
    force = world.publish(organiser, world.start_club(organiser), save_list(organiser, tanks(2, "Published")))
    link = f"http://testserver{force.get_absolute_url()}"
    battle = play(Client(), f"/s/{saved.share_key}/", "against", list="starter", link=link)
    assert names(battle) == ["Shared", "Published"]


def test_a_double_tap_makes_one_battle(client):
    url = f"{save_list(client, tanks(1)).get_absolute_url()}play/"
    form = {"how": "alone", "once": hidden(client.get(url), "once")}
    assert done(client.post(url, form)) == done(client.post(url, form))
    assert Battle.objects.count() == 1


def test_an_illegal_list_is_played_with_a_warning(client):
    url = save_list(client, tanks(9, armour_units=1)).get_absolute_url()
    assert "not legal, but you can play it" in text(client.get(f"{url}play/"))
    assert not play(client, url).sides.get().frozen.legal


def test_what_cannot_be_played_is_refused_with_the_cause(client):
    empty = save_list(client, {**tanks(1, "Nothing"), "units": []}).get_absolute_url()
    assert "“Nothing” has no units yet" in refused(client.post(f"{empty}play/"))
    other_game = client.post("/lists/new/", {"ruleset": "wwii", "starter": ""}).url
    private = save_list(Client(), tanks(1)).get_absolute_url()
    url = f"{save_list(client, tanks(1)).get_absolute_url()}play/"
    causes = {empty: "has no units yet", other_game: "so choose one for Ogre/G.E.V.", private: "No list on this site"}
    for link, cause in causes.items():
        answer = client.post(url, {"how": "against", "link": link})
        assert cause in refused(answer)
        assert f'value="{link}"' in answer.text
    assert not Battle.objects.exists()


def test_a_battle_keeps_the_list_as_it_was_without_its_notes():
    player = Player()
    player.upload({**tanks(1), "notes": "Feint left", "units": [{"unit": "heavy-tank", "notes": "Hold back"}]})
    battle = play(player.client, player.url)
    player.do("about", name="Changed")
    assert player.draft.army.name == "Changed"
    file = battle.sides.get().frozen.file
    assert "Iron fist" in file
    assert "Feint" not in file
    assert "Hold back" not in file


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("", "", ["Red", "Blue"]),
        ("Horde", "horde", ["Horde (Red)", "horde (Blue)"]),
        ("Blue", "", ["Blue (Red)", "Blue (Blue)"]),
        ("x" * 200, "x" * 200, ["x" * 194 + " (Red)", "x" * 193 + " (Blue)"]),
    ],
)
def test_the_sides_names_differ(first, second, expected):
    _, battle = hosted(tanks(1, first))
    joined(battle, tanks(1, second))
    assert names(battle) == expected


def test_a_colour_goes_once_the_names_differ():
    _, battle = hosted()
    joined(battle, tanks(2), name="Bob")
    assert names(battle) == ["Iron fist", "Bob"]


def test_each_player_names_a_side_without_undoing_the_other():
    host, battle = hosted()
    guest = joined(battle)
    url = f"{battle.get_absolute_url()}names/"
    form = {"name-1": "Iron fist", "was-1": "Iron fist", "name-2": "Steel rain", "was-2": "Steel rain"}
    done(host.post(url, form | {"name-1": " Ann\x00\n Lee"}))
    done(guest.post(url, form | {"name-2": "Bob"}))
    assert names(battle) == ["Ann Lee", "Bob"]


def test_a_second_list_is_added_once():
    host, battle = hosted()
    url = f"{battle.get_absolute_url()}add-list/"
    done(host.post(url, {"list": "starter"}))
    assert "already has two lists" in refused(host.post(url, {"list": "starter"}))
    assert Battle.objects.get().version == 1


def test_an_opponent_joins_with_no_account_and_the_hosts_page_moves_on(client):
    host, battle = hosted(how="invite")
    invite = f"{battle.get_absolute_url()}invite/"
    assert f"http://testserver{join_url(battle)}" in host.get(invite).text
    assert "Join the battle against Iron fist" in text(client.get(join_url(battle)))
    assert User.objects.count() == 1
    assert host.get(invite, headers={"HX-Request": "true"}).status_code == 204
    for _ in range(2):
        assert done(client.post(join_url(battle), {"list": "starter", "name": "Bob"})) == battle.get_absolute_url()
    assert names(battle) == ["Iron fist", "Bob"]
    assert Battle.objects.get().version == 1
    assert host.get(invite, headers={"HX-Request": "true"})["HX-Redirect"] == battle.get_absolute_url()


def test_an_opponent_takes_over_the_side_on_the_hosts_phone(client):
    _, battle = hosted(how="against", list="starter")
    assert "has just added a second list" in refused(client.post(join_url(battle), {"list": "starter"}))
    done(client.post(join_url(battle), {"how": "take-over"}))
    assert battle.sides.get(number=2).player is not None


def test_of_two_who_were_both_shown_a_free_seat_one_gets_it():
    _, battle = hosted()
    lists = [save_list(Client(), tanks(1, name)) for name in ("First", "Second")]
    first, second = (sources.of_draft(drafts.own(saved.owner, saved.key), own=True) for saved in lists)
    starting.join(battle, lists[0].owner, first)
    with pytest.raises(Refusal, match="Both sides already have a player"):
        starting.join(battle, lists[1].owner, second)
    assert names(battle) == ["Iron fist", "First"]


def test_an_invitation_that_cannot_be_taken_says_why(client):
    host, battle = hosted()
    assert "your own invitation" in text(host.get(join_url(battle), follow=True))
    done(host.post(f"{battle.get_absolute_url()}end/"))
    assert "has ended" in refused(client.get(join_url(battle)), 403)
    done(host.post(f"{battle.get_absolute_url()}reopen/"))
    joined(battle)
    assert "spectators' link" in refused(client.post(join_url(battle), {"list": "starter"}), 403)
    assert done(host.get(join_url(battle))) == battle.get_absolute_url()


def test_a_list_built_for_an_invitation_has_the_hosts_limits_and_leads_back():
    _, battle = hosted(tanks(2, armour_units=7))
    guest = Player()
    guest.url = done(guest.client.post(join_url(battle), {"how": "build"}))
    for _ in range(2):
        assert "is waiting" in guest.page()
    assert "is waiting" not in guest.client.get(save_list(guest.client, tanks(1)).get_absolute_url()).text
    assert guest.draft.army.settings["armour_units"] == 7
    guest.do("add::heavy-tank")
    assert f'href="{join_url(battle)}"' in guest.client.get("/").text
    assert f'action="{join_url(battle)}"' in guest.page("play/")
    done(guest.client.post(join_url(battle), {"list": guest.url}))
    assert join_url(battle) not in guest.page("play/")
    assert "is waiting" not in guest.page()


@pytest.mark.parametrize("how", ["paste", "upload"])
def test_a_list_from_elsewhere_leads_back_to_the_invitation(client, how):
    _, battle = hosted()
    assert "choose Play in its menu" in text(client.post(join_url(battle), {"how": how}, follow=True))
    assert SavedList.objects.count() == 1
    assert join_url(battle) in client.get(f"{save_list(client, tanks(1)).get_absolute_url()}play/").text


def test_a_revoked_spectators_link_stops_working(client):
    host, battle = hosted()
    old = f"/watch/{battle.watch_key}/"
    assert client.get(f"{old}result/").status_code == 200
    done(host.post(f"{battle.get_absolute_url()}spectators/"))
    for page in ("", "result/", "news/?since=0"):
        assert client.get(old + page).status_code == 404
    assert client.get(f"/watch/{Battle.objects.get().watch_key}/result/").status_code == 200
