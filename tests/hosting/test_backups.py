"""`backup` and `restore`, as an operator runs them."""

import re
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.server import Site

from .conftest import needs_postgres, needs_sqlite, refused, succeeds
from .player import Player

TANK, GEV = "heavy-tank", "gev"

EVERY_ROW = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = model._base_manager.values()
    for row in sorted(json.dumps(row, default=str, sort_keys=True, ensure_ascii=False) for row in rows):
        print(model._meta.label, row)
"""


def stocked(site, file):
    """A site with a guest, an account and their lists, backed up to `file` while it ran."""
    site.start()
    try:
        guest, ada = Player(site), Player(site)
        url = guest.new_list()
        guest.add(url, TANK, TANK)
        guest.post(f"{url}rename/", {"name": "Żelazna 鉄 'fist'"})
        guest.post("/games/gev/models/", {f"count.{TANK}": 37})
        battle = guest.post(f"{url}play/", {"how": "against", "list": "starter"}).headers["Location"]
        guest.post(f"{battle}marks/", {"mark": "1:0:1:destroyed:1"})
        ada.post("/account/sign-up/", {"username": "Ada", "password": "tread lightly 77"})
        ada.new_list()
        club = ada.post("/clubs/new/", {"name": "Leeds", "time_zone": "UTC"}).headers["Location"]
        writing = ada.get(f"{club}scenarios/new/?game=gev").headers["Location"]
        revision = re.search(r'name="revision" value="(\d+)"', ada.get(writing).text)[1]
        ada.post(writing, {"name": "The bridge", "revision": revision, "side0-name": "Guards"})
        succeeds(site.manage("backup", file))
    finally:
        site.stop()
    rows = site.python(EVERY_ROW)
    return SimpleNamespace(site=site, file=file, guest=guest, ada=ada, url=url, battle=battle, rows=rows)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    return stocked(Site(folder / "site"), folder / "backups" / "site.zip")


def assert_carries_on(saved, site):
    assert "Żelazna" in saved.rows
    assert "clubs.ClubScenario" in saved.rows
    assert site.python(EVERY_ROW) == saved.rows
    assert (site.folder / "secret-key").read_text() == (saved.site.folder / "secret-key").read_text()
    site.start()
    assert "Ada" in saved.ada.at(site).get("/account/").text
    assert saved.guest.at(site).add(saved.url, TANK).status == 200
    assert saved.guest.count(saved.url, TANK) == 3
    assert "37 models" in saved.guest.at(site).get("/models/").text
    assert "leads, 6 to 0" in saved.guest.get(f"{saved.battle}result/").text
    assert Player(site).new_list()


def test_a_restore_on_a_new_machine_brings_every_row_and_the_key(saved, new_site):
    site = new_site()
    succeeds(site.manage("restore", saved.file))
    assert_carries_on(saved, site)
    assert stat.S_IMODE(saved.file.stat().st_mode) == stat.S_IMODE((site.folder / "secret-key").stat().st_mode) == 0o600
    assert [file.name for file in saved.file.parent.iterdir()] == ["site.zip"]


@needs_postgres
def test_a_site_moves_from_sqlite_to_postgresql(new_site, tmp_path):
    saved = stocked(new_site("old", DATABASE_URL=""), tmp_path / "move.zip")
    site = new_site("new")
    succeeds(site.manage("restore", saved.file))
    assert_carries_on(saved, site)


@needs_postgres
def test_a_site_moves_from_postgresql_to_sqlite(saved, new_site):
    site = new_site(DATABASE_URL="")
    succeeds(site.manage("restore", saved.file))
    assert_carries_on(saved, site)


@contextmanager
def editing(site):
    """Four players keep adding two units in each request. Gives the players, their lists and every status."""
    players, statuses, done = [Player(site) for _ in range(4)], set(), threading.Event()
    lists = [(player, player.new_list()) for player in players]

    def edit(player, url):
        while not done.wait(0.1):
            statuses.add(player.add(url, TANK, GEV).status)

    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(edit, *each) for each in lists]
        try:
            yield lists, statuses
        finally:
            done.set()
    for job in jobs:
        job.result()


def test_a_backup_among_edits_is_of_one_moment(new_site, tmp_path):
    site, copy = new_site().start(), new_site("copy", DATABASE_URL="")
    with editing(site) as (lists, statuses):
        succeeds(site.manage("backup", tmp_path / "busy.zip"))
    assert statuses == {200}
    succeeds(copy.manage("restore", tmp_path / "busy.zip"))
    copy.start()
    for player, url in lists:
        assert player.at(copy).count(url, TANK) == player.count(url, GEV) > 0


def test_a_running_site_is_overwritten_only_when_told_and_what_it_had_is_kept(saved, new_site):
    site = new_site().start()
    local = Player(site)
    url = local.new_list()
    assert "--overwrite" in refused(site.manage("restore", saved.file))
    assert local.get(url).status == 200

    with editing(site) as (_, statuses):
        succeeds(site.manage("restore", saved.file, "--overwrite"))
    # An edit finds its list or finds it gone. On PostgreSQL it may be told to retry.
    assert statuses <= {200, 404, 503}
    assert saved.guest.at(site).count(saved.url, TANK) == 2

    [kept] = (site.folder / "backups").iterdir()
    succeeds(site.manage("restore", kept, "--overwrite"))
    assert local.get(url).status == 200


def rezipped(source, target, name, change):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))


def from_a_later_version(database):
    with closing(sqlite3.connect(":memory:")) as opened:
        # Bytes 18 and 19 say that a file has a write-ahead log, which one in memory cannot.
        opened.deserialize(database[:18] + b"\1\1" + database[20:])
        opened.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('lists', '9999_new', '2099-01-01')")
        opened.commit()
        return opened.serialize()


def test_a_bad_file_is_refused_before_anything_is_touched(saved, tmp_path):
    whole, middle = saved.file.read_bytes(), saved.file.stat().st_size // 2
    (tmp_path / "cut").write_bytes(whole[:middle])
    (tmp_path / "flipped").write_bytes(whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :])
    rezipped(saved.file, tmp_path / "torn", "armybuilder.sqlite3", lambda data: data[: len(data) // 2])
    rezipped(saved.file, tmp_path / "later", "armybuilder.sqlite3", from_a_later_version)
    causes = {"cut": "damaged", "flipped": "damaged", "torn": "damaged", "later": "later version", "none": "No such"}
    for name, cause in causes.items():
        assert cause in refused(saved.site.manage("restore", tmp_path / name, "--overwrite"))
    assert saved.site.python(EVERY_ROW) == saved.rows


def test_a_backup_replaces_only_an_older_backup_and_leaves_out_a_key_from_the_environment(saved, new_site, tmp_path):
    site, target = new_site(ARMYBUILDER_SECRET_KEY="from the environment"), tmp_path / "target"
    target.write_text("My novel")
    assert "is not a backup" in refused(site.manage("backup", target))
    assert target.read_text() == "My novel"
    target.write_bytes(saved.file.read_bytes())
    succeeds(site.manage("backup", target))
    assert ZipFile(target).namelist() == ["backup.json", "armybuilder.sqlite3"]


@needs_sqlite
def test_a_damaged_database_is_set_aside_for_the_backup(saved, new_site):
    site = new_site()
    site.folder.mkdir()
    (site.folder / "armybuilder.sqlite3").write_bytes(b"scribble" * 1000)
    assert "cannot be used" in refused(site.manage("serve"))
    assert "--overwrite" in refused(site.manage("restore", saved.file))
    succeeds(site.manage("restore", saved.file, "--overwrite"))
    assert site.python(EVERY_ROW) == saved.rows
    assert [file.read_bytes() for file in site.folder.glob("*before-restore*")] == [b"scribble" * 1000]


def applied(backup, folder):
    with closing(sqlite3.connect(ZipFile(backup).extract("armybuilder.sqlite3", folder))) as opened:
        return {name for [name] in opened.execute("SELECT name FROM django_migrations WHERE app = 'accounts'")}


def test_an_older_database_is_backed_up_as_it_is_and_upgraded_when_restored(saved, new_site, tmp_path):
    older, site = new_site("older"), new_site()
    succeeds(older.manage("restore", saved.file))
    succeeds(older.manage("migrate", "accounts", "0001"))
    succeeds(older.manage("backup", tmp_path / "older.zip"))
    assert applied(tmp_path / "older.zip", tmp_path) == {"0001_initial"}
    succeeds(site.manage("restore", tmp_path / "older.zip"))
    assert (
        site.python("from armybuilder.accounts.models import *; print(User.objects.count(), Allowance.prune())")
        == "2 0\n"
    )


@needs_sqlite
def test_sqlite_is_backed_up_before_it_is_migrated_and_a_later_database_is_refused(new_site, tmp_path):
    site = new_site()
    succeeds(site.manage("prune"))
    assert not (site.folder / "backups").exists()
    succeeds(site.manage("migrate", "accounts", "0001"))
    assert "Backed up" not in succeeds(site.manage("prune"))
    [backup] = (site.folder / "backups").iterdir()
    assert applied(backup, tmp_path) == {"0001_initial"}

    database = site.folder / "armybuilder.sqlite3"
    database.write_bytes(from_a_later_version(database.read_bytes()))
    assert "later version" in refused(site.manage("serve"))
    succeeds(site.manage("restore", backup, "--overwrite"))
    succeeds(site.manage("prune"))
