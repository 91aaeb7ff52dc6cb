"""The end of a battle. A heavy tank is 6 victory points, an Ogre's main battery 8 and each tread 1."""

from html import unescape

import pytest

from armybuilder.battles.models import Battle
from tests.clubs.world import done, tanks, text

from .table import hosted, joined, mark, names

pytestmark = pytest.mark.django_db


def test_the_result_gives_the_winner_and_both_sides_losses(client):
    host, battle = hosted({**tanks(1, "Ogre"), "units": [{"unit": "ogre-mk-3", "name": "Nightfall"}]})
    guest = joined(battle)
    mark(host, battle, "1:0:1:main:1", "1:0:1:treads:15", "2:0:1:destroyed:1", "2:0:3:destroyed:1")
    mark(host, battle, "1::1:objectives:5", "0::1:turn:4")
    url = battle.get_absolute_url()
    assert "Steel rain leads, 23 to 17" in text(host.get(f"{url}end/", follow=True))
    assert Battle.objects.get().ended_at is None

    chat = (
        "Steel rain wins, 23 to 17\nOgre/G.E.V., ended in turn 4\n\n"
        "Ogre lost 23 VP.\nUnits damaged: Nightfall (23 VP: lost 15 treads, 1 main battery)\n"
        "Scored 5 for objectives.\n\n"
        "Steel rain lost 12 VP.\nUnits lost: 2 × Heavy Tank</textarea>"
    )
    assert chat in unescape(guest.post(f"{url}end/", follow=True).text)
    watched = client.get(f"/watch/{battle.watch_key}/result/").text
    assert chat in unescape(watched)
    assert battle.key not in watched


def test_ending_and_reopening_are_news_once_each():
    host, battle = hosted()
    url = battle.get_absolute_url()
    for action in ("end", "end", "reopen", "reopen"):
        done(host.post(f"{url}{action}/"))
    battle.refresh_from_db()
    assert (battle.version, battle.ended_at) == (2, None)


def test_a_battle_with_one_side_has_losses_and_no_winner():
    host, battle = hosted()
    mark(host, battle, "1:0:2:destroyed:1")
    page = text(host.post(f"{battle.get_absolute_url()}end/", follow=True))
    assert "Iron fist lost 6 VP" in page
    assert "wins" not in page


def test_the_host_names_their_own_side_on_the_invitation_page():
    host, battle = hosted()
    invitation = f"{battle.get_absolute_url()}invite/"
    assert 'value="Alex"' in host.post(invitation, {"name": " Alex "}, follow=True).text
    joined(battle, name="Sam")
    # The last letters may arrive after the opponent has.
    assert host.post(invitation, {"name": "Alexis"}, headers={"HX-Request": "true"}).status_code == 204
    assert names(battle) == ["Alexis", "Sam"]
