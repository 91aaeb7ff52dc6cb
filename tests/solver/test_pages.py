import html
import re

import pytest

from armybuilder.accounts.models import User
from armybuilder.lists.models import SavedList
from tests.player import Player
from tests.sixth_game.test_sixth_game import skirmish  # noqa: F401
from tests.support import list_file, unit
from units.models import Design
from units.rules import registry

from .asking import counts

pytestmark = pytest.mark.django_db


def with_list(*units, ruleset="gev", **settings):
    player = Player()
    player.upload(list_file(ruleset, *units, **settings))
    return player


def offer(player, number=0, **asked):
    """The form that the page's button for a suggestion would send."""
    page = player.client.post(f"{player.url}finish/", asked).text.partition('id="answer"')[2]
    hidden = {name: html.unescape(value) for name, value in re.findall(r'hidden" name="(\w+)" value="([^"]*)"', page)}
    return hidden | {"suggestion": re.findall(r'name="suggestion" value="(\w+)"', page)[number]}


def apply(player, form):
    return player.client.post(f"{player.url}finish/apply/", form)


def test_a_suggestion_is_one_edit_that_keeps_the_ids_and_is_undone_in_one():
    player = with_list(unit("heavy-tank", 2), unit("micv", 1, unit("infantry", 3)))
    before = player.draft.army
    assert apply(player, offer(player, 1)).url == player.url
    assert (player.draft.report.totals["armour_units"], player.draft.report.totals["squads"]) == (12, 20)
    assert [entry.id for entry in player.draft.army.units[:2]] == [entry.id for entry in before.units]
    player.do("undo")
    assert player.draft.army == before


def test_looking_changes_nothing_and_a_retry_applies_once():
    player = with_list(unit("heavy-tank"))
    form = offer(player)
    assert player.saved.latest == 1
    assert [apply(player, form).status_code for _ in range(2)] == [302, 302]
    assert player.saved.latest == 2


@pytest.mark.parametrize("edit", [{"do": "add::gev"}, {"do": "about", "notes": "Mine"}])
def test_a_suggestion_for_a_list_that_has_since_changed_is_refused(edit):
    player = with_list(unit("heavy-tank"))
    form = offer(player)
    player.tap(edit)
    before = player.draft.army
    response = apply(player, form)
    assert (response.status_code, player.draft.army) == (409, before)
    assert "The list has changed" in response.text


def test_a_design_that_changed_after_it_was_shown_is_not_applied():
    player = with_list(ruleset="one-hour")
    design = Design.objects.create(owner=player.saved.owner, ruleset="one-hour", unit="troops", name="Mine", options={})
    form = offer(player, ticked="1", unit=f"design:{design.key}")
    Design.objects.filter(pk=design.pk).update(options={"models": 9})
    assert apply(player, form).status_code == 409
    assert player.draft.army.units == ()


def test_ticks_and_pins_decide_what_is_applied():
    player = with_list(unit("heavy-tank", 12), unit("light-tank"))
    apply(player, offer(player, -1, ticked="1", unit="add:light-gev", pin=player.id(1)))
    assert counts(player.draft.report) == {"heavy-tank": 11, "light-tank": 1, "light-gev": 1}


def test_only_what_is_in_my_list_overrides_the_ticks():
    player = with_list(unit("howitzer"))
    apply(player, offer(player, ticked="1", unit="add:gev", mine="1"))
    assert counts(player.draft.report) == {"howitzer": 6}


def test_a_list_with_no_budget_is_asked_for_one():
    player = Player().start("stargrunt")
    assert "What is the budget?" in player.page("finish/")
    for typed, message in (("many", "Most soldiers: must be a number"), ("", "Give a number")):
        response = player.client.post(f"{player.url}finish/budget/", {"s-max_soldiers": typed})
        assert (response.status_code, message in response.text) == (400, True)
    player.client.post(f"{player.url}finish/budget/", {"s-max_soldiers": "16"})
    apply(player, offer(player))
    assert player.draft.report.totals["soldiers"] == 16


def test_another_players_list_cannot_be_seen_or_finished():
    player, other = with_list(unit("gev")), Player().start()
    assert other.client.get(f"{player.url}finish/").status_code == 404
    assert other.client.post(f"{player.url}finish/apply/", offer(player)).status_code == 404


def test_what_a_player_typed_stays_text():
    player = with_list({"unit": "heavy-tank", "count": 13, "name": "<i>Rex</i>"})
    assert "Remove 1 × &lt;i&gt;Rex" in player.page("finish/")
    assert "<i>Rex" not in player.page("finish/")


