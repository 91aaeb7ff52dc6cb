"""What the pages of a club night point out, before a slip and after one."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from armybuilder.clubs.models import Entrant, Event
from tests.clubs.world import Player, done, refused, tanks, text

from .league import claimed, paired, seat
from .tables import Table, press, says
from .test_desk import address, changing

LOWER = "The winner has the lower score."


@pytest.fixture
def table(olga, event):
    return Table(olga, event)


def entry_of(player):
    return text(player.client.get(player.url))


def test_the_rounds_page_follows_a_game_from_its_battle_to_its_settling(table, olga, event):
    def desk(query=""):
        return text(olga.get(address(event, query)))

    assert "have begun" not in desk("?open=undo")
    battle = table.start()
    assert "Ann v Bob Battle under way" in desk()
    assert "Ann (table 1: battle under way)" in desk()
    assert "These battles have begun." in desk("?open=undo")
    done(table.ann.client.post(f"{battle.get_absolute_url()}end/"))
    assert "Ann v Bob Battle ended, not confirmed" in desk()
    assert "Bob (table 1: battle ended, not confirmed)" in desk()
    for by, words in (("first", "not confirmed by Bob"), ("second", "agreed"), ("organiser", "settled")):
        claimed(table.pairing, "draw", by=by)
        assert f"Ann v Bob A draw · {words}" in desk()


def test_an_undo_does_not_cut_off_a_battle_that_the_organiser_was_not_shown(table, olga, event):
    before_the_battle = olga.get(address(event, "?open=undo"))
    battle = table.start()
    warning = press(olga, before_the_battle, "Undo the round")
    assert "A battle has begun at table 1" in refused(warning)
    assert event.rounds.get().pairings.get().battle == battle

    done(press(olga, warning, "Undo the round"))
    assert not event.rounds.exists()
    assert table.ann.client.get(battle.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("change", ["undo", "swap"])
def test_a_battle_that_loses_its_table_tells_its_players(table, olga, event, change):
    seat(event, "Cy")
    battle = table.start()
    sheet_url = battle.get_absolute_url()
    open_sheet = table.bob.client.get(sheet_url)
    assert "no longer counts" not in text(open_sheet)
    version, frame = (re.search(rf'data-{name}="(\d+)"', open_sheet.text)[1] for name in ("version", "frame"))

    if change == "undo":
        done(press(olga, address(event, "?open=undo"), "Undo the round"))
    else:
        done(olga.post(address(event), changing(olga, event, "swap", "Bob", "Cy")))

    for rest in ("", "result/", f"news/?since={version}&frame={frame}"):
        page = table.bob.client.get(sheet_url + rest)
        assert "this battle no longer counts" in text(page)
        assert f'href="{event.get_absolute_url()}"' in page.text


def test_who_sits_out_and_the_note_come_along_to_pairing_by_hand(olga, event):
    players = seat(event, "Ann", "Bob", "Cy")
    by_hand = olga.get(done(press(olga, address(event), "Pair by hand", sitting_out=players["Cy"].pk, note="Friday")))
    assert not event.rounds.exists()
    assert re.findall(r'name="sitting_out"\s+value="(\d+)"\s+checked', by_hand.text) == [str(players["Cy"].pk)]
    assert 'value="Friday"' in by_hand.text


def test_the_address_of_an_undone_first_rounds_table_leads_to_the_entry(table, olga, event):
    done(press(olga, address(event, "?open=undo"), "Undo the round"))
    assert f'href="{table.ann.url}"' in table.ann.client.get(table.url).text


def test_a_rounds_public_page_says_which_result_is_unconfirmed(table, event):
    page = f"{event.get_absolute_url()}rounds/1/"
    claimed(table.pairing, "draw", by="first")
    assert "A draw · unconfirmed" in text(Client().get(page))
    claimed(table.pairing, "draw", by="second")
    assert "unconfirmed" not in text(Client().get(page))


def test_a_swap_does_not_cut_off_a_battle_that_the_organiser_was_not_shown(table, olga, event):
    seat(event, "Cy")
    form = changing(olga, event, "swap", "Bob", "Cy")
    table.start()
    assert "A battle has begun at table 1" in refused(olga.post(address(event), form))
    assert event.rounds.get().pairings.get() == table.pairing
    done(olga.post(address(event), changing(olga, event, "swap", "Bob", "Cy")))
    assert event.rounds.get().pairings.get().second.name == "Cy"


def test_an_old_address_leads_only_to_the_visitors_own_entry(table, event):
    table.pairing.delete()
    page = table.ann.client.get(table.url)
    assert page.status_code == 404
    assert table.ann.url in page.text
    assert table.bob.url not in page.text
    for players in (f"{table.ann.entrant.pk}-{table.bob.entrant.pk}", "9" * 30 + "-1", "x"):
        for by in ("first", "organiser"):
            answer = Client().post(f"{table.url}?as={by}", {"players": players})
            assert answer.status_code == 404
            assert table.ann.url not in answer.text


@pytest.mark.parametrize(
    ("scores", "outcome", "caution"),
    [
        (("2", "200"), "first", LOWER),
        (("200", "2"), "second", LOWER),
        (("2", "200"), "draw", "It is a draw, but the scores differ."),
        (("2", "2"), "first", "There is a winner, but the scores are level."),
    ],
)
def test_an_outcome_against_the_scores_is_saved_and_pointed_out(table, olga, scores, outcome, caution):
    done(says(table.ann, *scores, outcome=outcome))
    assert table.result.counted.outcome == outcome
    assert f"{caution} If that is a slip" in entry_of(table.ann)
    assert caution in entry_of(table.bob)
    assert f"{caution} If that is a slip" in text(olga.get(done(press(olga, table.url, "Save the result"))))


def test_nothing_is_pointed_out_when_the_higher_score_wins(table):
    done(says(table.ann, "200", "2", outcome="first"))
    assert "slip" not in entry_of(table.ann)
    assert LOWER not in entry_of(table.bob)


@pytest.mark.parametrize("speakers", [["first", "second"], ["organiser"]])
def test_a_finished_game_leads_with_its_result_and_offers_no_battle(table, speakers):
    for by in speakers:
        claimed(table.pairing, "first", 12, 3, by=by)
    assert "You played Bob . Ann won, 12 to 3." in entry_of(table.ann)
    for url in (table.ann.url, table.url):
        assert "Start the battle" not in text(table.ann.client.get(url))


def test_one_who_has_dropped_out_has_their_rounds_in_brief(table):
    claimed(table.pairing, "first", 12, 3, by="first")
    done(table.bob.do("withdraw"))
    page = entry_of(table.bob)
    assert "Your rounds Round 1 against Ann Ann won, 12 to 3" in page
    assert "You play" not in page
    assert "Start the battle" not in page + text(table.bob.client.get(table.url))


def test_a_newcomer_between_rounds_is_told_that_they_play_in_the_next(table, event):
    Event.objects.update(revealed_at=None)
    late = Player(event, "Late")
    assert "You sit this round out" in entry_of(late)
    claimed(table.pairing, "draw")
    assert "You have no game in this round. You will be paired in the next." in entry_of(late)


def test_players_with_no_list_are_marked_and_the_reveal_waits_for_the_deadline(olga, event, ann):
    bob, cy, dev = seat(event, "Bob", "Cy", "Dev").values()
    paired(event, (ann.entrant, bob), (cy, dev))
    assert "has no list" not in text(olga.get(address(event)))
    ann.submit(tanks(1))
    Entrant.objects.filter(pk=cy.pk).update(state="returned")
    page = text(olga.get(address(event)))
    assert "Ann v Bob No result yet Bob has no list" in page
    assert "Cy's list was returned Dev has no list" in page
    assert f"until {event.when(event.deadline)}" in page
    assert "Reveal now" not in page
    Event.objects.update(deadline=timezone.now() - timedelta(hours=1))
    assert "Reveal now" in text(olga.get(address(event)))


def test_pairing_by_hand_shows_who_has_met_and_had_a_bye(olga, event):
    a, b, c = seat(event, *"ABC").values()
    paired(event, (a, b), bye=c)
    paired(event, (a, c), bye=b)
    page = text(olga.get(address(event, "pair/")))
    assert "A 0 points · has met B , C Who sits out" in page
    assert "B 3 points · has met A · has had a bye" in page


def test_correcting_an_earlier_round_leads_back_to_that_round(table, olga, event):
    paired(event, (table.ann.entrant, table.bob.entrant))
    back = address(event, "?round=1")
    assert f'class="back" href="{back}"' in olga.get(table.url).text
    assert done(press(olga, table.url, "Save the result", first_score="1", second_score="2")) == back


@pytest.mark.parametrize(("players", "is_larger"), [(7, True), (8, False)])
def test_the_projector_has_larger_type_for_few_players(event, players, is_larger):
    first, second, *_ = seat(event, *"ABCDEFGH"[:players]).values()
    paired(event, (first, second))
    assert ("projector few" in Client().get(f"{event.get_absolute_url()}standings/?screen=1").text) == is_larger


def test_a_player_with_no_list_is_named_before_the_pairing_and_told_after_it(olga, event, ann):
    bob = Player(event, "Bob")
    desk = f"{event.get_absolute_url()}rounds/"
    assert "No list from" not in text(olga.get(desk))
    ann.submit(tanks(2))
    assert "No list from Bob." in text(olga.get(desk))
    paired(event, (ann.entrant, bob.entrant))
    assert "You have no list that counts." in text(bob.client.get(bob.url))
    assert "You have no list that counts." not in text(ann.client.get(ann.url))


def test_only_an_organiser_is_led_from_a_table_to_the_record_of_its_battle(olga, event):
    table = Table(olga, event)
    record = f"/watch/{table.fight().watch_key}/result/"
    assert record in olga.get(table.url).text
    assert "12 to 6" in text(olga.get(record))
    assert record not in Client().get(table.url).text
