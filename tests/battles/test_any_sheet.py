"""What holds of every sheet, in every game."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import strategies
from tests.support import shipped, unit
from units.rules import registry
from units.rules.evaluation import evaluate
from units.rules.fields import Count
from units.rules.play.marks import Spot
from units.rules.play.playing import every_piece
from units.rules.play.sheet import BlankSheet

from .sheets import Table


@st.composite
def odd_catalogues(draw, ruleset):
    """A club's, in which every count of every unit is the same small number, or as near as it may be."""
    catalogue, number = shipped(ruleset), draw(st.sampled_from([None, 0, 1, 2]))
    if number is None:
        return catalogue
    counts = {kind.key: [stat for stat in kind.stats if isinstance(stat, Count)] for kind in catalogue.game.kinds}
    items = [
        replace(item, stats={**item.stats, **{stat.key: max(number, stat.least) for stat in counts[item.kind]}})
        for item in catalogue.units.values()
    ]
    return catalogue.overlaid(items, "Club", "odd")


@pytest.mark.parametrize("ruleset", registry.games())
@given(data=st.data())
def test_any_levels_on_any_list_give_a_sheet_that_loses_no_more_than_the_list_is_worth(ruleset, data):
    report = evaluate(data.draw(strategies.armies(shipped(ruleset))), data.draw(odd_catalogues(ruleset)))
    blank = BlankSheet(report)
    unmarked = blank.filled({})
    assert not any(unmarked.lost.values())

    dice = data.draw(st.randoms(use_true_random=True))
    levels = {
        piece.spot(track.key): dice.choice([0, track.boxes, dice.randint(0, track.boxes)])
        for piece in every_piece(unmarked.pieces)
        for track in piece.tracks
        if dice.random() < 0.7
    }
    sheet = blank.filled(levels)

    assert all(0 <= amount <= report.totals[key] for key, amount in sheet.lost.items())
    for piece in every_piece(sheet.pieces):
        assert len({track.key for track in piece.tracks}) == len(piece.tracks)
        assert all(left >= 0 for left in piece.condition.left.values())
        # An unmarked copy's condition is shared, and must be the one that it would have had.
        assert piece.condition.lost == sheet.playing.condition_of(piece.line, piece.marked, piece.inside).lost
        for track in piece.tracks:
            if track.destroys_at is not None and piece.marked[track.key] >= track.destroys_at:
                assert piece.condition.destroyed
        for offer in sheet.playing.offers(piece, sheet):
            for spot, level in offer.levels.items():
                blank.check(spot, level)


@pytest.mark.parametrize("ruleset", registry.games())
def test_a_unit_that_the_catalogue_lacks_can_be_destroyed_and_is_no_loss(ruleset):
    table = Table(ruleset, unit("no-such-unit"))
    assert table.mark(0, destroyed=1).destroyed
    assert not any(table.lost.values())


def test_a_stored_level_that_no_longer_fits_the_sheet_does_no_harm():
    blank = Table("gev", unit("ogre-mk-3")).blank
    levels = {Spot((0,), 1, "treads"): 60, Spot((0,), 2, "main"): 1, Spot((7,), 1, "main"): 1, Spot((0,), 1, "rack"): 1}
    assert blank.filled(levels).lost == {"victory_points": 45}
