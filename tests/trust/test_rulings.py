"""Checking a list again never erases what an organiser decided, or an address that was public."""

import pytest
from django.test import Client

from tests.clubs.world import done, editing, on_board, tanks, text
from tests.support import list_file, unit

#: Five heavy tanks at 1 armour unit and a light tank at ½.
FIVE_AND_A_HALF = list_file("gev", unit("heavy-tank", 5), unit("light-tank"))


@pytest.fixture
def waived(olga, event, ann):
    """Approved at 5.5 of 4."""
    done(editing(olga, event, armour_units=4))
    done(ann.ruled(olga, "waive", reason="Her first game."))
    ann.submit(FIVE_AND_A_HALF)
    done(ann.ruled(olga, "approve"))
    return ann


def test_a_return_outlasts_a_limit_that_is_lowered_and_restored(olga, event, ann):
    ann.submit(tanks(5))
    done(ann.ruled(olga, "return", comment="Name your tanks."))

    done(editing(olga, event, armour_units=4))
    assert "Name your tanks." in text(ann.client.get(ann.url))
    done(editing(olga, event, armour_units=6))

    assert (ann.entrant.state, ann.entrant.comment) == ("returned", "Name your tanks.")


def test_an_approved_list_is_returned_for_a_new_error_and_approved_again_when_it_goes(olga, event, ann):
    ann.submit(tanks(5))
    done(ann.ruled(olga, "approve"))

    done(editing(olga, event, armour_units=4))
    assert ann.entrant.state == "returned"
    done(editing(olga, event, armour_units=6))

    assert (ann.entrant.state, ann.entrant.comment) == ("approved", "")


def test_a_smaller_fault_of_the_same_kind_keeps_its_waiver(olga, event, waived):
    done(editing(olga, event, armour_units=5))

    entrant = waived.entrant
    assert (entrant.state, entrant.waiver, entrant.receipt.waiver) == ("approved", "Her first game.", "Her first game.")


def test_a_larger_fault_returns_the_list_until_it_shrinks_again(olga, event, waived):
    done(editing(olga, event, armour_units=3))
    assert (waived.entrant.state, waived.entrant.waiver) == ("returned", "Her first game.")

    done(editing(olga, event, armour_units=4))

    assert (waived.entrant.state, waived.entrant.receipt.waiver) == ("approved", "Her first game.")


def test_the_organisers_page_lists_every_decision(olga, waived):
    done(waived.ruled(olga, "return", comment="On second thoughts."))

    decisions = text(olga.get(f"{waived.url}rulings/")).partition("Decisions")[2]

    for decision in ("Waiver recorded by olga", "Approved by olga", "Returned by olga On second thoughts."):
        assert decision in decisions


@pytest.mark.parametrize("limit", [7, 4], ids=["still legal", "now returned"])
@pytest.mark.parametrize("view", ["", "print/", "list.json"])
def test_a_revealed_lists_address_outlasts_a_change_of_limit(olga, event, ann, limit, view):
    address = ann.submit(tanks(5)).get_absolute_url()
    done(on_board(olga, event, "reveal"))

    done(editing(olga, event, armour_units=limit))

    page = Client().get(address + view)
    assert page.status_code == 200
    assert "Iron fist" in page.text


def test_a_list_that_was_replaced_before_the_reveal_stays_private(olga, event, ann):
    first_thoughts = ann.submit(tanks(2)).get_absolute_url()
    ann.submit(tanks(5))
    done(on_board(olga, event, "reveal"))
    done(editing(olga, event, armour_units=7))

    assert Client().get(first_thoughts).status_code == 404


def test_a_withdrawn_lists_address_leads_to_its_event(olga, event, ann):
    address = ann.submit(tanks(5)).get_absolute_url()
    done(on_board(olga, event, "reveal"))
    done(ann.do("withdraw"))

    page = Client().get(address)

    assert page.status_code == 410
    assert event.get_absolute_url() in page.text
    assert "Iron fist" not in page.text
