"""A frozen list keeps its HTML for ever, so static/stored.css must style every class that one has ever had."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from armybuilder.lists import freezing
from armybuilder.lists.models import FrozenList
from tests.promises.test_released import RELEASES
from tests.support import ROOT, shipped_designs
from units import catalogues
from units.rules import edits, registry
from units.rules.evaluation import evaluate
from units.rules.tree import Entry

STYLESHEET = (ROOT / "static" / "stored.css").read_text(encoding="utf-8")
STYLED = set(re.findall(r"\.([a-z][\w-]*)", re.sub(r"/\*.*?\*/|\{.*?\}", "", STYLESHEET, flags=re.DOTALL)))
#: A verdict is drawn as legal unless it has the class "illegal".
PLAIN = {"legal"}


def unstyled(page):
    used = {name for names in re.findall(r'class="([^"]*)"', page) for name in names.split()}
    assert "counter" in used
    return used - STYLED - PLAIN


def with_some_of_everything(game, catalogue):
    """The starter list with notes, each design, a unit of each kind and one that is unknown."""
    army = replace(game.starter, notes="Hold the ford")
    of_each_kind = {item.kind: Entry(item.key, 2, notes="Reserve") for item in catalogue.on_offer}
    for entry in (*shipped_designs(game.key).values(), *of_each_kind.values(), Entry("no-such-unit")):
        army = edits.add(army, catalogue, entry)
    return army


@pytest.mark.parametrize("game", registry.games().values(), ids=registry.games())
def test_every_class_of_a_page_frozen_today_is_styled(db, game):
    catalogue, revision = catalogues.built_in(game.key), catalogues.built_in_revision(game.key)
    for army in (game.starter, with_some_of_everything(game, catalogue)):
        assert unstyled(freezing.freeze(evaluate(army, catalogue), revision).page) == set()


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_class_of_a_page_that_a_release_stored_is_styled(release):
    address = f"{(release / 'armybuilder.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        pages = database.execute(f"SELECT page FROM {FrozenList._meta.db_table}").fetchall()
    assert pages
    for (page,) in pages:
        assert unstyled(page) == set()
