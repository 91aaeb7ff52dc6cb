from datetime import timedelta

import pytest
from django.test import Client

from . import world
from .world import NEXT_WEEK, Player, clock, done, on_board, refused, tanks, text


def status(client, receipt):
    return client.get(receipt.get_absolute_url()).status_code


def test_the_button_reveals_only_the_lists_that_stand_and_ends_submissions(olga, event, ann):
    replaced, stands = ann.submit(tanks(1, "Replaced")), ann.submit(tanks(2, "Stands"))
    others = {name: Player(event, f"By {name[0]}") for name in ("Returned", "Withdrawn", "Expelled")}
    hidden = [replaced, *(player.submit(tanks(3, name)) for name, player in others.items())]
    done(others["Returned"].ruled(olga, "return", comment="No"))
    done(others["Withdrawn"].do("withdraw"))
    done(others["Expelled"].ruled(olga, "remove"))
    assert status(Client(), stands) == 404
    done(on_board(olga, event, "reveal"))
    assert [status(Client(), receipt) for receipt in (stands, *hidden)] == [200, 404, 404, 404, 404]
    page = text(Client().get(event.get_absolute_url()))
    assert [name for name in ("Stands", "Replaced", *others) if name in page] == ["Stands"]
    assert "The lists have been revealed" in refused(ann.sending(tanks(3)))


def test_lists_reveal_themselves_at_the_set_time_and_no_edit_seals_them_again(olga, club, set_clock):
    moment = NEXT_WEEK + timedelta(hours=1)
    event = world.announce(olga, club, reveal_at=clock(moment))
    receipt = Player(event, "Ann").submit(tanks(1))
    set_clock(moment - timedelta(seconds=1))
    assert status(Client(), receipt) == 404
    set_clock(moment)
    assert status(Client(), receipt) == 200
    done(world.editing(olga, event, reveal_at=clock(moment + timedelta(days=9))))
    assert status(Client(), receipt) == 200


def test_an_organiser_who_plays_sees_verdicts_and_their_own_list_until_the_reveal(olga, club, event, ann):
    own, url = Player(event, "Olga", client=olga).submit(tanks(1, "My own")), event.get_absolute_url()
    receipt = ann.submit(tanks(6))
    done(on_board(olga, event, "blind"))
    done(world.editing(olga, event, armour_units=5))
    row = world.start_catalogue(olga, club)
    done(olga.post(row.draft_url, {"do": "ban:heavy-tank"}))
    pages = [url, f"{url}board/", f"{url}pack/", f"{ann.url}rulings/", f"{row.draft_url}review/"]
    seen = " ".join(text(olga.get(page)) for page in pages)
    assert [words for words in ("Iron fist", "6 of 5", "Remove 6") if words in seen] == []
    assert all(words in seen for words in ("Ann Not legal", "My own", "1 hidden list is not checked"))
    assert (status(olga, own), status(olga, receipt)) == (200, 404)
    assert olga.get(f"{url}pack/?player={ann.entrant.key}").status_code == 404
    assert "only verdicts" in refused(olga.post(ann.entrant.private_url), 403)
    done(on_board(olga, event, "reveal"))
    assert (status(olga, receipt), olga.get(f"{url}lists.zip").status_code) == (200, 200)


def test_a_sealed_list_cannot_be_published_and_a_revealed_one_is_published_as_frozen(olga, club, event, ann):
    receipt = ann.submit(tanks(2))
    assert olga.get(f"{club.get_absolute_url()}publish/?receipt={receipt.key}").status_code == 404
    done(on_board(olga, event, "reveal"))
    pat = world.member("pat")
    assert (
        pat.get(f"{world.start_club(pat, 'York').get_absolute_url()}publish/?receipt={receipt.key}").status_code == 404
    )
    done(world.publishing(olga, club, f"receipt={receipt.key}", player="Ann"))
    assert club.forces.get().frozen == receipt.frozen


@pytest.mark.parametrize("revealed", [False, True])
def test_a_match_up_against_a_receipt_keeps_the_seal(olga, event, ann, revealed):
    receipt, bob = ann.submit(tanks(2)), Client()
    mine = world.save_list(bob, tanks(1, "Mine")).get_absolute_url()
    if revealed:
        done(on_board(olga, event, "reveal"))
    assert ("Iron fist" in text(bob.get(f"{mine}match-up/", {"against": receipt.get_absolute_url()}))) is revealed
