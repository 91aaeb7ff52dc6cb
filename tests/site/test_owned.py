"""Models I own: setting counts, the picker, the shopping list, and the counts in an account's life."""

import io
import json
import re
from dataclasses import replace
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.accounts import data, guests
from armybuilder.accounts.models import User
from armybuilder.catalogues import owned, personal
from armybuilder.catalogues.models import Collection
from armybuilder.server.pruning import prune
from tests.clubs import world
from tests.player import Player
from tests.support import check, list_file, shipped, unit
from units.models.keys import new_key
from units.rules import limits, owning

pytestmark = pytest.mark.django_db

PAGE, PASTE = "/games/gev/models/", "/games/gev/models/paste/"
TANK = "heavy-tank"


def own(client, counts, ruleset="gev", **fields):
    typed = {f"count.{key}": count for key, count in counts.items()}
    return client.post(f"/games/{ruleset}/models/", typed | fields)


def user_of(client):
    return User.objects.get(pk=client.session["_auth_user_id"])


def counts(client, ruleset="gev"):
    return owned.counts_of(user_of(client).pk, ruleset)


def fields_on(response):
    """What a browser would send from the page of counts, untouched."""
    return dict(re.findall(r'name="((?:count\.|was\.|shown_)[^"]+)"\s+value="([^"]*)"', response.text))


def with_list(*units):
    player = Player()
    player.upload({**list_file("gev", *units), "name": "Raid"})
    return player


def choose(client, address, way, shown, **fields):
    """Press a button under a preview."""
    sent = {"seen": shown.context["intake"].seen, "once": new_key(), **fields}
    return client.post(f"{address}?way={way}", sent)


def take(player, way):
    address = f"{player.url}models/"
    return choose(player.client, address, way, player.client.get(address))


def undo(client, change):
    return client.post(f"{PAGE}undo/", {"change": change}, follow=True)


def change_of(response):
    return response.url.rpartition("changed=")[2]


def left_on(page):
    return dict(re.findall(r'data-unit="([^"]+)">([^<]+)<', page))


def offered(page):
    return set(re.findall(r'id="u-([^"]+)"', page))


def own_vehicles(client, number):
    """Gives the player that many GEV-WWII vehicles, own-0 and on."""
    tiger = shipped("wwii").items["tiger-i"]
    items = [replace(tiger, key=f"own-{each}", name=f"Prototype {each}") for each in range(number)]
    personal.change(user_of(client), "wwii", lambda overlay: overlay.with_only(items), "")


# What counts as a model.


def test_passengers_are_multiplied_out_and_options_make_no_difference():
    carried = unit("micv", 2, unit("infantry", 3))
    report = check("gev", carried, unit("infantry", heavy_weapon="mortar"), unit("no-such-thing"))
    assert owning.models_needed(report.force) == {"micv": 2, "infantry": 7}


def test_formations_and_ammunition_are_no_models():
    def without_models(ruleset):
        catalogue = shipped(ruleset)
        return {item.key for item in catalogue.on_offer if not owning.is_model(item, catalogue.game)}

    assert without_models("stargrunt") == {"platoon", "squad", "base"}
    assert without_models("gev") == {"spare-light-missiles", "spare-heavy-missiles"}
    assert without_models("ground-war") == {"orbital-missile"}
    assert without_models("wwii") == without_models("one-hour") == set()


# From the catalogue.


def test_a_stranger_becomes_a_guest_only_by_changing_a_count(client):
    untouched = fields_on(client.get(PAGE))
    client.post(PAGE, untouched | {"q": "tank"})
    assert not User.objects.exists()

    client.post(PAGE, untouched | {f"count.{TANK}": "3"})
    assert counts(client) == {TANK: 3}
    assert counts(client, "wwii") == {}
    assert "3 models" in client.get("/models/").text


def test_my_lists_and_a_games_pages_lead_to_the_counts(client):
    assert 'href="/models/"' in client.get("/lists/").text
    assert f'href="{PAGE}"' in client.get("/models/").text
    assert f'href="{PAGE}"' in client.get("/games/gev/").text


def test_two_tabs_keep_each_others_counts(client):
    own(client, {TANK: 2, "gev": 1})
    first = second = fields_on(client.get(PAGE))
    client.post(PAGE, first | {f"count.{TANK}": "5"})
    client.post(PAGE, second | {"count.gev": "", "count.infantry": "9"})
    assert counts(client) == {TANK: 5, "infantry": 9}


