"""A form that has outlived what it showed saves only what its user changed, or shows the clash."""

from datetime import timedelta

import pytest

from tests.clubs.world import NEXT_WEEK, clock, done, start_catalogue, tanks, text

from .steps import OpenForm, second_organiser

EARLIER = NEXT_WEEK - timedelta(days=2)


@pytest.fixture
def oscar(olga, club):
    return second_organiser(olga, club)


def edit_form(client, event):
    return OpenForm(client, f"{event.get_absolute_url()}edit/", "Save")


def limits(event):
    return [(side.name, side.settings["armour_units"]) for side in event.sides.all()]


def test_saving_a_venue_keeps_anothers_deadline_limit_and_side(olga, oscar, event):
    stale = edit_form(olga, event)
    theirs = {"deadline": clock(EARLIER), "side0-s-armour_units": 9, "side1-name": "Raiders", "side1-s-armour_units": 4}
    done(edit_form(oscar, event).send(theirs))

    done(stale.send({"venue": "The Corn Exchange"}))

    event.refresh_from_db()
    assert (event.venue, event.deadline) == ("The Corn Exchange", EARLIER)
    assert limits(event) == [("Players", 9), ("Raiders", 4)]


def test_two_organisers_each_add_a_side(olga, oscar, event):
    stale = edit_form(olga, event)
    done(edit_form(oscar, event).send({"side1-name": "Raiders", "side1-s-armour_units": 4}))

    done(stale.send({"side1-name": "Guards", "side1-s-armour_units": 5}))

    assert limits(event) == [("Players", 6), ("Raiders", 4), ("Guards", 5)]


def test_a_clash_saves_nothing_shows_both_values_and_can_be_saved_again(olga, oscar, event):
    stale = edit_form(olga, event)
    done(edit_form(oscar, event).send({"venue": "The library"}))

    page = stale.send({"venue": "The Corn Exchange", "about": "Bring dice."})

    event.refresh_from_db()
    assert (event.venue, event.about) == ("The library", "")
    assert "Venue is now The library" in text(page)
    done(OpenForm(olga, stale.url, "Save", page).send())
    event.refresh_from_db()
    assert (event.venue, event.about) == ("The Corn Exchange", "Bring dice.")


def test_the_same_change_by_both_is_no_clash(olga, oscar, event):
    stale = edit_form(olga, event)
    done(edit_form(oscar, event).send({"venue": "The library"}))

    done(stale.send({"venue": "The library"}))


def test_a_units_form_keeps_a_ban_made_meanwhile(olga, oscar, club):
    row = start_catalogue(olga, club)
    url = f"{row.draft_url}item/?item=heavy-tank"
    stale = OpenForm(olga, url, "Save in the draft")
    done(oscar.post(row.draft_url, {"do": "ban:heavy-tank"}))

    done(stale.send({"note": "Slow in towns."}))

    now = OpenForm(olga, url, "Save in the draft")
    assert (now["cap"], now["note"]) == ("0", "Slow in towns.")


def test_renaming_a_catalogue_keeps_anothers_house_rules(olga, oscar, club):
    row = start_catalogue(olga, club)
    stale = OpenForm(olga, row.draft_url, "Save")
    done(OpenForm(oscar, row.draft_url, "Save").send({"house_rules": "No ramming."}))

    done(stale.send({"name": "Winter league"}))

    now = OpenForm(olga, row.draft_url, "Save")
    assert (now["name"], now["house_rules"]) == ("Winter league", "No ramming.")


def test_renaming_a_club_keeps_anothers_description(olga, oscar, club):
    url = f"{club.get_absolute_url()}settings/"
    stale = OpenForm(olga, url, "Save")
    done(OpenForm(oscar, url, "Save").send({"about": "Tuesdays at seven."}))

    done(stale.send({"name": "Leeds Night Owls"}))

    club.refresh_from_db()
    assert (club.name, club.about) == ("Leeds Night Owls", "Tuesdays at seven.")


def test_approving_from_an_old_page_does_not_undo_anothers_return(olga, oscar, ann):
    ann.submit(tanks(3))
    stale = OpenForm(olga, f"{ann.url}rulings/", "Approve")
    done(ann.ruled(oscar, "return", comment="Name your tanks."))

    assert "oscar has returned the list" in text(stale.send())
    assert (ann.entrant.state, ann.entrant.comment) == ("returned", "Name your tanks.")


def test_allowing_a_banned_unit_gives_it_its_cap_again(olga, club):
    row = start_catalogue(olga, club)
    url = f"{row.draft_url}item/?item=heavy-tank"
    done(OpenForm(olga, url, "Save in the draft").send({"cap": 2}))

    done(olga.post(row.draft_url, {"do": "ban:heavy-tank"}))
    done(olga.post(row.draft_url, {"do": "allow:heavy-tank"}))

    assert OpenForm(olga, url, "Save in the draft")["cap"] == "2"


@pytest.mark.usefixtures("oscar")
def test_leaving_a_club_can_be_undone(olga, club):
    settings = f"{club.get_absolute_url()}settings/"
    landed = done(OpenForm(olga, settings, "Leave the club").send())
    assert olga.get(settings).status_code != 200

    done(OpenForm(olga, landed, "Undo").send())

    assert olga.get(settings).status_code == 200
