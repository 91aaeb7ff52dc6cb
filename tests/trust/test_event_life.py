"""An event with two organisers and three players, who act in any order.

The test keeps its own record of what each person asked for, and after every step the site must agree with it.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from armybuilder.clubs.models import Entrant
from tests.clubs import world
from tests.clubs.world import NEXT_WEEK, clock, done, tanks, text

from .steps import OpenForm, delete_account, second_organiser

START = NEXT_WEEK - timedelta(days=7)
ORGANISERS = st.sampled_from([0, 1])
PLAYERS = st.sampled_from(["Ann", "Bob", "Cat"])
#: A heavy tank is 1 armour unit, so a list of tanks is legal if there are no more than the limit.
SIZES = st.integers(3, 7)
DAYS = st.integers(1, 7)


@dataclass
class Expected:
    player: world.Player
    tanks: int | None = None
    #: "approved" or "returned", with the comment.
    decision: tuple[str, str] | None = None
    waiver: str = ""
    #: How far over its limit the list was when the waiver took it.
    waived_excess: int = 0
    rulings: int = 0
    extended_until: datetime | None = None


class EventLife(RuleBasedStateMachine):
    def __init__(self, set_clock):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.set_clock = set_clock
        self.now = START
        set_clock(START)
        olga = world.member("olga")
        club = world.start_club(olga)
        self.organisers = [olga, second_organiser(olga, club)]
        self.event = world.announce(olga, club, {"name": "Players", "s-armour_units": 5})
        self.values = {"side0-s-armour_units": 5, "deadline": NEXT_WEEK, "venue": ""}
        self.revealed_at = None
        self.entries = {name: Expected(world.Player(self.event, name)) for name in ("Ann", "Bob", "Cat")}
        #: Each organiser's open Edit page, and what it showed.
        self.open_forms = [self.open_form(each) for each in self.organisers]

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def open_form(self, organiser):
        return OpenForm(organiser, f"{self.event.get_absolute_url()}edit/", "Save"), dict(self.values)

    def organiser(self, number):
        return self.organisers[number % len(self.organisers)]

    def excess(self, expected):
        return max(0, expected.tanks - self.values["side0-s-armour_units"])

    def due(self, expected):
        due = min(self.values["deadline"], self.revealed_at or self.values["deadline"])
        return max(due, expected.extended_until or due)

    def state(self, expected):
        if expected.tanks is None:
            return "missing"
        if self.excess(expected) > expected.waived_excess:
            return "returned"
        return expected.decision[0] if expected.decision else "submitted"

    @rule(who=ORGANISERS, limit=SIZES)
    def change_the_limit(self, who, limit):
        self.save(who, "side0-s-armour_units", limit, limit)

    @rule(who=ORGANISERS, days=DAYS)
    def move_the_deadline(self, who, days):
        deadline = START + timedelta(days=days)
        self.save(who, "deadline", deadline, clock(deadline))

    @rule(who=ORGANISERS, venue=st.sampled_from(["Library", "Church hall"]))
    def change_the_venue(self, who, venue):
        self.save(who, "venue", venue, venue)

    def save(self, who, field, value, typed):
        """From a page that has been open since that organiser's last save."""
        who %= len(self.organisers)
        form, shown = self.open_forms[who]
        is_changed = value != shown[field]
        clashes = is_changed and self.values[field] not in (shown[field], value)
        page = form.send({field: typed})
        if clashes:
            assert "someone else changed the same thing" in text(page)
        else:
            done(page)
            if is_changed:
                self.values[field] = value
        self.open_forms[who] = self.open_form(self.organisers[who])

    @rule(name=PLAYERS, size=SIZES)
    def submit(self, name, size):
        if not (expected := self.entries.get(name)):
            return
        before = expected.player.entrant.receipt
        page = expected.player.sending(tanks(size, f"List {self.now:%d %H %M}"))
        is_late = self.now > self.due(expected)
        assert ("Ask the organiser for more time" in text(page)) == is_late
        if page.status_code == 302:
            assert size <= self.values["side0-s-armour_units"] or expected.waiver
            assert expected.player.entrant.receipt != before
            expected.tanks = size
            expected.decision = None
            expected.waived_excess = self.excess(expected)
        else:
            assert is_late or size > self.values["side0-s-armour_units"]
        self.wait(timedelta(minutes=1))

    @rule(who=ORGANISERS, name=PLAYERS, comment=st.sampled_from(["", "Name them.", "Too many."]))
    def approve_or_return(self, who, name, comment):
        expected = self.entries.get(name)
        if not expected or expected.tanks is None:
            return
        page = expected.player.ruled(self.organiser(who), "return" if comment else "approve", comment=comment)
        if not comment and self.excess(expected) > expected.waived_excess:
            assert "Record a waiver first" in text(page)
            return
        done(page)
        decision = ("returned" if comment else "approved", comment)
        if decision != expected.decision:
            expected.rulings += 1
        expected.decision = decision

    @rule(who=ORGANISERS, name=PLAYERS)
    def waive(self, who, name):
        if expected := self.entries.get(name):
            expected.rulings += 1
            expected.waiver = f"Reason {expected.rulings}"
            done(expected.player.ruled(self.organiser(who), "waive", reason=expected.waiver))
            if expected.tanks and self.excess(expected):
                expected.waived_excess = self.excess(expected)

    @rule(who=ORGANISERS, name=PLAYERS, days=DAYS)
    def extend(self, who, name, days):
        if expected := self.entries.get(name):
            until = START + timedelta(days=days, hours=12)
            if expected.player.ruled(self.organiser(who), "extend", until=clock(until)).status_code == 302:
                expected.extended_until = until

    @rule(who=ORGANISERS, name=PLAYERS)
    def open_a_players_link(self, who, name):
        if expected := self.entries.get(name):
            done(self.organiser(who).post(expected.player.entrant.private_url))

    @precondition(lambda self: self.revealed_at is None)
    @rule(who=ORGANISERS)
    def reveal(self, who):
        done(world.on_board(self.organiser(who), self.event, "reveal"))
        self.revealed_at = self.now
        self.wait(timedelta(minutes=1))

    @rule()
    def a_day_passes(self):
        self.wait(timedelta(days=1))

    def wait(self, time):
        self.now += time
        self.set_clock(self.now)

    @precondition(lambda self: len(self.organisers) > 1)
    @rule(who=ORGANISERS)
    def an_organiser_deletes_their_account(self, who):
        self.open_forms.pop(who)
        delete_account(self.organisers.pop(who))

    @precondition(lambda self: len(self.entries) > 1)
    @rule(name=PLAYERS)
    def a_player_deletes_their_data(self, name):
        if expected := self.entries.pop(name, None):
            delete_account(expected.player.client)
            assert name not in text(Client().get(self.event.get_absolute_url()))

    @invariant()
    def no_edit_of_the_event_is_undone(self):
        self.event.refresh_from_db()
        stored = [self.event.sides.get().settings["armour_units"], self.event.deadline, self.event.venue]
        assert stored == list(self.values.values())

    @invariant()
    def no_entry_or_decision_goes_unasked(self):
        assert set(Entrant.objects.exclude(name="").values_list("name", flat=True)) == set(self.entries)
        for expected in self.entries.values():
            entrant = expected.player.entrant
            assert (entrant.state, entrant.waiver) == (self.state(expected), expected.waiver)
            assert entrant.rulings.count() == expected.rulings
            if expected.decision:
                assert expected.decision[1] in entrant.comment

    @invariant()
    def the_deadline_shown_is_the_one_that_submit_enforces(self):
        for expected in self.entries.values():
            page = text(expected.player.client.get(expected.player.url))
            (shown,) = re.findall(r"List (?:was )?due \w+ (.*?) UTC", page)
            assert datetime.strptime(shown, "%d %b %Y, %H:%M").replace(tzinfo=UTC) == self.due(expected)


@pytest.mark.slow
@pytest.mark.django_db
def test_nothing_goes_without_an_action_that_asked_for_it(set_clock):
    run_state_machine_as_test(lambda: EventLife(set_clock), settings=settings(max_examples=8, stateful_step_count=20))
