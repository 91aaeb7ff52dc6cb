"""An event that is made from a scenario holds its players to their sides' fixed units."""

import re

import pytest
from django.test import Client

from armybuilder.battles.models import Battle
from armybuilder.clubs.events import scheduling
from armybuilder.clubs.events.terms import Terms
from armybuilder.clubs.models import Event, Side
from armybuilder.lists import documents, drafts
from armybuilder.lists.builder.advice import advice_on
from armybuilder.lists.models import SavedList
from tests.battles import table
from tests.clubs import world
from tests.clubs.world import Player, done, refused, save_list, tanks, text
from tests.rounds import league, tables
from tests.support import list_file, unit
from units.rules.tree import Entry

from . import writing
from .writing import resend

TWO_TANKS = (Entry("heavy-tank", 2),)


@pytest.fixture
def olga(db):
    return world.member("olga")


@pytest.fixture
def club(olga):
    return world.start_club(olga)


@pytest.fixture
def scenario(olga, club):
    """The raiders must field two heavy tanks. The guards are three, and nothing else."""
    raiders = {"name": "Raiders", "s-armour_units": 6, "fixed": save_list(olga, tanks(2)).key}
    guards = {"name": "Guards", "s-armour_units": 4, "fixed": save_list(olga, tanks(3)).key, "complete": "on"}
    return writing.published(olga, club, raiders, guards)


@pytest.fixture
def event(olga, club, scenario):
    return writing.event_from(olga, club, scenario.key)


@pytest.fixture
def ann(event):
    return Player(event, "Ann", event.sides.get(name="Raiders"))


@pytest.fixture
def bob(event):
    return Player(event, "Bob", event.sides.get(name="Guards"))


def draft_at(url):
    saved = SavedList.objects.get(key=url.split("/")[2])
    return drafts.own(saved.owner, saved.key)


def raiders_fixed(event):
    return Terms(event, event.sides.first()).role.fixed


def test_the_event_and_each_entry_show_the_scenario_even_once_it_is_withdrawn(olga, scenario, event, ann):
    done(writing.manage(olga, scenario, "withdraw"))
    own_copy = f"{event.get_absolute_url()}scenario/"
    for page in (Client().get(event.get_absolute_url()), ann.client.get(ann.url)):
        assert f'href="{own_copy}"' in page.text
        assert "Fixed units: 2 × Heavy Tank" in text(page)
    assert "Take the bridge by dawn." in text(Client().get(own_copy))


def test_a_list_built_for_an_entry_starts_with_the_fixed_units(event, ann):
    assert draft_at(done(ann.do("build"))).army.units == TWO_TANKS
    from_briefing = done(ann.client.post(f"{event.get_absolute_url()}scenario/", {"build": ann.entrant.side.role}))
    assert ann.entrant.holders.get().saved == draft_at(from_briefing).saved


def test_a_list_that_lacks_them_is_refused_and_the_builder_mends_it(ann):
    page = ann.sending(list_file("gev", unit("heavy-tank"), unit("light-tank")))
    assert "Missing Heavy Tank, which the scenario fixes for Raiders." in refused(page)
    assert ann.entrant.receipt is None
    saved = ann.entrant.holders.get().saved
    draft = drafts.own(saved.owner, saved.key)
    (problem,) = advice_on(draft).report.problems
    mended = (Entry("heavy-tank", 2), Entry("light-tank"))
    assert problem.remedy.edit(draft.army).units == mended
    copy = draft_at(done(ann.do("adapt", list=saved.key)))
    assert copy.army.units == mended
    done(ann.do("submit", list=copy.saved.key))


def test_a_complete_side_is_submitted_in_one_tap_and_takes_nothing_more(ann, bob):
    assert "This list adds Heavy Tank." in refused(bob.sending(tanks(4)))
    done(bob.do("submit-fixed"))
    assert documents.read(bob.entrant.receipt.frozen.document).units == (Entry("heavy-tank", 3),)
    refused(ann.do("submit-fixed"))


def test_an_organiser_can_submit_a_complete_side_for_its_player(olga, bob):
    assert "Submit the fixed force" in text(olga.get(f"{bob.url}rulings/"))
    done(bob.ruled(olga, "submit-fixed"))
    assert bob.entrant.fielded


