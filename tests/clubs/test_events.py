from datetime import UTC, datetime

import icalendar
import pytest
from django.test import Client

from armybuilder.clubs.models import Event
from tests.support import list_file, unit
from units.rules import registry

from . import world
from .world import Player, announce, done, editing, event_form, hidden, refused, tanks, text

NEW = "/clubs/leeds-gamers/events/new/"
# London's clocks go forward at 01:00 UTC on 30 March 2031, and back on 26 October.
BEFORE_THE_CHANGE = datetime(2031, 3, 20, tzinfo=UTC)
LONDON = {"time_zone": "Europe/London", "starts_at": "2031-03-31T10:00", "deadline": "2031-03-30T20:00"}


@pytest.fixture
def in_march(set_clock):
    set_clock(BEFORE_THE_CHANGE)


def test_a_deadline_set_in_winter_for_summer_time_closes_by_the_local_clock(in_march, olga, club, set_clock):
    event = announce(olga, club, **LONDON)
    ann = Player(event, "Ann")
    assert "Sun 30 Mar 2031, 20:00 BST" in text(Client().get(event.get_absolute_url()))
    set_clock(datetime(2031, 3, 30, 19, 0, 0, tzinfo=UTC))
    ann.submit(tanks(1))
    set_clock(datetime(2031, 3, 30, 19, 0, 1, tzinfo=UTC))
    assert "The deadline passed on Sun 30 Mar 2031, 20:00 BST" in refused(ann.sending(tanks(2)))
    assert hidden(olga.get(f"{event.get_absolute_url()}edit/"), "deadline") == "2031-03-30T20:00"


@pytest.mark.parametrize("deadline", ["2031-03-30T01:30", "2031-10-26T01:30"])
def test_a_time_that_the_clocks_skip_or_repeat_is_refused(in_march, olga, club, deadline):
    form = event_form(**{**LONDON, "starts_at": "2031-11-01T10:00", "deadline": deadline})
    assert "The clocks change then in Europe/London" in refused(olga.post(f"{NEW}?game=gev", form))


def test_a_copy_keeps_the_weekday_the_hour_and_the_sides_across_a_clock_change(in_march, olga, club, set_clock):
    times = {"starts_at": "2031-03-22T10:00", "deadline": "2031-03-21T20:00"}
    past = announce(olga, club, {"name": "Raiders", "s-armour_units": "25/2"}, **{**LONDON, **times})
    Player(past, "Ann")
    set_clock(datetime(2031, 4, 1, tzinfo=UTC))
    page = olga.get(f"{NEW}?copy={past.key}")
    names = ("starts_at", "deadline", "side0-id", "side0-name", "side0-s-armour_units")
    form = {name: hidden(page, name) for name in names}
    assert (form["starts_at"], form["deadline"]) == ("2031-04-05T10:00", "2031-04-04T20:00")
    done(olga.post(f"{NEW}?copy={past.key}", event_form(**{**LONDON, **form})))
    copy = Event.objects.latest("pk")
    assert (copy.sides.get().name, copy.sides.get().settings["armour_units"]) == ("Raiders", "25/2")
    assert (copy.entrants.count(), past.sides.get().entrants.count()) == (0, 1)


def test_the_calendar_file_has_the_day_and_the_deadline(in_march, olga, club):
    event = announce(olga, club, venue="The Owl; upstairs, left", **LONDON)
    day, due = icalendar.Calendar.from_ical(Client().get(f"{event.get_absolute_url()}event.ics").content).events
    assert (day["summary"], day["location"]) == ("Spring clash", "The Owl; upstairs, left")
    assert (day.start, due.start) == (datetime(2031, 3, 31, 9, tzinfo=UTC), datetime(2031, 3, 30, 19, tzinfo=UTC))


@pytest.mark.parametrize("game", registry.games())
def test_every_game_has_an_event_that_its_starter_list_can_enter(olga, club, game):
    assert olga.get(f"{NEW}?game={game}").status_code == 200
    ann = Player(announce(olga, club, {"name": "All"}, game=game), "Ann")
    starter = done(ann.client.post("/lists/new/", {"ruleset": game, "starter": ""})).split("/")[2]
    done(ann.do("submit", list=starter))
    assert "Legal" in text(ann.client.get(ann.entrant.receipt.get_absolute_url()))


def test_each_side_is_held_to_its_own_settings(olga, club):
    attacker, defender = (
        {"name": name, "s-creds": creds, "s-min_units": ""} for name, creds in (("A", 250), ("D", 200))
    )
    event = announce(olga, club, attacker, defender, game="ground-war")
    first, second = event.sides.all()
    # Tanks cost 12 creds each.
    raw = list_file("ground-war", unit("tanks", 20))
    Player(event, "Ann", first).submit(raw)
    assert "240 of 200" in refused(Player(event, "Bob", second).sending(raw))
    assert "Choose one of the event's sides" in refused(Client().post(event.get_absolute_url(), {"name": "Cy"}))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"deadline": "2001-01-01T10:00"}, "That time has passed"),
        ({"starts_at": "2001-01-01T10:00"}, "Lists are due before the event starts"),
        ({"starts_at": "9999-12-31T23:59"}, "Check the year"),
        ({"reveal_at": "2001-01-01T10:00"}, "hidden until the deadline"),
        ({"deadline": "soon"}, "Enter a valid date/time"),
        ({"time_zone": "Mars/Olympus"}, "Select a valid choice"),
        ({"revision": "999999"}, "Select a valid choice"),
        ({"places": "0"}, "greater than or equal to 1"),
        ({"side0-s-armour_units": "-1"}, "Armour units: cannot be negative"),
        ({"side1-name": "players"}, "Two sides have the same name"),
    ],
)
def test_a_slip_in_an_event_is_named_and_nothing_typed_is_lost(olga, club, fields, message):
    response = olga.post(f"{NEW}?game=gev", event_form(venue="The Owl", **fields))
    assert message in refused(response)
    assert hidden(response, "venue") == "The Owl"
    assert not Event.objects.exists()


