import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.clubs.events import entries, rulings
from armybuilder.clubs.models import Ruling
from tests.trust.steps import OpenForm
from units.rules.tree import ArmyList, Entry

from . import world
from .world import Player, done, on_board, refused, tanks, text

HTMX = {"HX-Request": "true"}


def board_of(event, query=""):
    return f"{event.get_absolute_url()}board/{query}"


def waiting(event, *names):
    players = [Player(event, name) for name in names]
    for player in players:
        player.submit(tanks(1))
    return players


def states(event):
    return dict(event.entrants.values_list("name", "state"))


def test_it_approves_only_the_lists_that_still_wait_as_they_were_shown(olga, event):
    _, resubmits, returned, withdraws, approved = waiting(event, "Ann", "Bob", "Cy", "Di", "Ed")
    late = Player(event, "Flo")
    form = OpenForm(olga, board_of(event), "Approve all")
    resubmits.submit(tanks(2))
    done(returned.ruled(olga, "return", comment="No"))
    done(withdraws.do("withdraw"))
    done(approved.ruled(olga, "approve"))
    late.submit(tanks(1))
    page = text(olga.get(done(form.send())))
    assert states(event) == {
        "Ann": "approved",
        "Bob": "submitted",
        "Cy": "returned",
        "Di": "submitted",
        "Ed": "approved",
        "Flo": "submitted",
    }
    assert "Approved 1 list: Ann." in page
    assert "changed after you opened the board: Bob, Cy, Di." in page
    assert approved.entrant.rulings.count() == 1


def test_it_passes_over_a_list_that_new_limits_have_broken_even_if_told_its_receipt(olga, event, ann):
    ann.submit(tanks(6))
    done(world.editing(olga, event, armour_units=5))
    done(on_board(olga, event, "approve-all", waiting=f"{ann.entrant.key}:2"))
    assert (ann.entrant.state, ann.entrant.decision) == ("returned", None)


@pytest.mark.parametrize("token", [True, False])
def test_a_double_tap_approves_once(olga, event, token):
    waiting(event, "Ann", "Bob")
    form = OpenForm(olga, board_of(event), "Approve all")
    for _ in range(2):
        done(form.send() if token else on_board(olga, event, "approve-all", waiting=form["waiting"]))
    assert [ruling.by for ruling in Ruling.objects.all()] == [olga.user, olga.user]


def test_one_of_its_approvals_is_taken_back_by_returning_the_list(olga, event):
    ann, _ = waiting(event, "Ann", "Bob")
    done(OpenForm(olga, board_of(event), "Approve all").send())
    done(OpenForm(olga, f"{ann.url}rulings/", "Return the list").send({"comment": "Too hasty"}))
    assert states(event) == {"Ann": "returned", "Bob": "approved"}


def test_after_a_search_it_approves_only_the_players_found(olga, event):
    waiting(event, "Zoë", "Bob")
    done(OpenForm(olga, board_of(event, "?q=zoe"), "Approve all").send())
    assert states(event) == {"Zoë": "approved", "Bob": "submitted"}


def test_another_events_entry_and_nonsense_approve_nothing(olga, club, ann):
    ann.submit(tanks(1))
    other = world.announce(olga, club, name="Autumn clash")
    url = done(on_board(olga, other, "approve-all", waiting=f"{ann.entrant.key}:1 : x \x00:::"))
    assert "nothing was changed" in text(olga.get(url))
    assert ann.entrant.state == "submitted"


def test_3_lists_and_30_take_the_same_queries(olga, event):
    def queries_for(names):
        for name in names:
            entries.submit(rulings.walk_in(event, f"Player {name}", None), ArmyList("gev", (Entry("heavy-tank"),)))
        form = OpenForm(olga, board_of(event), "Approve all")
        with CaptureQueriesContext(connection) as found:
            done(form.send())
        return len(found)

    assert queries_for(range(3)) == queries_for(range(3, 33))
    assert set(states(event).values()) == {"approved"}


def test_the_board_shows_totals_except_to_an_organiser_who_sees_only_verdicts(olga, event, ann):
    ann.submit(tanks(4))
    assert "Ann Legal · Iron fist Armour units 4 of 6" in text(olga.get(board_of(event)))
    done(on_board(olga, event, "blind"))
    page = olga.get(board_of(event))
    answer = olga.post(board_of(event), {"do": f"approve:{ann.entrant.key}:1"}, headers=HTMX)
    for seen in (text(page), text(answer)):
        assert ("Ann Legal" in seen, "4 of 6" in seen, "Iron fist" in seen) == (True, False, False)


def test_a_tap_on_a_list_that_has_been_replaced_is_refused_in_words(olga, event, ann):
    ann.submit(tanks(1))
    ann.submit(tanks(2))
    answer = olga.post(board_of(event), {"do": f"approve:{ann.entrant.key}:1"}, headers=HTMX)
    assert refused(answer).startswith("Ann has a newer receipt")
