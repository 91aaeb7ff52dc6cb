"""The roster sheet, and the numbers that it shares with the cards and the counters."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import pytest
import segno
from django.template import Context, Template
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.lists import sources, store
from armybuilder.lists.drafts import own
from armybuilder.printing.printed_units import units_of
from armybuilder.printing.roster import roster
from armybuilder.web import qr
from tests.support import check, list_file, shipped, unit
from units import catalogues
from units.models import Catalogue
from units.rules.card import Card, Track
from units.rules.evaluation import sample
from units.rules.report import Line
from units.rules.tree import Entry

CONVOY = (unit("micv", 2, unit("infantry", 3)), unit("spare-light-missiles", 5), unit("heavy-tank"))


def sheet(client, saved):
    return client.get(f"{saved.get_absolute_url()}print/").text


def test_every_piece_has_its_own_number_with_counts_multiplied_out_and_ammunition_has_none():
    assert [list(each.numbers) for each in units_of(check("gev", *CONVOY))] == [[1, 2], [3, 4, 5, 6, 7, 8], [], [9]]


def test_each_passengers_boxes_carry_its_number_and_its_carriers():
    squads = units_of(check("gev", *CONVOY))[1]
    labels = ["#3 in #1", "#4 in #1", "#5 in #1", "#6 in #2", "#7 in #2", "#8 in #2"]
    assert [copy.label for copy in squads.ticks] == labels


def test_a_lone_carriers_number_is_not_repeated_beside_each_passengers_boxes():
    squads = units_of(check("gev", unit("micv", 1, unit("infantry", 2))))[1]
    assert [copy.label for copy in squads.ticks] == ["#2", "#3"]


def test_copies_that_share_a_track_keep_its_key(monkeypatch):
    report = check("gev", unit("spare-light-missiles", 5))
    card = Card(tracks=(Track("Used", 1, key="rounds"),), on_table=False)
    monkeypatch.setattr(Line, "card", card)
    (spares,) = units_of(report)
    (shared,) = spares.ticks
    assert [(track.key, track.boxes) for track in shared.tracks] == [("rounds", 5)]


def test_spare_packs_share_one_row_of_boxes():
    (row,) = units_of(check("gev", *CONVOY))[2].ticks
    assert [track.boxes for track in row.tracks] == [5]


def test_a_mark_three_has_a_box_for_each_weapon_and_tread(save, client):
    # 1 main, 4 secondary, 2 missiles, 8 antipersonnel and 45 treads.
    assert sheet(client, save(list_file("gev", unit("ogre-mk-3", 2)))).count("<i></i>") == 2 * (1 + 4 + 2 + 8 + 45)


def test_a_track_of_thousands_is_a_blank_to_write_in(save, client):
    page = sheet(client, save(list_file("gev", unit("helicopter", size="small", fuel=1000))))
    assert "______ of 3,000" in page
    assert "<i></i>" not in page


def test_a_list_of_twenty_thousand_pieces_draws_a_bounded_number_of_boxes_and_says_so(save, client):
    page = sheet(client, save(list_file("gev", *[unit("infantry", 1000)] * 20)))
    assert page.count("<i></i>") == 6000
    assert page.count("Too many tick boxes to draw. Each has: Squad 1.") == 14
    assert "#19001–20000" in page


def test_a_rule_that_units_share_is_printed_once_and_one_that_nobody_has_is_not():
    found = roster(check("ground-war", unit("tanks", nukes=1), unit("heavy-mech", nukes=2, dampers=1)))
    assert [rule.name for rule in found.rules] == ["Nuke"]
    # A mech's Going says that it wades, so the two are not one rule.
    assert [[rule.name for rule in row.own] for row in found.rows] == [["Going"], ["Going", "Damper"]]


def test_a_catalogue_note_is_printed_once_however_many_entries_have_it(save, client):
    note = shipped("gev").units["micv"].note
    assert sheet(client, save(list_file("gev", unit("micv"), unit("micv")))).count(note) == 1


def test_the_sheet_has_the_verdict_totals_and_what_the_player_wrote_as_text(save, client):
    tanks = unit("heavy-tank", 13) | {"name": "<b>Anvil</b>", "notes": "Hold <the> ford"}
    saved = save(list_file("gev", tanks) | {"notes": "Plan & pray"})
    page = sheet(client, saved)
    for text in ("Not legal", "13 of 12", "Heavy Tank", "Plan &amp; pray", "Hold &lt;the&gt; ford"):
        assert text in strip_tags(page)
    assert "<b>Anvil" not in page


def test_house_rules_are_printed(save, client):
    club = Catalogue.objects.create(ruleset="gev", name="Club")
    revision = catalogues.publish(club, [], notes="No ramming.", vouched=True)
    assert "No ramming." in sheet(client, save(list_file("gev", unit("gev")), revision))


@pytest.mark.parametrize("page", ["print/", "text/"])
def test_prices_are_named_only_when_they_are_not_the_standard_ones(save, client, page):
    renamed = replace(shipped("gev").units["gev"], name="Club GEV")
    revision = catalogues.publish(Catalogue.objects.create(ruleset="gev", name="Club"), [renamed], vouched=True)
    raw = list_file("gev", unit("gev"))
    assert "Priced by Club, revision 1" in client.get(save(raw, revision).get_absolute_url() + page).text
    assert "revision" not in strip_tags(client.get(save(raw).get_absolute_url() + page).text)


def test_only_a_shared_list_has_a_qr_code_and_it_is_of_the_share_link(save, client):
    saved = save(list_file("gev", unit("gev")))
    assert 'class="qr"' not in sheet(client, saved)
    store.set_shared(saved.owner, saved.key, True)
    saved.refresh_from_db()
    assert qr.svg(f"http://testserver/s/{saved.share_key}/") in sheet(client, saved)


def test_a_qr_code_is_black_on_its_own_white_ground_and_escapes_its_label():
    text = 'https://example.org/?a="<b>"'
    image = qr.svg(text)
    side = segno.make_qr(text, error="m").symbol_size()[0]
    assert f'<path fill="#fff" d="M0 0h{side}v{side}h-{side}z"/><path stroke="#000"' in image
    assert "<b>" not in image
    assert "style" not in image


def test_many_rosters_on_one_page_each_number_from_one_and_have_no_ids(save, rf):
    saved = save(list_file("gev", *CONVOY))
    source = replace(sources.of_draft(own(saved.owner, saved.key), own=True), public_url="/s/x/")
    pack = Template('{% for source in pack %}{% include "printing/_roster.html" with player="Ada" %}{% endfor %}')
    page = pack.render(Context({"pack": [source, source], "request": rf.get("/")}))
    assert page.count("#1–2") >= len(re.findall(r"<h2>\s*<bdi>Ada", page)) == 2
    assert "#10" not in page
    assert not re.search(r"\sid=", page)


def entries(page):
    return [" ".join(strip_tags(entry).split()) for entry in re.findall(r"<section.*?</section>", page, re.DOTALL)]


@pytest.mark.parametrize(
    ("ruleset", "entry", "figures"),
    [
        ("gev", unit("howitzer"), ["6", "8"]),
        ("gev", unit("ogre-mk-3"), ["45", "4/3", "3/2", "6/5"]),
        ("gev", unit("helicopter", size="large", fuel=7), ["Large", "Hull"]),
        ("wwii", unit("m8-greyhound"), ["4+2", "USA", "1943"]),
        ("ground-war", unit("tanks", nukes=2), ["Nukes", "Move", "Attack"]),
        ("one-hour", unit("troops", models=7, weapon="heavy-assault"), ["D6+2", "Heavy assault"]),
        ("stargrunt", unit("platoon", quality="elite", armour="light-power"), ["Elite", "Light power"]),
    ],
)
def test_a_figure_appears_once(save, client, ruleset, entry, figures):
    page = sheet(client, save(list_file(ruleset, entry)))
    (text,) = entries(page)
    assert {figure: text.count(figure) for figure in figures} == dict.fromkeys(figures, 1)
    assert "<text" not in page


@given(treads=st.integers(1, 200), move=st.integers(1, 8))
def test_the_row_of_the_next_tread_gives_an_ogres_move(treads, move):
    catalogue = shipped("gev")
    mark = catalogue.units["ogre-mk-3"]
    altered = replace(mark, stats={**mark.stats, "treads": treads, "move": move})
    line = sample(Entry(mark.key), catalogue.overlaid([altered], "Test", "test"))
    rows = [track for track in line.card.printed().tracks if track.label.startswith("Treads")]
    expected = [f"Treads at Move {math.ceil(Fraction(move * left, treads))}" for left in range(treads, 0, -1)]
    assert [row.label for row in rows for _ in range(row.boxes)] == expected


def test_no_ogres_name_is_cut_short_on_its_counter():
    for item in shipped("gev").of_kind("ogre"):
        assert check("gev", unit(item.key)).lines[0].card.counter.left == item.name.removeprefix("Ogre ")


def test_shared_rules_of_one_name_are_numbered_and_each_printed_once():
    found = roster(check("ground-war", unit("tanks"), unit("heavy-mech"), unit("tanks"), unit("heavy-mech")))
    assert [(rule.name, "wade" in rule.text) for rule in found.rules] == [("Going (1)", False), ("Going (2)", True)]
    assert [row.shared for row in found.rows] == [["Going (1)"], ["Going (2)"]] * 2


def test_carriers_of_different_sizes_share_one_rule_and_checked_figures_go_unremarked(save, client):
    page = sheet(client, save(list_file("wwii", unit("m4-sherman"), unit("m3-halftrack"))))
    assert [re.findall(r"Carries \d", entry) for entry in entries(page)] == [["Carries 1"], ["Carries 3"]]
    assert page.count("share hits on it") == 1
    assert "Figures" not in "".join(entries(page))


def test_unchecked_figures_are_marked(save, client):
    item = next(each for each in shipped("wwii").of_kind("vehicle") if each.stats["figures"] == "recalled")
    assert "Figures unchecked" in sheet(client, save(list_file("wwii", unit(item.key))))


def test_a_base_and_spare_packs_are_described_in_plain_words(save, client):
    base, packs = entries(sheet(client, save(list_file("gev", unit("helicopter-base"), unit("spare-heavy-missiles")))))
    assert "Move 0" in base
    assert "Moves as" not in base
    assert "8 packs for 1 armour unit" in packs


def test_a_squads_offense_at_armour_is_a_figure_only_if_it_differs(save, client):
    team = next(item for item in shipped("wwii").units.values() if item.name == "Bazooka or PIAT Team")
    bazooka, rifles = entries(sheet(client, save(list_file("wwii", unit(team.key), unit("inf")))))
    assert "Offense 1 At armour 3" in bazooka
    assert "armour" not in rifles


def test_a_price_that_is_for_each_of_several_holders_says_so():
    report = check("wwii", unit("m3-halftrack", 2, unit("inf", 3)))
    # Three squads at 16 points.
    assert units_of(report)[1].price == "48 points in each"
