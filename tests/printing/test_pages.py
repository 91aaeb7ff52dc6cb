"""What all the pages for the table have in common."""

import pytest
from django.test import Client
from django.utils.html import escape

from armybuilder.lists import store
from tests.support import cases, list_file, unit
from units.rules import registry

PAGES = ("print/", "cards/", "counters/", "reference/", "text/", "text/?format=markdown&length=compact")


def test_every_worked_list_and_every_empty_one_can_be_taken_to_the_table(save, client):
    for raw in [*(case["list"] for case in cases("lists.jsonl")), *map(list_file, registry.games())]:
        url = save(raw).get_absolute_url()
        assert [client.get(url + page).status_code for page in PAGES] == [200] * len(PAGES)


@pytest.mark.parametrize("page", [*PAGES, "counters/1.svg"])
def test_a_stranger_reads_a_page_only_through_the_share_link(save, page):
    saved = save(list_file("gev", unit("gev")))
    store.set_shared(saved.owner, saved.key, True)
    saved.refresh_from_db()
    assert Client().get(saved.get_absolute_url() + page).status_code == 404
    shared = Client().get(f"/s/{saved.share_key}/{page}")
    assert shared.status_code == 200
    assert saved.key not in shared.text


@pytest.mark.parametrize("page", PAGES)
def test_what_a_player_typed_is_never_markup(save, client, page):
    typed = {"name": "</textarea><u>", "notes": "</textarea><u>"}
    saved = save(list_file("gev", unit("micv", 1, unit("infantry") | typed) | typed) | typed)
    assert "<u>" not in client.get(saved.get_absolute_url() + page).text


@pytest.mark.parametrize("page", ["counters/?size=99", "counters/1.svg?colour=99", "text/?format=99"])
def test_an_unknown_choice_is_refused_by_name(save, client, page):
    answer = client.get(save(list_file("gev", unit("gev"))).get_absolute_url() + page)
    assert answer.status_code == 400
    assert page.partition("?")[2].removesuffix("=99") in answer.context["message"]


@pytest.mark.parametrize("page", PAGES[:5])
def test_reconstructed_ratings_are_called_so_wherever_they_are_shown(save, client, page):
    assert "our reconstruction" in client.get(save(list_file("wwii")).get_absolute_url() + page).text


@pytest.mark.parametrize("game", registry.games().values(), ids=registry.games())
def test_the_reference_holds_the_whole_manual_with_each_ruling_marked_as_ours(db, client, game):
    page = client.get(f"/games/{game.key}/reference/").text
    assert escape(game.manual.credit) in page
    for section in game.manual.sections:
        assert all(escape(text) in page for text in section.text)
        assert all(f"Our ruling.</b> {escape(text)}" in page for text in section.rulings)
