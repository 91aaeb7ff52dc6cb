"""Whose prices apply, what a revision is called, and the rules' current figures, wherever they are shown."""

import pytest
from django.test import Client

from armybuilder.lists.models import SavedList
from tests.clubs import world
from tests.clubs.world import done, save_list, tanks, text
from tests.player import Player
from tests.site.test_revisions import edit_in_admin, row
from tests.support import list_file, unit
from units.models import HeavyWeapon, UnitType

from .steps import OpenForm

pytestmark = pytest.mark.django_db


def shared_with_a_weaker_tiger():
    owner = Player()
    owner.upload(list_file("wwii", unit("tiger-i")))
    raw = owner.file()
    (tiger,) = [entry for entry in raw["catalogue"]["entries"] if entry["key"] == "tiger-i"]
    tiger["stats"]["defense"] = 1
    owner.upload(raw)
    owner.client.post(f"{owner.url}share/")
    return f"/s/{owner.saved.share_key}/"


@pytest.mark.parametrize("view", ["match-up/", "odds/"])
def test_an_opponents_altered_figures_are_named(view):
    player = Player().start("wwii", starter="")

    page = text(player.client.get(player.url + view, {"against": shared_with_a_weaker_tiger()}))

    assert "Tiger I (tiger-i) differs from the built-in catalogue" in page


def test_standard_prices_need_no_mention():
    player = Player().start("gev", starter="")

    for view in ("match-up/?against=starter", "cards/", "text/?length=compact"):
        assert "Priced by" not in player.page(view)


@pytest.fixture
def club_receipt(olga, club):
    catalogue = world.start_catalogue(olga, club)
    world.change_item(olga, catalogue, "heavy-tank", s_armour_units="2")
    revision = world.publish_revision(olga, catalogue)
    ann = world.Player(world.announce(olga, club, revision=revision.pk), "Ann")
    return ann.submit(tanks(2)).get_absolute_url()


@pytest.mark.parametrize("view", ["", "print/", "cards/", "text/", "text/?length=compact", "list.csv"])
def test_every_view_of_a_receipt_names_the_clubs_revision_by_its_number(olga, club_receipt, view):
    assert "Leeds Gamers Ogre/G.E.V., revision 1" in text(olga.get(club_receipt + view))


def test_the_rules_quote_the_heavy_weapons_of_the_catalogue(admin_client):
    # I.02: a mortar is 1/2 and costs 2.
    assert "Mortar 1/2 2" in text(Client().get("/games/gev/rules/"))

    done(edit_in_admin(admin_client, HeavyWeapon.objects.get(key="mortar"), points=5))

    for page in ("/games/gev/rules/", "/games/gev/reference/"):
        assert "Mortar 1/2 5" in text(Client().get(page))


@pytest.mark.parametrize(
    ("ruleset", "key", "change", "quoted"),
    [
        ("gev", "spare-light-missiles", {"stats_per_armour_unit": 20}, "1 AU buys 20 packs"),
        ("ground-war", "orbital-missile", {"stats_cost": 35}, "35 creds"),
        ("ground-war", "carrier", {"stats_carries": 9}, "Carrier holds 9"),
        ("stargrunt", "plasma-gun", {"stats_firepower": 11}, "Plasma Gun 11"),
        ("wwii", "table-calibres", {"stats_mg_under": 15}, "under 15 mm is a machine gun"),
        ("wwii", "table-armour", {"stats_from": "0, 33, 45, 75, 100, 150"}, "Hull front mm from 0 33 45"),
    ],
)
def test_the_rules_quote_every_other_figure_that_an_admin_can_change(admin_client, ruleset, key, change, quoted):
    done(edit_in_admin(admin_client, UnitType.objects.get(ruleset=ruleset, key=key), **change))

    assert quoted in text(Client().get(f"/games/{ruleset}/rules/"))


def test_a_retired_weapon_is_offered_only_to_a_squad_that_has_it(admin_client):
    done(edit_in_admin(admin_client, HeavyWeapon.objects.get(key="mortar"), retired=True))
    player = Player()
    player.upload(list_file("gev", unit("infantry", 4), unit("infantry", heavy_weapon="mortar")))

    assert "Mortar" not in player.page(f"?open={player.id(0)}").partition('class="panel')[2].partition("</li>")[0]
    assert 'value="mortar" selected' in player.page(f"?open={player.id(1)}")
    assert "Mortar" not in text(Client().get("/games/gev/rules/"))


def test_a_starter_list_that_new_prices_have_broken_says_why(admin_client):
    assert "original catalogue" not in Player().start(starter="").page()

    done(edit_in_admin(admin_client, row("heavy-tank"), stats_armour_units="2"))

    assert "written for the original catalogue, and Built-in, revision 2" in Player().start(starter="").page()


def test_going_back_after_an_undo_offers_no_older_deletion():
    client = Client()
    older, newer = save_list(client, tanks(1, "Older")), save_list(client, tanks(1, "Newer"))
    done(client.post(f"{older.get_absolute_url()}delete/"))
    banner = done(client.post(f"{newer.get_absolute_url()}delete/"))
    done(OpenForm(client, banner, "Undo").send())

    assert "Undo" not in text(client.get(banner))
    assert SavedList.objects.get(deleted_at=None) == newer


def test_an_update_that_another_device_has_made_is_no_fault(admin_client):
    player = Player().start(starter="")
    done(edit_in_admin(admin_client, row("gev"), stats_victory_points="7"))
    phone, desk = (OpenForm(player.client, f"{player.url}update/", "Update the list") for _ in range(2))
    done(phone.send())

    done(desk.send())

    assert player.draft.revision.number == 2
