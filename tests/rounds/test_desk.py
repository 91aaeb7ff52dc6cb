"""The organiser's Rounds page: pairing, swapping, undoing and printing."""

import re
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armybuilder.clubs.models import Entrant, Event, Pairing
from armybuilder.clubs.rounds import matching, pairings, played_lists
from armybuilder.clubs.rounds.history import History
from tests.battles import table as battles
from tests.clubs import world
from tests.clubs.world import Player, done, refused, tanks, text

from .league import claimed, paired, seat


def address(event, rest=""):
    return f"{event.get_absolute_url()}rounds/{rest}"


def pairing_up(organiser, event, number=1, by_hand=None, **fields):
    if by_hand:
        fields |= {"by_hand": "on", **{f"table-{entrant.pk}": table for entrant, table in by_hand.items()}}
    return organiser.post(address(event, "pair/"), {"number": number, **fields})


def tables(event, index=-1):
    """Each table's number and its players' names."""
    results = History(event).rounds[index].results
    return [(result.pairing.table, *(each.name for each in result.pairing.players)) for result in results]


def games(event):
    return {"".join(sorted(names)) for _, *names in tables(event)}


def changing(organiser, event, do, one, other, query=""):
    """The form as the page gives it, with two players chosen by name."""
    page = organiser.get(address(event, query))
    options = re.findall(r'<option value="([^"]+)"[^>]*>\s*(\w+)', page.content.decode())
    tokens = {name: token for token, name in options}
    return {"do": do, "round": world.hidden(page, "round"), "one": tokens[one], "other": tokens[other]}


def change(organiser, event, *what, query=""):
    response = organiser.post(address(event, query), changing(organiser, event, *what, query=query))
    return text(organiser.get(done(response)))


def drop_out(entrant):
    Entrant.objects.filter(pk=entrant.pk).update(left="withdrawn")


@pytest.fixture
def five(event):
    return list(seat(event, *"ABCDE").values())


@pytest.fixture
def first_round(event, five):
    """A meets B, C meets D, and E has the bye."""
    a, b, c, d, e = five
    return paired(event, (a, b), (c, d), bye=e)


def test_one_tap_pairs_everyone_with_a_place_but_those_who_sit_out(olga, event, five):
    drop_out(five[0])
    done(pairing_up(olga, event, sitting_out=[five[0].pk, five[1].pk], note=" Tuesday  7pm "))
    (number, *players), (no_number, bye) = tables(event)
    assert (number, no_number, sorted([*players, bye])) == (1, None, ["C", "D", "E"])
    page = text(olga.get(address(event)))
    assert "0 of 1 result in · Tuesday 7pm" in page
    assert "Not paired: B ." in page


def test_the_next_round_goes_by_results_and_keeps_the_earlier_lists(olga, event, first_round):
    claimed(first_round[0], "first", 10, 0)
    claimed(first_round[1], "first", 5, 0)
    done(pairing_up(olga, event, 2))
    # B is last, so has the bye. Of A, C and E on 3 points, C has met D.
    assert games(event) in ({"AC", "DE", "B"}, {"AD", "CE", "B"})
    assert tables(event)[0][:2] == (1, "A")
    assert not Pairing.objects.filter(round__number=1, lists_kept=False).exists()


@pytest.mark.parametrize(("outcome", "may_meet_again"), [("unplayed", True), ("draw", False), (None, False)])
def test_a_game_that_was_not_played_is_no_meeting(event, outcome, may_meet_again):
    a, b, c, d = seat(event, *"ABCD").values()
    for pairing in paired(event, (a, b), (c, d)):
        if outcome:
            claimed(pairing, outcome)
    seen = set()
    for seed in range(12):
        made = pairings.pair(event, pairings.Wishes(2, despite_unfinished=True), Random(seed))
        seen |= games(event)
        made.delete()
    assert ("AB" in seen) == may_meet_again


@pytest.mark.parametrize(("sides", "are_opposed"), [(2, True), (3, False)])
def test_sides_are_opposed_only_where_there_are_exactly_two(olga, club, sides, are_opposed):
    event = world.announce(olga, club, *({"name": f"Side {n}", "s-armour_units": 6} for n in range(sides)))
    first, second, *_ = event.sides.all()
    seat(event, "A", "B", side=second)
    seat(event, "C", "D", side=first)
    named_first = set()
    for seed in range(12):
        made = pairings.pair(event, pairings.Wishes(1), Random(seed))
        named_first |= {name for _, name, _ in tables(event)}
        made.delete()
    assert (named_first == {"C", "D"}) == are_opposed


