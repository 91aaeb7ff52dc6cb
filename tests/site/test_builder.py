import random
import re
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.lists import store
from tests.player import Player
from tests.support import list_file, unit
from units.rules import registry
from units.rules.tree import walk

pytestmark = pytest.mark.django_db


def test_each_kind_of_edit_is_saved_at_once(player):
    player.tap("add::gev", "add::micv", "add::infantry")
    gev, micv, infantry = (player.id(index) for index in range(3))
    player.tap(
        f"more:{gev}",
        f"duplicate:{gev}",
        {"do": f"change:{gev}", "name": "Raiders", "notes": "Left flank"},
        {"do": f"change:{infantry}", "count": "6"},
        f"one:{infantry}:heavy_weapon=mortar",
        f"move:{infantry}:{micv}",
        f"up:{micv}",
        f"less:{gev}",
        "preset::Mark V defence",
        {"do": "settings", "s-armour_units": "12 1/2"},
        {"do": "about", "name": "River"},
    )
    file = player.file()
    assert (file["name"], file["settings"]) == ("River", {"armour_units": "25/2", "squads": 30})
    assert file["units"] == [
        {"unit": "gev", "name": "Raiders", "notes": "Left flank"},
        {"unit": "micv", "children": [{"unit": "infantry"}]},
        {"unit": "gev", "count": 2},
        {"unit": "infantry", "count": 4},
        {"unit": "infantry", "options": {"heavy_weapon": "mortar"}},
    ]
    assert player.draft.army.settings["armour_units"] == Fraction(25, 2)


def test_an_edit_sent_again_applies_once_even_after_it_was_undone(player):
    edit = {"do": "add::gev", "token": "once"}
    player.tap(edit, edit)
    player.tap(edit)
    assert player.file()["units"] == [{"unit": "gev"}]
    player.tap("undo", edit)
    assert player.file()["units"] == []


def test_a_plain_form_sent_twice_applies_once_but_another_button_on_its_page_counts(player):
    for do in ("add::gev", "add::gev", "add::micv"):
        player.do(do, token="page")
    assert player.file()["units"] == [{"unit": "gev"}, {"unit": "micv"}]


def test_removing_twice_is_no_fault(player):
    player.tap("add::gev")
    gone = player.id()
    assert "Not changed" not in player.tap(f"remove:{gone}", f"remove:{gone}", f"less:{gone}").text


@pytest.mark.parametrize(
    ("do", "fields", "said"),
    [
        ("change:ID", {"count": "many"}, "Count: must be a number"),
        ("change:ID", {"count": "1001"}, "limit of 1,000"),
        ("change:ID", {"name": "x" * 201, "count": "2"}, "Name: has 201 characters"),
        ("change:ID", {"notes": "a\x00"}, "U+0000"),
        ("change:ID", {"o-speed": "9/9"}, "Speed: unknown choice"),
        ("change:ID", {"o-fuel": "-1"}, "Fuel: cannot be negative"),
        ("settings", {"s-squads": "1.5"}, "Squads: must be a whole number"),
        ("more:nothing", {}, "no longer in the list"),
        ("move:ID:ID", {}, "inside itself"),
        ("add::unicorn", {}, "does not offer"),
        ("add:nothing:gev", {}, "no longer in the list"),
        ("design::\x00", {}, "no longer on offer"),
        ("preset::Waterloo", {}, "unknown preset"),
        ("update::1", {}, "Nothing was updated"),
        ("", {}, "unknown edit"),
    ],
)
def test_a_malformed_edit_says_why_and_changes_nothing(player, do, fields, said):
    player.tap("add::helicopter")
    before = player.file()
    response = player.do(do.replace("ID", player.id()), **fields)
    assert response.status_code == 400
    assert said in response.text
    assert player.file() == before


def test_a_refused_edit_does_not_stop_those_after_it(player):
    assert "does not offer" in player.tap("add::unicorn", "add::gev").text
    assert player.file()["units"] == [{"unit": "gev"}]


def test_an_edit_cannot_take_a_list_past_a_limit(player):
    player.upload(list_file("gev", unit("gev", 1000)))
    assert "limit of 1,000" in player.tap("add::gev").text
    player.upload(list_file("gev", *[{"unit": "gev", "notes": "x" * 10_000}] * 160))
    assert "2 MB" in player.tap(f"duplicate:{player.id()}").text
    assert "Not changed" not in player.tap(f"remove:{player.id()}").text


def test_what_is_typed_stays_text(player):
    typed = '"><script>alert(1)</script>'
    entry = {"unit": typed, "name": typed, "notes": typed}
    player.upload(list_file("gev", entry, entry | {"unit": "helicopter"}) | {"name": typed, "notes": typed})
    player.client.post(f"{player.url}share/")
    for path in (
        "/",
        "/lists/",
        f"{player.url}?open={player.id(1)}",
        f"{player.url}share/",
        f"/s/{player.saved.share_key}/",
    ):
        page = player.client.get(path).text
        assert "&lt;script&gt;" in page
        assert "<script>alert" not in page


