import json
import re
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.lists.models import SavedList
from tests.support import list_file, unit

from . import world
from .world import NEXT_WEEK, Player, announce, done, refused, save_list, tanks, text


def with_entry(raw, key, name, kind, **stats):
    return {**raw, "catalogue": {"entries": [{"key": key, "name": name, "kind": kind, "stats": stats}]}}


def test_a_player_builds_under_their_sides_limits_and_submits_from_the_builder(ann):
    builder = done(ann.do("build"))
    done(ann.client.post(builder, {"do": "add::heavy-tank"}))
    page = text(ann.client.get(builder))
    assert all(words in page for words in ("Armour units 1 of 6", "Spring clash Not submitted. Due", "Submit"))
    assert "the event's limits" not in page
    done(ann.do("submit", list=builder.split("/")[2]))
    assert "not submitted" not in text(ann.client.get(ann.url))
    done(ann.client.post(builder, {"do": "add::howitzer"}))
    assert "has changes that you have not submitted" in text(ann.client.get(ann.url))
    receipt = text(ann.client.get(ann.entrant.receipt.get_absolute_url()))
    assert ("1 × Heavy Tank" in receipt, "1 × Howitzer" in receipt) == (True, False)


def test_a_lists_own_settings_count_for_nothing(ann):
    saved = save_list(ann.client, tanks(7, armour_units=99))
    assert "1 armour unit over: 7 of 6" in refused(ann.do("submit", list=saved.key))
    assert ann.entrant.receipt is None
    assert "Armour units 7 of 99" in text(ann.client.get(saved.get_absolute_url()))
    assert "Armour units 7 of 6" in text(ann.client.get(done(ann.do("adapt", list=saved.key))))


def test_the_builder_says_when_its_limits_are_no_longer_the_events(ann):
    builder = done(ann.do("build"))
    done(ann.client.post(builder, {"do": "settings", "s-armour_units": "99"}))
    assert "Not on the event's limits" in text(ann.client.get(builder))
    assert "are not the event's" in text(ann.client.get(ann.url))


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (with_entry(tanks(7), "heavy-tank", "Heavy Tank", "vehicle", armour_units=0), "7 of 6"),
        (with_entry(list_file("gev", unit("titan")), "titan", "Titan", "vehicle"), 'has no unit "titan"'),
        (
            with_entry(list_file("gev", unit("infantry", heavy_weapon="laser")), "laser", "Laser", "heavy-weapon"),
            '"laser", which Built-in does not offer',
        ),
        (list_file("wwii", unit("panzer-i-b")), "That list is for GEV-WWII, but Ogre/G.E.V. is played here."),
        (list_file("gev"), "The list has no units"),
    ],
)
def test_a_files_own_catalogue_counts_for_nothing_uploaded_or_saved(ann, raw, reason):
    assert reason in refused(ann.sending(raw))
    assert reason in refused(ann.do("submit", list=save_list(ann.client, raw).key))
    assert ann.entrant.receipt is None


def test_what_is_not_a_list_of_the_players_own_is_refused(olga, ann):
    assert "Choose a list file" in refused(ann.do("upload"))
    assert "not a list file" in refused(ann.do("upload", file=SimpleUploadedFile("x.json", b"[]")))
    for key in (save_list(olga, tanks(1)).key, "", "\x00"):
        assert "Choose one of your lists" in refused(ann.do("submit", list=key))


def test_a_refused_upload_is_kept_and_the_last_receipt_stands(ann):
    first = ann.submit(tanks(6))
    assert "Your list is kept, and your last receipt still stands" in refused(ann.sending(tanks(7, "Too many")))
    assert ann.entrant.receipt == first
    assert "Too many" in text(ann.client.get("/lists/"))


def test_resubmitting_makes_the_next_receipt_and_needs_approving_again(olga, ann):
    first = ann.submit(tanks(5))
    done(ann.ruled(olga, "approve"))
    assert (ann.submit(tanks(5)), ann.entrant.state) == (first, "approved")
    assert (ann.submit(tanks(6)).number, ann.entrant.state) == (2, "submitted")
    old = text(ann.client.get(first.get_absolute_url()))
    assert ("5 × Heavy Tank" in old, "It has been replaced" in old) == (True, True)


def test_a_receipt_outlives_the_list_it_was_made_from(ann):
    url = ann.submit(tanks(5)).get_absolute_url()
    SavedList.objects.all().delete()
    assert json.loads(ann.client.get(f"{url}list.json").content)["units"] == [{"unit": "heavy-tank", "count": 5}]


def test_late_lists_and_players_are_refused_and_the_list_is_kept(event, ann, set_clock):
    set_clock(NEXT_WEEK + timedelta(seconds=1))
    assert "The deadline passed" in refused(ann.sending(tanks(1)))
    assert "Iron fist" in text(ann.client.get("/lists/"))
    assert "The deadline passed" in refused(Client().post(event.get_absolute_url(), {"name": "Bob"}))


