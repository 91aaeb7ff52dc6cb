"""Results in an event whose scenario is not won on the score."""

import pytest

from tests.clubs.world import Player, done, refused, text
from tests.scenarios import writing

from .league import paired
from .tables import press, says


@pytest.fixture
def game(olga, club):
    event = writing.event_from(olga, club, writing.published(olga, club).key)
    first, second = event.sides.all()
    ann, bob = Player(event, "Ann", first), Player(event, "Bob", second)
    [pairing] = paired(event, (ann.entrant, bob.entrant))
    return ann, bob, pairing


def test_scores_alone_name_no_winner(game):
    ann, _, pairing = game
    assert "Higher score" not in text(ann.client.get(ann.url))
    assert "Choose one. The score does not decide" in refused(says(ann, "10", "100"))
    assert not pairing.claims.exists()
    done(says(ann, "10", "100", outcome="first"))
    assert (pairing.claims.get().outcome, pairing.claims.get().scores) == ("first", (10, 100))


def test_correcting_a_score_keeps_the_winner(game, olga):
    ann, _, pairing = game
    done(says(ann, "100", "10", outcome="first"))
    done(press(olga, f"/pairings/{pairing.key}/", "Save the result", first_score="1"))
    assert (pairing.claims.last().outcome, pairing.claims.last().scores) == ("first", (1, 10))


def test_a_comment_alone_still_disputes_a_result(game):
    ann, bob, pairing = game
    done(says(ann, "100", "10", outcome="first"))
    done(says(bob, button="Save my version", comment="I held the bridge.", outcome=""))
    assert pairing.claims.last().outcome == "disputed"
