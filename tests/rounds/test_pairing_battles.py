"""The battle of a pairing: who gets into it, what it may show, and how its scores become the result."""

import io
import zipfile

import pytest
from django.test import Client
from django.urls import reverse

from armybuilder.battles.models import Battle
from armybuilder.clubs.models import Holder
from armybuilder.clubs.rounds import deadlines, locking
from armybuilder.clubs.rounds.results import result_of
from tests.battles.table import mark, names
from tests.clubs.world import NEXT_WEEK, Player, as_upload, done, on_board, refused, tanks, text
from tests.scenarios import writing
from tests.support import list_file, unit

from .league import paired, seat
from .tables import Table, destroyed, press, says, second_device

START, OPEN = "Start the battle", "Open the battle"


@pytest.fixture
def table(olga, event):
    return Table(olga, event)


def own_side(client, battle):
    return client.get(battle.get_absolute_url()).context["sheet"].seat.side


def result_url(battle):
    return f"{battle.get_absolute_url()}result/"


def test_both_taps_open_one_battle_with_each_player_on_their_own_side(table):
    pages = [(player.client, player.client.get(player.url)) for player in (table.bob, table.ann)]
    opened = {done(press(client, page, START)) for client, page in pages * 2}
    battle = Battle.objects.get()
    assert opened == {battle.get_absolute_url()}
    assert names(battle) == ["Ann", "Bob"]
    assert [side.frozen.title for side in battle.sides.all()] == ["Iron fist", "Steel rain"]
    assert [own_side(player.client, battle) for player in (table.ann, table.bob)] == [1, 2]
    assert "Invite an opponent" not in table.bob.client.get(battle.get_absolute_url()).text


def test_nobody_else_gets_into_it(table, olga):
    battle = table.start()
    form = {"do": "battle", "players": locking.line_up(table.pairing)}
    assert olga.post(f"{table.url}?as=first", form).status_code == 403
    assert olga.get(battle.get_absolute_url()).status_code == 404
    assert battle.key not in olga.get(table.url).text + Client().get(table.url).text


def test_a_second_device_shares_the_side_with_the_first(table):
    tablet = second_device(table.bob)
    done(press(tablet, table.bob.url, START))
    battle = Battle.objects.get()
    mark(tablet, battle, destroyed(1, 1))
    assert [own_side(client, battle) for client in (tablet, table.bob.client, table.ann.client)] == [2, 2, 1]
    assert battle.marks.count() == 1


def test_a_reissued_link_hands_the_side_to_the_new_device(table, olga):
    tablet = second_device(table.bob)
    battle = table.start()
    table.bob.ruled(olga, "reissue")
    phone = second_device(table.bob)
    done(press(phone, table.bob.url, OPEN))
    assert own_side(phone, battle) == 2
    assert [old.get(battle.get_absolute_url()).status_code for old in (tablet, table.bob.client)] == [404, 404]


@pytest.mark.parametrize("is_pruned", [False, True])
def test_a_deleted_battle_comes_back_with_its_marks(table, is_pruned):
    battle = table.fight()
    done(table.bob.client.post(f"{battle.get_absolute_url()}delete/"))
    if is_pruned:
        battle.sides.get(number=2).give_up()
    done(press(table.bob.client, table.bob.url, OPEN))
    assert own_side(table.bob.client, battle) == 2
    assert "Ann wins, 12 to 6" in text(table.bob.client.get(result_url(battle)))
    assert names(battle) == ["Ann", "Bob"]


def test_one_phone_plays_both_entries(olga, event, ann):
    ann.submit(tanks(2))
    walk_in = seat(event, "Bob")["Bob"]
    bobs_entry = done(ann.client.post(walk_in.private_url))
    done(ann.client.post(bobs_entry, {"do": "upload", "file": as_upload(tanks(3))}))
    done(on_board(olga, event, "reveal"))
    paired(event, (ann.entrant, walk_in))
    assert done(press(ann.client, bobs_entry, START)) == done(press(ann.client, ann.url, OPEN))
    battle = Battle.objects.get()
    assert [side.player is None for side in battle.sides.all()] == [True, False]
    mark(ann.client, battle, destroyed(1, 1), destroyed(2, 1))
    assert battle.marks.count() == 2


def test_an_organiser_who_helps_a_player_does_not_take_their_side(table, olga):
    second_device(table.ann, olga)
    done(press(olga, table.ann.url, START))
    battle = Battle.objects.get()
    assert battle.sides.get(number=1).player == table.ann.entrant.owners()[0]
    assert own_side(olga, battle) == 1


def test_a_deleted_account_takes_its_name_from_a_battle_that_it_never_opened(table):
    battle = table.start()
    battle.sides.filter(number=2).update(player=None)
    [bob] = table.bob.entrant.owners()
    Holder.before_deleting_user(bob)
    assert names(battle) == ["Ann", "Blue"]


def test_the_menu_and_the_result_page_lead_back_to_the_pairing(table):
    battle = table.start()
    for page in (battle.get_absolute_url(), result_url(battle)):
        assert f'href="{table.url}?as=second"' in table.bob.client.get(page).text
    assert f'href="{table.url}"' in Client().get(f"/watch/{battle.watch_key}/result/").text


def test_one_tap_each_makes_the_battles_scores_the_result(table):
    battle = table.fight()
    assert not table.result.is_in
    assert "The battle has ended: Ann won, 12 to 6" in text(table.ann.client.get(table.ann.url))
    done(press(table.bob.client, result_url(battle), "Confirm this result"))
    done(press(table.ann.client, table.ann.url, "Confirm this result"))
    assert (table.result.status, table.result.counted.scores) == ("agreed", (12, 6))
    assert [claim.from_battle for claim in table.result.by_players] == [True, True]


