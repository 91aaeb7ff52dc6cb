"""A club writes a scenario, publishes it, corrects it and withdraws it."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.battles.models import Battle
from armybuilder.clubs.models import ClubScenario
from armybuilder.lists import drafts
from armybuilder.lists.models import SavedList
from armybuilder.server.pruning import prune
from tests.clubs import world
from tests.clubs.world import done, refused, save_list, tanks, text
from tests.support import list_file, unit
from units.models import CatalogueRevision
from units.rules import registry
from units.rules.tree import Entry

from . import writing
from .writing import as_drawn, manage, publishing, resend

SHIPPED = [f"{game.key}:{scenario.key}" for game in registry.games().values() for scenario in game.scenarios]


@pytest.fixture
def olga(db):
    return world.member("olga")


@pytest.fixture
def club(olga):
    return world.start_club(olga)


def raiders(saved, **more):
    return {"name": "Raiders", "s-armour_units": 6, "fixed": saved.key, **more}


def edit_url(row):
    return f"{row.get_absolute_url()}edit/"


def test_a_draft_needs_only_a_name_and_is_for_organisers_until_it_is_whole(olga, club):
    row = writing.draft(olga, club, briefing="", victory="")
    assert "The bridge" in text(olga.get(club.get_absolute_url()))
    assert "The bridge" not in text(Client().get(club.get_absolute_url()))
    assert Client().get(row.get_absolute_url()).status_code == 404
    assert "Not published. It has no briefing. It does not say how it is won." in publishing(olga, row)

    done(resend(olga, edit_url(row), briefing="Hold on.", victory="Survive."))
    publishing(olga, row)
    page = Client().get(row.get_absolute_url())
    assert all(words in text(page) for words in ("Hold on.", "Survive.", "8 turns", "By Olga.", "Raiders", "Guards"))
    assert f'{row.get_absolute_url()}qr.png"' in page.text
    assert Client().get(f"{row.get_absolute_url()}qr.png").content.startswith(b"\x89PNG")
    assert "The bridge" in text(Client().get(club.get_absolute_url()))


@pytest.mark.parametrize("address", SHIPPED)
def test_any_shipped_scenario_can_be_adapted_and_made_an_event(olga, club, address):
    ruleset, key = address.split(":")
    shipped = registry.game(ruleset).scenario(key)
    assert f"events/new/?scenario={ruleset}%3A{key}" in olga.get(f"/games/{ruleset}/scenarios/{key}/").text
    row = writing.row_at(done(resend(olga, f"{club.get_absolute_url()}scenarios/new/?scenario={address}")))
    assert "Published." in publishing(olga, row)
    assert shipped.credit in row.scenario.credit
    assert (row.scenario.turn_limit, row.scenario.won_on_score) == (shipped.turn_limit, shipped.won_on_score)
    for ours, theirs in zip(row.scenario.sides, shipped.sides, strict=True):
        assert (ours.name, ours.fixed, ours.complete) == (theirs.name, theirs.fixed, theirs.complete)
        assert theirs.is_met_by(ours.settings)
    event = writing.event_from(olga, club, address)
    assert [side.role for side in event.sides.all()] == [side.key for side in shipped.sides]


def test_fixed_units_are_copied_without_notes_and_outlive_their_list(olga, club):
    carrier = {"unit": "gev-pc", "notes": "Secret", "children": [{"unit": "infantry", "notes": "Secret"}]}
    saved = save_list(olga, {**list_file("gev"), "units": [carrier], "notes": "Secret"})
    row = writing.published(olga, club, raiders(saved))
    saved.delete()
    row.refresh_from_db()
    assert row.scenario.sides[0].fixed == (Entry("gev-pc", children=(Entry("infantry"),)),)
    assert "Secret" not in str(row.document)


def test_fixed_units_over_their_limit_keep_the_draft_from_being_published(olga, club):
    row = writing.draft(olga, club, raiders(save_list(olga, tanks(8))))
    assert "The fixed units of Raiders: 2 armour units over: 8 of 6." in publishing(olga, row)
    assert row.published_at is None
    done(resend(olga, edit_url(row), **{"side0-s-armour_units": 8}))
    assert "Published." in publishing(olga, row)
    assert row.scenario.sides[0].fixed == (Entry("heavy-tank", 8),)


@pytest.mark.parametrize(("complete", "said"), [("", "Published."), ("on", "has no squad")])
def test_only_a_whole_force_is_held_to_what_more_units_would_mend(olga, club, complete, said):
    saved = save_list(olga, list_file("stargrunt", unit("platoon")))
    side = {"name": "Red", "fixed": saved.key, "complete": complete}
    assert said in publishing(olga, writing.draft(olga, club, side, game="stargrunt"))


def test_a_refusal_gives_its_reason_and_keeps_all_that_was_typed(olga, club):
    saved = save_list(olga, list_file("gev", unit("hover-castle")))
    page = writing.sending(olga, club, raiders(saved), {"name": "Guards", "complete": "on"}, turn_limit=0)
    said = refused(page)
    assert "The scenario's catalogue does not have hover-castle." in said
    assert "Choose the fixed units, or untick this." in said
    assert "greater than or equal to 1" in said
    drawn = as_drawn(page)
    assert (drawn["briefing"], drawn["side0-fixed"]) == (["Take the bridge by dawn."], [saved.key])
    assert not ClubScenario.objects.exists()


def test_another_players_list_cannot_be_taken(olga, club):
    theirs = save_list(Client(), tanks(1))
    assert "Choose again." in refused(writing.sending(olga, club, raiders(theirs)))


def test_two_sides_need_two_names(olga, club):
    assert "same name" in refused(writing.sending(olga, club, {"name": "Red"}, {"name": "red"}))


def test_two_organisers_changes_to_a_draft_are_merged(olga, club):
    row = writing.draft(olga, club)
    early = as_drawn(olga.get(edit_url(row)))
    done(resend(olga, edit_url(row), **{"side1-fixed": save_list(olga, tanks(2)).key}))
    done(olga.post(edit_url(row), early | {"briefing": "At dusk."}))
    row.refresh_from_db()
    assert (row.scenario.briefing, row.scenario.sides[1].fixed) == ("At dusk.", (Entry("heavy-tank", 2),))


def test_only_the_draft_that_was_previewed_is_published_and_it_never_changes(olga, club):
    row = writing.draft(olga, club)
    seen = world.hidden(olga.get(row.get_absolute_url()), "seen")
    done(resend(olga, edit_url(row), briefing="At dusk."))
    assert "has changed since" in text(olga.get(done(manage(olga, row, "publish", seen=seen))))
    early = as_drawn(olga.get(edit_url(row)))
    publishing(olga, row)
    assert "cannot change" in refused(olga.post(edit_url(row), early | {"briefing": "At noon."}))
    row.refresh_from_db()
    assert row.scenario.briefing == "At dusk."


def test_a_correction_is_a_new_version_that_the_old_one_points_to(olga, club):
    first = writing.published(olga, club)
    url = done(manage(olga, first, "correct"))
    assert done(manage(olga, first, "correct")) == url
    second = writing.row_at(url)
    assert "corrected" not in text(Client().get(first.get_absolute_url()))
    assert "Nothing differs from version 1" in publishing(olga, second)
    done(resend(olga, url, turn_limit=10, note="Two more turns."))
    publishing(olga, second)
    old = Client().get(first.get_absolute_url())
    assert all(words in text(old) for words in ("8 turns", "Open version 2", "Two more turns."))
    assert "10 turns" in text(Client().get(second.get_absolute_url()))
    listed = Client().get(club.get_absolute_url()).text
    assert second.key in listed
    assert first.key not in listed


def test_a_withdrawn_scenario_says_so_and_can_be_brought_back(olga, club):
    row = writing.published(olga, club)
    done(manage(olga, row, "withdraw", because="Unbalanced."))
    said = refused(Client().get(row.get_absolute_url()), 410)
    assert "Unbalanced." in said
    assert "bridge" not in said + text(Client().get(club.get_absolute_url()))
    assert Client().post(row.get_absolute_url(), {"build": row.scenario.sides[0].key}).status_code == 410
    done(manage(olga, row, "bring-back"))
    assert Client().get(row.get_absolute_url()).status_code == 200


def test_a_discarded_draft_can_be_brought_back_until_it_is_pruned(olga, club, monkeypatch):
    kept, discarded, withdrawn = writing.draft(olga, club), writing.draft(olga, club), writing.published(olga, club)
    for row, action in ((kept, "discard"), (kept, "bring-back"), (discarded, "discard"), (withdrawn, "withdraw")):
        done(manage(olga, row, action))
    later = timezone.now() + timedelta(days=31)
    monkeypatch.setattr("django.utils.timezone.now", lambda: later)
    list(prune())
    assert set(ClubScenario.objects.all()) == {kept, withdrawn}


def test_a_scenario_keeps_its_revision_to_build_and_play_with(olga, club, monkeypatch):
    catalogue = world.start_catalogue(olga, club)
    revision = world.publish_revision(olga, catalogue)
    row = writing.published(olga, club, raiders(save_list(olga, tanks(2)), complete="on"), revision=revision.pk)
    done(olga.post(catalogue.draft_url, {"do": "ban:heavy-tank"}))
    world.publish_revision(olga, catalogue)
    catalogue.catalogue.delete()
    later = timezone.now() + timedelta(days=400)
    monkeypatch.setattr("django.utils.timezone.now", lambda: later)
    list(prune())

    side = row.scenario.sides[0].key
    saved = SavedList.objects.get(key=done(Client().post(row.get_absolute_url(), {"build": side})).split("/")[2])
    built = drafts.own(saved.owner, saved.key)
    assert (built.revision, built.army.units, built.report.legal) == (revision, (Entry("heavy-tank", 2),), True)
    done(Client().post(row.get_absolute_url(), {"play": side}))
    assert Battle.objects.get().scenario.scenario.turn_limit == 8


def test_deleting_the_club_takes_its_scenarios_and_leaves_players_lists(olga, club):
    revision = world.publish_revision(olga, world.start_catalogue(olga, club))
    row = writing.published(olga, club, revision=revision.pk)
    writing.event_from(olga, club, row.key)
    player = Client()
    builder = done(player.post(row.get_absolute_url(), {"build": row.scenario.sides[0].key}))
    done(olga.post(f"{club.get_absolute_url()}settings/", {"do": "delete", "confirm": club.slug}))
    assert not ClubScenario.objects.exists()
    assert CatalogueRevision.objects.filter(pk=revision.pk).exists()
    assert player.get(builder).status_code == 200


def test_a_draft_or_another_clubs_scenario_cannot_be_started_from(olga, club):
    theirs = writing.published(olga, world.start_club(olga, "York"))
    for address in (theirs.key, writing.draft(olga, club).key, "gev:nothing", "gev"):
        for page in ("events", "scenarios"):
            assert olga.get(f"{club.get_absolute_url()}{page}/new/?scenario={address}").status_code == 404


def new_form(client, club, game="gev"):
    """Its address, and what it would send."""
    page = client.get(f"{club.get_absolute_url()}scenarios/new/?game={game}", follow=True)
    return page.wsgi_request.get_full_path(), as_drawn(page)


def list_at(url):
    saved = SavedList.objects.get(key=url.split("/")[2])
    return drafts.own(saved.owner, saved.key)


def test_one_form_makes_one_draft_however_it_is_gone_back_to(olga, club):
    url, form = new_form(olga, club)
    first = done(olga.post(url, form | {"name": "Raid", "briefing": "At dawn."}))
    assert done(olga.post(url, form | {"name": "Raid", "briefing": "At dusk."})) == first
    row = ClubScenario.objects.get()
    assert (row.scenario.briefing, len(row.scenario.sides)) == ("At dusk.", 2)
    assert done(olga.get(url)) == edit_url(row)

    other_url, form = new_form(olga, club)
    assert done(olga.post(other_url, form | {"name": "Raid"})) != first


@pytest.mark.parametrize("game", registry.games())
def test_a_new_scenario_has_two_sides_and_no_whole_force_to_tick(olga, club, game):
    url, form = new_form(olga, club, game)
    assert form["side0-name"] != form["side1-name"]
    assert "whole force" not in text(olga.get(url))


def test_fixed_units_are_built_under_the_sides_limits_and_taken_back(olga, club):
    url, form = new_form(olga, club)
    builder = done(olga.post(url, form | {"name": "Raid", "side1-s-armour_units": 7, "do": "build:1"}))
    row, built = ClubScenario.objects.get(), list_at(builder)
    assert (built.army.settings["armour_units"], built.revision) == (7, row.revision)
    assert "Use these units" in text(olga.get(builder))
    way_back = {"take-for": row.scenario.sides[1].key, "list": built.saved.key}
    assert done(olga.post(edit_url(row), way_back)) == builder
    assert "That list has no units." in text(olga.get(builder))

    taken = olga.post(edit_url(row), way_back | {"list": save_list(olga, tanks(2)).key})
    assert done(taken) == f"{edit_url(row)}#side1"
    row.refresh_from_db()
    assert [side.fixed for side in row.scenario.sides] == [(), (Entry("heavy-tank", 2),)]
    assert text(olga.get(edit_url(row))).count("They are the whole force") == 1
    again = list_at(done(resend(olga, edit_url(row), do="build:1")))
    assert (again.army.units, again.assignment.side.fixed) == ((Entry("heavy-tank", 2),), ())


def test_a_list_is_told_that_its_scenario_is_corrected_or_withdrawn(olga, club):
    first = writing.published(olga, club)
    player = Client()
    builder = done(player.post(first.get_absolute_url(), {"build": first.scenario.sides[0].key}))
    before = list_at(builder).army
    url = done(manage(olga, first, "correct"))
    done(resend(olga, url, **{"side0-s-armour_units": 9}))
    assert "corrected" not in text(player.get(builder))
    second = writing.row_at(url)
    publishing(olga, second)
    assert f'<a href="{second.get_absolute_url()}">Open version 2</a>' in player.get(builder).text
    done(manage(olga, second, "withdraw"))
    assert "has withdrawn" in text(player.get(builder))
    assert list_at(builder).army == before


def test_only_opening_a_list_of_a_clubs_scenario_looks_it_up(olga, club):
    row = writing.published(olga, club)
    ours = done(olga.post(row.get_absolute_url(), {"build": row.scenario.sides[0].key}))
    shipped = registry.game("gev").scenarios[0]
    theirs = done(olga.post(f"/games/gev/scenarios/{shipped.key}/", {"build": shipped.sides[0].key}))
    with CaptureQueriesContext(connection) as queries:
        edit = {"do": "scenario", "scenario": "kept"}
        assert olga.post(ours, edit, headers={"HX-Request": "true"}).status_code == 200
        assert olga.get(theirs).status_code == 200
    assert not [query for query in queries if "clubscenario" in query["sql"]]
