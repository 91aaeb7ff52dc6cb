"""The unit workshop, and a home-made unit's way through lists, exports and accounts."""

import io
import json
import zipfile
from dataclasses import replace
from fractions import Fraction

import pytest

from armybuilder.accounts import data, guests
from armybuilder.catalogues import home_units, personal
from armybuilder.lists import store, updates
from tests.clubs.world import done, member, refused, text
from tests.player import Player
from tests.support import list_file, unit
from units import catalogues
from units.models import CatalogueSeries, UnitType
from units.rules import registry

pytestmark = pytest.mark.django_db

WORKSHOP, MINE = "/games/gev/design/", "/games/gev/my-units/"
#: The missile GEV of the price cases: 1 1/2 armour units.
WASP = {"name": "Wasp", "attack": 3, "range": 4, "defence": 2, "move": 3, "second_move": 2, "mode": "gev"}


def design(player, do="add", **fields):
    into = player.saved.key if player.url else ""
    return player.client.post(WORKSHOP, {**WASP, "do": do, "list": into, **fields})


def own(user):
    return {item.name: item for item in home_units.of_player(user.pk, "gev").values()}


def armour_units(player):
    return player.draft.report.totals["armour_units"]


def another_list(player):
    other = Player()
    other.client = player.client
    return other.start()


def test_the_api_gives_a_price_or_says_why_not(client):
    def ask(stats):
        return client.post("/api/v1/price", {"ruleset": "gev", "stats": stats}, "application/json")

    units = client.get("/api/v1/rulesets").json()["rulesets"][0]["units"]
    assert ask(units[0]["stats"]).json()["price"] == {"armour_units": "1", "victory_points": "6"}
    assert (ask({"attack": -1}).status_code, list(ask({"attack": -1}).json())) == (400, ["error"])


def test_the_workshop_shows_the_price_its_working_and_the_nearest_printed_units(client):
    page = text(client.get(WORKSHOP, WASP))
    assert "Suggested: 1.5 AU · 9 VP" in page
    assert "attack 3 × (range 4 + 6/5 × move 3) = 22.8" in page
    assert "Total: 22.8 + 25.6 = 48.4" in page
    assert "Armour units: 48.4 ÷ 36, to the nearest half = 1.5" in page
    assert "Nearest printed units" in page
    assert not CatalogueSeries.objects.filter(owner__isnull=False).exists()


@pytest.mark.parametrize("path", ["stargrunt/design/", "wwii/design/", "one-hour/my-units/"])
def test_a_game_with_no_designer_has_no_such_pages(client, path):
    assert client.get(f"/games/{path}").status_code == 404


def test_a_stranger_designs_a_unit_into_a_new_list():
    player = Player()
    player.url = done(design(player)).partition("#")[0]
    assert armour_units(player) == Fraction(3, 2)
    assert updates.offered(player.draft) is None


def test_the_price_warning_is_on_the_row_and_in_the_problem_only(player):
    done(design(player, armour_units=1))
    page = text(player.client.get(player.url + "?tab=force"))
    assert page.count("where the formula suggests") == 1
    assert "Home-made at 1 AU, not the suggested 1.5 AU" in page


def test_starting_from_a_printed_unit_copies_it(player):
    done(player.client.post(WORKSHOP, {"from": "howitzer", "name": "Big Bertha", "do": "save"}))
    catalogue = another_list(player).draft.catalogue
    assert catalogue.items["howitzer"] == catalogues.built_in("gev").items["howitzer"]
    assert own(player.saved.owner)["Big Bertha"].stats == catalogue.items["howitzer"].stats


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": " "}, "Name: give the unit one."),
        ({"name": "heavy  TANK"}, "Heavy Tank is the name of a printed unit"),
        ({"name": "wasp"}, "Wasp is the name of another unit already"),
        ({"attack": "lots"}, "Attack: must be a number"),
        ({"range": 100}, "Range: is past the limit of 99"),
        ({"armour_units": "-1"}, "Your price: cannot be negative"),
        ({"mode": "infantry"}, "Moves as: unknown choice"),
        ({"list": "gone"}, "That list is no longer among your lists"),
    ],
)
def test_bad_input_saves_nothing_and_keeps_what_was_typed(player, fields, said):
    done(design(player, "save"))
    response = design(player, **{"name": "Hornet", "defence": 17, **fields})
    assert said in refused(response)
    assert 'value="17"' in response.text
    assert (list(own(player.saved.owner)), player.draft.army.units) == (["Wasp"], ())


def test_a_copy_needs_its_own_name_and_leaves_the_first_as_it_was(player):
    done(design(player, "save"))
    copy = {"from": own(player.saved.owner)["Wasp"].key, "attack": 9}
    assert "Save as a new unit" in refused(design(player, "copy", **copy))
    done(design(player, "copy", name="Hornet", **copy))
    assert {name: item.stats["attack"] for name, item in own(player.saved.owner).items()} == {"Wasp": 3, "Hornet": 9}


def test_a_ship_that_flies_is_refused(client):
    ship = {"name": "Ark", "type": "ship", "medium": "air", "do": "save"}
    assert "Medium: Ship needs Water." in refused(client.post("/games/ground-war/design/", ship))


