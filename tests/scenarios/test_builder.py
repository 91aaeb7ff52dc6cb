"""A list that is built for a scenario."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.lists import store
from armybuilder.lists.models import SavedList
from armybuilder.lists.scenarios import Assignment, LinkedScenario
from tests.player import Player
from units import catalogues
from units.rules.scenarios import Scenario, ScenarioSide
from units.rules.tree import Entry

from .sides import BASIC, KURSK, MARK_III, building, words

pytestmark = pytest.mark.django_db

CONVOY = ScenarioSide("a", "Convoy", {"armour_units": 6}, (Entry("truck", 2), Entry("light-tank")), complete=True)
AMBUSH = Scenario("ambush", "<b>Ambush</b>", "Drive.", (CONVOY, ScenarioSide("b", "Raiders", {})), "Arrive.", "Olga")


def options(player):
    select = re.search(r'<select id="preset".*?</select>', player.page(), re.S)[0]
    found = re.findall(r"<option ([^>]*)>\s*(.*?)\s*</option>", select, re.S)
    return [label for _, label in found], next(label for marks, label in found if "selected" in marks)


def in_a_clubs_scenario():
    player = Player().start()
    assignment = Assignment(LinkedScenario(AMBUSH, "/ambush/"), CONVOY)
    saved = store.create(player.saved.owner, CONVOY.army("gev"), catalogues.built_in_revision("gev"), assignment)
    player.url = saved.get_absolute_url()
    return player


def test_a_list_with_no_scenario_is_offered_each_side_and_told_nothing():
    player = Player().start()
    player.do("add::gev")
    sides = [f"Mark {mark} attack: {side}" for mark in ("III", "V") for side in ("Ogre", "Defence")]
    usual = "As Mark III attack: Defence"
    assert options(player) == ([usual, *sides, "Open battle"], usual)
    assert "Missing" not in player.page()
    assert 'href="/games/gev/scenarios/"' in player.page()


def test_presets_that_are_no_scenario_are_still_offered_and_leave_the_scenario():
    player = Player().start("one-hour")
    assert options(player) == (["Meeting engagement", "Six units", "Four units", "Three units"], "Six units")
    player.do("scenario", scenario="Meeting engagement")
    assert options(player)[1] == "Meeting engagement"
    player.do("scenario", scenario="Four units")
    assert (player.draft.assignment, player.draft.army.settings) == (None, {"max_units": 4})


def test_a_preset_only_sets_the_settings():
    player = Player().start()
    player.do("preset::Mark V defence")
    assert (player.draft.assignment, player.draft.army.settings) == (None, {"armour_units": 20, "squads": 30})


def test_choosing_a_side_changes_no_unit_and_offers_the_missing_one():
    player = Player().start()
    player.do("add::gev")
    answer = player.tap("scenario::Mark V defence").text
    assert 'href="/games/gev/scenarios/mark-v-attack/"' in answer
    assert "Missing Command Post" in answer
    assert (player.draft.army.units, player.draft.report.legal) == ((Entry("gev"),), True)
    player.tap("mend::Add Command Post", "mend::Add Command Post")
    assert player.draft.army.units == (Entry("gev"), Entry("command-post"))
    assert "Missing" not in player.page()


def test_the_remedy_shows_when_the_fixed_unit_was_the_only_one():
    player = building(MARK_III, "ogre")
    problems = re.search(r'<section\s+id="problems".*?</section>', player.tap(f"remove:{player.id()}").text, re.S)[0]
    assert "mend::Add Ogre Mk III" in problems
    assert "hidden" not in problems


def test_undo_takes_back_a_choice_even_if_no_setting_changed():
    player = building(MARK_III, "defence")
    player.do("scenario::none")
    assert player.draft.assignment is None
    player.do("undo")
    assert player.draft.assignment.title == "Mark III attack: Defence"


def test_other_limits_are_pointed_out_and_can_be_put_back():
    player = building(MARK_III, "defence")
    assert "not the limits of" in player.tap({"do": "settings", "s-armour_units": "15"}).text
    player.do("mend::Use the scenario's limits")
    assert player.draft.army.settings["armour_units"] == 12


def test_changing_the_side_setting_changes_the_scenarios_side():
    player = building(BASIC, "defender")
    assert "not the limits of" not in player.tap({"do": "settings", "s-side": "attacker"}).text
    assert options(player)[1] == "Basic: Attacker"
    assert player.draft.army.name == "Basic Scenario: Attacker"


def test_a_list_is_renamed_with_its_side_until_its_player_names_it():
    player = building(MARK_III, "defence")
    player.do("scenario::Mark V defence")
    assert player.draft.army.name == "Mark V attack: Defence"
    player.do("about", name="Last ditch")
    player.do("scenario::Open battle")
    assert player.draft.army.name == "Last ditch"


@pytest.mark.parametrize(("typed", "size"), [(None, 12), ("15", 15)])
def test_a_size_is_carried_to_the_next_scenario_only_if_the_player_typed_it(typed, size):
    player = building(MARK_III, "ogre")
    if typed:
        player.tap({"do": "settings", "s-armour_units": typed})
    player.do("scenario::Open battle")
    assert player.draft.force.settings["armour_units"] == size


def test_leaving_a_scenario_keeps_its_limits_until_another_is_chosen():
    player = building(MARK_III, "ogre")
    player.do("scenario::none")
    assert player.draft.force.settings["armour_units"] == 17
    player.do("scenario::Open battle")
    assert player.draft.force.settings["armour_units"] == 12


def test_the_player_is_not_advised_to_break_the_scenario():
    player = building(KURSK, "ussr")
    player.do("add::t-34-76")
    player.do("scenario::Kursk 1943: Germany")
    for page in (player.page(), player.page("play/")):
        assert "is from USSR, not Germany. Remove it." in page
        assert "or allow" not in page


def test_a_list_without_its_fixed_unit_is_not_ready_though_it_is_legal():
    player = building(MARK_III, "defence")
    player.do("add::gev")
    assert "Not ready Missing Command Post" in words(player.tap(f"remove:{player.id(0)}"))
    assert player.draft.report.legal
    assert "<b>Legal</b>" in player.tap("undo").text


def test_an_unknown_scenario_is_refused():
    response = Player().start().do("scenario::kept")
    assert (response.status_code, "unknown scenario" in response.text) == (400, True)


def test_a_list_keeps_a_scenario_that_no_game_ships():
    player = in_a_clubs_scenario()
    assert options(player)[1] == "&lt;b&gt;Ambush&lt;/b&gt;: Convoy"
    assert 'href="/ambush/"' in player.page()
    assert "which does not include GEV" in player.tap("add::gev").text
    player.tap("undo", f"less:{player.id(0)}", f"remove:{player.id(1)}", "scenario::Open battle", "scenario::kept")
    assert "Missing Truck, Light Tank" in player.page()
    assert "<b>Ambush" not in player.page()
    player.do("mend::Add the missing units")
    assert player.draft.army.units == CONVOY.fixed


def test_a_copy_keeps_the_scenario_and_the_file_does_not_change():
    player = in_a_clubs_scenario()
    assert player.file().keys() == {"format", "version", "ruleset", "settings", "units", "catalogue"}
    player.url = player.client.post(f"{player.url}copy/").url
    assert player.draft.assignment.side == CONVOY


def test_the_accounts_download_names_the_scenario():
    owner = building(MARK_III, "ogre").saved.owner
    assert SavedList.personal_data(owner)[-1]["scenario"] == "mark-iii-attack/ogre"


def test_an_edit_takes_no_more_queries_under_a_scenario():
    def queries(player):
        player.tap("add::gev")
        with CaptureQueriesContext(connection) as made:
            player.tap("add::gev")
        return len(made)

    assert queries(building(MARK_III, "defence")) == queries(in_a_clubs_scenario()) == queries(Player().start())
