import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.clubs.catalogues.drafting import Draft
from tests.support import list_file, unit
from units import catalogues
from units.rules import registry

from . import world
from .world import change_item, done, hidden, publish_revision, refused, tanks, text


@pytest.fixture
def row(olga, club):
    return world.start_catalogue(olga, club)


def draft_of(row):
    row.refresh_from_db()
    return Draft(row)


@pytest.mark.parametrize("game", registry.games())
def test_in_every_game_a_unit_of_each_kind_can_be_copied_and_built_with(olga, club, game):
    row, built_in = world.start_catalogue(olga, club, game), catalogues.built_in(game)
    assert olga.get(row.draft_url).status_code == 200
    kinds = [kind for kind in built_in.game.kinds if kind.fielded]
    for kind in built_in.game.kinds:
        first = built_in.of_kind(kind.key)[0]
        assert olga.get(f"{row.draft_url}item/?item={first.key}").status_code == 200
        assert olga.get(f"{row.draft_url}item/?kind={kind.key}").status_code == 200
        if kind.fielded:
            done(olga.post(f"{row.draft_url}item/?like={first.key}", {"name": f"Our {kind.key}"}))
    publish_revision(olga, row)
    player = Client()
    builder = player.get(done(player.post(row.get_absolute_url()))).content.decode()
    assert all(f"Add Our {kind.key}" in builder for kind in kinds)


def test_a_price_a_cap_a_ban_and_house_rules_reach_the_player(olga, row):
    change_item(olga, row, "heavy-tank", s_armour_units="3/2", cap="2")
    done(olga.post(row.draft_url, {"do": "ban:howitzer"}))
    done(olga.post(row.draft_url, {"do": "save", "name": "League", "house_rules": "No ramming."}))
    player = Client()
    assert player.get(row.get_absolute_url()).status_code == 404
    publish_revision(olga, row)
    builder = done(player.post(row.get_absolute_url()))
    for key in ("heavy-tank", "heavy-tank", "heavy-tank", "howitzer"):
        done(player.post(builder, {"do": f"add::{key}"}))
    page = text(player.get(builder))
    # Three tanks at 3/2, and a howitzer at 2.
    assert "Armour units 6.5 of 12" in page
    assert all(words in page for words in ("capped at 2", "Howitzer is banned", "No ramming.", "League, revision 1"))
    assert "differs from the built-in" not in page


def test_only_approved_helicopter_designs_may_be_fielded(olga, club, row):
    url = f"{row.draft_url}item/?item=helicopter"
    first = olga.get(url).context["form"].candidates[0]
    done(olga.post(url, {"name": "Helicopter", "approved": first.value}))
    assert f"Approved designs: {first.design.name}" in text(olga.get(f"{row.draft_url}review/"))
    event = world.announce(olga, club, {"name": "All", "s-armour_units": 30}, revision=publish_revision(olga, row).pk)
    ann, options = world.Player(event, "Ann"), dict(first.design.options)
    other = unit("helicopter", **{**options, "fuel": options["fuel"] - 1})
    assert "not an approved design" in refused(ann.sending(list_file("gev", other, unit("helicopter-base"))))
    ann.submit(list_file("gev", unit("helicopter", **options), unit("helicopter-base")))


def test_a_slip_in_a_unit_is_named_and_shown_again_and_changes_nothing(olga, row):
    response = olga.post(
        f"{row.draft_url}item/?item=heavy-tank", {"s-armour_units": "two", "s-attack": "9", "name": ""}
    )
    assert 'Name: give it one. Armour units: must be a number such as 12, 12.5 or 25/2, not "two"' in refused(response)
    assert (hidden(response, "s-armour_units"), hidden(response, "s-attack")) == ("two", "9")
    assert draft_of(row).own == {}


def test_a_catalogue_cannot_pass_for_the_built_in_one(olga, row):
    assert "pass for built-in" in refused(olga.post(row.draft_url, {"do": "save", "name": "Built-In"}))


