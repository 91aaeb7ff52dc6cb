"""What every game must do, whichever it is."""

import json

from units.rules import edits, listfile, scenarios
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


def expect_sound_scenario(game, scenario):
    """Each side's fixed units are within its limits, and a complete side is legal."""
    catalogue = shipped(game.key)
    assert all((scenario.name, scenario.briefing, scenario.victory, scenario.credit, scenario.sides))
    assert game.scenario(scenario.key) is scenario
    assert scenarios.read(json.loads(json.dumps(scenarios.write(scenario)))) == scenario
    presets = {preset.name: preset.settings for preset in game.presets}
    for side in scenario.sides:
        assert scenario.side(side.key) is side
        assert not side.preset or presets[side.preset] == side.settings
        army = side.army(game.key)
        assert listfile.read(listfile.write(army, catalogue), shipped)[0] == army
        report = evaluate(army, catalogue)
        assert [meter.label for meter in report.meters if meter.broken and not meter.floor] == []
        assert [each.message for each in report.problems if each.piece and each.severity == "error"] == []
        assert report.legal or not side.complete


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
    offered_as = [side.preset or each.title_of(side) for each in game.scenarios for side in each.sides]
    assert len(set(offered_as)) == len(offered_as)
    for scenario in game.scenarios:
        expect_sound_scenario(game, scenario)
    for workshop in game.workshops:
        assert catalogue.options_of(catalogue.units[workshop.unit])
    for item in catalogue.on_offer:
        assert catalogue.options_of(item).keys() <= catalogue.options.keys()
    for entry in [*(Entry(item.key) for item in catalogue.on_offer), *shipped_designs(game.key).values()]:
        assert sample(entry, catalogue).card.summary
        expect_whole(evaluate(edits.place(ArmyList(game.key), catalogue, entry), catalogue))