@pytest.mark.parametrize("ruleset", registry.games())
def test_undo_restores_every_step_and_redo_replays_it(ruleset):
    player, dice = Player().start(ruleset, starter=""), random.Random(ruleset)
    units = list(player.draft.catalogue.units)
    steps = [player.file()]
    while len(steps) < 12:
        entry, other = (dice.choice(list(walk(player.draft.army.units))).id for _ in range(2))
        verbs = [f"{verb}:{entry}" for verb in ("more", "duplicate", "split", "down")]
        player.tap(dice.choice([*verbs, f"add::{dice.choice(units)}", f"move:{entry}:{other}"]), open=entry)
        if player.saved.cursor > len(steps):
            steps.append(player.file())
    for step in [*steps[-2::-1], steps[0]]:
        player.tap("undo")
        assert player.file() == step
    for step in [*steps[1:], steps[-1]]:
        player.tap("redo")
        assert player.file() == step


def test_a_new_edit_ends_what_could_be_redone(player):
    player.tap("add::gev", "undo", "add::micv", "redo")
    assert player.file()["units"] == [{"unit": "micv"}]


def test_history_is_bounded_and_its_end_is_no_fault(player):
    player.tap(*["add::gev"] * 150)
    assert player.saved.versions.count() <= store.HISTORY + 21
    assert "Nothing to undo" in player.tap(*["undo"] * 150).text
    assert player.file()["units"][0]["count"] <= 150 - store.HISTORY


@pytest.mark.parametrize("ruleset", registry.games())
def test_every_entry_of_a_starter_list_opens(ruleset):
    player = Player().start(ruleset, starter="")
    for entry in walk(player.draft.army.units):
        assert f'value="duplicate:{entry.id}"' in player.page(f"?open={entry.id}")


def test_an_option_that_a_unit_may_not_take_can_be_dropped(player):
    player.upload(list_file("gev", unit("micv", sam=True)))
    drop = f"drop:{player.id()}:sam"
    assert drop in player.page(f"?open={player.id()}")
    player.tap(drop)
    assert player.draft.report.legal


def test_the_catalogue_is_searched_without_javascript(player):
    page = player.page("?q=HEAVY+tänk")
    assert "Add Heavy Missile Tank" in page
    assert "Add Light Tank" not in page