def test_the_review_shows_the_changes_and_exactly_the_lists_that_they_break(olga, club, row, event, ann):
    world.publish(olga, club, world.save_list(olga, tanks(7, "Seven of twelve")))
    world.publish(olga, club, world.save_list(olga, tanks(6, "Six of twelve")))
    ann.submit(tanks(4, "Four of six"))
    world.Player(event, "Bob").submit(tanks(3, "Three of six"))
    change_item(olga, row, "heavy-tank", s_armour_units="2")
    page = text(olga.get(f"{row.draft_url}review/"))
    assert "Heavy Tank. Armour units: 2, not 1." in page
    assert "Seven of twelve Published force 2 armour units over: 14 of 12." in page
    assert "Four of six Ann, Spring clash 2 armour units over: 8 of 6." in page
    assert "2 of the club's 4" in page


def test_a_change_made_after_the_review_is_not_published_unseen(olga, row):
    seen = hidden(olga.get(f"{row.draft_url}review/"), "seen")
    change_item(olga, row, "heavy-tank", cap="1")
    assert "changed since you reviewed" in refused(olga.post(f"{row.draft_url}review/", {"seen": seen}))
    assert not row.catalogue.revisions.exists()


def test_publishing_twice_makes_one_revision(olga, row):
    seen = hidden(olga.get(f"{row.draft_url}review/"), "seen")
    for _ in range(2):
        done(olga.post(f"{row.draft_url}review/", {"seen": seen}))
    assert row.catalogue.revisions.count() == 1


def test_a_new_revision_leaves_lists_and_events_on_the_old_one(olga, club, row):
    ann = world.Player(world.announce(olga, club, revision=publish_revision(olga, row).pk), "Ann")
    change_item(olga, row, "heavy-tank", s_armour_units="2")
    publish_revision(olga, row)
    assert json.loads(ann.submit(tanks(6)).frozen.report)["totals"]["armour_units"] == "6"
    assert "Armour units: 2, not 1" in text(Client().get(row.get_absolute_url()))
    assert "standard ones" in text(Client().get(f"{row.get_absolute_url()}?revision=1"))


def test_resetting_and_discarding_put_the_draft_back(olga, row):
    change_item(olga, row, "heavy-tank", cap="1")
    publish_revision(olga, row)
    done(olga.post(f"{row.draft_url}item/?item=heavy-tank", {"do": "drop"}))
    done(olga.post(row.draft_url, {"do": "save", "name": "Other", "house_rules": "New"}))
    assert [(change.item.key, change.words) for change in draft_of(row).changes] == [("heavy-tank", "no cap")]
    done(olga.post(row.draft_url, {"do": "discard"}))
    assert not Draft(type(row).objects.get()).unpublished
    refused(olga.post(row.draft_url, {"do": "delete"}))


def test_a_spreadsheet_goes_into_the_draft_and_keeps_its_bans(olga, club):
    row = world.start_catalogue(olga, club, "wwii")
    done(olga.post(row.draft_url, {"do": "ban:panzer-i-b"}))
    name = draft_of(row).catalogue.items["panzer-i-b"].name
    sheet = f"Name,Gun,Armour,Speed\nNimród,40,50,29\n{name},20,30,25\n"
    url = done(olga.post(f"{row.draft_url}import/", {"text": sheet}))
    seen = hidden(olga.get(url), "seen")
    assert len(draft_of(row).own) == 1
    done(olga.post(url, {"do": "apply", "seen": seen}))
    own = {item.name: item for item in draft_of(row).own.values()}
    assert (own[name].cap, own[name].stats["armour_mm"], own["Nimród"].stats["gun_mm"]) == (0, 30, 40)
    assert "has been applied" in refused(olga.post(url, {"do": "apply", "seen": seen}), 404)
    assert not olga.user.catalogues.exists()


def test_the_drafts_own_workbook_imports_with_no_change(olga, club):
    row = world.start_catalogue(olga, club, "wwii")
    change_item(olga, row, "panzer-i-b", s_points="99", cap="3")
    file = SimpleUploadedFile("draft.xlsx", olga.get(f"{row.draft_url}units.xlsx").content)
    assert "There is nothing to change" in text(olga.get(done(olga.post(f"{row.draft_url}import/", {"file": file}))))