@pytest.mark.parametrize("ruleset", registry.games())
def test_a_surprise_is_stored_only_when_it_is_kept(client, ruleset):
    response = client.get(f"/games/{ruleset}/surprise/", follow=True)
    address = response.redirect_chain[-1][0]
    assert (User.objects.count(), SavedList.objects.count()) == (0, 0)
    assert client.post(address, {"suggestion": "another"}).status_code == 400
    kept = client.post(address, {"suggestion": re.search(r'name="suggestion" value="(\w+)"', response.text)[1]})
    assert "<b>Legal</b>" in client.get(kept.url).text


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("/games/gev/surprise/?seed=x", "Seed: must be a number"),
        ("/games/gev/surprise/?seed=1&squads=-2", "Squads: cannot be negative"),
        ("/games/gev/find/?defence=x", "Defence: must be a number"),
    ],
)
def test_a_bad_value_in_an_address_is_named(client, address, message):
    response = client.get(address)
    assert (response.status_code, message in response.text) == (400, True)


def test_only_a_game_with_a_finder_offers_one(client):
    assert "Find a helicopter" in client.get("/games/gev/workshop/helicopter/").text
    assert "/find/" not in client.get("/games/wwii/calculator/").text
    assert client.get("/games/wwii/find/").status_code == 404


@pytest.mark.usefixtures("skirmish")
def test_a_game_with_no_solving_module_is_finished_and_mended_from_its_meters(client):
    player = with_list(unit("knight"), ruleset="skirmish")
    apply(player, offer(player))
    # The 7 coins left buy a knight for 5, or two archers for 6.
    assert counts(player.draft.report) == {"knight": 1, "archer": 2}
    player = with_list(unit("knight", 2, shield=True), ruleset="skirmish", coins=11)
    assert "Change 1 × Knight: drop Shield." in player.page("finish/")
    assert "12 of 12" in client.get("/games/skirmish/surprise/?seed=1").text


def test_a_list_can_be_mended_with_nothing_added():
    player = with_list(unit("heavy-tank", 13))
    apply(player, offer(player))
    assert (counts(player.draft.report), player.draft.label) == ({"heavy-tank": 12}, "Mended the list")


def test_a_suggestion_repeats_the_warning_that_its_helicopters_have_no_base():
    player = with_list(unit("helicopter", autocannons=1, fuel=5))
    assert "Helicopter Base" in player.page("finish/").partition('id="answer"')[2]


def test_a_surprise_is_kept_with_the_seed_that_was_rolled_for_an_emptied_box(client):
    page = client.get("/games/gev/surprise/?seed=7").text
    sent = dict(re.findall(r'name="(suggestion|rolled|once)" value="([^"]+)"', page))
    kept = client.post("/games/gev/surprise/", {**sent, "seed": ""})
    assert "Surprise 7" in client.get(kept.url).text


def test_a_surprise_with_no_budget_asks_for_one_in_words(client):
    page = client.get("/games/gev/surprise/?seed=1&armour_units=&squads=").text
    assert "Give a budget" in page
    assert "Keep this list" not in page


@pytest.mark.parametrize(("most", "cost"), [("1", "1.24"), ("1.24", "1.25")])
def test_the_cheapest_price_is_rounded_but_never_down_to_the_limit_that_it_breaks(client, most, cost):
    # A small hull at speed 3/1 with one autocannon is (10 × 4 + 1) ÷ 33 armour units.
    page = client.get("/games/gev/find/", {"first_move": 3, "autocannons": 1, "max_armour_units": most}).text
    assert f"The cheapest costs {cost} armour units." in page


def test_an_illegal_list_with_no_budget_is_offered_its_repair():
    squad = unit("squad", 1, unit("base", 1, unit("basic-rifle", 7)), unit("base", 1, unit("basic-rifle", 2)))
    player = with_list(unit("platoon", 1, squad), ruleset="stargrunt")
    assert "What is the budget?" in player.page("finish/")
    apply(player, offer(player))
    assert (player.draft.report.legal, player.draft.report.totals["soldiers"]) == (True, 9)


def test_each_repair_can_be_applied_and_gives_another_list():
    made = []
    for number in range(3):
        player = with_list(unit("heavy-tank", 6), unit("gev", 4), unit("missile-tank", 3))
        apply(player, offer(player, number))
        made.append(counts(player.draft.report))
        assert (player.draft.report.totals["armour_units"], player.draft.label) == (12, "Mended the list")
    assert len({tuple(each.items()) for each in made}) == 3


def test_the_page_offers_a_sound_force_until_the_player_names_the_units():
    player = with_list(ruleset="wwii", nations=["Germany"], year=1944, points=160)
    apply(player, offer(player))
    assert {piece.item.kind for piece in player.draft.report.force.pieces} == {"vehicle", "infantry"}

    player.do("undo")
    assert "notice warning" not in player.client.post(f"{player.url}finish/", {"ticked": 1, "unit": "add:inf"}).text
    apply(player, offer(player, ticked="1", unit="add:inf"))
    assert counts(player.draft.report) == {"inf": 10}
