import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.lists.models import SavedList
from tests.player import Player
from tests.support import list_file, unit

pytestmark = pytest.mark.django_db


def share(player):
    player.client.post(f"{player.url}share/")
    return f"/s/{player.saved.share_key}/"


def private_link(player):
    return re.search(r"/me/[\w-]+/", player.client.get("/me/").text)[0]


def test_looking_makes_no_guest_and_no_session(client):
    for path in ("/", "/lists/", "/games/gev/", "/games/gev/rules/", "/games/gev/workshop/helicopter/"):
        assert client.get(path).status_code == 200
    assert (User.objects.count(), Session.objects.count()) == (0, 0)


def test_the_cookie_lasts_400_days_from_the_last_visit(player, monkeypatch):
    start = timezone.now()
    for days in (399, 798):
        monkeypatch.setattr(timezone, "now", lambda days=days: start + timedelta(days=days))
        response = player.client.get(player.url)
        assert response.status_code == 200
        assert response.cookies["sessionid"]["max-age"] == 400 * 24 * 3600


def test_a_list_is_renamed_copied_deleted_and_brought_back(player):
    player.tap("add::gev")
    player.client.post(f"{player.url}rename/", {"name": "River"})
    copy = player.client.post(f"{player.url}copy/").url
    assert player.client.get(f"{copy}list.json").json() == player.file() | {"name": "River (copy)"}
    assert "Deleted River." in player.client.post(f"{player.url}delete/", follow=True).text
    assert player.client.get(player.url).status_code == player.tap("add::gev").status_code == 404
    player.client.post(f"{player.url}bring-back/")
    assert player.file()["units"] == [{"unit": "gev"}]


def test_a_downloaded_list_uploads_as_itself():
    first, second = Player().start(starter=""), Player()
    second.upload(first.file())
    assert second.file() == first.file()
    assert second.draft.revision == first.draft.revision


def test_a_bad_upload_names_the_place_and_stores_nothing():
    response = Player().upload(list_file("gev", unit("gev", 0)))
    assert response.status_code == 400
    assert "units[0].count: must be at least 1" in response.text
    assert not SavedList.objects.exists()


@pytest.mark.parametrize("guest", [True, False])
def test_nobody_else_reads_or_changes_a_list_by_its_address(player, guest):
    other = Player().start().client if guest else Client()
    before = player.file()
    for suffix in ("", "list.json", "share/", "update/"):
        assert other.get(player.url + suffix).status_code == 404
    for suffix in ("", "rename/", "copy/", "delete/", "bring-back/", "share/"):
        assert other.post(player.url + suffix, {"do": "add::gev", "name": "Mine"}).status_code == 404
    assert player.file() == before


def test_a_share_link_is_read_only_and_gives_a_copy(player):
    player.tap("add::gev")
    link, visitor = share(player), Player()
    page = visitor.client.get(link).text
    assert "1 × GEV" in page
    assert player.saved.key not in page
    assert visitor.client.post(link, {"do": "add::gev"}).status_code == 405
    visitor.url = visitor.client.post(f"{link}copy/").url
    visitor.tap("add::gev")
    assert (visitor.file()["units"], player.file()["units"]) == ([{"unit": "gev", "count": 2}], [{"unit": "gev"}])


def test_a_revoked_link_stays_dead_and_a_deleted_list_is_not_shared(player, client):
    old = share(player)
    player.client.post(f"{player.url}share/", {"revoke": ""})
    new = share(player)
    assert [client.get(path).status_code for path in (old, f"{old}list.json", new)] == [404, 404, 200]
    player.client.post(f"{player.url}delete/")
    assert client.get(new).status_code == 404


def test_the_private_link_opens_the_lists_elsewhere_only_when_confirmed(player, client):
    link = private_link(player)
    client.get(link)
    assert client.get(player.url).status_code == 404
    client.post(link)
    assert client.get(player.url).status_code == 200


def test_a_guest_who_follows_a_private_link_keeps_their_lists_and_their_own_link(player, client):
    laptop = Player().start()
    laptops_link = private_link(laptop)
    laptop.client.post(private_link(player))
    client.post(laptops_link)
    for browser in (player.client, laptop.client, client):
        assert [browser.get(url).status_code for url in (player.url, laptop.url)] == [200, 200]


def test_a_replaced_private_link_stops_working(player, client):
    old = private_link(player)
    player.client.post("/me/")
    assert client.post(old).status_code == 404


def titles(player, query=""):
    return [draft.title for draft in player.client.get(f"/lists/?{query}").context["drafts"]]


def start_named(player, name, ruleset="gev", folder=""):
    player.start(ruleset).tap({"do": "about", "name": name})
    player.client.post(f"{player.url}rename/", {"folder": folder})


def test_lists_are_found_by_name_game_and_folder_without_case_or_accents():
    player = Player()
    start_named(player, "Öland raid", folder="Campaign")
    start_named(player, "Kursk", "wwii")
    start_named(Player(), "Öland, by someone else")
    assert titles(player, "q=OLAND") == titles(player, "q=campaign") == ["Öland raid"]
    assert titles(player, "q=wwii") == ["Kursk"]


def test_a_folder_is_one_however_it_is_typed_and_is_renamed_with_its_deleted_lists():
    player = Player()
    start_named(player, "Loose")
    start_named(player, "First", folder="Club night")
    start_named(player, "Second", folder=" club  NIGHT ")
    assert titles(player, "folder=Club+night") == ["Second", "First"]
    player.client.post(f"{player.url}delete/")
    player.client.post("/lists/rename-folder/", {"was": "Club night", "folder": "League"})
    player.client.post(f"{player.url}bring-back/")
    assert titles(player, "folder=League") == ["Second", "First"]


@pytest.mark.parametrize(
    ("name", "said"), [("league", "already have a folder named League"), ("", "Type a name"), ("x" * 201, "200")]
)
def test_a_folders_bad_new_name_is_refused(name, said):
    player = Player()
    start_named(player, "First", folder="League")
    start_named(player, "Second", folder="Club")
    assert said in player.client.post("/lists/rename-folder/", {"was": "Club", "folder": name}).text
    assert titles(player, "folder=Club") == ["Second"]


def test_renaming_a_folder_leaves_other_peoples_alone():
    mine, theirs = Player(), Player()
    for player in (mine, theirs):
        start_named(player, "First", folder="League")
    mine.client.post("/lists/rename-folder/", {"was": "League", "folder": "Cup"})
    assert (mine.saved.folder, theirs.saved.folder) == ("Cup", "League")


def test_a_name_and_a_folder_are_saved_together_and_one_left_alone_keeps_another_devices(player):
    player.client.post(f"{player.url}rename/", {"name": "Kursk", "name_shown": "", "folder": "Club"})
    assert (player.draft.title, player.saved.folder) == ("Kursk", "Club")
    player.client.post(f"{player.url}rename/", {"name": "", "name_shown": "", "folder": "League"})
    assert (player.draft.title, player.saved.folder) == ("Kursk", "League")
