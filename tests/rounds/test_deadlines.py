"""Lists over several rounds: a new deadline, new limits, dropping out and joining late."""

import json
from datetime import timedelta

import pytest
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.clubs.events import scheduling
from armybuilder.clubs.events.seal import Viewer
from armybuilder.clubs.models import Claim, Entrant, Holder, Pairing, Receipt
from armybuilder.clubs.rounds.history import History
from armybuilder.clubs.rounds.played_lists import PlayedLists
from armybuilder.clubs.rounds.standings import standings
from armybuilder.lists.models import FrozenList
from tests.clubs import world
from tests.clubs.world import NEXT_WEEK, Player, clock, done, hidden, on_board, refused, tanks, text

from .league import claimed, paired

WEEK_TWO = NEXT_WEEK + timedelta(days=7)


@pytest.fixture
def bob(event):
    return Player(event, "Bob")


@pytest.fixture
def first_game(olga, event, ann, bob):
    """Ann has 6 armour units and Bob 4. Both lists are revealed."""
    ann.submit(tanks(6, "Anvil"))
    bob.submit(tanks(4, "Bulwark"))
    done(on_board(olga, event, "reveal"))
    [pairing] = paired(event, (ann.entrant, bob.entrant))
    return pairing


def address(event):
    return f"{event.get_absolute_url()}next-deadline/"


def opening(organiser, event, armour_units=6, **fields):
    form = {"round": 2, "deadline": clock(WEEK_TWO), f"side{event.sides.get().pk}-s-armour_units": armour_units}
    return organiser.post(address(event), form | fields)


def lists_shown(event, number):
    """To a stranger."""
    event.refresh_from_db()
    [result] = History(event).rounds[number - 1].results
    lists = PlayedLists(Viewer(None, event), [result.pairing])
    found = [lists.of(result.pairing, player) for player in result.pairing.players]
    return ["hidden" if each.is_hidden else each.receipt and each.receipt.title for each in found]


def delete_account(player):
    user = User.objects.get(holding__entrant=player.entrant)
    Holder.before_deleting_user(user)
    user.delete()


def test_with_no_new_deadline_every_round_has_the_same_lists(event, ann, bob, first_game):
    paired(event, (ann.entrant, bob.entrant))
    assert lists_shown(event, 1) == lists_shown(event, 2) == ["Anvil", "Bulwark"]
    assert "The lists have been revealed." in refused(ann.sending(tanks(1)))


def test_a_later_round_takes_new_lists_and_the_earlier_keeps_its_own(olga, event, ann, bob, first_game):
    done(opening(olga, event))
    ann.submit(tanks(5, "Hammer"))
    paired(event, (ann.entrant, bob.entrant))
    done(on_board(olga, event, "reveal"))
    assert lists_shown(event, 1) == ["Anvil", "Bulwark"]
    assert lists_shown(event, 2) == ["Hammer", "Bulwark"]


def test_nobody_can_tell_who_has_changed_their_list_until_the_reveal(olga, event, ann, bob, first_game):
    played = [ann.entrant.receipt, bob.entrant.receipt]
    done(opening(olga, event))
    ann.submit(tanks(5, "Hammer"))
    paired(event, (ann.entrant, bob.entrant))
    assert lists_shown(event, 2) == ["hidden", "hidden"]
    assert lists_shown(event, 1) == ["Anvil", "Bulwark"]
    for player, receipt in zip((ann, bob), played, strict=True):
        assert Client().get(player.entrant.receipt.get_absolute_url()).status_code == 404
        page = text(Client().get(receipt.get_absolute_url()))
        assert "It was played in an earlier round." in page
        assert "as it stands now" not in page
    assert text(Client().get(event.get_absolute_url())).count("Hidden until the reveal") == 2


def test_lists_that_a_timed_reveal_showed_stay_on_show(olga, club, set_clock):
    event = world.announce(olga, club, reveal_at=clock(NEXT_WEEK))
    ann, bob = Player(event, "Ann"), Player(event, "Bob")
    ann.submit(tanks(6, "Anvil"))
    paired(event, (ann.entrant, bob.entrant))
    set_clock(NEXT_WEEK + timedelta(days=2))
    done(opening(olga, event, reveal_at=clock(WEEK_TWO)))
    bob.submit(tanks(4, "Bulwark"))
    paired(event, (ann.entrant, bob.entrant))
    assert lists_shown(event, 2) == ["hidden", "hidden"]
    set_clock(WEEK_TWO)
    assert lists_shown(event, 1) == ["Anvil", None]
    assert lists_shown(event, 2) == ["Anvil", "Bulwark"]


