"""Each game has one page with a few tabs, and every address under it shows where it is."""

import re

import pytest

from armybuilder.games.tabs import frame_of
from units.rules import registry
from units.rules.manual import Link

pytestmark = pytest.mark.django_db


def current_links(page):
    return re.findall(r'aria-current="page"\s*>\s*([^<]+?)\s*</a>', page)


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("gev/", ["Units", "All"]),
        ("gev/my-units/", ["Units", "My units"]),
        ("gev/design/", ["Design", "Vehicle workshop"]),
        ("ground-war/design/", ["Design"]),
        ("gev/workshop/helicopter/", ["Design", "Helicopter workshop"]),
        ("gev/find/", ["Design", "Find a helicopter"]),
        ("gev/rules/", ["Rules", "Summary"]),
        ("gev/reference/", ["Rules", "Reference to print"]),
        ("gev/odds/", ["Odds"]),
        ("gev/surprise/", []),
        ("one-hour/workshop/vehicle/", ["Design", "Vehicle workshop"]),
        ("wwii/", ["Units", "All"]),
        ("wwii/vehicles/", ["Units", "Compare"]),
        ("wwii/vehicles/compare/", ["Units", "Compare"]),
        ("wwii/mine/", ["Units", "My vehicles"]),
        ("wwii/spreadsheet/", ["Units", "Spreadsheet"]),
        ("wwii/spreadsheet/expired/", ["Units", "Spreadsheet"]),
        ("wwii/calculator/", ["Design"]),
    ],
)
def test_each_address_marks_its_tab_and_its_view(client, path, current):
    assert current_links(client.get(f"/games/{path}").text)[:2] == current


@pytest.mark.parametrize(
    ("ruleset", "tabs"),
    [
        ("gev", ["Units", "Design", "Rules", "Odds", "Models"]),
        ("wwii", ["Units", "Design", "Rules", "Odds", "Models"]),
        ("stargrunt", ["Units", "Rules", "Odds", "Models"]),
    ],
)
def test_a_game_has_only_the_tabs_that_it_can_fill(ruleset, tabs):
    frame = frame_of(registry.game(ruleset), "/")
    assert list(frame.tabs) == tabs
    assert [link.label for link in frame.ways_to_start] == ["From a scenario", "Paste a list", "Surprise me"]


def test_ogres_design_tab_opens_on_vehicles():
    assert frame_of(registry.game("gev"), "/").tabs["Design"][0].url == "/games/gev/design/"


def test_a_page_that_a_game_declares_and_no_app_places_goes_under_units(monkeypatch):
    game = registry.game("stargrunt")
    monkeypatch.setattr(game, "pages", (Link("Ranks", "/ranks/"),))
    assert [link.label for link in frame_of(game, "/ranks/").siblings] == ["All", "Ranks"]
