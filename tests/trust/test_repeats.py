"""A form that makes something is safe to send twice, and one tab does not break another."""

from copy import deepcopy

import pytest
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.clubs.models import Club, ClubCatalogue, Entrant, Event, Invitation
from armybuilder.lists.models import SavedList
from tests.clubs.world import done, event_form, hidden, save_list, tanks, text
from units.models import Design

from .steps import PASSWORD, OpenForm


@pytest.fixture
def newcomer(db):
    return Client(enforce_csrf_checks=True)


def send_and_lose_the_answer(form, typed=None):
    cookies = deepcopy(form.client.cookies)
    done(form.send(typed))
    form.client.cookies = cookies


def test_a_first_visitors_place_is_theirs_when_the_first_answer_was_lost(newcomer, event):
    form = OpenForm(newcomer, event.get_absolute_url(), "Take a place")
    send_and_lose_the_answer(form, {"name": "Ann"})

    entry = done(form.send({"name": "Ann"}))

    assert "Your private link" in text(newcomer.get(entry))
    assert Entrant.objects.count() == 1


def test_someone_else_of_the_same_name_does_not_get_that_place(newcomer, event):
    send_and_lose_the_answer(OpenForm(newcomer, event.get_absolute_url(), "Take a place"), {"name": "Ann"})

    other = OpenForm(Client(enforce_csrf_checks=True), event.get_absolute_url(), "Take a place")

    assert "has signed up already" in text(other.send({"name": "Ann"}))


def test_a_first_visitor_gets_one_list_when_the_first_answer_was_lost(newcomer):
    form = OpenForm(newcomer, "/", "New Ogre/G.E.V. list")
    send_and_lose_the_answer(form)

    assert newcomer.get(done(form.send())).status_code == 200
    assert SavedList.objects.count() == 1


def test_signing_up_again_after_a_lost_answer_signs_in(newcomer):
    form = OpenForm(newcomer, "/account/sign-up/", "Sign up")
    typed = {"username": "ann", "password": PASSWORD}
    send_and_lose_the_answer(form, typed)

    done(form.send(typed))

    assert "ann" in text(newcomer.get("/account/"))
    assert User.objects.count() == 1


@pytest.mark.parametrize("drawn_afresh", [False, True], ids=["sent again", "after Back"])
def test_announcing_twice_makes_one_event(olga, club, drawn_afresh):
    url = f"{club.get_absolute_url()}events/new/?game=gev"
    form = OpenForm(olga, url, "Announce the event")
    board = done(form.send(event_form()))
    if drawn_afresh:
        form = OpenForm(olga, url, "Announce the event")

    assert done(form.send(event_form())) == board
    assert Event.objects.count() == 1


def test_the_same_form_with_another_name_announces_another_event(olga, club):
    form = OpenForm(olga, f"{club.get_absolute_url()}events/new/?game=gev", "Announce the event")
    done(form.send(event_form()))
    done(form.send(event_form(name="Summer clash")))

    assert Event.objects.count() == 2


def test_every_other_form_that_makes_something_makes_one(olga, club, event):
    save_list(olga, tanks(2))
    home = club.get_absolute_url()
    forms = [
        (Club, "/clubs/new/", "Create club", {"name": "York", "time_zone": "UTC"}),
        (ClubCatalogue, f"{home}catalogues/new/", "Start the draft", {"game": "wwii"}),
        (Invitation, f"{home}settings/", "Make an invitation link", {}),
        (Entrant, f"{event.get_absolute_url()}board/?open=walk-in", "Add the player", {"name": "Walt"}),
        (Design, "/games/gev/workshop/helicopter/", "Save design", {"name": "Wasp"}),
        (SavedList, "/lists/", "Copy", {}),
    ]
    for model, url, button, typed in forms:
        before = model.objects.count()
        form = OpenForm(olga, url, button)
        assert done(form.send(typed)) == done(form.send(typed)), button
        assert model.objects.count() == before + 1, button


def test_a_builder_that_is_open_still_saves_after_signing_up_in_another_tab(newcomer):
    builder = done(OpenForm(newcomer, "/", "New Ogre/G.E.V. list").send())
    token = hidden(newcomer.get(builder), "csrfmiddlewaretoken")

    done(OpenForm(newcomer, "/account/sign-up/", "Sign up").send({"username": "ann", "password": PASSWORD}))

    done(newcomer.post(builder, {"do": "add::heavy-tank", "csrfmiddlewaretoken": token}))
    assert [entry["unit"] for entry in newcomer.get(f"{builder}list.json").json()["units"]] == ["heavy-tank"]
