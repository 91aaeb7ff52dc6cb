from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from armybuilder.accounts import guests
from armybuilder.accounts.models import User
from armybuilder.catalogues.models import SheetImport
from armybuilder.lists import drafts, store
from armybuilder.vehicles import own
from armybuilder.web import turns
from tests.sheets.helpers import HEAD, SAMPLES, by_name, previewed
from units import catalogues
from units.models import Catalogue, CatalogueRevision, WWIIVehicle
from units.rules.tree import ArmyList, Entry
from units.rules.wwii import GAME

pytestmark = pytest.mark.django_db
SHEET, MINE = "/games/wwii/spreadsheet/", "/games/wwii/mine/"


def user_of(client):
    return User.objects.get(pk=client.session["_auth_user_id"])


def items(client):
    return own.items_of(own.in_use(user_of(client)))


def paste(client, text):
    return client.post(SHEET, {"text": text}).url


def apply(client, url, **choices):
    seen = client.post(url, choices).context["review"].seen
    return client.post(url, {"do": "apply", "seen": seen, **choices})


def imported(client, text):
    assert apply(client, paste(client, text)).url == MINE


def undo(client, back=0):
    return client.post(MINE, {"undo": own.history(own.in_use(user_of(client)))[back].revision.pk}, follow=True)


def test_a_preview_changes_nothing_and_applying_it_changes_only_the_players_catalogue(client):
    built_in, other = catalogues.built_in_revision("wwii"), Client()
    imported(other, f"{HEAD}\nToldi,20,13,29")
    url = paste(client, f"{HEAD}\nTuran,40,50,29\nM4 Sherman,75,76,24")
    saved = store.create(user_of(client), ArmyList("wwii", (Entry("m4-sherman"),)), built_in)
    assert "51 → <mark>76</mark>" in client.get(url).text
    assert items(client) == {}
    apply(client, url)
    assert (list(items(client)), list(items(other))) == (["turan", "m4-sherman"], ["toldi"])
    assert catalogues.built_in_revision("wwii") == built_in
    assert drafts.own(saved.owner, saved.key).report.totals["points"] == 72
    assert not SheetImport.objects.exists()


def test_a_checked_vehicle_whose_facts_a_sheet_changed_is_no_longer_called_checked(client):
    imported(client, f"{HEAD}\nM4 Sherman,75,76,24")
    rows = dict(client.get("/games/wwii/vehicles/compare/", {"v": ["m4-sherman", "t-35"]}).context["rows"])
    assert [text for text, _ in rows["Figures"]] == ["Unchecked", "Checked"]


def test_a_preview_is_its_owners_alone_and_applies_once(client):
    url = paste(client, f"{HEAD}\nTuran,40,50,29")
    form = {"do": "apply", "seen": client.get(url).context["review"].seen}
    stranger = Client()
    paste(stranger, f"{HEAD}\nToldi,20,13,29")
    assert [each.post(url, form).status_code for each in (Client(), stranger, client, client)] == [404, 404, 302, 404]
    assert own.in_use(user_of(client)).number == 1


def test_what_was_not_previewed_is_not_applied(client):
    url = paste(client, f"{HEAD}\nTuran,40,50,29")
    form = {"do": "apply", "seen": client.get(url).context["review"].seen}
    assert client.post(url, {**form, "remove": "on"}).status_code == 409
    imported(client, f"{HEAD}\nTuran,75,50,29")
    assert client.post(url, form).status_code == 409
    assert items(client)["turan"].stats["gun_mm"] == 75


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [((SAMPLES / "truncated.xlsx").read_bytes(), 400, "cut short"), (b"x" * (10 * 2**20 + 1), 413, "10 MB")],
    ids=["damaged", "large"],
)
def test_a_failed_import_says_why_and_stores_nothing(client, data, status, cause):
    answer = client.post(SHEET, {"file": SimpleUploadedFile("tanks.xlsx", data)})
    assert (answer.status_code, cause in answer.text, "tanks.xlsx" in answer.text) == (status, True, True)
    assert (User.objects.count(), SheetImport.objects.count()) == (0, 0)


