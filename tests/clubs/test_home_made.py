"""Home-made units at a club."""

from fractions import Fraction

import pytest

from armybuilder.clubs.catalogues.drafting import CatalogueDraft
from armybuilder.lists import drafts, store
from tests import player as lists
from tests.site.test_home_made import WASP, WORKSHOP, armour_units, design
from units.rules.tree import ArmyList, Entry

from . import world
from .world import done, hidden, refused, text

WHY = "Wasp is home-made, and the event's catalogue does not have it."


@pytest.fixture
def row(olga, club):
    return world.start_catalogue(olga, club)


@pytest.fixture
def designer(ann):
    """Ann, with a shared list of one Wasp at a price of her own."""
    player = lists.Player()
    player.client = ann.client
    done(design(player.start(), armour_units=1))
    store.set_shared(player.saved.owner, player.saved.key, True)
    return player


def page_for(row, link=""):
    return f"{row.draft_url}home-made/?link={link}"


def share_link(player):
    return f"/s/{player.saved.share_key}/"


def take(olga, row, link=""):
    url = page_for(row, link)
    done(olga.post(url, {"take": hidden(olga.get(url), "take")}))
    row.refresh_from_db()
    return [(item.name, item.home_made, item.stats["armour_units"]) for item in CatalogueDraft(row).own.values()]


def test_an_event_refuses_it_and_says_why(ann, designer):
    assert WHY in refused(ann.do("submit", list=designer.saved.key))
    assert WHY in refused(ann.sending(designer.file()))
    assert ann.entrant.receipt is None


def test_an_event_takes_it_once_its_catalogue_has_it_and_it_stays_marked(olga, club, row, designer):
    assert take(olga, row, share_link(designer)) == [("Wasp", True, 1)]
    event = world.announce(olga, club, revision=world.publish_revision(olga, row).pk)
    ann = world.Player(event, "Ann", client=designer.client)
    done(ann.do("submit", list=designer.saved.key))
    assert "Home-made at 1 AU, not the suggested 1.5 AU" in ann.entrant.receipt.frozen.page


def test_an_organiser_takes_their_own_and_publishes_a_force_with_it(olga, club, row):
    key = done(olga.post(WORKSHOP, {**WASP, "do": "add"})).split("/")[2]
    assert take(olga, row) == [("Wasp", True, Fraction(3, 2))]
    assert "In the draft" in text(olga.get(page_for(row)))
    force = world.publish(olga, club, drafts.own(olga.user, key).saved)
    assert "Home-made · Attack 3" in text(olga.get(force.get_absolute_url()))


def test_an_organiser_takes_it_from_a_list_that_was_submitted_under_a_waiver(olga, row, ann, designer):
    done(design(designer, "save", name="Secret"))
    done(ann.ruled(olga, "waive", reason="To look at her design"))
    done(ann.do("submit", list=designer.saved.key))
    link = ann.entrant.receipt.get_absolute_url()
    assert "Secret" not in text(olga.get(page_for(row, link)))
    assert take(olga, row, link) == [("Wasp", True, 1)]


def test_a_unit_that_changed_since_it_was_shown_is_not_taken(olga, row, designer):
    url = page_for(row, share_link(designer))
    seen = hidden(olga.get(url), "take")
    done(design(designer, **{"from": designer.draft.army.units[0].unit, "attack": 20}))
    assert "Nothing was taken" in refused(olga.post(url, {"take": seen}))


def test_a_unit_is_not_taken_over_a_namesake_or_a_printed_unit(olga, row, designer):
    done(olga.post(WORKSHOP, {**WASP, "do": "save"}))
    take(olga, row)
    page = olga.get(page_for(row, share_link(designer)))
    assert "The draft has another unit called Wasp" in text(page)
    assert "was not taken" in refused(
        olga.post(page.wsgi_request.get_full_path(), {"take": page.context["page"][0].digest})
    )
    raw = designer.file()
    raw["units"][0]["unit"] = raw["catalogue"]["entries"][0]["key"] = "heavy-tank"
    link = world.save_list(olga, raw).get_absolute_url()
    assert "It has the key of the printed Heavy Tank" in text(olga.get(page_for(row, link)))


def test_a_link_that_gives_nothing_says_why(olga, row, designer):
    assert "No list on this site has that link" in text(olga.get(page_for(row, designer.url)))
    plain = world.save_list(olga, world.tanks(1)).get_absolute_url()
    assert "Iron fist has no home-made units" in text(olga.get(page_for(row, plain)))


def test_a_list_on_a_clubs_prices_keeps_them_and_no_longer_passes_for_the_clubs(olga, row, designer):
    world.change_item(olga, row, "heavy-tank", s_armour_units=2)
    revision = world.publish_revision(olga, row)
    designer.url = store.create(
        designer.saved.owner, ArmyList("gev", (Entry("heavy-tank"),)), revision
    ).get_absolute_url()
    done(design(designer, name="Hornet"))
    assert armour_units(designer) == Fraction(7, 2)
    assert designer.draft.report.modified
    assert designer.draft.revision.name == f"{revision.name}, with home-made units"
