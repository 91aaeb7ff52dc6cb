from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.clubs.models import Club
from armybuilder.lists.models import FrozenList

from . import world
from .world import done, member, refused, tanks, text

SETTINGS = "/clubs/leeds-gamers/settings/"


def invite(organiser, club):
    done(organiser.post(SETTINGS, {"do": "invite"}))
    return club.invitations.latest("pk").get_absolute_url()


def organisers(club):
    return sorted(club.organisers.values_list("user__username", flat=True))


def test_a_clubs_page_shows_anyone_its_events_catalogues_and_forces_but_no_draft(olga, club, event):
    world.publish(olga, club, world.save_list(olga, tanks(2)))
    world.publish_revision(olga, world.start_catalogue(olga, club))
    world.start_catalogue(olga, club, "stargrunt")
    page = text(Client().get("/clubs/leeds-gamers/"))
    assert all(words in page for words in ("Spring clash", "Ogre/G.E.V. · revision 1", "Iron fist"))
    assert "not published yet" not in page
    assert "Stargrunt · not published yet" in text(olga.get("/clubs/leeds-gamers/"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "Leeds gamers!"}, "/clubs/leeds-gamers/ is taken"),
        ({"name": "New"}, "/clubs/new/ is taken"),
        ({"name": "戦車会"}, "Give an address in the letters a to z"),
        ({"name": "Bell\x07"}, "Character 5 (U+0007) is not text"),
        ({"name": "x" * 101}, "at most 100 characters"),
        ({"name": "York", "time_zone": "../etc"}, "Select a valid choice"),
    ],
)
def test_a_club_that_cannot_be_made_says_why(olga, club, fields, message):
    assert message in refused(olga.post("/clubs/new/", {"time_zone": "UTC", **fields}))
    assert Club.objects.count() == 1


def test_renaming_a_club_keeps_its_address(olga, club):
    done(olga.post(SETTINGS, {"do": "save", "name": "<b>Owls</b>", "time_zone": "Asia/Tokyo", "slug": "owls"}))
    assert b"<h1>&lt;b&gt;Owls&lt;/b&gt;</h1>" in Client().get("/clubs/leeds-gamers/").content


def test_an_invitation_makes_one_organiser_and_only_when_accepted(olga, club):
    link, pat = invite(olga, club), member("pat")
    assert pat.get(link).status_code == 200
    done(olga.post(link))
    assert organisers(club) == ["olga"]
    done(pat.post(link))
    assert "has been used" in refused(member("quin").post(link), 404)
    assert organisers(club) == ["olga", "pat"]


def test_a_revoked_or_old_invitation_lets_nobody_in(olga, club, set_clock):
    revoked, old, pat = invite(olga, club), invite(olga, club), member("pat")
    done(olga.post(SETTINGS, {"do": "revoke", "invitation": revoked.split("/")[2]}))
    assert pat.post(revoked).status_code == 404
    set_clock(timezone.now() + timedelta(days=15))
    assert pat.post(old).status_code == 404


def test_a_removed_organiser_cannot_come_back_by_a_link_that_they_saw(olga, club):
    pat = member("pat")
    done(pat.post(invite(olga, club)))
    spare = invite(pat, club)
    done(olga.post(SETTINGS, {"do": "remove", "organiser": "pat"}))
    assert (pat.post(spare).status_code, pat.get(SETTINGS).status_code) == (404, 403)


def test_the_last_organiser_cannot_leave(olga, club):
    leave = {"do": "remove", "organiser": "olga"}
    assert "would have no organiser" in refused(olga.post(SETTINGS, leave))
    done(member("pat").post(invite(olga, club)))
    done(olga.post(SETTINGS, leave))
    assert organisers(club) == ["pat"]


def test_deleting_a_club_needs_its_address_and_leaves_players_their_lists(olga, club):
    row = world.start_catalogue(olga, club)
    world.change_item(olga, row, "heavy-tank", s_armour_units="2")
    ann = world.Player(world.announce(olga, club, revision=world.publish_revision(olga, row).pk), "Ann")
    ann.submit(tanks(3))
    builder = ann.entrant.holders.get().saved.get_absolute_url()
    assert "type leeds-gamers" in refused(olga.post(SETTINGS, {"do": "delete", "confirm": "yes"}))
    assert FrozenList.prune() == 0
    done(olga.post(SETTINGS, {"do": "delete", "confirm": "leeds-gamers"}))
    assert "Armour units 6 of 6" in text(ann.client.get(builder))
    assert FrozenList.prune() == 1


def test_a_clubs_page_takes_the_same_queries_for_1_force_and_for_25(olga, club):
    def queries():
        with CaptureQueriesContext(connection) as found:
            page = Client().get(club.get_absolute_url())
        return len(found), page.content.count(b'href="/forces/')

    world.publish(olga, club, world.save_list(olga, tanks(1)))
    few, _ = queries()
    for number in range(24):
        world.publish(olga, club, world.save_list(olga, tanks(1, f"Force {number}")))
    assert queries() == (few, 20)