def test_the_buttons_for_sides_and_presets_keep_the_form_and_save_nothing(olga, club):
    added = olga.post(f"{NEW}?game=gev", event_form(do="add", name=""))
    assert (hidden(added, "side1-name"), hidden(added, "side1-s-armour_units")) == ("Side 2", "6")
    assert "required." not in text(added)
    preset = olga.post(f"{NEW}?game=gev", event_form(do="preset0:Mark V attack"))
    assert hidden(preset, "side0-s-armour_units") == "25"
    dropped = olga.post(f"{NEW}?game=gev", event_form({"name": "A"}, {"name": "B"}, do="drop:0"))
    assert [side.form["name"].value() for side in dropped.context["sides"]] == ["B"]
    assert not Event.objects.exists()


def test_new_limits_check_submitted_lists_again_and_return_those_that_break_them(olga, event, ann):
    bob = Player(event, "Bob")
    first, _ = ann.submit(tanks(6)), bob.submit(tanks(4))
    done(bob.ruled(olga, "approve"))
    done(editing(olga, event, venue="The Owl"))
    assert ann.entrant.receipt == first
    done(editing(olga, event, armour_units=4))
    assert (ann.entrant.state, bob.entrant.state) == ("returned", "approved")
    assert "2 armour units over: 6 of 4" in text(ann.client.get(ann.url))
    assert "Armour units 6 of 6" in text(ann.client.get(first.get_absolute_url()))
    assert "Record a waiver first" in refused(ann.ruled(olga, "approve"))
    done(ann.ruled(olga, "waive", reason="Painted already"))
    done(ann.ruled(olga, "approve"))


def test_an_event_sets_how_much_infantry_a_transport_carries(olga, club):
    sides = ({"name": name, "s-min_units": "", "s-lift": lift} for name, lift in (("Two", 2), ("One", 1)))
    event = announce(olga, club, *sides, game="ground-war")
    two, one = event.sides.all()
    raw = list_file("ground-war", unit("vtol", 1, unit("infantry-squad", 2)), lift=2)
    Player(event, "Ann", two).submit(raw)
    assert "has room for 1 infantry unit, but has 2. Unload 1." in refused(Player(event, "Bob", one).sending(raw))


def test_a_setting_that_is_newer_than_an_event_is_no_change_to_its_limits(olga, event, ann):
    side = event.sides.get()
    del side.settings["packs_pro_rata"]
    side.save()
    receipt = ann.submit(tanks(6))
    done(editing(olga, event, venue="The Owl"))
    assert "packs_pro_rata" in event.sides.get().settings
    assert ann.entrant.receipt == receipt


def test_a_list_returned_for_new_limits_stands_again_if_they_are_put_back(olga, event, ann):
    ann.submit(tanks(6))
    done(editing(olga, event, armour_units=4))
    done(editing(olga, event, armour_units=6))
    assert (ann.entrant.state, ann.entrant.comment) == ("submitted", "")


def test_no_edit_takes_a_place_from_a_player(olga, event, ann):
    Player(event, "Bob")
    assert "2 places are taken already" in refused(editing(olga, event, places=1))
    assert "Players has players" in refused(olga.post(f"{event.get_absolute_url()}edit/", event_form({"name": "New"})))
    assert (Event.objects.get().places, event.sides.get().name) == (None, "Players")


def test_an_event_with_players_is_cancelled_and_not_deleted(olga, event, ann):
    assert "Cancel the event" in refused(world.on_board(olga, event, "delete"))
    done(editing(olga, event, cancelled="on"))
    assert "The event is cancelled" in refused(ann.sending(tanks(1)))
    assert b"STATUS:CANCELLED" in Client().get(f"{event.get_absolute_url()}event.ics").content
    done(ann.do("withdraw"))
    done(world.on_board(olga, event, "delete"))
    assert not Event.objects.exists()


def test_a_ground_war_event_starts_with_both_sides_and_states_their_budgets(olga, club):
    form = olga.get(f"{club.get_absolute_url()}events/new/?game=ground-war").context["sides"]
    assert [side.settings.values["side"] for side in form] == ["attacker", "defender"]
    sides = ({"name": name, "s-side": name} for name in ("attacker", "defender"))
    page = text(olga.get(world.announce(olga, club, *sides, game="ground-war").get_absolute_url()))
    assert "Creds 250 Fewest units 20 Most fortifications 0" in page
    assert "Creds 200 Fewest units 20 Most fortifications 10" in page