def test_pairing_twice_makes_one_round(olga, event, five):
    done(pairing_up(olga, event))
    before = tables(event)
    assert "Round 1 was paired already" in text(olga.get(done(pairing_up(olga, event))))
    assert (event.rounds.count(), tables(event)) == (1, before)
    assert "Round 2 is the next to pair" in refused(pairing_up(olga, event, 3))


def while_matching(monkeypatch, happening):
    real = matching.match

    def match(players, draw):
        monkeypatch.setattr(matching, "match", real)
        happening()
        return real(players, draw)

    monkeypatch.setattr(matching, "match", match)


def test_two_organisers_at_once_make_one_round(olga, event, five, monkeypatch):
    while_matching(monkeypatch, lambda: paired(event, five[:2]))
    done(pairing_up(olga, event))
    assert (event.rounds.count(), games(event)) == (1, {"AB"})


def test_a_player_who_leaves_while_the_round_is_matched_is_not_paired(olga, event, five, monkeypatch):
    while_matching(monkeypatch, lambda: drop_out(five[0]))
    done(pairing_up(olga, event))
    assert sorted("".join(games(event))) == list("BCDE")


def test_no_transaction_is_open_while_the_round_is_matched(olga, event, five, monkeypatch):
    depths = [len(connection.atomic_blocks)]
    while_matching(monkeypatch, lambda: depths.append(len(connection.atomic_blocks)))
    done(pairing_up(olga, event))
    assert depths[1] == depths[0]


@pytest.mark.parametrize(
    ("count", "reason"),
    [
        (0, "at least 2 players, and this one would have 0"),
        (1, "at least 2 players, and this one would have 1"),
        (257, "at most 256 players, and this one would have 257"),
    ],
)
def test_too_few_or_too_many_are_refused_before_any_matching(olga, event, monkeypatch, count, reason):
    seat(event, *(f"P{n}" for n in range(count)))
    monkeypatch.setattr(matching, "match", None)
    response = pairing_up(olga, event, note="Tuesday")
    assert reason in refused(response)
    assert b'value="Tuesday"' in response.content


def test_unfinished_games_are_named_before_the_next_round(olga, event, first_round):
    claimed(first_round[1], "first", by="first")
    claimed(first_round[1], "second", by="second")
    page = text(olga.get(address(event)))
    assert "C v D (round 1, disputed) A v B (round 1, no result) Pair round 2 anyway" in page
    assert page.index("Table 2") < page.index("Table 1")
    assert "since you opened the page" in refused(pairing_up(olga, event, 2))
    done(pairing_up(olga, event, 2, anyway="on"))
    assert "Disputed in another round: C v D" in text(olga.get(address(event)))


def test_by_hand_keeps_its_numbers_and_the_rest_are_matched(olga, event, five):
    a, b, c, *_ = five
    assert "Table for A 0 points" in text(olga.get(address(event, "pair/")))
    done(pairing_up(olga, event, by_hand={a: 1, c: 1, b: 0}))
    assert [(number, sorted(names)) for number, *names in tables(event)] == [
        (1, ["A", "C"]),
        (2, ["D", "E"]),
        (None, ["B"]),
    ]


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [
        ([4], "Table 4 needs two players, and has 1: A."),
        ([4, 4, 4], "Table 4 needs two players, and has 3: A, B, C."),
        ([4, "four"], "B's table: Enter a whole number."),
        ([4, -1], "B's table: Ensure this value is greater than or equal to 0."),
        ([4, 4, "", 5, 5], "E is given a table, and is also ticked to sit out."),
    ],
)
def test_a_slip_by_hand_is_named_and_nothing_typed_is_lost(olga, event, five, numbers, reason):
    response = pairing_up(olga, event, by_hand=dict(zip(five, numbers, strict=False)), sitting_out=five[4].pk)
    assert reason in refused(response)
    assert world.hidden(response, f"table-{five[0].pk}") == "4"
    assert response.content.count(b"checked") == 1
    assert not event.rounds.exists()


def test_two_players_swap_tables_and_a_second_tap_does_not_swap_them_back(olga, event, first_round):
    form = changing(olga, event, "swap", "B", "C")
    page = text(olga.get(done(olga.post(address(event), form))))
    assert "A plays C at table 1. B plays D at table 2." in page
    assert "The tables have changed" in refused(olga.post(address(event), form))
    assert tables(event) == [(1, "A", "C"), (2, "B", "D"), (None, "E")]