def test_a_bad_sheet_and_a_game_with_no_sheet_are_refused(olga, club, row):
    assert olga.get(f"{row.draft_url}import/").status_code == 404
    assert "Choose a file" in refused(olga.post(f"{world.start_catalogue(olga, club, 'wwii').draft_url}import/"))


def test_a_vehicle_that_the_clubs_sheet_removes_cannot_be_fielded_until_a_sheet_brings_it_back(olga, club):
    row = world.start_catalogue(olga, club, "wwii")

    def take_in(line, **choices):
        url = done(olga.post(f"{row.draft_url}import/", {"text": f"Name,Gun,Armour,Speed\n{line}"}))
        seen = hidden(olga.post(url, {"do": "preview", **choices}), "seen")
        done(olga.post(url, {"do": "apply", "seen": seen, **choices}))
        event = world.announce(olga, club, {"name": "All"}, game="wwii", revision=publish_revision(olga, row).pk)
        return world.Player(event, "Ann").sending(list_file("wwii", unit("panzer-i-b")))

    assert "is banned" in refused(take_in("Nimród,40,50,29", remove="on"))
    done(take_in(f"{draft_of(row).catalogue.items['panzer-i-b'].name},20,13,25"))


def test_an_added_unit_needs_a_name_of_its_own_and_its_review_shows_its_figures(olga, row):
    like = f"{row.draft_url}item/?like=howitzer"
    assert "has Heavy Tank already" in refused(olga.post(like, {"name": "heavy tank"}))
    done(olga.post(like, {"name": "Siege gun", "note": "Needs a road."}))
    review = text(olga.get(f"{row.draft_url}review/"))
    assert all(words in review for words in ("Siege gun. Added", "Attack: 6", "note: Needs a road. 2 AU"))


def test_publishing_a_list_that_is_not_on_the_clubs_catalogue_says_so(olga, club, row):
    publish_revision(olga, row)
    on_it, off_it = done(olga.post(row.get_absolute_url())).split("/")[2], world.save_list(olga, tanks(1)).key
    pages = (text(olga.get(f"{club.get_absolute_url()}publish/?list={key}")) for key in (on_it, off_it))
    assert ["not priced by the club's current catalogue" in page for page in pages] == [False, True]


@pytest.fixture
def released_price(olga, club):
    """A WWII draft as release 0.1.0 stored it, with a price of its own for a squad and no word of nations."""
    row = world.start_catalogue(olga, club, "wwii")
    stats = {"class": "antitank rocket", "offense": 1, "offense_vs_armour": 4, "range": 1, "points": 30}
    row.items = [{"key": "hwinf-panzerschreck", "name": "Panzerschreck Team", "kind": "infantry", "stats": stats}]
    row.save()
    publish_revision(olga, row)
    return row


def test_a_squad_that_a_club_priced_in_the_release_takes_its_nations_from_ours(released_price):
    draft = draft_of(released_price)
    stats = draft.in_force.items["hwinf-panzerschreck"].stats
    assert (stats["points"], stats["nations"], stats["year"]) == (30, "Germany|Hungary", 1943)
    assert not draft.unpublished
    page = text(Client().get(released_price.get_absolute_url()))
    assert "Points: 30, not 25" in page
    assert "not Germany" not in page


def test_such_a_squad_can_be_opened_to_every_nation(olga, released_price):
    change_item(olga, released_price, "hwinf-panzerschreck", s_nations="", s_year="")
    publish_revision(olga, released_price)
    stats = draft_of(released_price).in_force.items["hwinf-panzerschreck"].stats
    assert (stats["nations"], stats["year"]) == ("", None)


def test_a_club_can_publish_other_names_alone(olga, club):
    row = world.start_catalogue(olga, club, "wwii")
    publish_revision(olga, row)
    change_item(olga, row, "tiger-i", s_also_called="Kitty,  7,5 cm bait; Kitty")
    assert [change.words.partition(", not")[0] for change in draft_of(row).changes] == [
        "Also called: Kitty, 7,5 cm bait"
    ]