def test_searching_and_paging_save_what_was_typed(client):
    address = "/games/wwii/models/"
    first = fields_on(client.get(address))
    on_first = next(name for name in first if name.startswith("count."))
    second = client.post(address, first | {on_first: "2", "page": "2"}, follow=True)
    assert "Page 2 of" in second.text

    on_second = next(name for name in fields_on(second) if name.startswith("count."))
    saved = client.post(address, fields_on(second) | {on_second: "4"}, follow=True)
    assert "Page 2 of" in saved.text

    found = client.post(address, fields_on(saved) | {on_second: "5", "q": "king tiger"}, follow=True)
    assert "count.tiger-ii" in fields_on(found)
    assert counts(client, "wwii") == {on_first.removeprefix("count."): 2, on_second.removeprefix("count."): 5}


@pytest.mark.parametrize("bad", ["-1", "1.5", "many", "20001", "9" * 5000, "\x00"], ids=range(6))
def test_a_bad_count_is_named_and_stays_in_its_field_and_the_rest_are_saved(client, bad):
    answer = own(client, {TANK: bad, "gev": 2}, q="infantry")
    assert answer.status_code == 400
    assert "Heavy Tank was not saved: type a whole number from 0 to 20,000." in answer.text
    assert fields_on(answer)[f"count.{TANK}"] == bad
    assert counts(client) == {"gev": 2}


@pytest.mark.parametrize("key", ["no-such-thing", "spare-light-missiles"])
def test_what_is_no_model_of_the_catalogue_is_refused(client, key):
    assert f"“{key}” is not among the models" in own(client, {key: 1}).text
    assert not Collection.objects.exists()


def test_a_players_own_units_are_paged_and_stay_counted_when_they_leave_the_catalogue(client):
    own(client, {TANK: 1})
    own_vehicles(client, 600)
    address = "/games/wwii/models/"
    assert len(client.get(address).context["rows"]) == 50
    assert "count.own-599" in fields_on(client.get(address, {"q": "prototype 599"}))
    own(client, {"own-599": 3, "tiger-i": 1}, "wwii")

    own_vehicles(client, 1)
    page = client.get(address, {"mine": "on"})
    shown = [(row.heading, row.item.name, row.count) for row in page.context["rows"]]
    assert shown == [("Not in your catalogue", "Prototype 599", 3), ("Vehicles and guns", "Tiger I", 1)]
    assert fields_on(client.get(address, {"q": "prototype 599"}))["count.own-599"] == "3"

    own(client, {"own-599": 0}, "wwii")
    own(client, {"own-599": 1}, "wwii")
    assert counts(client, "wwii") == {"own-599": 1, "tiger-i": 1}


# From a list, and by pasting.


@pytest.mark.parametrize(
    ("way", "after"), [("raise", {TANK: 5, "gev": 4, "howitzer": 1}), ("add", {TANK: 7, "gev": 5, "howitzer": 1})]
)
def test_a_list_raises_or_adds_as_its_preview_says_and_can_be_undone(way, after):
    player = with_list(unit(TANK, 2), unit("gev", 4), unit("spare-light-missiles"))
    before = {TANK: 5, "gev": 1, "howitzer": 1}
    own(player.client, before)
    shown = player.client.get(f"{player.url}models/")
    assert [row.outcomes for row in shown.context["intake"].rows] == [[5, 7], [4, 5]]
    assert "Not counted as models: Spare Light Missiles." in shown.text

    taken = take(player, way)
    assert counts(player.client) == after
    assert f"GEV: 1 to {after['gev']}" in player.client.get(taken.url).text

    undo(player.client, change_of(taken))
    assert counts(player.client) == before


def test_adding_a_list_twice_by_one_tap_adds_it_once():
    player = with_list(unit(TANK, 2))
    address = f"{player.url}models/"
    shown = player.client.get(address)
    for _ in range(2):
        choose(player.client, address, "add", shown, once="the same")
    assert counts(player.client) == {TANK: 2}


def test_a_list_that_changed_after_its_preview_is_shown_again():
    player = with_list(unit(TANK, 2))
    address = f"{player.url}models/"
    shown = player.client.get(address)
    player.do("add::gev")
    assert "not the models that you were last shown" in choose(player.client, address, "raise", shown).text
    assert counts(player.client) == {}


def test_undo_spares_a_count_set_since_and_never_takes_back_a_later_change():
    player = with_list(unit(TANK, 2), unit("gev", 4))
    first, second = change_of(take(player, "add")), change_of(take(player, "add"))
    assert "Nothing was changed now" in undo(player.client, first).text
    assert counts(player.client) == {TANK: 4, "gev": 8}

    own(player.client, {TANK: 9})
    undo(player.client, second)
    undo(player.client, second)
    assert counts(player.client) == {TANK: 9, "gev": 4}


