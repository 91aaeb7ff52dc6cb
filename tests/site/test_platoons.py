"""Ready-made platoons, and how the picker treats infantry of several nations."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from armybuilder.lists.builder import platoons
from tests.player import Player
from tests.solver.asking import capped
from tests.support import shipped
from units import catalogues
from units.models import Platoon
from units.rules.tree import Entry

pytestmark = pytest.mark.django_db

TIGERS = "German heavy tank platoon"
ADD_TIGERS = "platoon::platoon.german-heavy-tank-platoon"


@pytest.fixture
def player():
    return Player().start("wwii")


def offers(catalogue=None, **settings):
    built_in = catalogues.built_in("wwii")
    return {offer.name: offer for offer in platoons.on_offer(catalogue or built_in, settings)}


def addable(html):
    return re.findall(r'aria-label="Add ([^"]+)"', html)


def test_each_platoon_is_of_one_nation_and_has_no_problem_in_its_year():
    by_nation = Counter()
    for name, offer in offers().items():
        (nation,) = offer.nations
        by_nation[nation] += 1
        in_its_year = offers(nations=(nation,), year=offer.year)[name]
        assert (in_its_year.report.problems, in_its_year.barred) == ((), "")
        assert offer.platoon.source == "Model-labelled"
    assert by_nation.total() == Platoon.objects.count()
    assert min(by_nation[nation] for nation in ("Germany", "USA", "UK", "USSR")) >= 3


def test_one_tap_adds_ordinary_entries_and_one_undo_takes_them_away(player):
    player.tap("add::cromwell-iv", "platoon::platoon.british-late-cruiser-troop")
    assert player.draft.army.units == (Entry("cromwell-iv", 4), Entry("sherman-firefly"))
    player.tap("undo")
    assert player.draft.army.units == (Entry("cromwell-iv"),)


def test_a_platoon_that_is_added_again_gets_ids_of_its_own(player):
    player.tap(ADD_TIGERS)
    player.do(f"change:{player.id()}", name="First")
    player.tap(ADD_TIGERS)
    assert player.id(0) != player.id(1)


def test_a_row_has_its_contents_whole_price_and_source(player):
    row = player.page().partition('id="u-platoon.german-heavy-tank-platoon"')[2].partition("</li>")[0]
    # A Tiger I is 2 × 4 × (4 + 3) + 4 × 5 × 4 = 136 points.
    for words in ("4 × Tiger I", "544 points", "Model-labelled", "Germany 1942"):
        assert words in row
    assert "4 × Tiger I" in player.page("offer/?key=platoon.german-heavy-tank-platoon")


def test_the_builder_stays_light_and_its_add_buttons_differ():
    page = Player().start("wwii", starter="1").page()
    names = addable(page)
    assert len(names) == len(set(names))
    assert len(page.encode()) < 300_000


@pytest.mark.parametrize(
    ("query", "is_shown"),
    [
        ("nation=Germany", True),
        ("nation=Hungary", False),
        ("year=1942", True),
        ("year=1941", False),
        ("type=platoon", True),
        ("type=tank", False),
        ("q=tiger", True),
        ("q=sherman", False),
    ],
)
def test_platoons_obey_the_filters(player, query, is_shown):
    assert (TIGERS in addable(player.page(f"?{query}"))) == is_shown


@pytest.mark.parametrize(("points", "fits"), [(544, True), (543, False)])
def test_the_whole_platoon_must_fit_the_points(player, points, fits):
    player.do("settings", **{"s-points": points})
    assert (TIGERS in addable(player.page("?fits=on"))) == fits


def test_a_platoon_is_set_aside_with_its_units(player):
    assert offers(nations=("USA",))[TIGERS].barred == "Another nation"
    assert offers(year=1940)["German Panzergrenadier platoon"].barred == "Not until 1943"
    player.do("preset::France 1940: Germany")
    allowed, _, set_aside = player.page().partition("Ruled out in this list")
    assert {"German early tank platoon", "Antitank Rifle Team"} <= set(addable(allowed))
    assert {TIGERS, "Panzerfaust Squad", "Bazooka or PIAT Team"} <= set(addable(set_aside))


@pytest.mark.parametrize(("cap", "reason"), [(0, "Tiger I: banned"), (3, "Tiger I: at most 3"), (4, "")])
def test_a_clubs_cap_sets_a_platoon_aside(cap, reason):
    assert offers(capped("wwii", {"tiger-i": cap}))[TIGERS].barred == reason


def test_a_platoon_is_not_offered_without_all_its_units():
    catalogue = shipped("wwii")
    retired = replace(catalogue.items["hwinf-panzerschreck"], retired=True)
    left = offers(catalogue.overlaid([retired], "Club", "1"))
    assert offers().keys() - left.keys() == {"German Panzergrenadier platoon"}


def test_a_retired_platoon_is_refused(player):
    Platoon.objects.filter(name=TIGERS).update(retired=True)
    assert "no longer on offer" in player.tap(ADD_TIGERS).text
    assert not player.draft.army.units


@pytest.mark.parametrize("units", [[], {}, [{"unit": "maus"}], [{"unit": "tiger-i", "count": 0}]], ids=str)
def test_an_admin_cannot_save_a_platoon_that_could_not_be_added(units):
    with pytest.raises(ValidationError):
        Platoon(ruleset="wwii", key="new", name="New", units=units).clean()


def test_the_nation_filter_keeps_infantry_for_each_of_its_nations(player):
    hungarian = addable(player.page("?nation=Hungary&type=infantry"))
    assert {"Panzerfaust Squad", "Rifle Squad (INF)"} <= set(hungarian)
    assert "Bazooka or PIAT Team" not in hungarian
