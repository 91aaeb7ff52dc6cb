"""Rule numbers, abbreviations and figures, as pages and files have them."""

import io
import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from django.core.management import call_command
from django.template import Context, Template
from openpyxl import load_workbook

from armybuilder.lists.updates import Comparison
from tests.player import Player
from tests.support import check, list_file, unit
from units.rules import registry
from units.rules.evaluation import evaluate
from units.rules.glossary import glossary_of

# 10 × 5 ÷ 5.5 ÷ 6 is 1 17/33 armour units, so with eleven tanks the list has 12 17/33 of 12.
OVER = list_file("gev", unit("heavy-tank", 11), unit("helicopter", fuel=10), unit("helicopter-base"))


def drawn(source, ruleset="gev", **context):
    return Template(source).render(Context({"game": registry.game(ruleset), **context}))


def test_a_rule_number_links_to_its_rule():
    assert drawn("{{ number|rule:game }}", "wwii", number="5, 8") == (
        '<a class="rule" href="/games/wwii/rules/#rule-5">Rule 5</a> '
        '<a class="rule" href="/games/wwii/rules/#rule-8">Rule 8</a>'
    )
    assert drawn("{{ number|rule:game }}", number="") == ""


def test_an_abbreviation_is_linked_once_and_text_stays_text():
    assert drawn("{{ text|explained:game }}", text="<b>1 AU</b> & 2 AU, AUX") == (
        '&lt;b&gt;1 <a class="term" href="/games/gev/rules/#term-au">AU</a>&lt;/b&gt; &amp; 2 AU, AUX'
    )
    assert drawn("{{ name|rule:game }}", name="<i>Club</i>") == (
        '<a class="rule" href="/games/gev/rules/#term-catalogue">&lt;i&gt;Club&lt;/i&gt;</a>'
    )


def test_a_caveat_links_to_the_whole_story(db, client):
    assert drawn("{{ game|caveat }}", "wwii").endswith('href="/games/wwii/rules/#sources">Our sources</a>')
    assert drawn("{{ game|caveat }}", "ground-war") == ""
    assert "GEV_WWII.XLS, is lost" in client.get("/games/wwii/rules/").text.partition('id="sources"')[2]


@pytest.mark.parametrize("game", registry.games().values(), ids=registry.games())
def test_the_rules_page_has_each_anchor_once(db, client, game):
    address = f"/games/{game.key}/rules/"
    page = client.get(address).text
    ids = re.findall(r' id="([^"]+)"', page)
    wanted = {each.anchor for each in (*game.manual.sections, *glossary_of(game).terms)}
    wanted |= {glossary_of(game).anchor_of(number) for section in game.manual.sections for number in section.rules}
    for path, anchor in re.findall(r'href="([^"]*)#([^"]+)"', page):
        if path in ("", address):
            wanted.add(anchor)
        else:
            assert f' id="{anchor}"' in client.get(path).text
    assert wanted <= set(ids)
    assert len(ids) == len(set(ids))


def test_a_page_rounds_and_files_do_not(db):
    player = Player()
    player.upload(OVER)
    assert "12.52 of 12" in player.page()

    book = load_workbook(io.BytesIO(player.client.get(f"{player.url}list.xlsx").content))
    cells = " ".join(str(cell) for row in book.active.values for cell in row)
    for file in (player.page("list.csv"), cells):
        assert all(exact in file for exact in ("1 17/33 AU", "12 17/33 of 12", "17/33 armour unit over"))
        assert "12.52 " not in file


def test_the_api_and_the_command_are_exact(db, client, tmp_path):
    report = client.post("/api/v1/check", OVER, content_type="application/json").json()
    assert report["totals"]["armour_units"] == "413/33"
    assert report["problems"][0]["message"].startswith("17/33 armour unit over: 12 17/33 of 12.")

    file = tmp_path / "list.json"
    file.write_text(json.dumps(OVER))
    printed = io.StringIO()
    with pytest.raises(SystemExit):
        call_command("check_list", file, stdout=printed)
    assert ": 1 17/33 AU" in printed.getvalue()
    assert "Armour units: 12 17/33 of 12" in printed.getvalue()
    assert ".52" not in printed.getvalue()


def test_an_update_never_shows_a_change_as_two_equal_figures():
    def priced_at(armour_units):
        report = check("gev", unit("heavy-tank"))
        tank = report.catalogue.items["heavy-tank"]
        changed = replace(tank, stats={**tank.stats, "armour_units": Fraction(armour_units)})
        return evaluate(report.army, report.catalogue.overlaid([changed], "Club", "1"))

    comparison = Comparison(priced_at("1/7"), priced_at("0.14"))
    assert (comparison.totals[0].before, comparison.totals[0].after) == ("1/7 of 12", "0.14 of 12")
    assert (comparison.prices[0].before, comparison.prices[0].after) == ("1/7 AU · 6 VP", "0.14 AU · 6 VP")