def test_adding_past_the_limit_changes_nothing():
    player = with_list(unit("gev"), unit(TANK, 2))
    own(player.client, {TANK: 19_999})
    assert "That would make 20,001 of Heavy Tank; the limit is 20,000." in take(player, "add").text
    assert counts(player.client) == {TANK: 19_999}


@pytest.mark.parametrize(("way", "tanks"), [("set", 3), ("add", 8)])
def test_a_paste_is_previewed_and_then_sets_or_adds(client, way, tanks):
    own(client, {TANK: 5, "howitzer": 1})
    text = "2 Heavy Tank\n12 infantry\n1 Heavy Tank\n3 zeppelins"
    shown = client.post(PASTE, {"text": text, "preview": ""})
    assert "3 zeppelins" in shown.text.partition("Not read")[2]
    assert counts(client) == {TANK: 5, "howitzer": 1}

    taken = choose(client, PASTE, way, shown, text=text)
    assert counts(client) == {TANK: tanks, "infantry": 12, "howitzer": 1}
    assert "not counted: “3 zeppelins”" in client.get(taken.url).text


@pytest.mark.parametrize("text", ["", "1 GEV\n" * (limits.PASTE_LINES + 1)], ids=["empty", "too long"])
def test_a_refused_paste_stays_in_its_box(client, text):
    answer = client.post(PASTE, {"text": text, "preview": ""})
    assert answer.status_code == 400
    assert f"{text}</textarea>" in answer.text
    assert not User.objects.exists()


# The picker.


def test_a_player_who_owns_nothing_in_the_game_sees_nothing_of_it(player):
    everything = offered(player.page())
    own(player.client, {"tiger-i": 1}, "wwii")
    page = player.page("?owned=on")
    assert offered(page) == everything
    assert not re.search('name="owned"|data-owned|data-lacking|data-needed', page)


def test_without_javascript_the_picker_keeps_to_what_is_owned_and_counts_down(player):
    own(player.client, {TANK: 1, "infantry": 6})
    page = player.page("?owned=on")
    assert offered(page) == {TANK, "infantry", "spare-light-missiles", "spare-heavy-missiles"}
    assert left_on(page) == {TANK: "1 left", "infantry": "6 left"}

    for words in ("0 left", "1 short"):
        page = player.client.get(player.do(f"add::{TANK}", owned="on").url).text
        assert left_on(page) == {TANK: words, "infantry": "6 left"}
        assert "gev" not in offered(page)


def test_every_design_of_a_unit_draws_on_the_same_models():
    player = Player().start("one-hour")
    own(player.client, {"troops": 3}, "one-hour")
    player.do("design::orks")
    player.do("design::terminators")
    page = player.page("?owned=on")
    assert set(re.findall(r'data-unit="troops">([^<]+)<', page)) == {"1 left"}
    assert "orks" in offered(page)
    assert "land-raider" not in offered(page)


def test_a_platoon_is_offered_only_if_the_box_has_all_of_it():
    player = Player().start("wwii")
    platoon = min(key for key in offered(player.page()) if key.startswith("platoon."))
    player.do(f"platoon::{platoon}")
    needed = owning.models_needed(player.draft.force)
    own(player.client, needed, "wwii")
    assert platoon in offered(player.page("?owned=on"))

    [(commonest, count)] = needed.most_common(1)
    own(player.client, {commonest: count - 1}, "wwii")
    assert platoon not in offered(player.page("?owned=on"))


def test_an_edit_redraws_the_picker_only_if_the_counts_have_changed(player):
    own(player.client, {TANK: 3})
    frame = player.client.get(player.url).context["frame"]
    answer = player.tap(f"add::{TANK}", frame=frame).text
    assert left_on(answer) == {}
    assert 'data-needed="{&quot;heavy-tank&quot;:1}"' in answer

    own(player.client, {TANK: 7})
    assert left_on(player.tap(f"add::{TANK}", frame=frame).text) == {TANK: "5 left"}


@pytest.mark.parametrize("entries", [1, 300])
def test_an_edit_reads_the_counts_in_one_query(entries):
    player = with_list(*({**unit(TANK), "name": f"Tank {number}"} for number in range(entries)))
    own(player.client, {TANK: 3, "gev": 2})
    with CaptureQueriesContext(connection) as queries:
        player.tap("add::gev")
    assert sum(Collection._meta.db_table in query["sql"] for query in queries) == 1


