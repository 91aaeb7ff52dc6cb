import csv
import io

import openpyxl
import pytest
from django.forms import model_to_dict
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.lists import store
from armybuilder.vehicles import own
from units import catalogues
from units.models import WWIIVehicle
from units.rules.wwii import GAME

pytestmark = pytest.mark.django_db
CALCULATOR = "/games/wwii/calculator/"
NIMROD = {"name": "Nimród", "gun_mm": "4 cm", "armour_mm": "50", "speed_mph": "47 km/h", "nation": "Hungary"}


def names(client, **asked):
    return [item.name for item, _, _ in client.get("/games/wwii/vehicles/", asked).context["rows"]]


def own_items():
    return own.items_of(own.in_use(User.objects.get()))


@pytest.mark.parametrize("url", [*(page.url for page in GAME.pages), "/games/wwii/vehicles/compare/"])
def test_each_page_opens_whatever_it_is_asked_and_stores_nothing(client, url):
    nonsense = dict.fromkeys(("q", "sort", "plot", "year", "page", "v", "from", "gun_mm", "guns", "tows"), "²\x00-")
    assert [client.get(url, asked).status_code for asked in ({}, nonsense)] == [200, 200]
    assert not User.objects.exists()


def test_vehicles_are_filtered_and_sorted(client):
    assert len(names(client)) == 194
    assert names(client, nation="Poland", type="tank", year="1937") == ["TKS", "7TP"]
    assert names(client, q="brummbar") == ["Brummbär"]
    assert names(client, sort="-armour_mm")[:2] == ["Elefant", "Churchill VII"]


def test_the_plot_puts_each_vehicle_at_its_figure_and_points(client):
    plot = client.get("/games/wwii/vehicles/", {"q": "t-34", "plot": "gun_mm"}).context["plot"]
    assert [dot.title for dot in plot.dots] == ["T-34/76: Gun mm 76.2, 78 points", "T-34/85: Gun mm 85, 112 points"]
    # The axes run from 0 to 100 mm across 11% to 95%, and from 0 to 120 points up from 90% to 4%.
    assert (plot.dots[1].x, plot.dots[1].y) == ("82.4%", "9.7%")


def test_a_comparison_marks_the_higher_figure(client):
    rows = dict(client.get("/games/wwii/vehicles/compare/", {"v": ["m4-sherman", "panther-g"]}).context["rows"])
    assert (rows["Defense"], rows["Range"]) == ([("3", False), ("4", True)], [("3", False), ("3", False)])


def test_the_calculator_shows_its_working_and_saves_the_vehicle(client):
    page = client.get(CALCULATOR, NIMROD).text
    assert "Points: 20 + 24 = 44" in page
    assert "our reconstruction" in page
    client.post(CALCULATOR, {**NIMROD, "do": "save"})
    assert own_items()["nimrod"].stats.items() >= {"gun_mm": 40, "speed_mph": 29, "nation": "Hungary"}.items()


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"name": " "}, "Give the vehicle a name"),
        ({"gun_mm": "-4"}, "Gun mm cannot be negative"),
        ({"speed_mph": ""}, "Give a speed"),
        ({"name": "t-35", "nation": "Soviet"}, "already has"),
    ],
)
def test_a_vehicle_that_cannot_be_saved_keeps_what_was_typed(client, wrong, cause):
    answer = client.post(CALCULATOR, {**NIMROD, **wrong, "do": "save"})
    assert (answer.status_code, cause in answer.text, 'value="4 cm"' in answer.text) == (
        400,
        True,
        "gun_mm" not in wrong,
    )
    assert not User.objects.exists()


def test_a_built_in_vehicle_can_be_changed_copied_and_put_back(client):
    client.post(CALCULATOR, {"from": "t-35", "points": "60", "do": "save"})
    client.post(CALCULATOR, {"from": "t-35", "name": "T-35A", "armour_mm": "70", "do": "new"})
    assert [(key, item.stats["points"], item.stats["figures"]) for key, item in own_items().items()] == [
        ("t-35", 60, "checked"),
        ("t-35a", 60, None),
    ]
    client.post("/games/wwii/mine/", {"drop": "t-35"})
    assert list(own_items()) == ["t-35a"]


def test_a_list_downloads_for_its_owner_and_by_its_link_while_that_stands(client):
    url = client.post("/lists/new/", {"ruleset": "wwii", "starter": ""}).url
    saved, stranger = User.objects.get().lists.get(), Client()
    assert f"{url}list.xlsx" in client.get(url).text
    assert openpyxl.load_workbook(io.BytesIO(client.get(f"{url}list.xlsx").content)).active["A2"].value == "M4 Sherman"
    assert stranger.get(f"{url}list.csv").status_code == 404
    store.set_shared(saved.owner, saved.key, True)
    saved.refresh_from_db()
    shared = f"/s/{saved.share_key}/list.csv"
    assert list(csv.reader(io.StringIO(stranger.get(shared).text)))[1][:2] == ["M4 Sherman", "5"]
    store.set_shared(saved.owner, saved.key, False)
    assert stranger.get(shared).status_code == 404


def test_editing_a_vehicle_in_the_admin_makes_a_revision_and_bad_facts_are_refused(admin_client):
    row = WWIIVehicle.objects.get(key="m4-sherman")
    form = {key: value for key, value in model_to_dict(row).items() if value is not None and value is not False}
    url = f"/admin/units/wwiivehicle/{row.pk}/change/"
    assert "cannot be negative" in admin_client.post(url, {**form, "gun_mm": -1}).text
    assert admin_client.post(url, {**form, "offense": 4}).status_code == 302
    assert catalogues.built_in("wwii").items["m4-sherman"].stats["offense"] == 4
    assert admin_client.get("/admin/units/wwiivehicle/add/").status_code == 200


def test_a_players_vehicle_has_other_names_of_its_own_and_not_those_of_its_model(client):
    client.post(CALCULATOR, {**NIMROD, "also_called": "Anti II, 40M", "do": "save"})
    client.post(CALCULATOR, {"from": "tiger-ii", "name": "E-75", "do": "new"})
    assert [item.stats["also_called"] for item in own_items().values()] == ["Anti II|40M", ""]
