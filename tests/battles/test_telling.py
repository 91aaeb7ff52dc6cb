"""The log's words for a change to each kind of track."""

import pytest

from tests.support import unit
from units.rules.play.playing import PlayTrack

from .sheets import Table

HELICOPTER = unit("helicopter", first_move=4, second_move=3, defence=1, light_missiles=2, fuel=2)


@pytest.mark.parametrize(
    ("ruleset", "entry", "key", "before", "after", "words"),
    [
        ("gev", unit("ogre-mk-3"), "treads", 7, 15, "lost 8 treads, 30 left"),
        ("gev", unit("ogre-mk-3"), "secondary", 4, 2, "got back 2 secondary batteries, 2 left"),
        ("gev", unit("ogre-mk-3"), "main", 0, 1, "lost 1 main battery, none left"),
        ("gev", unit("ogre-mk-3"), "missiles_fired", 0, 1, "fired 1 missile"),
        ("gev", HELICOPTER, "light_missiles", 0, 1, "fired 1 light missile, 1 left"),
        ("gev", HELICOPTER, "fuel", 3, 4, "used 1 phase of fuel, 2 left"),
        ("gev", HELICOPTER, "damage", 1, 4, "lost 3 points of speed, destroyed"),
        ("gev", unit("heavy-weapons-team"), "shot", 0, 1, "fired its one shot"),
        ("ground-war", unit("tanks"), "in_orbit", 1, 0, "landed"),
        ("one-hour", unit("troops", models=5), "losses", 0, 5, "lost 5 models, destroyed"),
        ("stargrunt", unit("platoon"), "suppression", 3, 1, "cleared 2 suppression markers, now 1"),
    ],
)
def test_a_change_is_told_as_what_happened(ruleset, entry, key, before, after, words):
    assert Table(ruleset, entry).track(0, key=key).change_in_words(before, after) == words


def test_a_track_with_no_words_of_its_own_goes_by_its_label():
    assert PlayTrack("shields", "Shields", 5).change_in_words(0, 2) == "shields, 2 marked, 3 left"
    assert PlayTrack("ecm", "ECM", 1).change_in_words(1, 0) == "ECM taken back"
