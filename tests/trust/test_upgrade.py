"""The entries that release 0.1.0 stored, with its state and comment alone, get their rulings and their players."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from armybuilder.clubs.models import Entrant, Holder, Receipt, Ruling
from tests.clubs.world import done, editing, on_board, tanks

from .steps import delete_account, second_organiser
from .test_owners import hand_in

migration = import_module("armybuilder.clubs.migrations.0003_fill_rulings_and_players")


def upgrade():
    """Forget all that the release did not store, and fill it in again."""
    Entrant.objects.update(decision=None, waived=None, faults="")
    Ruling.objects.all().delete()
    Entrant.players.through.objects.all().delete()
    Holder.objects.update(helps=False)
    Receipt.objects.update(was_public=False)
    migration.fill(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize(
    ("ruling", "comment", "state"), [("approve", "", "approved"), ("return", "Name them.", "returned")]
)
def test_a_decision_outlasts_the_next_check(olga, event, ann, ruling, comment, state):
    ann.submit(tanks(3))
    done(ann.ruled(olga, ruling, comment=comment))

    upgrade()
    done(editing(olga, event, armour_units=7))

    assert (ann.entrant.state, ann.entrant.comment) == (state, comment)


def test_a_list_that_new_limits_returned_stands_again_when_they_go(olga, event, ann):
    ann.submit(tanks(5))
    done(editing(olga, event, armour_units=4))

    upgrade()
    done(editing(olga, event, armour_units=6))

    assert ann.entrant.state == "submitted"


def test_a_waiver_still_covers_its_list(olga, event, ann):
    done(ann.ruled(olga, "waive", reason="Her first game."))
    ann.submit(tanks(8))

    upgrade()
    done(editing(olga, event, armour_units=7))

    assert (ann.entrant.state, ann.entrant.receipt.waiver) == ("submitted", "Her first game.")


def test_a_walk_in_does_not_belong_to_the_organiser_who_opened_the_link_first(olga, club, event):
    second_organiser(olga, club)
    done(on_board(olga, event, "walk-in", name="Walt"))
    walt = Entrant.objects.get()
    done(olga.post(walt.private_url))
    hand_in(Client(), walt, tanks(3))

    upgrade()
    delete_account(olga)

    assert Entrant.objects.get().name == "Walt"


def test_an_address_that_the_release_closed_after_the_reveal_opens_again(olga, event, ann):
    private = ann.submit(tanks(2)).get_absolute_url()
    public = ann.submit(tanks(3)).get_absolute_url()
    done(on_board(olga, event, "reveal"))
    done(editing(olga, event, armour_units=7))

    upgrade()

    assert [Client().get(url).status_code for url in (private, public)] == [404, 200]
