"""What a player's entry page shows of the rounds."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clubs import world
from tests.clubs.world import Player, done, text

from .league import claimed, paired, seat
from .tables import Table, says


def shown_to(player):
    return text(player.client.get(player.url))


def test_an_event_with_no_round_shows_nothing_new(ann):
    assert ann.client.get(ann.url).context["panels"] == []


def test_the_page_opens_on_what_a_player_needs_at_the_table(olga, event):
    table = Table(olga, event)
    event.rounds.update(note="Friday at seven")
    page = table.ann.client.get(table.ann.url)
    wanted = ["Round 1, table 1", "Friday at seven", "You play Bob", "Steel rain", "Match-up", "Start the battle"]
    places = [text(page).index(words) for words in [*wanted, "Save the result", "Standings:", "Receipts"]]
    assert places == sorted(places)
    match_up = table.ann.client.get(page.context["meeting"].match_up.url)
    assert (match_up.context["source"].report.title, match_up.context["enemy"].title) == ("Iron fist", "Steel rain")
    assert "Your force has an answer to every target." in text(page)


def test_the_opponents_side_is_named_where_there_are_sides(olga, club):
    event = world.announce(olga, club, *({"name": name, "s-armour_units": 6} for name in ("Defence", "Attack")))
    ann, bob = (Player(event, name, side) for name, side in zip(("Ann", "Bob"), event.sides.all(), strict=True))
    paired(event, (ann.entrant, bob.entrant))
    assert "You play Bob (Attack)." in shown_to(ann)


def test_a_bye_and_sitting_out_say_so(event, ann, olga):
    late = Player(event, "Late")
    _, bye = paired(event, seat(event, "Bob", "Cy").values(), bye=ann.entrant)
    assert "You have a bye this round." in shown_to(ann)
    assert "you are in place 1, with 3 points" in shown_to(ann)
    assert "You sit this round out" in shown_to(late)
    for client in (ann.client, olga, late.client):
        assert "Ann has a bye" in text(client.get(f"/pairings/{bye.key}/"))


def test_a_missing_list_and_an_opponent_who_dropped_out_say_so(event, ann):
    ann.submit(world.tanks(1))
    bob = Player(event, "Bob")
    paired(event, (ann.entrant, bob.entrant))
    assert "Bob's list No list for this round A battle needs both lists, and Bob has none" in shown_to(ann)
    assert "A battle needs both lists, and you have none" in shown_to(bob)
    done(bob.do("withdraw"))
    assert "Bob has dropped out. If you have not played, speak to the organiser." in shown_to(ann)


def test_an_earlier_result_that_waits_for_the_player_is_linked_until_they_answer(olga, event):
    table = Table(olga, event)
    paired(event, bye=table.ann.entrant)
    assert "Give the result of round 1 against Bob" in shown_to(table.ann)
    done(says(table.bob, "1", "2", page=table.url))
    assert "Confirm or dispute round 1 against Bob" in shown_to(table.ann)
    assert "Round 1 against Ann Bob won, 2 to 1" in shown_to(table.bob)
    assert "Waits for you" not in shown_to(table.bob)
    claimed(table.pairing, "draw")
    assert "Waits for you" not in shown_to(table.ann)


def test_more_players_and_rounds_cost_no_more_queries(olga, event):
    table = Table(olga, event)

    def queries():
        with CaptureQueriesContext(connection) as made:
            shown_to(table.ann)
        return len(made)

    queries()
    few = queries()
    others = list(seat(event, *(f"Player {number}" for number in range(198))).values())
    for _ in range(3):
        tables = paired(event, *zip(others[::2], others[1::2], strict=True), (table.ann.entrant, table.bob.entrant))
        claimed(tables[0], "draw")
    assert queries() == few