def test_one_players_counts_are_never_in_anothers_picker(player):
    other, third = Player().start(), Player().start()
    own(player.client, {TANK: 4})
    own(other.client, {TANK: 2})
    for _ in range(2):
        assert [left_on(each.page()) for each in (player, other, third)] == [{TANK: "4 left"}, {TANK: "2 left"}, {}]
        assert "data-lacking" not in third.page()


# The shopping list.


def test_the_shopping_list_has_what_is_short_and_pastes_back():
    player = with_list(unit(TANK, 3), unit("micv", 2, unit("infantry", 3)))
    own(player.client, {TANK: 1, "micv": 5})
    assert f'href="{player.url}shopping/"' in player.page()
    page = player.client.get(f"{player.url}shopping/")
    assert "8 models short" in page.text
    text = page.context["text"]
    assert text.splitlines() == ["2 × Heavy Tank", f"6 × {shipped('gev').items['infantry'].name}"]

    shown = player.client.post(PASTE, {"text": text})
    assert shown.context["preview"].reading.unread == ()
    choose(player.client, PASTE, "add", shown, text=text)
    assert "You own every model in this list." in player.page("shopping/")


def test_a_home_made_unit_is_marked_in_the_shopping_list_and_pastes_back(client):
    own(client, {TANK: 1})
    badger = replace(shipped("gev").items[TANK], key="own-badger", name="Badger", home_made=True)
    personal.change(user_of(client), "gev", lambda overlay: overlay.with_items([badger]), "")
    address = client.post("/lists/new/", {"ruleset": "gev"}).url
    client.post(address, {"do": "add::own-badger"})
    page = client.get(f"{address}shopping/")
    assert "Badger (home-made)" in page.text
    text = page.context["text"]
    assert text == "1 × Badger (home-made)"

    choose(client, PASTE, "add", client.post(PASTE, {"text": text}), text=text)
    assert counts(client) == {TANK: 1, "own-badger": 1}


def test_the_counts_change_no_verdict_export_or_page_that_others_see():
    olga = world.member("olga")
    club = world.start_club(olga)
    saved = world.save_list(olga, world.tanks(2))
    mine = saved.get_absolute_url()
    olga.post(f"{mine}share/")
    saved.refresh_from_db()
    event = world.Player(world.announce(olga, club), "Olga", client=olga)

    def shown():
        force = world.publish(olga, club, saved).get_absolute_url()
        receipt = event.submit(world.tanks(2)).get_absolute_url()
        pages = [olga.get(address).text for address in (f"/s/{saved.share_key}/", force, receipt, f"{mine}print/")]
        assert not re.search(r"Shopping list|data-owned|data-needed|1 short", "".join(pages))
        assert Client().get(f"/s/{saved.share_key}/shopping/").status_code == 404
        files = [olga.get(f"{mine}{name}").content for name in ("list.json", "list.csv")]
        return files, olga.get(mine).context["report"].as_json()

    before = shown()
    own(olga, {TANK: 1})
    assert left_on(olga.get(mine).text) == {TANK: "1 short"}
    assert shown() == before
    assert before[1]["legal"]


# An account's life.


def test_the_download_has_the_counts_and_deletion_takes_them(client):
    own(client, {TANK: 3})
    user = user_of(client)
    with ZipFile(io.BytesIO(data.archive(user))) as files:
        records = json.loads(files.read("catalogues/collections-of-models.json"))
    assert records == [{"ruleset": "gev", "unit": TANK, "name": "Heavy Tank", "count": 3}]
    data.delete(user)
    assert not Collection.objects.exists()


def test_merging_keeps_the_higher_count_of_each_unit(client):
    ada = world.member("ada")
    own(ada, {TANK: 3, "gev": 1, "howitzer": 2})
    own(client, {TANK: 2, "gev": 4, "infantry": 9})
    own(client, {"tiger-i": 1}, "wwii")
    guests.merge(user_of(client), ada.user)
    assert counts(ada) == {TANK: 3, "gev": 4, "howitzer": 2, "infantry": 9}
    assert counts(ada, "wwii") == {"tiger-i": 1}
    assert len(Collection.personal_data(ada.user)) == 5


def test_a_guest_with_only_models_is_kept_and_one_who_emptied_the_box_is_pruned():
    keeper, emptier = Client(), Client()
    own(keeper, {TANK: 1})
    own(emptier, {TANK: 1})
    own(emptier, {TANK: 0})
    long_ago = timezone.now() - timedelta(days=100)
    User.objects.update(last_seen=long_ago.date())
    Collection.objects.update(updated_at=long_ago)
    assert dict(prune())["abandoned empty guests"] == 1
    assert counts(keeper) == {TANK: 1}