def test_a_list_gains_the_unit_and_keeps_its_older_standard_prices(player):
    player.do("add::heavy-tank")
    tank = UnitType.objects.get(ruleset="gev", key="heavy-tank")
    tank.stats["armour_units"] = 5
    tank.save()
    catalogues.freeze_built_in(registry.game("gev"))
    done(design(player))
    assert armour_units(player) == Fraction(5, 2)
    player.do(f"update::{updates.offered(player.draft).pk}")
    assert armour_units(player) == Fraction(13, 2)


def test_a_changed_unit_keeps_its_numbers_in_a_list_until_it_is_saved_into_that_list(player):
    done(design(player))
    wasp = {"from": own(player.saved.owner)["Wasp"].key, "armour_units": 4}
    done(design(player, "save", **wasp))
    done(design(player, name="Hornet"))
    assert armour_units(player) == 3
    done(design(player, **wasp))
    assert (armour_units(player), len(player.draft.army.units)) == (Fraction(11, 2), 2)
    player.do("undo")
    assert armour_units(player) == 3


def test_anothers_unit_of_the_same_name_is_not_replaced(player):
    done(design(player, armour_units=4))
    friend = Player()
    friend.upload(player.file())
    done(design(friend))
    assert armour_units(friend) == Fraction(11, 2)


def test_a_unit_is_removed_and_brought_back_and_its_list_is_not_touched(player):
    done(design(player))
    owner = player.saved.owner
    done(player.client.post(MINE, {"drop": own(owner)["Wasp"].key}))
    assert (own(owner), armour_units(player)) == ({}, Fraction(3, 2))
    done(player.client.post(MINE, {"undo": player.client.get(MINE).context["history"][0].revision.pk}))
    assert list(own(owner)) == ["Wasp"]


@pytest.mark.parametrize("view", ["", "print/", "cards/", "text/", "list.csv"])
def test_both_prices_show_to_others_and_after_a_download_and_upload(player, view):
    done(design(player, armour_units=1))
    store.set_shared(player.saved.owner, player.saved.key, True)
    friend = Player()
    friend.upload(player.file())
    for url in (f"/s/{player.saved.share_key}/", friend.url):
        assert "Home-made at 1 AU, not the suggested 1.5 AU" in text(friend.client.get(url + view))


def test_it_is_marked_in_the_catalogue_the_picker_the_odds_and_the_solver_and_on_its_counter(player):
    done(design(player))
    assert "Wasp Home-made · Attack 3" in text(player.client.get("/games/gev/"))
    assert "Wasp Home-made · Attack 3" in text(player.client.get(another_list(player).url))
    for view in ("odds/", "match-up/?against=starter", "finish/"):
        assert "Wasp (home-made)" in text(player.client.get(player.url + view)), view
    assert ">own*<" in player.page("counters/1.svg")


def test_the_solver_fills_a_list_with_a_home_made_unit(player):
    done(design(player))
    key = own(player.saved.owner)["Wasp"].key
    raw = {**player.file(), **list_file("gev", unit(key), armour_units=6, squads=0)}
    answer = player.client.post("/api/v1/complete", {"list": raw, "from": [key]}, "application/json").json()
    assert sum(each.get("count", 1) for each in answer["suggestions"][0]["units"]) == 4


def test_signing_in_joins_both_sides_units_and_loses_none(player):
    account = Player()
    account.client = member("olga")
    account.start()
    done(design(account, armour_units=4))
    done(design(player))
    done(design(player, name="Hornet"))
    olga = account.client.user
    guests.merge(player.saved.owner, olga)
    prices = {name: item.stats["armour_units"] for name, item in own(olga).items()}
    assert prices == {"Wasp": 4, "Wasp (2)": Fraction(3, 2), "Hornet": Fraction(3, 2)}
    assert (armour_units(account), armour_units(player), olga.catalogues.count()) == (4, 3, 1)
    updated = updates.moved(player.draft, updates.offered(player.draft))
    assert [line.name for line in updated.report.lines] == ["Wasp (2)", "Hornet"]
    assert account.client.get(MINE).status_code == 200


def test_the_units_are_in_the_download_and_go_with_the_account(player):
    done(design(player, "save"))
    owner = player.saved.owner
    with zipfile.ZipFile(io.BytesIO(data.archive(owner))) as files:
        (catalogue,) = json.loads(files.read("units/catalogues.json"))
    assert [(each["name"], each["home_made"]) for each in catalogue["entries"]] == [("Wasp", True)]
    data.delete(owner)
    assert not CatalogueSeries.objects.filter(name="My catalogue").exists()


@pytest.mark.parametrize("view", ["", "text/", "print/", "cards/", "odds/"])
def test_a_catalogue_that_only_adds_units_is_not_named(player, view):
    done(design(player))
    plain = another_list(player)
    plain.do("add::gev")
    for each in (player, plain):
        store.set_shared(each.saved.owner, each.saved.key, True)
        page = text(Player().client.get(f"/s/{each.saved.share_key}/{view}"))
        assert "My catalogue" not in page
        assert "Modified catalogue" not in page
        assert ("home-made" in page.lower()) == (each is player)
    assert player.draft.report.as_json()["catalogue"]["modified"]


def test_a_catalogue_that_changes_a_printed_unit_is_named(player):
    gev = catalogues.built_in("gev").items["gev"]
    dearer = replace(gev, stats={**gev.stats, "armour_units": 2})
    personal.change(player.saved.owner, "gev", lambda overlay: overlay.with_items([dearer]), "")
    assert "Priced by My catalogue, revision 1" in another_list(player).page("print/")
