"""Templates keep to the same order as imports, and get what they show from their views."""

import inspect
import re
import tomllib
from pathlib import Path

import pytest
from django.db import connection

from armybuilder.web.registry import Link, Registry
from tests.clubs import world
from tests.support import ROOT

TEMPLATES = ROOT / "templates"
USES = re.compile(r"""{%\s*(?:include|extends)\s+["']([^"']+)["']""")
LOADS = re.compile(r"{%\s*load\s+([^%]+?)\s*%}")
# A variable that holds an address, with more of a path written after it.
JOINED = re.compile(r"{{\s*[\w.]*(?:url|path|address)\b[^}]*}}[\w/]")
ERROR_PAGES = {"400.html", "403.html", "404.html", "500.html"}


def heights():
    """Each app's place in import-linter's layers, from 0 at the bottom."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    found = {}
    for height, layer in enumerate(reversed(layers)):
        for module in layer.split(" | "):
            found[module.removeprefix("armybuilder.")] = height
    return found


def app_of(template):
    if template in ERROR_PAGES:
        return "server"
    folder, _, name = template.partition("/")
    return folder if name and folder != "components" else "web"


def used_from_above(template, source):
    """What a template includes, extends or loads that belongs to an app above its own, or beside it."""
    height, own = heights(), app_of(template)
    used = {name: app_of(name) for name in USES.findall(source)}
    used |= {library: library for names in LOADS.findall(source) for library in names.split() if library in height}
    return [name for name, app in used.items() if app != own and height[app] >= height[own]]


def sources():
    return {path.relative_to(TEMPLATES).as_posix(): path.read_text("utf-8") for path in TEMPLATES.rglob("*.html")}


def test_no_template_uses_one_from_an_app_above():
    faults = {template: used_from_above(template, source) for template, source in sources().items()}
    assert {template: used for template, used in faults.items() if used} == {}


@pytest.mark.parametrize(
    ("template", "source", "faults"),
    [
        ("lists/builder.html", '{% include "clubs/events/_builder.html" %}', ["clubs/events/_builder.html"]),
        ("base.html", "{% extends 'accounts/page.html' %}", ["accounts/page.html"]),
        ("odds/list.html", "{% load static printing %}", ["printing"]),
        ("clubs/club.html", '{% load lists %}{% include "printing/_roster.html" %}', []),
    ],
)
def test_a_template_that_reaches_upwards_or_sideways_is_caught(template, source, faults):
    assert used_from_above(template, source) == faults


def test_no_template_joins_an_address_by_hand():
    assert JOINED.search('<a href="{{ source.url }}print/">')
    assert [template for template, source in sources().items() if JOINED.search(source)] == []


def test_no_template_tag_runs_a_query(db):
    olga = world.member("olga")
    club = world.start_club(olga)
    entry = world.Player(world.announce(olga, club), "Olga", client=olga)
    builder = world.done(entry.do("build"))
    callers = set()

    def watch(execute, *arguments):
        callers.update(frame.filename for frame in inspect.stack(0))
        return execute(*arguments)

    with connection.execute_wrapper(watch):
        pages = [olga.get(url).text for url in (builder, f"{builder}print/", "/", "/lists/", "/clubs/")]
    assert all(words in "".join(pages) for words in ("Submit this list", "/publish/", "Your event entries"))
    assert any(name.endswith("panels.py") for name in callers)
    assert [name for name in callers if "templatetags" in name or Path(name).name == "tags.py"] == []


def test_what_is_registered_is_drawn_by_group_and_then_by_order():
    registry = Registry("first", "second")
    for group, order in (("second", 1), ("first", 20), ("first", 10)):
        registry.register(group, order)(lambda url, label=f"{group} {order}": [Link(label, url)])
    assert [link.label for link in registry.parts("/")] == ["first 10", "first 20", "second 1"]


def test_a_lists_page_has_each_apps_actions_and_a_shared_one_lacks_the_owners(player):
    def actions(url):
        return [link.label for link in player.client.get(url).context["actions"]]

    to_play = ["Play", "Roster and print", "Copy as text", "Odds", "Match-up"]
    files = ["Download JSON", "Download .xlsx", "Download CSV"]
    to_build = ["Finish for me", "Paste a list", "Design a unit", "Shopping list"]
    assert actions(player.url) == [*to_build, *to_play, "Share", *files]
    player.client.post(f"{player.url}share/")
    assert actions(f"/s/{player.saved.share_key}/") == [*to_play, *files]