def test_queries_are_the_same_for_4_and_400_entries(player):
    def queries(entries):
        four = [unit("gev"), unit("micv", 1, unit("infantry")), unit("helicopter", fuel=3)]
        player.upload(list_file("gev", *four * (entries // 4)))
        first = player.id()
        with CaptureQueriesContext(connection) as page:
            player.page()
        number = len(page)
        with CaptureQueriesContext(connection) as edit:
            player.tap(f"more:{first}", open=first)
        return number, len(edit)

    assert queries(4) == queries(400)


def test_removing_a_carrier_says_what_went_with_it(player):
    player.upload(list_file("gev", unit("micv", 2, unit("infantry", 3))))
    assert "Removed one MICV and 3 units inside" in player.tap(f"less:{player.id()}").text
    assert "Removed MICV and 6 units inside" in player.tap("undo", f"remove:{player.id()}").text


def test_a_carrier_is_filled_in_one_tap_and_then_takes_no_more(player):
    player.upload(list_file("gev", unit("micv", 2), unit("infantry", 10)))
    fill = re.search(r'value="(fill:[^"]+)">\s*3 × Infantry Squad', player.page(f"?open={player.id()}"))[1]
    player.tap(fill)
    shape = [(entry.count, [child.count for child in entry.children]) for entry in player.draft.army.units]
    assert shape == [(1, [3]), (1, []), (7, [])]
    assert "Load from the force" not in player.page(f"?open={player.id()}")
    assert player.page(f"?open={player.id(2)}").count("Into the 2nd MICV") == 1
    assert "Into the 1st MICV" not in player.page(f"?open={player.id(2)}")


def test_a_light_tractor_is_offered_only_light_guns(player):
    player.upload(list_file("wwii", unit("kettenkrad"), unit("7-5-cm-pak-40"), unit("3-7-cm-pak-36")))
    assert ["Into Kettenkrad" in player.page(f"?open={player.id(n)}") for n in (1, 2)] == [False, True]


def test_a_soldier_goes_to_an_empty_formation_first_and_the_answer_says_where(player):
    squad = unit("squad", 1, unit("base", 1, unit("saw")))
    player.upload(list_file("stargrunt", unit("platoon", 1, squad, unit("squad"))))
    assert "Added Gauss Rifle to Squad 2 › Base 1" in player.tap("add::gauss-rifle").text
    assert "Added Gauss Rifle to Squad 2 › Base 2" in player.tap("add::base", "add::base", "add::gauss-rifle").text


@pytest.mark.parametrize(("was", "told"), [("", True), ("From the phone ", False)])
def test_notes_typed_over_another_devices_say_so(player, was, told):
    player.tap({"do": "about", "notes": "From the phone"})
    answer = player.tap({"do": "about", "notes": "From the desk", "was": was})
    assert ("from another device" in answer.text) == told


def test_a_legal_list_says_what_it_has_to_spare(player):
    assert "Armour units to spare: 11.5." in player.tap("add::light-tank").text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("pz iv h", ["Panzer IV H", "German medium tank platoon"]),
        ("panzer 4 h", ["Panzer IV H", "German medium tank platoon"]),
        ("2pdr", ["2-pounder AT gun"]),
    ],
)
def test_a_vehicle_is_found_as_wargamers_write_it(player, query, found):
    assert re.findall(r'aria-label="Add ([^"]+)"', player.start("wwii").page(f"?q={query}")) == found


def test_the_pickers_minus_takes_the_plainest_piece_and_a_tap_too_many_does_nothing(player):
    mortar = unit("infantry", heavy_weapon="mortar")
    player.upload(list_file("gev", unit("infantry"), mortar, unit("micv", 1, unit("infantry"))))
    player.tap("take::infantry", "take::infantry", "take::gev")
    assert player.file()["units"] == [{"unit": "infantry", "options": {"heavy_weapon": "mortar"}}, {"unit": "micv"}]


def test_one_tap_fills_what_is_left_of_the_allowance_and_a_second_adds_nothing(player):
    player.upload(list_file("gev", unit("micv", 2, unit("infantry", 3))))
    player.tap("allowance::infantry", "allowance::infantry")
    assert player.file()["units"][1:] == [{"unit": "infantry", "count": 14}]


def test_a_removed_entry_is_brought_back_whole_and_later_edits_stay(player):
    carrier = unit("micv", 2, unit("infantry", 3)) | {"notes": "Left"}
    player.upload(list_file("gev", unit("gev"), carrier, unit("howitzer")))
    before, micv = player.file()["units"], player.id(1)
    player.tap(f"remove:{micv}", f"less:{player.id(2)}", "add::gev", f"restore:{micv}", f"restore:{micv}")
    assert player.file()["units"] == [{"unit": "gev", "count": 2}, before[1]]
    assert "too long ago" in player.tap("restore:nothing").text


def test_just_one_of_ten_squads_buys_a_nuke(player):
    player.upload(list_file("ground-war", unit("infantry-squad", 10)))
    player.tap(re.search(r'value="(one:[^"]+:nukes=1)"', player.page(f"?open={player.id()}"))[1])
    assert player.draft.report.totals["creds"] == 10 * 4 + 20


def test_places_that_would_read_the_same_are_numbered(player):
    player.upload(list_file("gev", unit("infantry"), unit("micv"), unit("micv")))
    assert re.findall(r"Into the (\w+) MICV", player.page(f"?open={player.id()}")) == ["1st", "2nd"]


@pytest.mark.parametrize(
    ("query", "found", "hidden"),
    [
        ("nation=USSR", "T-34/85", "Tiger I"),
        ("year=1941", "Panzer II F", "Tiger I"),
        ("type=towed-gun", "17-pounder AT gun", "Tiger I"),
        ("fits=on", "Panzer I B", "Panzer II C"),
    ],
)
def test_the_picker_is_filtered_without_javascript(player, query, found, hidden):
    # A Panzer I B is 12 points, and a Panzer II C 20.
    player.upload(list_file("wwii", points=12))
    names = re.findall(r'aria-label="Add ([^"]+)"', player.page(f"?{query}"))
    assert found in names
    assert hidden not in names


def test_a_plain_form_comes_back_to_its_unit_with_its_filters(player):
    assert player.do("add::gev", q="gev", fits="on").url == f"{player.url}?q=gev&fits=on&tab=units#u-gev"


def test_the_pickers_minus_takes_ready_made_squads_but_not_one_that_was_changed():
    player = Player().start("stargrunt")
    squad = re.search(r'value="design::([^"]+)"\s+aria-label="Add SAW Squad"', player.page())[1]
    player.tap(*[f"design::{squad}"] * 2)
    last = player.draft.army.units[0].children[1]
    player.tap(f"more:{last.children[0].children[0].id}")
    assert "has units inside" in player.tap(*[f"take::{squad}"] * 2).text
    assert [each.id for each in player.draft.army.units[0].children] == [last.id]


def test_the_pickers_minus_does_not_take_a_platoon_with_all_its_squads():
    player = Player().start("stargrunt", starter="")
    before = player.file()
    assert "has units inside" in player.tap("take::platoon").text
    assert player.file() == before


def test_a_list_with_its_armour_spent_says_what_squads_it_has_to_spare(player):
    player.upload(list_file("gev", unit("gev", 12), unit("infantry", 3)))
    assert "Squads to spare: 17." in player.page()