def test_new_limits_return_only_the_lists_that_break_them(olga, event, ann, bob, first_game):
    done(bob.ruled(olga, "approve"))
    board = olga.get(done(opening(olga, event, armour_units=5)))
    assert "1 list broke the new limits and is returned." in text(board)
    assert (ann.entrant.state, bob.entrant.state) == ("returned", "approved")
    assert lists_shown(event, 1) == ["Anvil", "Bulwark"]
    assert json.loads(Pairing.objects.get().first_receipt.frozen.report)["legal"]
    assert "not legal" in refused(ann.sending(tanks(6)))
    ann.submit(tanks(5))
    assert ann.entrant.state == "submitted"


def test_a_list_that_new_limits_returned_is_not_offered_for_submitting_unchanged(olga, event, ann, first_game):
    done(opening(olga, event, armour_units=5))
    page = text(ann.client.get(ann.url))
    assert "Open it with the event's limits" in page
    assert "Submit it " not in page


def test_an_extension_for_earlier_lists_does_not_outlast_a_later_rounds_reveal(olga, event, ann, first_game):
    done(ann.ruled(olga, "extend", until=clock(NEXT_WEEK)))
    assert "anyone can read yours once you submit it" in text(ann.client.get(ann.url))
    done(opening(olga, event))
    assert "hidden from other players until the reveal" in text(ann.client.get(ann.url))
    done(on_board(olga, event, "reveal"))
    assert "The lists have been revealed." in refused(ann.sending(tanks(5)))


def test_a_waiver_and_an_approval_carry_forward(olga, event, ann, bob):
    done(ann.ruled(olga, "waive", reason="New player"))
    ann.submit(tanks(7))
    done(ann.ruled(olga, "approve"))
    paired(event, (ann.entrant, bob.entrant))
    done(opening(olga, event))
    receipt = ann.entrant.receipt
    assert (ann.entrant.state, receipt.waiver, receipt.cause) == (
        "approved",
        "New player",
        "Carried forward to round 2",
    )


def test_opening_twice_opens_once(olga, event, ann, first_game):
    done(opening(olga, event))
    assert "Round 2 has a deadline already." in refused(opening(olga, event, armour_units=1))
    assert ann.entrant.receipts.count() == 2
    assert ann.entrant.state == "submitted"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"deadline": "2020-01-01T10:00"}, "That time has passed"),
        ({"deadline": ""}, "This field is required"),
        ({"reveal_at": clock(NEXT_WEEK)}, "Lists stay hidden until the deadline at least."),
        ({"round": 3}, "The next is now round 2"),
        ({"armour_units": "lots"}, "Armour units"),
    ],
)
def test_a_refused_deadline_changes_nothing(olga, event, first_game, fields, words):
    assert words in refused(opening(olga, event, **fields))
    event.refresh_from_db()
    assert (event.lists_for_round, event.revealed) == (1, True)
    assert not Pairing.objects.get().lists_kept


def test_there_is_no_later_deadline_before_the_first_round(olga, event):
    assert "No round is paired yet." in refused(opening(olga, event, round=1))


def test_a_limit_that_another_organiser_has_changed_is_not_undone(olga, event, first_game):
    shown = hidden(olga.get(address(event)), "shown").replace("&quot;", '"')
    done(world.editing(olga, event, armour_units=9))
    done(opening(olga, event, shown=shown, **{f"side{event.sides.get().pk}-s-squads": 20}))
    assert str(event.sides.get().settings["armour_units"]) == "9"


def test_a_later_deadline_can_be_edited_though_the_event_has_started(olga, event, first_game):
    done(opening(olga, event))
    done(world.editing(olga, event, deadline=clock(WEEK_TWO + timedelta(days=1))))
    event.refresh_from_db()
    assert event.deadline == WEEK_TWO + timedelta(days=1)
    assert "Round 2 lists due" in text(Client().get(event.get_absolute_url()))
    copy = scheduling.like(event)
    assert (copy.lists_for_round, copy.deadline) == (1, copy.starts_at)


def test_a_newcomer_signs_up_under_the_new_deadline(olga, event, first_game):
    assert "revealed" in refused(Client().post(event.get_absolute_url(), {"name": "Cy"}))
    done(opening(olga, event))
    assert Player(event, "Cy").submit(tanks(2))


