"""Putting questions to the solver, with no database."""

from collections import Counter
from dataclasses import replace

from tests.support import list_file, shipped, shipped_designs
from units.rules import listfile
from units.rules.evaluation import evaluate
from units.rules.solver.finish import Finisher
from units.rules.tree import Entry


def offered(catalogue):
    designs = shipped_designs(catalogue.game.key).items()
    return [*designs, *((item.key, Entry(item.key)) for item in catalogue.on_offer)]


def draft(ruleset, *units, catalogue=None, **settings):
    army, _ = listfile.read(list_file(ruleset, *units, **settings), shipped)
    return evaluate(army, catalogue or shipped(ruleset))


def finish(report, allowed=None, pins=(), **more):
    """`allowed` has the keys of offers, and `pins` the places of top-level entries."""
    allow = None if allowed is None else lambda choice: choice.key in allowed
    pinned = [report.army.units[index].id for index in pins]
    return Finisher(report, offered(report.catalogue)).finish(allow, pinned, **more)


def capped(ruleset, caps):
    catalogue = shipped(ruleset)
    return catalogue.overlaid([replace(catalogue.items[key], cap=cap) for key, cap in caps.items()], "Club", "1")


def counts(report):
    found = Counter()
    for piece in report.force.everything:
        found[piece.entry.unit] += piece.copies
    return found


def best(answer):
    return answer.suggestions[0].report
