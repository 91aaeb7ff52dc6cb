import pytest
from django.test import Client

from armybuilder.lists import drafts
from armybuilder.lists.models import FrozenList
from tests.trust.steps import delete_account

from . import world
from .world import Player, done, on_board, save_list, tanks, text


@pytest.fixture
def event(olga, club):
    return world.announce(olga, club, *({"name": name, "s-armour_units": 6} for name in ("Defence", "Attack")))


@pytest.fixture
def ann(event):
    return Player(event, "Ann", event.sides.first())


def names_of_lists(player):
    versions = drafts.versions_of(player.entrant.owners()[0])
    return sorted(drafts.Draft.of(version).army.name for version in versions)


def build_and_submit(player):
    builder = done(player.do("build"))
    done(player.client.post(builder, {"do": "add::heavy-tank"}))
    done(player.do("submit", list=builder.split("/")[2]))
    return builder


def test_a_list_made_for_an_event_is_named_after_its_player_and_side_unless_it_has_a_name(ann):
    done(ann.do("build"))
    ann.submit(tanks(1, name=""))
    ann.submit(tanks(1, name="Ann: my best"))
    done(ann.do("adapt", list=save_list(ann.client, tanks(9, name="")).key))
    assert names_of_lists(ann) == ["", "Ann: Defence", "Ann: Defence", "Ann: Defence", "Ann: my best"]
    assert ann.entrant.receipt.title == "Ann: my best"


def test_with_no_sides_it_is_named_after_the_event(olga, club):
    bob = Player(world.announce(olga, club, name="Club night"), "Bob")
    done(bob.do("build"))
    assert names_of_lists(bob) == ["Bob: Club night"]


def test_an_unnamed_list_that_is_brought_is_shown_by_player_and_side_and_stays_unnamed(olga, event, ann):
    done(ann.do("submit", list=save_list(ann.client, tanks(1, name="")).key))
    done(on_board(olga, event, "reveal"))
    url = event.get_absolute_url()
    receipt = ann.entrant.receipt.get_absolute_url()
    for page in (url, f"{url}board/", f"{url}pack/", f"{ann.url}rulings/", receipt, f"{receipt}print/"):
        words = text(olga.get(page))
        assert ("Ann: Defence" in words, "Untitled" in words) == (True, False), page
    assert names_of_lists(ann) == [""]


def test_the_name_follows_a_new_name_and_side_and_is_no_change_to_submit(olga, event, ann):
    build_and_submit(ann)
    assert "not submitted" not in text(ann.client.get(ann.url))
    done(ann.ruled(olga, "amend", name="Ann Lee", side=event.sides.last().pk))
    assert ann.entrant.receipt.title == "Ann Lee: Attack"
    assert "not submitted" not in text(ann.client.get(ann.url))
    assert names_of_lists(ann) == ["Ann: Defence"]


def test_a_revealed_list_does_not_keep_the_name_of_a_player_who_deletes_their_account(olga, event):
    player = Player(event, "Zebedee Q", event.sides.first())
    build_and_submit(player)
    url = player.entrant.receipt.get_absolute_url()
    done(on_board(olga, event, "reveal"))
    delete_account(player.client)
    assert "A former player: Defence" in text(Client().get(url))
    assert "zebedee" not in str(list(FrozenList.objects.values())).lower()


def test_the_builder_says_whether_the_event_has_the_list_as_it_stands(olga, ann):
    builder = build_and_submit(ann)
    assert "Spring clash Submitted" in text(ann.client.get(builder))
    done(ann.client.post(builder, {"do": "add::heavy-tank"}))
    assert "Spring clash Changed since you submitted it" in text(ann.client.get(builder))
    done(ann.ruled(olga, "return", comment="No"))
    assert "Spring clash Returned to you" in text(ann.client.get(builder))
