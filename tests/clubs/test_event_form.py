from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from tests.trust.steps import OpenForm

from . import world
from .world import NEXT_WEEK, Player, clock, done, refused, text

SIDES, DETAILS, RULES = "Sides and their limits", "Venue, places and invitees", "Reveal, time zone and prices"


@pytest.fixture
def form(olga, club):
    form = OpenForm(olga, f"{club.get_absolute_url()}events/new/?game=gev", "Announce the event")
    form.fields |= {"name": ["Club night"], "starts_at": [clock(NEXT_WEEK)]}
    return form


def open_folds(page):
    summaries = BeautifulSoup(page.text, "html.parser").select(".fold[open] > summary")
    return [next(summary.stripped_strings) for summary in summaries]


def test_a_name_and_a_date_announce_an_event_whose_lists_are_due_as_it_starts(club, form):
    done(form.send())
    event = club.events.get()
    assert (event.starts_at, event.deadline, event.reveal_at) == (NEXT_WEEK, NEXT_WEEK, None)
    assert event.sides.count() == 1


@pytest.mark.parametrize(
    ("typed", "folds"),
    [
        ({"name": ""}, []),
        ({"deadline": "soon"}, []),
        ({"places": "0"}, [DETAILS]),
        ({"reveal_at": clock(NEXT_WEEK - timedelta(days=1))}, [RULES]),
        ({"side0-s-armour_units": "many"}, [SIDES]),
        ({"side0-name": "", "time_zone": "Mars"}, [SIDES, RULES]),
        ({"side1-name": "Players"}, [SIDES, DETAILS, RULES]),
        ({"do": "add"}, [SIDES]),
    ],
)
def test_a_fold_opens_when_there_is_something_to_see_in_it(club, form, typed, folds):
    assert open_folds(form.send(typed)) == folds
    assert not club.events.exists()


def test_with_no_deadline_a_start_in_the_past_is_the_field_that_is_marked(form):
    page = form.send({"starts_at": clock(NEXT_WEEK - timedelta(days=9))})
    assert "Starts That time has passed" in refused(page)


def test_prices_are_named_only_if_they_are_not_the_standard_ones(olga, club):
    def pages(event):
        player = Player(event, "Ann")
        return [text(player.client.get(url)) for url in (event.get_absolute_url(), player.url)]

    assert not any("revision" in page or "Built-in" in page for page in pages(world.announce(olga, club)))
    revision = world.publish_revision(olga, world.start_catalogue(olga, club))
    own_prices = world.announce(olga, club, revision=revision.pk)
    assert all("Leeds Gamers Ogre/G.E.V., revision 1" in page for page in pages(own_prices))