def test_a_failure_while_applying_leaves_no_half_of_it(client, monkeypatch):
    url = paste(client, f"{HEAD}\nTuran,40,50,29")
    monkeypatch.setattr(SheetImport, "delete", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        apply(client, url)
    assert not Catalogue.objects.filter(owner__isnull=False).exists()


def test_a_sheet_that_cannot_even_wait_its_turn_is_kept(client, monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 0)
    assert turns.turns.take(0)
    try:
        answer = client.post(SHEET, {"text": f"{HEAD}\nTuran,40,50,29"})
    finally:
        turns.turns.give_back()
    assert "busy" in answer.text
    assert "Turan,40" in answer.text


def test_columns_and_the_kind_of_a_sheet_can_be_chosen(client):
    url = paste(client, "Name,Rohr,Gun,Armour,Speed\nTuran,4,1,50,29")
    apply(client, url, **{"column-0-1": "gun_mm cm", "column-0-2": "gun_mm mm", "column-0-99": "x", "kind-0": "x"})
    url = paste(client, "Name,Attack,Range,Defense,Moves,Points\nSappers,2,1,1,1,20")
    apply(client, url, **{"kind-0": "infantry"})
    assert (items(client)["turan"].stats["gun_mm"], items(client)["sappers"].kind) == (40, "infantry")


def test_an_import_is_undone_without_losing_what_came_after_and_can_be_redone(client):
    imported(client, f"{HEAD}\nTuran,40,50,29\nZrinyi,105,75,27\nM4 Sherman,75,76,24")
    imported(client, f"{HEAD}\nToldi,20,13,29\nZrinyi,105,75,25")
    assert "afterwards was kept (1)" in undo(client, 1).text
    assert list(items(client)) == ["zrinyi", "toldi"]
    undo(client)
    assert items(client).keys() == {"zrinyi", "toldi", "turan", "m4-sherman"}


def test_an_import_can_be_undone_after_the_built_in_catalogue_changes(client):
    imported(client, f"{HEAD}\nTuran,40,50,29")
    WWIIVehicle.objects.filter(key="t-35").update(year=1933)
    catalogues.freeze_built_in(GAME)
    undo(client)
    assert items(client) == {}


def test_every_catalogue_can_be_reached_after_a_merge_and_by_nobody_else(client):
    phone = Client()
    imported(client, f"{HEAD}\nTuran,40,50,29")
    first = Catalogue.objects.get(owner=user_of(client))
    imported(phone, f"{HEAD}\nToldi,20,13,29")
    assert phone.get(f"{SHEET}vehicles.csv", {"catalogue": first.key}).status_code == 404
    assert phone.post(MINE, {"use": first.key}).status_code == 404
    guests.merge(user_of(phone), user_of(client))
    assert all(name in client.get(MINE).text for name in ("Turan", "Toldi"))
    assert "Turan" in client.get(f"{SHEET}vehicles.csv", {"catalogue": first.key}).text
    client.post(MINE, {"use": first.key})
    assert list(items(client)) == ["turan"]


def test_the_exports_are_of_the_catalogue_in_use_unless_the_built_in_one_is_asked_for(client):
    imported(client, f"{HEAD}\nTuran,40,50,29")
    paths = ("vehicles.xlsx", "vehicles.csv", "vehicles.csv?catalogue=wwii", "template.xlsx")
    assert [len(by_name(previewed(client.get(SHEET + path).content))) for path in paths] == [195, 195, 194, 0]


def test_stale_previews_are_pruned_and_fresh_ones_kept(client):
    for _ in range(7):
        paste(client, f"{HEAD}\nTuran,40,50,29")
    SheetImport.objects.filter(pk=SheetImport.objects.first().pk).update(created_at=timezone.now() - timedelta(days=2))
    revisions = CatalogueRevision.objects.count()
    assert (SheetImport.prune(), SheetImport.objects.count(), CatalogueRevision.objects.count()) == (1, 4, revisions)


def test_names_stay_text_on_every_page(client):
    url = paste(client, f"{HEAD},<i>x</i>\n<b>Tiger</b>,75,51,24\n<b>Bad</b>,<b>75 mm/37</b>,1,")
    pages = [client.get(url).text]
    apply(client, url)
    paths = ("mine/", "vehicles/", "vehicles/compare/?v=b-tiger-b", "calculator/?from=b-tiger-b")
    for page in (*pages, *(client.get(f"/games/wwii/{path}").text for path in paths)):
        assert "&lt;b&gt;Tiger" in page
        assert not any(markup in page for markup in ("<b>Tiger</b>", "<b>Bad</b>", "<i>x", "<b>75"))


def test_own_vehicles_are_on_the_odds_page_and_the_import_is_no_house_rule(client):
    imported(client, f"{HEAD}\nTuran,40,50,29")
    assert "Turan" in client.get("/games/wwii/odds/").text
    url = client.post("/lists/new/", {"ruleset": "wwii", "starter": ""}).url
    assert not any("House rules" in client.get(url + page).text for page in ("", "print/", "text/"))
