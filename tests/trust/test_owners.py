"""An entry belongs to its player, whoever else has opened its link."""

from django.test import Client

from armybuilder.clubs.models import Entrant
from tests.clubs.world import as_upload, done, member, on_board, tanks, text

from .steps import delete_account, second_organiser


def hand_in(client, entrant, raw):
    done(client.post(entrant.private_url))
    done(client.post(entrant.get_absolute_url(), {"do": "upload", "file": as_upload(raw)}))


def test_a_walk_ins_entry_outlives_the_organiser_who_opened_its_link_first(olga, club, event):
    oscar = second_organiser(olga, club)
    done(on_board(olga, event, "walk-in", name="Walt"))
    walt = Entrant.objects.get()
    done(olga.post(walt.private_url))
    phone = Client()
    hand_in(phone, walt, tanks(3, "Walt's wall"))

    delete_account(olga)

    assert "Walt's wall" in text(phone.get(walt.get_absolute_url()))
    assert "Walt" in text(oscar.get(f"{event.get_absolute_url()}board/"))


def test_deleting_the_account_that_handed_in_a_list_takes_the_name_and_the_list(olga, event, ann):
    desk = member("annabel")
    hand_in(desk, ann.entrant, tanks(3, "Secret weapon"))

    delete_account(desk)
    done(on_board(olga, event, "reveal"))

    page = text(Client().get(event.get_absolute_url()))
    assert "Ann" not in page
    assert "Secret weapon" not in page


def test_a_friend_who_only_opened_the_link_takes_nothing_with_them(ann):
    ann.submit(tanks(3))
    friend = member("fred")
    done(friend.post(ann.entrant.private_url))

    delete_account(friend)

    assert (ann.entrant.name, ann.entrant.state) == ("Ann", "submitted")


def test_an_organiser_who_hands_in_through_the_link_does_not_become_its_player(olga, club, ann):
    second_organiser(olga, club)
    hand_in(olga, ann.entrant, tanks(3))

    delete_account(olga)

    assert (ann.entrant.name, ann.entrant.state) == ("Ann", "submitted")
