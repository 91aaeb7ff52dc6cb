"""What every game must do, whichever it is."""

import json

from units.rules import edits, listfile
from units.rules.evaluation import evaluate, sample
from units.rules.report import every_line
from units.rules.tree import ArmyList, Entry

from .support import shipped, shipped_designs


def expect_whole(report):
    """The report can be shown in full, and agrees with itself."""
    game = report.game
    assert json.loads(json.dumps(report.as_json()))["totals"].keys() == {total.key for total in game.totals}
    assert 1 <= len(report.meters) <= 4
    lines = list(every_line(report.lines))
    for line in lines:
        assert line.price
        assert line.card.counter.shape
        assert len({track.key for track in line.card.tracks}) == len(line.card.tracks)
        assert all(isinstance(word, str) for word in line.options)
    for key, total in report.totals.items():
        own = sum(line.piece.copies * charge.amounts.get(key, 0) for line in lines for charge in line.charges)
        assert not isinstance(total, float)
        assert total == own + sum(charge.amounts.get(key, 0) for charge in report.shared_charges)
    for problem in report.problems:
        assert problem.rule
        assert problem.message.endswith(".")
        assert problem.path == () or problem.path in {line.piece.path for line in lines}
    if any(meter.broken for meter in report.meters):
        assert not report.legal


def expect_contract(game):
    catalogue = shipped(game.key)
    assert game.manual.credit
    assert any(section.rulings for section in game.manual.sections)
    assert not evaluate(ArmyList(game.key), catalogue).legal

    starter = evaluate(game.starter, catalogue)
    assert starter.legal
    expect_whole(starter)
    assert listfile.loads(listfile.dumps(game.starter, catalogue), shipped)[0] == game.starter

    for preset in game.presets:
        army = edits.configure(game.starter, preset.settings)
        assert listfile.read(listfile.write(army, catalogue), shipped)[0] == army
    for workshop in game.workshops:
        assert catalogue.options_of(catalogue.units[workshop.unit])
    for item in catalogue.on_offer:
        assert catalogue.options_of(item).keys() <= catalogue.options.keys()
    for entry in [*(Entry(item.key) for item in catalogue.on_offer), *shipped_designs(game.key).values()]:
        assert sample(entry, catalogue).card.summary
        expect_whole(evaluate(edits.place(ArmyList(game.key), catalogue, entry), catalogue))
