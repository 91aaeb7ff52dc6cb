"""A shipped scenario's page, and its buttons."""

import pytest
from django.utils.html import escape

from armybuilder.accounts.models import User
from armybuilder.battles.models import Battle
from armybuilder.lists.models import SavedList
from armybuilder.web.tags import ONCE
from units.rules import registry
from units.rules.tree import Entry

from .sides import BASIC, KURSK, MARK_III, building, playing, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ruleset", ["gev", "wwii", "ground-war", "stargrunt", "one-hour"])
def test_a_games_pages_lead_to_each_scenario_whole(client, ruleset):
    listed = f"/games/{ruleset}/scenarios/"
    assert f'href="{listed}"' in client.get(f"/games/{ruleset}/rules/").text
    assert f"Scenarios: {registry.game(ruleset).scenarios[0].name}" in words(client.get(f"/games/{ruleset}/"))
    for scenario in registry.game(ruleset).scenarios:
        url = f"{listed}{scenario.key}/"
        assert f'href="{url}"' in client.get(listed).text
        page = client.get(url).text
        for text in (scenario.name, scenario.briefing, scenario.victory, scenario.credit):
            assert escape(text) in page
        assert f"QR code of http://testserver{url}" in page
        assert page.count("Build this side") == len(scenario.sides)
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("url", "said"),
    [
        (
            MARK_III,
            ["No turn limit", "Armour units 17 Squads 0 The whole force", "1 × Ogre Mk III", "1 × Command Post"],
        ),
        (BASIC, ["20 turns", "Attacker Creds 250 Fewest units 20 Most fortifications 0", "Defender Creds 200"]),
        (KURSK, ["USSR Points 1000 Nations USSR Year 1943"]),
    ],
)
def test_the_page_gives_each_sides_limits_and_fixed_units(client, url, said):
    page = words(client.get(url))
    assert [each for each in said if each not in page] == []


@pytest.mark.parametrize("url", ["/games/chess/scenarios/", "/games/gev/scenarios/kursk-1943/"])
def test_an_unknown_game_or_scenario_is_not_found(client, url):
    assert client.get(url).status_code == 404


def test_build_starts_a_guests_list_with_the_sides_limits_and_fixed_units():
    player = building(MARK_III, "defence")
    army = player.draft.army
    assert (army.units, army.settings) == ((Entry("command-post"),), {"armour_units": 12, "squads": 20})
    assert army.name == "Mark III attack: Defence"
    assert player.saved.owner.is_guest


def test_a_side_with_no_fixed_units_begins_as_any_new_list_does():
    player = building("/games/stargrunt/scenarios/meeting-engagement/", "either")
    assert player.draft.army.units == (Entry("platoon"),)


def test_play_starts_a_battle_for_a_complete_side_and_saves_no_list(client):
    assert client.get(MARK_III).text.count("Play this side") == 1
    battle = playing(client, MARK_III, "ogre")
    assert "Ogre Mk III" in client.get(battle.get_absolute_url()).text
    assert (battle.scenario.url, battle.sides.get().name) == (MARK_III, "Ogre")
    assert not SavedList.objects.exists()


@pytest.mark.parametrize(
    ("sent", "cause"),
    [({"play": "defence"}, "has units to choose"), ({"build": "\x00"}, "no such side"), ({}, "no such side")],
)
def test_a_side_that_cannot_be_taken_is_refused_with_the_reason(client, sent, cause):
    response = client.post(MARK_III, sent)
    assert (response.status_code, cause in response.text) == (400, True)
    assert not User.objects.exists()


@pytest.mark.parametrize(("button", "made"), [("build", SavedList), ("play", Battle)])
def test_a_double_tap_makes_one(client, button, made):
    assert f'name="{ONCE}"' in client.get(MARK_III).text
    first, second = (client.post(MARK_III, {button: "ogre", ONCE: "one-tap"}) for _ in range(2))
    assert (first.url, made.objects.count()) == (second.url, 1)
