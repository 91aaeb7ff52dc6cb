import json
import re
import shutil
from dataclasses import replace

import pytest

from tests.player import Player
from tests.support import ROOT
from units import catalogues
from units.models import Catalogue, CatalogueRevision, Design, HeavyWeapon, UnitType
from units.rules import registry

pytestmark = pytest.mark.django_db


def edit_in_admin(admin_client, row, **changes):
    """Send the admin's form back as it came, but for `changes`."""
    url = f"/admin/units/{row._meta.model_name}/{row.pk}/change/"
    form = admin_client.get(url).context["adminform"].form
    data = {field.name: field.value() for field in form if field.value() is not None and field.value() is not False}
    return admin_client.post(url, data | changes)


def row(key):
    return UnitType.objects.get(ruleset="gev", key=key)


def update(player):
    return player.do(re.search(r'value="(update::\d+)"', player.page("update/"))[1])


def armour(player):
    return player.draft.report.totals["armour_units"]


@pytest.fixture
def upgrade(settings, tmp_path):
    """Start a later release, whose fixture prices every Ogre/G.E.V. vehicle at 7."""

    def start():
        settings.CATALOGUE_FIXTURES = shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
        rows = json.loads((tmp_path / "fixtures" / "gev.json").read_text())
        for each in rows:
            if each["fields"].get("kind") == "vehicle":
                each["fields"]["stats"]["armour_units"] = 7
        (tmp_path / "fixtures" / "gev.json").write_text(json.dumps(rows))
        catalogues.load_built_in()

    return start


def test_a_list_keeps_its_numbers_until_its_owner_takes_the_update(player, admin_client):
    player.tap(*["add::gev"] * 12)
    assert "See what would change" not in player.page()
    assert edit_in_admin(admin_client, row("gev"), stats_armour_units="3/2").status_code == 302
    assert armour(player) == 12
    assert "See what would change" in player.page()
    preview = player.page("update/")
    assert all(text in preview for text in ("12 of 12", "18 of 12", "Not legal", "Armour units: 1.5, not 1"))
    update(player)
    assert armour(player) == 18
    assert "See what would change" not in player.page()
    player.tap("undo")
    assert armour(player) == 12


def test_an_update_that_the_player_has_not_seen_is_not_taken(player, admin_client):
    player.tap("add::gev")
    edit_in_admin(admin_client, row("gev"), stats_armour_units="2")
    seen = re.search(r'value="(update::\d+)"', player.page("update/"))[1]
    edit_in_admin(admin_client, row("gev"), stats_armour_units="3")
    assert player.do(seen).status_code == 400
    assert armour(player) == 1


def test_a_heavy_weapons_points_are_edited_in_the_admin(admin_client):
    edit_in_admin(admin_client, HeavyWeapon.objects.get(key="mortar"), points=5)
    assert catalogues.built_in("gev").items["mortar"].stats["points"] == 5


def test_a_helicopter_design_is_edited_in_the_admin(admin_client):
    edit_in_admin(admin_client, Design.objects.get(ruleset="gev", key="scout"), options_fuel="5")
    assert Design.objects.get(ruleset="gev", key="scout").options["fuel"] == 5


def test_a_unit_is_added_in_the_admin_unless_its_key_is_taken(admin_client):
    new = {"ruleset": "gev", "name": "Maser", "kind": "vehicle", "position": 5, "stats": '{"armour_units": 4}'}
    assert "already has the key" in admin_client.post("/admin/units/unittype/add/", new | {"key": "mortar"}).text
    admin_client.post("/admin/units/unittype/add/", new | {"key": "maser"})
    assert catalogues.built_in("gev").items["maser"].stats["armour_units"] == 4


def test_the_admin_refuses_a_bad_stat(admin_client):
    revisions = CatalogueRevision.objects.count()
    assert "Armour units cannot be negative" in edit_in_admin(admin_client, row("gev"), stats_armour_units="-1").text
    assert CatalogueRevision.objects.count() == revisions


@pytest.mark.parametrize("how", ["retired", "deleted"])
def test_a_unit_that_leaves_the_catalogue_stays_in_its_lists(player, admin_client, how):
    player.tap("add::howitzer")
    if how == "retired":
        edit_in_admin(admin_client, row("howitzer"), retired="on")
    else:
        row("howitzer").delete()
        catalogues.freeze_built_in(registry.game("gev"))
    update(player)
    assert armour(player) == 2
    assert [problem.code for problem in player.draft.report.problems] == ["retired-unit"]
    assert "Add Howitzer" not in player.page()


def test_a_unit_that_only_a_file_has_survives_the_update(player):
    player.tap("add::gev")
    file = player.file()
    file["units"][0]["unit"] = file["catalogue"]["entries"][0]["key"] = "home-made"
    player.upload(file)
    assert player.draft.report.modified
    update(player)
    assert armour(player) == 1
    assert "See what would change" not in player.page()


def test_an_upgrade_updates_unedited_rows_and_leaves_edited_ones_and_lists(player, admin_client, upgrade):
    player.tap("add::micv")
    edit_in_admin(admin_client, row("gev"), stats_armour_units="2")
    upgrade()
    items = catalogues.built_in("gev").items
    assert [items[key].stats["armour_units"] for key in ("gev", "micv")] == [2, 7]
    assert armour(player) == 1


def test_starting_again_makes_no_new_revision():
    revisions = CatalogueRevision.objects.count()
    catalogues.load_built_in()
    assert CatalogueRevision.objects.count() == revisions


def own_catalogue(player):
    own = Catalogue.objects.create(ruleset="gev", name="Mine", owner=player.saved.owner)
    gev = catalogues.built_in("gev").items["gev"]
    catalogues.publish(own, [replace(gev, key=key, name=key.title()) for key in ("fielded", "secret")])


def test_a_players_own_catalogue_follows_the_built_in_one(player, upgrade):
    own_catalogue(player)
    upgrade()
    player.start().tap("add::fielded", "add::micv")
    assert armour(player) == 1 + 7


def test_of_a_players_two_catalogues_the_one_in_use_stays_in_use_after_an_upgrade(player, upgrade):
    first, second = (Catalogue.objects.create(ruleset="gev", name=name, owner=player.saved.owner) for name in "AB")
    for each in (first, second, first):
        catalogues.publish(each, [])
    upgrade()
    assert player.start().draft.revision.name == "A"


def test_a_copy_of_a_shared_list_takes_only_what_it_uses_of_its_owners_catalogue(player):
    own_catalogue(player)
    player.start().tap("add::fielded")
    player.client.post(f"{player.url}share/")
    visitor = Player()
    visitor.url = visitor.client.post(f"/s/{player.saved.share_key}/copy/").url
    assert armour(visitor) == 1
    assert "Secret" not in visitor.page()