@pytest.mark.parametrize(("ticked", "is_closed"), [({"late": "on"}, False), ({}, True)])
def test_a_walk_in_can_be_given_time_for_a_list(olga, event, first_game, ticked, is_closed):
    done(on_board(olga, event, "walk-in", name="Cy", **ticked))
    assert bool(Entrant.objects.get(name="Cy").closed) == is_closed


def test_a_player_who_drops_out_leaves_the_list_that_they_played(olga, event, ann, first_game):
    done(opening(olga, event))
    done(ann.do("withdraw"))
    done(on_board(olga, event, "reveal"))
    assert lists_shown(event, 1) == ["Anvil", "Bulwark"]
    assert Client().get(ann.entrant.receipt.get_absolute_url()).status_code == 404
    assert "You have dropped out" in text(ann.client.get(ann.url))


def test_a_deleted_account_leaves_its_results_and_takes_its_hidden_list(olga, event, ann, first_game):
    Claim.objects.create(pairing=first_game, by="first", outcome="second", comment="Ann was robbed")
    done(opening(olga, event))
    ann.submit(tanks(5, "Hammer"))
    delete_account(ann)
    done(on_board(olga, event, "reveal"))
    table = [(str(placing.entrant), placing.points) for placing in standings(History(event))]
    assert table == [("Bob", 3), ("A former player", 0)]
    assert ann.entrant.left
    assert lists_shown(event, 1) == ["Anvil", "Bulwark"]
    assert not FrozenList.objects.filter(title="Hammer").exists()
    assert Claim.objects.get().comment == ""


def test_a_deleted_account_that_was_never_paired_takes_its_hidden_list(olga, event, ann, bob):
    cy = Player(event, "Cy")
    cy.submit(tanks(1))
    done(on_board(olga, event, "reveal"))
    paired(event, (ann.entrant, bob.entrant))
    done(opening(olga, event))
    delete_account(cy)
    assert not Receipt.objects.exists()


def test_a_players_download_has_their_games_and_only_their_own_words(ann, first_game):
    claimed(first_game, "first", 9, 2, by="first")
    Claim.objects.create(pairing=first_game, by="second", outcome="disputed", comment="It was a draw")
    [entry] = Holder.personal_data(User.objects.get(holding__entrant=ann.entrant))
    [game] = entry["games"]
    assert (game["round"], game["players"]) == (1, ["Ann", "Bob"])
    assert [(said["outcome"], said["first_score"]) for said in game["said"]] == [("first", "9")]


def test_an_event_with_rounds_is_deleted_only_with_its_club(olga, club, event, ann, bob, first_game):
    done(ann.do("withdraw"))
    done(bob.do("withdraw"))
    assert "The event has rounds" in refused(on_board(olga, event, "delete"))
    club.delete()
    assert not Pairing.objects.exists()


def test_a_player_is_told_of_new_limits_and_takes_them_in_the_same_list(olga, event, ann, first_game):
    saved = Holder.objects.get(entrant=ann.entrant).saved
    done(opening(olga, event, armour_units=9))
    assert "Armour units: 9 at the event, but your list is set to 6." in text(ann.client.get(ann.url))
    assert "Armour units 6 of 6" in text(ann.client.get(saved.get_absolute_url()))
    builder = done(ann.do("take-limits", list=saved.key))
    assert builder == saved.get_absolute_url()
    assert "Armour units 6 of 9" in text(ann.client.get(builder))
    assert "not the event's" not in text(ann.client.get(ann.url))
    done(ann.client.post(builder, {"do": "undo"}))
    assert "Armour units 6 of 6" in text(ann.client.get(builder))


def test_the_events_page_names_a_players_game_and_tells_a_latecomer_what_to_do(event, bob, first_game):
    assert "Table 1: Ann v Bob" in text(bob.client.get(event.get_absolute_url()))
    for_a_stranger = text(Client().get(event.get_absolute_url()))
    assert "Table 1" not in for_a_stranger
    assert "To join late, ask the organiser." in for_a_stranger


def test_an_early_reveal_says_whom_it_shuts_out(olga, event, ann):
    page = text(olga.get(f"{event.get_absolute_url()}board/?open=reveal"))
    assert "This closes the lists early." in page
    assert "Still missing: 1." in page


def test_the_deadline_page_says_how_to_reach_a_round_that_is_paired_already(olga, event, ann, bob, first_game):
    assert "undo" not in text(olga.get(address(event)))
    paired(event, (ann.entrant, bob.entrant))
    assert "For new lists in round 2, first undo its pairing." in text(olga.get(address(event)))