def test_a_stale_page_moves_nobody_once_a_players_opponent_has_changed(olga, event, first_round):
    stale = changing(olga, event, "swap", "A", "C")
    change(olga, event, "swap", "B", "E")
    assert "The tables have changed" in refused(olga.post(address(event), stale))
    assert tables(event) == [(1, "A", "E"), (2, "C", "D"), (None, "B")]


def test_nobody_is_moved_from_a_table_with_a_result(olga, event, first_round):
    form = changing(olga, event, "swap", "A", "C")
    claimed(first_round[1], "draw", by="second")
    assert "Table 2 has a result, so C cannot be moved." in refused(olga.post(address(event), form))


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [("A", "A", "two different players"), ("A", "B", "playing each other"), ("F", "G", "Neither F nor G is paired")],
)
def test_a_swap_that_would_change_nothing_says_so(olga, event, first_round, one, other, reason):
    seat(event, "F", "G")
    assert reason in refused(olga.post(address(event), changing(olga, event, "swap", one, other)))


def test_a_late_arrival_is_swapped_in_or_takes_on_the_bye(olga, event, first_round):
    seat(event, "F")
    assert "A plays F at table 1. B is out of this round." in change(olga, event, "swap", "F", "B")
    change(olga, event, "add-table", "B", "E")
    assert tables(event) == [(1, "A", "F"), (2, "C", "D"), (3, "B", "E")]


def test_a_late_arrival_cannot_take_a_round_past_its_limit(olga, event):
    *players, _, _ = seat(event, *(f"P{n}" for n in range(258))).values()
    paired(event, *zip(players[::2], players[1::2], strict=True))
    form = changing(olga, event, "add-table", "P256", "P257")
    assert "at most 256 players, and this one would have 258" in refused(olga.post(address(event), form))


def test_one_who_dropped_out_is_marked_and_is_never_left_with_the_bye(olga, event, five, first_round):
    drop_out(five[1])
    assert "B dropped out" in text(olga.get(address(event)))
    assert "B is out of this round." in change(olga, event, "swap", "B", "E")
    assert tables(event) == [(1, "A", "E"), (2, "C", "D")]


def test_a_player_swapped_for_nobody_leaves_their_opponent_a_bye(olga, event, first_round):
    assert "A has a bye. B is out of this round." in change(olga, event, "swap", "B", "Nobody")
    assert games(event) == {"A", "CD", "E"}


def test_a_swap_drops_the_link_to_a_battle_and_says_so(olga, event, first_round):
    battle = battles.play(olga, world.save_list(olga, tanks(1)).get_absolute_url())
    Pairing.objects.filter(table=1).update(battle=battle, lists_kept=True)
    assert "The battle begun at table 1 stays with its players" in change(olga, event, "swap", "A", "E")
    battle.refresh_from_db()
    assert not Pairing.objects.filter(battle=battle).exists()
    assert not Pairing.objects.filter(lists_kept=True).exists()


def test_a_swap_after_a_new_deadline_moves_kept_lists_and_brings_in_no_later_one(olga, event):
    players = [Player(event, name) for name in "ABCDE"]
    kept = {player.entrant.name: player.submit(tanks(1)) for player in players}
    a, b, c, d, _ = (player.entrant for player in players)
    played_lists.keep(paired(event, (a, b), (c, d)))
    Event.objects.filter(pk=event.pk).update(lists_for_round=2)
    players[1].submit(tanks(2))
    change(olga, event, "swap", "B", "C")
    change(olga, event, "swap", "D", "E")
    lists = [(each.lists_kept, each.first_receipt, each.second_receipt) for each in Pairing.objects.all()]
    assert lists == [(True, kept["A"], kept["C"]), (True, kept["B"], None)]


def test_a_swap_keeps_the_first_side_first_and_marks_a_rematch_and_one_side(olga, club):
    event = world.announce(olga, club, *({"name": name, "s-armour_units": 6} for name in ("Attack", "Defence")))
    attack, defence = event.sides.all()
    (a, b, e), (c, d) = seat(event, *"ABE", side=attack).values(), seat(event, *"CD", side=defence).values()
    paired(event, (a, b), bye=e)
    paired(event, (a, c), (b, d), bye=e)
    page = change(olga, event, "swap", "B", "C")
    assert tables(event)[:2] == [(1, "A", "B"), (2, "C", "D")]
    assert (page.count("Rematch"), page.count("Same side"), page.count("Had a bye before")) == (1, 2, 1)
    change(olga, event, "swap", "A", "D")
    assert tables(event)[:2] == [(1, "B", "D"), (2, "A", "C")]


def test_an_earlier_round_can_still_be_changed(olga, event, five, first_round):
    paired(event, five[:2])
    assert "Round 1" in change(olga, event, "swap", "A", "E", query="?round=1")
    assert tables(event, 0) == [(1, "E", "B"), (2, "C", "D"), (None, "A")]