def test_a_player_who_is_moved_to_another_side_needs_its_fixed_units(olga, event, ann):
    ann.submit(tanks(2))
    done(ann.ruled(olga, "amend", name="Ann", side=event.sides.get(name="Guards").pk))
    assert not ann.entrant.fielded
    assert "Missing Heavy Tank," in ann.entrant.faults
    done(ann.do("submit-fixed"))
    assert ann.entrant.fielded


def test_an_edited_side_keeps_its_fixed_units_and_must_have_room_for_them(olga, event):
    url = f"{event.get_absolute_url()}edit/"
    said = refused(resend(olga, url, **{"side0-s-armour_units": 1}))
    assert "The fixed units of Raiders would not fit. 1 armour unit over: 2 of 1." in said
    done(resend(olga, url, **{"side0-name": "Robbers", "side0-role": "", "side0-s-armour_units": 9}))
    assert raiders_fixed(event) == TWO_TANKS
    assert "Robbers" in text(Client().get(f"{event.get_absolute_url()}scenario/"))
    scheduling.save(event, {}, [Side(pk=each.pk, name=each.name, settings=each.settings) for each in event.sides.all()])
    assert raiders_fixed(event) == TWO_TANKS


def test_playing_an_entrys_list_or_receipt_plays_the_scenario(ann):
    for address in (done(ann.do("build")), ann.submit(tanks(2)).get_absolute_url()):
        table.play(ann.client, address)
    assert [battle.scenario.scenario.turn_limit for battle in Battle.objects.all()] == [8, 8]


def test_a_pairings_battle_is_fought_under_the_scenario(olga, event, ann, bob):
    ann.submit(tanks(2))
    done(bob.do("submit-fixed"))
    done(world.on_board(olga, event, "reveal"))
    league.paired(event, (ann.entrant, bob.entrant))
    done(tables.press(ann.client, ann.url, "Start the battle"))
    fought_under = Battle.objects.get().scenario
    assert (fought_under.scenario.turn_limit, fought_under.url) == (8, f"{event.get_absolute_url()}scenario/")


def test_a_copy_at_a_later_date_keeps_the_scenario(olga, club, event):
    board = done(resend(olga, f"{club.get_absolute_url()}events/new/?copy={event.key}"))
    copy = Event.objects.get(key=board.split("/")[2])
    assert copy != event
    assert (copy.scenario.name, raiders_fixed(copy)) == ("The bridge", TWO_TANKS)


def test_an_event_with_no_scenario_says_nothing_of_one(olga, club):
    event = world.announce(olga, club)
    assert "cenario" not in text(Client().get(event.get_absolute_url()))
    assert Client().get(f"{event.get_absolute_url()}scenario/").status_code == 404


@pytest.mark.parametrize(("built_for", "is_told"), [(0, False), (1, True)])
def test_a_list_built_for_the_other_side_is_taken_and_its_player_told(scenario, ann, built_for, is_told):
    builder = done(ann.client.post(scenario.get_absolute_url(), {"build": scenario.scenario.sides[built_for].key}))
    sent = {"do": "submit", "list": draft_at(builder).saved.key}
    said = text(ann.client.post(ann.entrant.get_absolute_url(), sent, follow=True))
    assert "Your list is in." in said
    assert ("was built for Guards, but your side is Raiders." in said) == is_told


def test_players_see_the_limits_that_matter_the_turns_and_how_it_is_won(event, ann):
    for page in (Client().get(event.get_absolute_url()), ann.client.get(ann.entrant.get_absolute_url())):
        assert "8 turns. How it is won: Whoever holds it." in text(page)
        in_view, folded = page.text.split("<summary>Other settings")[:2]
        assert "Armour units" in in_view
        assert "Helicopter prices" not in in_view
        assert "Helicopter prices" in folded


def test_where_both_players_take_one_side_a_list_is_named_after_the_event(olga, club):
    event = writing.event_from(olga, club, "gev:open-battle")
    ann = Player(event, "Ann")
    assert draft_at(done(ann.do("build"))).army.name == f"Ann: {event}"
    assert "Either side · List due" not in text(ann.client.get(ann.url))


def test_a_player_who_comes_back_finds_their_side_chosen(bob):
    done(bob.do("withdraw"))
    assert re.search(rf'value="{bob.entrant.side_id}"\s+required\s+checked', bob.client.get(bob.url).text)
