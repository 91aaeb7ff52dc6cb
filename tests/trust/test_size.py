"""Cost follows the change, and not the size of what is changed. benchmarks/catalogue.py has the times."""

import json
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from armybuilder.accounts.models import User
from armybuilder.lists import changes
from tests.clubs import world
from tests.clubs.world import done, hidden, text
from tests.player import Player
from tests.sheets.helpers import previewed
from tests.support import list_file, shipped, unit
from units import catalogues, snapshots
from units.models import CatalogueSeries, Snapshot
from units.rules import evaluation, itemfile, limits
from units.sharing_cache import SharingCache
from units.sheets import grid, writing

SHEET = "/games/wwii/spreadsheet/"
MANY = 1_500


def sheet(rows):
    return "\n".join(["Name,Gun,Armour,Speed", *(f"Prototype {n},{20 + n % 100},{n % 150},25" for n in range(rows))])


def import_sheet(client, url, rows=MANY):
    preview = done(client.post(url, {"text": sheet(rows)}))
    done(client.post(preview, {"do": "apply", "seen": hidden(client.get(preview), "seen")}))


def bytes_in(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {table}")
        return len(repr(cursor.fetchall()))


@pytest.fixture
def collector(db):
    player = Player()
    import_sheet(player.client, SHEET)
    return player


def test_saving_one_more_vehicle_stores_about_one_vehicle(collector):
    before = bytes_in("units_snapshot")

    vehicle = {"name": "One more", "gun_mm": 75, "armour_mm": 50, "speed_mph": 25}
    done(collector.client.post("/games/wwii/calculator/", {"do": "save", **vehicle}))

    assert bytes_in("units_snapshot") - before < 2_000
    assert "Add One more" in collector.start("wwii").page("?q=one+more")


def test_a_search_prices_only_what_it_shows(collector, monkeypatch):
    collector.start("wwii")
    priced = []
    price = evaluation._priced
    monkeypatch.setattr(evaluation, "_priced", lambda piece, force: priced.append(piece) or price(piece, force))

    assert "Add Prototype 1234" in collector.page("?q=prototype+1234")
    assert len(priced) < 20


def test_a_clubs_large_catalogue_is_paged_and_sorted_as_a_whole(olga, club):
    row = world.start_catalogue(olga, club, "wwii")
    import_sheet(olga, f"{row.draft_url}import/")
    world.publish_revision(olga, row)
    url = row.get_absolute_url()

    assert len(Client().get(url).content) < 300_000
    # 194 are built in. As text, "Prototype 999" is the last of them.
    last = text(Client().get(url, {"page": "vehicle:999"}))
    assert f"of {MANY + 194:,}" in last
    assert f"Prototype {MANY - 1}" in last
    by_name = Client().get(url, {"q": "prototype", "sort": "-Unit"}).text.partition('id="groups"')[2]
    assert by_name.index("Prototype 999") < by_name.index("Prototype 998")


@pytest.mark.slow
def test_our_export_of_the_largest_catalogue_can_be_imported():
    built_in = shipped("wwii").items
    own = [replace(built_in["tiger-i"], key=f"own-{n}", name=f"Prototype {n}") for n in range(grid.ROWS)]

    preview = previewed(writing.to_csv([*built_in.values(), *own]))

    assert (len(preview.new), preview.refused) == (grid.ROWS, [])


def compact(raw):
    return json.dumps(raw, separators=(",", ":")).encode()


def with_notes(size):
    """A list file of about that many bytes, nearly all of it notes."""
    entries = [{"unit": "heavy-tank", "notes": "x" * 2_000} for _ in range(size // 2_035)]
    return list_file("gev", *entries)


@pytest.mark.django_db
def test_the_download_of_a_file_just_under_the_limit_opens():
    raw = with_notes(limits.FILE_BYTES)
    raw["notes"] = "x" * (limits.FILE_BYTES - len(compact(raw)) - 20)
    player = Player()
    done(player.upload(compact(raw)))
    download = player.client.get(f"{player.url}list.json").content
    assert len(download) > limits.FILE_BYTES

    done(player.upload(download))

    assert player.client.get(f"{player.url}list.json").content == download
    assert Client().post("/api/v1/check", download, content_type="application/json").status_code == 200


@pytest.mark.django_db
def test_taps_on_a_list_with_long_notes_store_only_the_taps_and_can_be_undone():
    player = Player()
    player.upload(with_notes(200_000))
    before = bytes_in("lists_listversion")

    player.tap(*[f"more:{player.id()}"] * 20)
    assert bytes_in("lists_listversion") - before < 10_000
    assert player.draft.army.units[0].count == 21

    player.tap(*["undo"] * 5, "redo")
    assert player.draft.army.units[0].count == 17


@pytest.mark.django_db
def test_a_large_list_is_whole_after_its_oldest_versions_are_dropped():
    player = Player()
    player.upload(with_notes(80_000))

    player.tap(*[f"more:{player.id()}"] * 130)
    player.tap(*["undo"] * 100)

    assert player.saved.versions.count() < 130
    assert [player.draft.army.units[0].count, len(player.draft.army.units[-1].notes)] == [31, 2_000]


@pytest.mark.django_db
def test_the_workshop_prices_no_list_to_name_it(monkeypatch):
    player = Player()
    player.upload({**list_file("gev", unit("gev")), "name": "Raiders"})
    monkeypatch.setattr("armybuilder.lists.drafts.evaluate", None)

    assert "Raiders" in player.client.get("/games/gev/workshop/helicopter/").text


def nodes(children):
    values = st.fixed_dictionaries({}, optional={"count": st.integers(1, 3), "children": children})
    entries = st.lists(st.tuples(st.sampled_from("abcde"), values), unique_by=lambda pair: pair[0])
    return entries.map(lambda pairs: [{"id": id_, **more} for id_, more in pairs])


DOCUMENTS = st.fixed_dictionaries({"units": nodes(nodes(st.just([])))}, optional={"name": st.sampled_from("xy")})


@given(DOCUMENTS, DOCUMENTS)
def test_a_change_to_a_list_gives_back_the_new_list(old, new):
    assert changes.applied(old, changes.between(old, new)) == new


@pytest.mark.database
class TestRevisions(TestCase):
    @given(st.lists(st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 3)), max_size=8))
    def test_each_revision_reads_back_whole_under_the_name_of_its_content(self, history):
        tank = shipped("gev").items["heavy-tank"]
        game = shipped("gev").game
        series = CatalogueSeries.objects.create(ruleset="gev", name="Mine", owner=User.objects.create_user("ann"))
        for caps in history:
            items = [replace(tank, key=key, cap=cap) for key, cap in caps.items()]
            revision = catalogues.publish(series, items)

            stored = Snapshot.objects.get(pk=revision.snapshot_id)
            entries = [itemfile.write_item(item, game) for item in items]
            assert stored.entries == entries
            assert stored.digest == itemfile.digest(["gev", stored.base_id, entries])
            assert list(snapshots.read(game, stored.digest).items.values()) == items


class Part:
    size_bytes = 60


def test_the_cache_counts_a_shared_part_once_and_drops_what_was_used_least_lately():
    dropped = []
    cache = SharingCache(100, dropped.append)
    shared = Part()
    for name in "abcd":
        cache.add(name, name, 10, shared)
    assert dropped == []

    cache.get("a")
    cache.add("e", "e", 10, shared)

    assert dropped == ["b"]
