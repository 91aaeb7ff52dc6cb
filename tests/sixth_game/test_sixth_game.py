import shutil
from pathlib import Path

import pytest
from hypothesis import given

import units.rules
from tests import strategies
from tests.exports.forms import FORMS, expect_same, export, opened
from tests.game_contract import expect_contract
from tests.player import Player
from tests.support import ROOT, list_file, unit
from units import catalogues
from units.rules import registry

HERE = Path(__file__).parent


@pytest.fixture
def skirmish(db, settings, monkeypatch, tmp_path):
    """The site as it would be with one more folder in `units/rules/` and one more file in `fixtures/`."""
    settings.CATALOGUE_FIXTURES = shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    shutil.copy(HERE / "skirmish.json", tmp_path / "fixtures")
    monkeypatch.setattr(units.rules, "__path__", [*units.rules.__path__, str(HERE)])
    registry.games.cache_clear()
    catalogues.load_built_in()
    yield registry.game("skirmish")
    registry.games.cache_clear()


def test_a_sixth_game_needs_only_its_folder_and_its_fixture(skirmish, client):
    expect_contract(skirmish)
    assert "New Skirmish list" in client.get("/").text
    assert "Knight" in client.get("/games/skirmish/").text
    assert "A shield costs 1." in client.get("/games/skirmish/rules/").text

    player = Player().start("skirmish")
    assert "Add Archer" in player.page()
    player.tap("add::knight", "add::knight", "add::archer")
    assert "1 coin over: 13 of 12" in player.page()
    player.tap(f"remove:{player.id(1)}", f"one:{player.id(0)}:shield=true")
    report = client.post("/api/v1/check", player.file(), content_type="application/json").json()
    assert (report["legal"], report["totals"]) == (True, {"coins": "11"})


def test_each_export_of_any_list_of_a_sixth_game_comes_back(skirmish):
    catalogue = catalogues.built_in(skirmish.key)

    @given(strategies.armies(catalogue))
    def comes_back(army):
        for form in FORMS:
            expect_same(opened(export(army, form, catalogue), catalogue), army, catalogue, form)

    comes_back()


def test_a_sixth_game_has_a_record_sheet(skirmish, client):
    band = list_file("skirmish", unit("knight", 2, shield=True))
    marks = [{"path": [0], "copy": 2, "track": "destroyed", "marked": 1}]
    sheet = client.post("/api/v1/play", {"list": band, "marks": marks}, content_type="application/json").json()
    assert sheet["lost"] == {"coins": "6"}
    assert [piece["destroyed"] for piece in sheet["pieces"]] == [False, True]
