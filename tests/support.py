"""Plain helpers for tests of the rules. They need no database."""

import csv
import json
from functools import cache
from pathlib import Path

from units import fixtures
from units.models import Design
from units.rules import listfile, registry
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"


@cache
def shipped(ruleset):
    """A game's built-in catalogue, straight from its fixture."""
    game = registry.game(ruleset)
    return Catalogue(game, {item.key: item for item in fixtures.items(fixtures.shipped_rows(game))})


def shipped_designs(ruleset):
    rows = fixtures.shipped_rows(registry.game(ruleset))
    return {row.key: row.entry(shipped(ruleset)) for row in rows if isinstance(row, Design)}


def unit(key, count=1, *children, **options):
    return {"unit": key, "count": count, "options": options, "children": list(children)}


def list_file(ruleset, *units, **settings):
    return {"format": "armybuilder-list", "version": 1, "ruleset": ruleset, "settings": settings, "units": list(units)}


def report_of(raw):
    return evaluate(*listfile.read(raw, shipped))


def check(ruleset, *units, **settings):
    return report_of(list_file(ruleset, *units, **settings))


def problems(report):
    """Each problem by its code."""
    return {problem.code: problem for problem in report.problems}


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests" / "cases" / name).read_text(encoding="utf-8").splitlines()]


def data_rows(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))