def test_a_swap_that_makes_a_rematch_says_so(olga, event, five, first_round):
    a, b, c, d, e = five
    paired(event, (a, c), (b, d), bye=e)
    assert "more than once" not in change(olga, event, "swap", "D", "E")
    assert "A and B now meet more than once" in change(olga, event, "swap", "C", "B")


def test_undoing_twice_undoes_one_round(olga, event, five, first_round):
    form = {"do": "undo", "round": paired(event, five[:2])[0].round_id}
    done(olga.post(address(event), form))
    assert "has been undone since" in refused(olga.post(address(event), form))
    assert event.rounds.get().number == 1


def test_a_round_stays_once_it_has_a_result_a_new_deadline_or_a_successor(olga, event, five, first_round):
    form = {"do": "undo", "round": first_round[0].round_id}
    Event.objects.update(lists_for_round=2)
    assert "a new deadline has been opened" in refused(olga.post(address(event), form))
    claimed(first_round[0], "draw", by="first")
    assert "it has a result at table 1" in refused(olga.post(address(event), form))
    paired(event, five[:2])
    assert "a later round has been paired" in refused(olga.post(address(event), form))


def test_a_note_is_changed_but_not_over_another_organisers_unseen(olga, event, first_round):
    form = {"do": "note", "round": first_round[0].round_id, "seen": ""}
    done(olga.post(address(event), form | {"note": "<b>Friday"}))
    response = olga.post(address(event), form | {"note": "Monday"})
    assert "changed the note to “<b>Friday”" in refused(response)
    assert b'value="Monday"' in response.content
    assert "at most 200 characters" in refused(olga.post(address(event), form | {"note": "x" * 201}))
    assert event.rounds.get().note == "<b>Friday"


def test_a_cancelled_event_takes_no_change(olga, event, first_round):
    swap = changing(olga, event, "swap", "A", "C")
    Event.objects.update(cancelled=True)
    refused(pairing_up(olga, event, 2, anyway="on"))
    for do in ("swap", "undo", "note"):
        refused(olga.post(address(event), swap | {"do": do, "note": "Friday"}))
    assert (games(event), event.rounds.get().note) == ({"AB", "CD", "E"}, "")


def test_the_page_prompts_for_the_reveal_while_lists_are_hidden(olga, event, ann, first_round):
    ann.submit(tanks(1))
    assert "Lists are still hidden" in text(olga.get(address(event)))
    done(world.on_board(olga, event, "reveal"))
    assert "Lists are still hidden" not in text(olga.get(address(event)))


def test_the_board_offers_a_way_to_begin_and_then_counts_results(olga, event, five):
    board = f"{event.get_absolute_url()}board/"
    assert "Pair the players for round 1" in text(olga.get(board))
    one, other, _ = paired(event, five[:2], five[2:4], bye=five[4])
    claimed(one, "draw", by="first")
    claimed(other, "draw", by="first")
    claimed(other, "disputed", by="second")
    assert "Round 1 1 of 2 results in · 1 disputed" in text(olga.get(board))


def test_anyone_prints_the_pairings_by_table_or_by_name(event, five):
    a, b, c, d, e = five
    paired(event, (d, b), (c, e), bye=a)
    by_table = Client().get(address(event, "1/print/"))
    assert "1 D B 2 C E Bye A" in text(by_table)
    assert f"{event.get_absolute_url()}standings/" in by_table.content.decode()
    assert "A Bye B 1 D C 2 E D 1 B E 2 C" in text(Client().get(address(event, "1/print/?by=name")))
    assert [Client().get(address(event, f"{number}/print/")).status_code for number in (0, 2)] == [404, 404]


def test_pages_make_the_same_queries_and_grow_in_step_with_the_players(olga, club):
    queries, sizes = {}, {}
    for count in (6, 50, 200):
        event = world.announce(olga, club)
        players = list(seat(event, *(f"P{n:03}" for n in range(count))).values())
        for pairing in paired(event, *zip(players[::2], players[1::2], strict=True)):
            claimed(pairing, "draw")
        paired(event, *zip(players[::2], players[1::2], strict=True))
        olga.get(address(event))
        with CaptureQueriesContext(connection) as made:
            pages = [olga.get(address(event, rest)) for rest in ("", "pair/", "2/print/", "2/print/?by=name")]
        queries[count], sizes[count] = len(made), sum(len(page.content) for page in pages)
    assert queries[6] == queries[200]
    assert sizes[200] < 4 * sizes[50]
