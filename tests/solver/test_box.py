"""Keeping to a box of models, in the API and on the pages."""

import pytest
from django.test import Client

from armybuilder.catalogues.models import Collection
from armybuilder.lists.models import SavedList
from tests.player import Player
from tests.support import list_file, report_of, unit
from units.rules.solver.programme import Aim, Move, Pick, Programme
from units.rules.solver.work import Work

from .asking import counts
from .test_pages import apply, offer, with_list

pytestmark = pytest.mark.django_db

CHOICE = "Keep to the models I own"
SURPRISE = "/games/gev/surprise/"


def post(file, owned, **more):
    body = {"list": file, "owned": owned, **more}
    return Client().post("/api/v1/complete", body, content_type="application/json")


def first(answer):
    return counts(report_of(answer["suggestions"][0]))


def test_the_box_counts_the_whole_list_with_its_variants_and_passengers():
    units = unit("missile-tank", sam=True), unit("micv", 1, unit("infantry", 2))
    answer = post(list_file("gev", *units), {"missile-tank": 3, "infantry": 5}).json()
    assert (first(answer), answer["proven"]) == ({"missile-tank": 3, "micv": 1, "infantry": 5}, True)


def test_the_reason_says_what_the_box_leaves_unspent():
    answer = post(list_file("gev"), {"heavy-tank": 9, "infantry": 4}).json()
    assert answer["reason"] == "Keeping to the models owned leaves 3 of 12 armour units and 16 of 20 squads unspent."


@pytest.mark.parametrize("budget", [12, "25/2"])
def test_a_box_that_holds_nothing_back_is_not_blamed(budget):
    file = list_file("gev", armour_units=budget, squads=0)
    answer = post(file, {"heavy-tank": 12}, **{"from": ["heavy-tank"]}).json()
    assert (first(answer), "reason" in answer) == ({"heavy-tank": 12}, False)


def test_an_empty_box_adds_nothing():
    answer = post(list_file("gev"), {}).json()
    assert answer["suggestions"] == []
    assert answer["reason"].startswith("The models owned are not enough to make the list legal.")


def test_a_list_that_is_short_of_models_loses_none_for_that():
    answer = post(list_file("gev", unit("heavy-tank", 10), unit("gev")), {"heavy-tank": 2}).json()
    assert (first(answer), answer["mends"]) == ({"heavy-tank": 10, "gev": 1}, [])
    answer = post(list_file("gev", unit("heavy-tank", 13)), {"heavy-tank": 2}).json()
    assert (first(answer), answer["mends"]) == ({"heavy-tank": 12}, ["Remove 1 × Heavy Tank."])


@pytest.mark.parametrize(("owned", "tanks"), [(4, 4), (3, 3), (2, 2)])
def test_what_a_repair_frees_is_spent_within_the_box(owned, tanks):
    """The list's one Ogre is over the budget, and must go. Its tanks are then made up only as far as the box goes."""
    file = list_file("gev", unit("ogre-mk-5"), unit("heavy-tank", 2), squads=0)
    assert first(post(file, {"heavy-tank": owned}).json()) == {"heavy-tank": tanks}


@pytest.mark.parametrize("owned", [2, 5, 6, 7])
def test_a_repair_adds_a_unit_again_only_once_the_list_is_back_within_the_box(owned):
    """All six soldiers allowed are in one platoon, and a pinned one needs two of its own."""
    full = unit("platoon", 1, unit("squad", 1, unit("base", 2, unit("advanced-rifle", 3))))
    file = list_file("stargrunt", full, unit("platoon"), max_soldiers=6)
    answer = post(file, {"advanced-rifle": owned}, pinned=[[1]]).json()
    assert (first(answer)["advanced-rifle"], answer["proven"]) == (min(owned, 6), True)


def test_a_sound_force_has_a_helicopter_base_only_from_the_box():
    file = list_file("gev", squads=0)
    assert first(post(file, {"helicopter": 2, "helicopter-base": 1}, sound=True).json()) == {
        "helicopter": 2,
        "helicopter-base": 1,
    }
    answer = post(file, {"helicopter": 2}, sound=True).json()
    assert (first(answer), answer["unsound"]) == ({"helicopter": 2}, "It brings a new warning.")