def test_a_player_may_keep_the_battles_scores_and_name_another_winner(table):
    table.fight()
    done(press(table.bob.client, table.bob.url, "Save the result", outcome="second"))
    assert (table.result.words, table.result.counted.from_battle) == ("Bob won, 6 to 12", True)


def test_a_battle_that_ends_differently_changes_no_result_but_says_so(table, olga):
    battle = table.fight()
    stale = table.bob.client.get(table.bob.url)
    done(press(table.ann.client, table.ann.url, "Confirm this result"))
    done(table.bob.client.post(f"{battle.get_absolute_url()}reopen/"))
    assert "The battle has been reopened." in text(table.ann.client.get(table.ann.url))
    mark(table.bob.client, battle, destroyed(1, 2))
    done(table.bob.client.post(f"{battle.get_absolute_url()}end/"))
    assert "reopened since you opened the page" in refused(press(table.bob.client, stale, "Confirm this result"))
    assert table.result.words == "Ann won, 12 to 6"
    for client, url in ((table.ann.client, table.ann.url), (table.bob.client, result_url(battle)), (olga, table.url)):
        assert "differ from this result. By the battle: A draw, 12 to 12" in text(client.get(url))
    done(press(table.ann.client, table.ann.url, "Use the battle's scores"))
    assert table.result.words == "A draw, 12 to 12"


def test_no_battle_starts_before_the_reveal_even_for_one_who_holds_both_entries(olga, event):
    table = Table(olga, event, revealed=False)
    page = text(table.ann.client.get(table.ann.url))
    assert "Bob's list Hidden until the reveal The battle can start once both lists are revealed." in page
    second_device(table.bob, table.ann.client)
    form = {"do": "battle", "players": locking.line_up(table.pairing)}
    assert "once both lists are revealed" in refused(table.ann.client.post(f"{table.url}?as=first", form))
    assert not Battle.objects.exists()


def downloaded(client):
    body = client.get(reverse("accounts:data")).content
    if not body.startswith(b"PK"):
        return body.decode()
    with zipfile.ZipFile(io.BytesIO(body)) as files:
        return " ".join(files.read(name).decode() for name in files.namelist())


@pytest.mark.parametrize("started_in_time", [True, False])
def test_a_later_rounds_sealed_list_leaks_nowhere(table, olga, event, started_in_time):
    if started_in_time:
        table.start()
    deadlines.open_for(event, 2, NEXT_WEEK, None, list(event.sides.all()))
    units = [{"unit": "heavy-tank", "count": 5, "name": "Sealedunit"}]
    sealed = table.bob.submit({**tanks(1, "Sealedlist"), "units": units})
    battle = Battle.objects.get() if started_in_time else table.start()
    [later] = paired(event, (table.ann.entrant, table.bob.entrant))
    later_url = f"/pairings/{later.key}/"
    ann, own = table.ann.client, table.ann.entrant.receipt.get_absolute_url()

    sheet, watch = battle.get_absolute_url(), f"/watch/{battle.watch_key}/"
    seen = [ann.get(url).text for url in (table.ann.url, table.url, later_url, sheet, f"{sheet}odds/")]
    seen += [Client().get(url).text for url in (table.url, later_url, watch, f"{watch}result/")]
    start = ann.post(f"{later_url}?as=first", {"do": "battle", "players": locking.line_up(later)})
    seen += [refused(start), downloaded(ann)]
    for secret in ("Sealedlist", "Sealedunit", sealed.key, sealed.frozen.summary):
        assert secret not in " ".join(seen)
    assert "Steel rain" in downloaded(ann)
    assert "Match-up" not in ann.get(later_url).text
    assert "Sealed" not in refused(ann.get(f"{own}match-up/", {"against": sealed.get_absolute_url()}))
    assert Battle.objects.count() == 1

    done(says(table.ann, "1", "2"))
    assert "Sealedlist" not in ann.get(later_url).text
    done(on_board(olga, event, "reveal"))
    assert "Sealedlist" in ann.get(later_url).text
    done(press(ann, table.ann.url, START))


@pytest.mark.parametrize(
    ("button", "words"),
    [("Bob won", "Bob won, 0 to 6"), ("Ann won", "Ann won, 6 to 0"), ("A draw", "A draw: Ann 6, Bob 0")],
)
def test_the_players_say_who_won_a_scenario_that_the_score_does_not_decide(olga, club, button, words):
    event = writing.event_from(olga, club, "gev:mark-iii-attack")
    ann, bob = (Player(event, name, side) for name, side in zip(("Ann", "Bob"), event.sides.all(), strict=True))
    ann.submit(list_file("gev", unit("ogre-mk-3")))
    bob.submit(list_file("gev", unit("heavy-tank"), unit("command-post")))
    done(on_board(olga, event, "reveal"))
    [pairing] = paired(event, (ann.entrant, bob.entrant))
    done(press(ann.client, ann.url, "Start the battle"))
    battle = Battle.objects.get(pairing=pairing)
    mark(ann.client, battle, destroyed(2, 1))
    done(ann.client.post(f"{battle.get_absolute_url()}end/"))
    page = text(ann.client.get(ann.url))
    assert "Ann scored 6, Bob scored 0" in page
    assert "Confirm this result" not in page
    done(press(ann.client, ann.url, button))
    assert result_of(pairing, pairing.claims.all()).words == words
    assert "the scores differ" not in text(bob.client.get(bob.url))
    assert "lower score" not in text(ann.client.get(ann.url))
    assert pairing.claims.get().from_battle