def test_a_full_event_refuses_and_a_withdrawal_frees_the_place(olga, club):
    event = announce(olga, club, places=1)
    ann = Player(event, "Ann")
    assert "The event is full: 1 of 1" in refused(Client().post(event.get_absolute_url(), {"name": "Bob"}))
    done(ann.do("withdraw"))
    bob = Player(event, "Bob")
    assert "is withdrawn, so it has no place" in refused(ann.sending(tanks(1)))
    assert "The event is full" in refused(ann.do("return"))
    done(bob.do("withdraw"))
    done(ann.do("return"))
    ann.submit(tanks(1))


def test_a_side_has_its_own_places_and_changing_sides_needs_a_new_list(olga, club):
    event = announce(olga, club, {"name": "Ogre", "places": 1}, {"name": "Defence", "s-armour_units": 2})
    ogre, defence = event.sides.all()
    ann = Player(event, "Ann", ogre)
    ann.submit(tanks(12))
    assert "Ogre is full" in refused(Client().post(event.get_absolute_url(), {"name": "Bob", "side": ogre.pk}))
    done(ann.do("withdraw"))
    done(ann.do("return", side=defence.pk))
    assert (ann.entrant.side, ann.entrant.receipt, ann.entrant.state) == (defence, None, "missing")


def test_a_double_tap_takes_one_place_and_a_name_opens_nobodys_entry(event, ann):
    assert Player(event, "Ann", client=ann.client).url == ann.url
    assert "has signed up already" in refused(Client().post(event.get_absolute_url(), {"name": " ANN "}))
    assert "Name: This field is required" in refused(Client().post(event.get_absolute_url(), {"name": " "}))
    assert "Name: This field is required" in refused(Client().post(event.get_absolute_url()))
    assert event.entrants.count() == 1


def test_the_private_link_opens_the_entry_on_a_second_device_too(ann):
    receipt, laptop = ann.submit(tanks(2)).get_absolute_url(), Client()
    assert "Iron fist" not in text(laptop.get(ann.entrant.private_url))
    assert laptop.get(receipt).status_code == 404
    assert done(laptop.post(ann.entrant.private_url)) == ann.url
    assert (laptop.get(receipt).status_code, ann.client.get(receipt).status_code) == (200, 200)
    assert "Spring clash" in text(laptop.get("/clubs/"))


def test_a_file_exported_from_a_clubs_catalogue_is_taken_with_the_clubs_units(olga, club):
    row = world.start_catalogue(olga, club)
    done(olga.post(f"{row.draft_url}item/?like=hmg", {"name": "Maser"}))
    ann = Player(announce(olga, club, revision=world.publish_revision(olga, row).pk), "Ann")
    first = ann.submit(list_file("gev", unit("infantry", 9), unit("infantry", heavy_weapon="club-maser")))
    assert ann.submit(json.loads(first.frozen.file)) == first


def test_the_edit_that_leaves_the_events_limits_is_answered_with_a_warning(ann):
    builder, warning = done(ann.do("build")), "Not on the event"
    for armour_units, warned in ((30, True), (6, False)):
        edit = urlencode({"do": "settings", "s-armour_units": armour_units})
        answer = ann.client.post(builder, {"edit": edit}, headers={"HX-Request": "true"})
        assert (f'id="progress-{ann.entrant.key}"' in answer.text, warning in answer.text) == (True, warned)


def test_my_lists_shows_entries_and_tells_an_events_copy_from_its_original(ann):
    done(ann.do("adapt", list=save_list(ann.client, tanks(9)).key))
    page = ann.client.get("/lists/")
    assert "Iron fist (Spring clash)" in text(page)
    assert ann.url in page.text


def test_a_list_that_has_left_the_events_limits_is_warned_and_one_tap_restores_them(olga, club):
    ann = Player(announce(olga, club, {"name": "All", "s-armour_units": 6}), "Ann")
    builder = done(ann.do("build"))
    for do in ("add::gev", "preset::Mark V defence"):
        done(ann.client.post(builder, {"do": do}))
    assert "Legal These are not the event's limits" in text(ann.client.get(builder))
    done(ann.client.post(builder, {"do": "mend::Use the event's limits"}))
    assert "Armour units 1 of 6" in text(ann.client.get(builder))


def test_a_remedy_that_only_an_entrant_is_offered_is_applied(olga, club):
    ann = Player(announce(olga, club, {"name": "Allies", "s-nations": "USA"}, game="wwii"), "Ann")
    builder = done(ann.do("build"))
    for do in ("add::m4-sherman", "add::tiger-i"):
        done(ann.client.post(builder, {"do": do}))
    done(ann.client.post(builder, {"do": re.search(r'value="(mend:[^"]+)"', ann.client.get(builder).text)[1]}))
    assert ann.client.get(f"{builder}list.json").json()["units"] == [{"unit": "m4-sherman"}]
