"""What a club's pages say is what the site does."""

from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

import pytest
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.clubs.models import PublishedForce
from tests.clubs import world
from tests.clubs.world import NEXT_WEEK, clock, done, on_board, publish, save_list, tanks, text
from tests.support import list_file, unit

from .steps import PASSWORD, OpenForm


def test_after_an_early_reveal_a_player_is_shown_the_extension_that_is_enforced(olga, event, ann, set_clock):
    until = NEXT_WEEK - timedelta(days=3)
    done(on_board(olga, event, "reveal"))
    done(ann.ruled(olga, "extend", until=clock(until)))

    assert f"List due {until:%a} {until.day} {until:%b %Y, %H:%M}" in text(ann.client.get(ann.url))
    set_clock(until)
    done(ann.sending(tanks(1)))
    set_clock(until + timedelta(minutes=1))
    assert "The deadline passed" in text(ann.sending(tanks(2)))


def test_a_revealed_event_does_not_say_that_lists_are_due(olga, event):
    done(on_board(olga, event, "reveal"))

    assert "Lists due" not in Client().get(event.get_absolute_url()).text


def test_a_force_that_is_published_already_can_still_correct_another(olga, club):
    first = publish(olga, club, save_list(olga, tanks(2, "First")))
    second = save_list(olga, tanks(3, "Second"))
    publish(olga, club, second)

    done(world.publishing(olga, club, f"list={second.key}&corrects={first.key}", player="Olga", mine="on"))

    assert [(each.number, each.frozen.title) for each in first.versions] == [(1, "First"), (2, "Second")]


@pytest.fixture
def with_own_unit(olga, club):
    """A club's catalogue with a dearer heavy tank and a unit of its own, and a list that has both."""
    row = world.start_catalogue(olga, club)
    done(OpenForm(olga, f"{row.draft_url}item/?item=heavy-tank", "Save in the draft").send({"s-armour_units": 2}))
    done(OpenForm(olga, f"{row.draft_url}item/?like=light-tank", "Save in the draft").send({"name": "Tankette"}))
    world.publish_revision(olga, row)
    builder = done(olga.post(row.get_absolute_url()))
    for key in ("heavy-tank", "club-tankette"):
        done(olga.post(builder, {"do": f"add::{key}"}))
    return row, builder


def test_a_unit_that_a_club_removed_is_named_by_the_builder_and_the_event_alike(olga, club, with_own_unit):
    row, builder = with_own_unit
    done(olga.post(f"{row.draft_url}item/?item=club-tankette", {"do": "drop"}))
    revision = world.publish_revision(olga, row)
    done(OpenForm(olga, f"{builder}update/", "Update the list").send())
    entry = world.Player(world.announce(olga, club, revision=revision.pk), "Olga", client=olga)

    problems = text(olga.get(builder))
    refusal = text(entry.do("submit", list=builder.split("/")[2]))

    for page in (problems, refusal):
        assert "Tankette is banned" in page
        assert "club-tankette" not in page
    assert "from the built-in" not in problems
    assert "is retired" not in problems
    assert "Tankette" not in text(Client().get(row.get_absolute_url())).partition("Find")[2]


def test_the_review_does_not_count_a_list_that_was_broken_before(olga, club):
    publish(olga, club, save_list(olga, tanks(3)))
    row = world.start_catalogue(olga, club)
    review = f"{row.draft_url}review/"
    done(olga.post(row.draft_url, {"do": "ban:heavy-tank"}))
    assert "1 of the club's 1" in text(olga.get(review))
    world.publish_revision(olga, row)

    done(olga.post(row.draft_url, {"do": "ban:howitzer"}))

    assert "0 of the club's 1" in text(olga.get(review))


def test_an_entrant_is_never_told_to_raise_the_budget(olga, club):
    event = world.announce(olga, club, {"name": "Allies", "s-points": 10, "s-year": 1940}, game="wwii")
    ann = world.Player(event, "Ann")

    refusal = ann.sending(list_file("wwii", unit("m4-sherman")))
    builder = ann.client.get(ann.entrant.holders.get().saved.get_absolute_url())

    for page in (refusal, builder):
        assert "over" in text(page)
        assert "raise the" not in text(page)
        assert "change the year" not in text(page)


def test_the_board_tells_a_refused_list_from_none(olga, event, ann):
    board = f"{event.get_absolute_url()}board/"
    ann.sending(tanks(7))
    assert "A list was refused" in text(olga.get(board))

    ann.submit(tanks(6))

    assert "refused" not in text(olga.get(board))


@pytest.mark.parametrize("view", ["", "print/"])
def test_a_force_is_dated_in_its_clubs_zone(olga, club, view):
    force = publish(olga, club, save_list(olga, tanks(2)))
    club.time_zone = "Pacific/Auckland"
    club.save()
    # Auckland is 13 hours ahead in March.
    PublishedForce.objects.update(published_at=datetime(2026, 3, 1, 20, tzinfo=UTC))

    assert "2 Mar" in text(Client().get(force.get_absolute_url() + view))
    assert "2 Mar" in text(Client().get(club.get_absolute_url()))


def sign_in(name, password=PASSWORD):
    client = Client()
    done(client.post("/account/sign-in/", {"username": name, "password": password}))
    return User.objects.get(pk=client.session["_auth_user_id"]).username


@pytest.mark.django_db
def test_capitals_outside_ascii_do_not_make_another_account():
    User.objects.create_user("Öland", password=PASSWORD)

    assert sign_in("öland") == "Öland"
    assert Client().post("/account/sign-up/", {"username": "öland", "password": PASSWORD}).status_code != 302


@pytest.mark.django_db
def test_accounts_that_already_differ_only_in_capitals_both_work():
    for name in ("Öland", "öland"):
        User.objects.create_user(name, password=PASSWORD)

    assert [sign_in("Öland"), sign_in("öland")] == ["Öland", "öland"]


def test_clubs_and_forces_are_found_whatever_their_capitals(olga):
    club = world.start_club(olga, "Örebro Spelförening")
    publish(olga, club, save_list(olga, tanks(2)), player="Åsa")

    assert "Örebro Spelförening" in text(Client().get("/clubs/", {"q": "örebro"}))
    assert "Iron fist" in text(Client().get(club.get_absolute_url(), {"q": "åsa"}))


@pytest.mark.parametrize(
    ("title", "file_name"),
    [("टैंक सेना", "टैंक-सेना.csv"), ("กองรถถัง ที่ 1", "กองรถถัง-ที่-1.csv"), ("Öland: 2nd/3rd", "öland-2nd3rd.csv")],
)
def test_a_download_keeps_the_letters_of_its_name(olga, title, file_name):
    saved = save_list(olga, tanks(1, title))

    disposition = olga.get(f"{saved.get_absolute_url()}list.csv")["Content-Disposition"]

    assert unquote(disposition).endswith(f"''{file_name}")


def test_a_backslash_in_an_events_name_stays_one_in_its_calendar(olga, club):
    event = world.announce(olga, club, name="Hall B\\North")

    calendar = Client().get(f"{event.get_absolute_url()}event.ics").text

    # RFC 5545, 3.3.11: a backslash is written as two.
    assert "SUMMARY:Hall B\\\\North\r\n" in calendar