def test_a_formation_is_limited_only_if_the_box_names_it():
    file = list_file("stargrunt", unit("platoon"), max_soldiers=30)
    assert first(post(file, {"advanced-rifle": 16}).json())["advanced-rifle"] == 16
    answer = post(file, {"advanced-rifle": 16, "squad": 1}).json()
    assert {counts(report_of(each))["squad"] for each in answer["suggestions"]} == {1}


@pytest.mark.parametrize(
    ("owned", "said"),
    [
        (["gev"], "owned: must be an object, not a list."),
        (None, "owned: must be an object, not null."),
        ({"heavy-tnk": 1}, 'owned: unknown unit "heavy-tnk". Did you mean "heavy-tank"?'),
        ({"gev": -1}, "owned.gev: cannot be negative"),
        ({"gev": 1.5}, "owned.gev: must be a whole number"),
        ({"gev": "2"}, "owned.gev: must be a whole number"),
        ({"gev": True}, "owned.gev: must be a number"),
        ({"gev": 10**30}, "owned.gev: "),
    ],
)
def test_a_bad_box_is_refused_with_its_place_and_cause(owned, said):
    response = post(list_file("gev"), owned)
    assert response.status_code == 400
    assert response.json()["error"].startswith(said)


def test_a_move_held_down_by_a_row_that_cannot_bind_does_not_stand_in_for_its_like():
    """The last two share one model, and the second needs too many. So the third seems just like the first."""
    programme = Programme([5, 1], [Move({0: 1}), Move({0: 1, 1: 2}), Move({0: 1, 1: 1})])
    assert programme.solve([Pick(0), Pick(1), Pick(2)], [Aim(0)], Work()).total() == 5


def own(player, ruleset="gev", **models):
    models = {key.replace("_", "-"): count for key, count in models.items()}
    owner = player.saved.owner
    Collection.objects.update_or_create(owner=owner, ruleset=ruleset, defaults={"counts": models})


def test_the_choice_is_shown_only_to_a_player_with_models_in_that_catalogue():
    player = with_list(unit("gev"))

    def shown():
        return [CHOICE in player.page("finish/"), CHOICE in player.client.get(SURPRISE, follow=True).text]

    own(player, "wwii", inf=3)
    own(player, since_withdrawn=3)
    assert shown() == [False, False]
    own(player, gev=3)
    assert shown() == [True, True]


def test_apply_keeps_to_the_box_only_if_that_was_chosen():
    player = with_list(unit("heavy-tank"))
    own(player, heavy_tank=3, gev=2)
    apply(player, offer(player, owned="true"))
    assert counts(player.draft.report) == {"heavy-tank": 3, "gev": 2}
    assert "Nothing to add. Keeping to the models owned leaves 7 of 12" in player.page("finish/?owned=true")
    apply(player, offer(player, owned="false"))
    assert player.draft.report.totals["armour_units"] == 12


def test_a_suggestion_is_not_applied_once_its_models_have_gone():
    player = with_list(unit("heavy-tank"))
    own(player, heavy_tank=3)
    form = offer(player, owned="true")
    own(player, heavy_tank=2)
    response = apply(player, form)
    assert (response.status_code, counts(player.draft.report)) == (409, {"heavy-tank": 1})
    assert "+1 Heavy Tank" in response.text


def test_ammunition_needs_no_model_on_the_page():
    player = with_list(unit("heavy-tank", 11))
    own(player, heavy_tank=11)
    pack = next(item.key for item in player.draft.catalogue.of_kind("pack"))
    apply(player, offer(player, owned="true", ticked="1", unit=f"add:{pack}"))
    assert player.draft.report.totals["armour_units"] == 12


def test_a_surprise_keeps_to_the_box_through_another_and_keep_and_shows_it_to_nobody_else():
    player = with_list()
    own(player, mobile_howitzer=2)
    address = player.client.post(SURPRISE, {"owned": ["false", "true"], "seed": 1, "another": 1}).url
    page = player.client.get(address)
    assert "leaves 8 of 12 armour units" in page.text
    assert "Anyone who opens" not in page.text

    stranger = Player().client.get(address)
    assert stranger.context["shown"].suggestion.report.totals["armour_units"] == 12
    assert "models" not in stranger.text.partition('id="settings"')[2].partition("</form>")[0]

    player.client.post(address, {"suggestion": page.context["shown"].name})
    player.url = SavedList.objects.latest("pk").get_absolute_url()
    assert counts(player.draft.report) == {"mobile-howitzer": 2}
