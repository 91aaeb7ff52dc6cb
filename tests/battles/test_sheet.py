"""What the sheet's page and its answers draw."""

import json
import re

import pytest
from django.utils.html import strip_tags

from armybuilder.battles import naming
from armybuilder.battles.models import BattleSide
from tests.sixth_game.test_sixth_game import skirmish  # noqa: F401
from tests.support import ROOT, list_file, unit

from .phones import TREADS, Table, fields

pytestmark = pytest.mark.django_db

CARRIERS = list_file("gev", unit("micv", 2, unit("infantry", 3)), unit("heavy-tank", 5))


def phone_with(*file):
    return Table(*file).new_battle()[0]


def sheet_of(phone, **query):
    return phone.client.get(phone.url("battle"), query).text


def pieces_in(html):
    return re.findall(r'id="piece-([\d-]+)"', html)


@pytest.mark.parametrize("game", ["gev", "wwii", "ground-war", "stargrunt", "one-hour"])
def test_the_server_takes_the_mark_of_every_button(game):
    phone = phone_with(json.loads((ROOT / "tests/released/0.1.0" / f"{game}.json").read_text("utf-8")))
    buttons = re.findall(r'name="mark"\s+value="(.*?)"', sheet_of(phone))

    answer = phone.send(*(fields(button, counter) for counter, button in enumerate(buttons, 1)))

    assert len(buttons) > 10
    assert answer.status_code == 200
    assert "refusals" not in answer.text


def test_a_sixth_game_gets_a_sheet(skirmish):  # noqa: F811
    page = sheet_of(phone_with(list_file("skirmish", unit("knight", 2))))

    assert 'aria-label="#2 Knight: Destroyed"' in page


def test_an_answer_draws_only_the_marked_piece_and_what_holds_it():
    answer = phone_with(CARRIERS).send(fields("2:0.0:4:destroyed:1", 1)).text

    assert pieces_in(answer) == ["2-0-2", "2-0-0-4"]
    assert 'id="log"' not in answer


def test_every_answer_has_the_offers_that_stand():
    phone = phone_with(CARRIERS)
    phone.send(fields("1:0:1:destroyed:1", 1))

    answer = phone.send(fields("1:1:1:disabled:1", 2), since=1).text

    assert "Lose 3 passengers too" in answer


def test_a_page_from_before_the_end_is_drawn_again_with_nothing_to_tap():
    phone = phone_with()
    frame = re.search(r'data-frame="(\d+)"', sheet_of(phone))[1]
    phone.client.post(phone.url("end"))

    answer = phone.client.get(phone.url("news"), {"since": 0, "frame": frame}).text

    assert "This battle has ended" in answer
    assert all("disabled" in button for button in re.findall(r'<button\s+name="mark".*?>', answer, re.DOTALL))


def test_thousands_of_pieces_are_paged_and_each_keeps_its_holder():
    phone = phone_with(list_file("gev", unit("micv", 90, unit("infantry", 30))))

    own = [piece for piece in pieces_in(sheet_of(phone, page="side-1:2")) if piece.startswith("1-")]

    # Six carriers with their squads are 186 pieces, so the first page ends 13 squads into the seventh.
    assert own[:2] == ["1-0-7", "1-0-0-194"]
    assert len(own) == 201


def test_with_javascript_off_a_mark_leads_back_to_its_piece():
    phone = phone_with()

    response = phone.client.post(phone.url("marks"), {"mark": f"{TREADS}:4", "tab": "side-1", "page": ""})

    assert response.url == f"{phone.url('battle')}?tab=side-1#piece-1-1-1"


def words_on(phone):
    return " ".join(strip_tags(sheet_of(phone)).split())


def test_each_carrier_has_its_name_and_its_passengers_say_whose_they_are():
    words = words_on(phone_with(CARRIERS))

    assert "#2 MICV" in words
    assert "Infantry Squad In #2" in words


def test_a_line_has_the_rule_of_its_one_shot():
    assert "at armour, at Offense 5" in words_on(phone_with(list_file("wwii", unit("hwinf-panzerfaust"))))


def test_a_squad_shows_its_heavy_weapon():
    words = words_on(phone_with(list_file("gev", unit("infantry", heavy_weapon="mortar"))))

    assert re.search(r"Heavy weapon: Mortar .* · .*range \d", words)


def test_a_spectators_tab_has_the_name_of_its_side():
    phone = phone_with()
    side = BattleSide.objects.get(number=2)
    naming.rename(side.battle, {2: "Sam"})

    assert ">Sam</a>" in phone.client.get(f"/watch/{side.battle.watch_key}/").text


def test_a_disabled_piece_says_in_which_turn():
    phone = phone_with(CARRIERS)
    phone.client.post(phone.url("marks"), {"mark": "0::1:turn:2"})
    phone.client.post(phone.url("marks"), {"mark": "1:1:1:disabled:1"})
    phone.client.post(phone.url("marks"), {"mark": "0::1:turn:3"})

    assert "Disabled in turn 2" in words_on(phone)
