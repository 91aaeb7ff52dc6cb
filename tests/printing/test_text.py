"""The list as text."""

import re
from fractions import Fraction

import pytest
from django.utils.html import strip_tags

from armybuilder.printing.text import Writer
from tests.printing.awkward import AWKWARD, TWO_PLATOONS
from tests.support import check, list_file, report_of, shipped, unit
from units.rules import registry
from units.rules.evaluation import evaluate


def writer(report, **more):
    return Writer(report, **more)


def test_the_compact_form_has_the_verdict_totals_and_each_entry_under_its_carrier():
    units = unit("missile-tank", 2, sam=True) | {"name": "Hawk", "notes": "Left out"}, unit("micv", 1, unit("infantry"))
    report = report_of(list_file("gev", *units) | {"name": "Ford"})
    (text,) = writer(report, link="https://example.org/s/a_b/").compact()
    title, totals, *rest = text.splitlines()
    assert title == "Ford (Ogre/G.E.V.)"
    assert totals.startswith("Legal · Armour units 4 of 12 · Squads 1 of 20")
    assert rest == [
        "- 2 × Hawk (Missile Tank, SAM): 3 AU",
        "- 1 × MICV: 1 AU · 1 squad with its load",
        "  - 1 × Infantry Squad: 1 squad",
        "https://example.org/s/a_b/",
    ]


def test_the_full_form_adds_figures_notes_problems_shared_prices_and_house_rules():
    report = check("gev", unit("heavy-tank", 13) | {"notes": "One\nTwo"}, unit("spare-light-missiles", 16))
    text = writer(report, house_rules="No ramming.", prices="Priced by League").full()
    assert "Not legal (1 error)" in text
    assert "- 13 × Heavy Tank: 13 AU — Attack 4, range 2 · Defence 3 · Move 3\n  > One\n  > Two\n" in text
    for part in ("Priced by League", "Spare missile packs: 1 AU", "- Error: 2 armour units over", "No ramming."):
        assert part in text


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("**bold** _it_ `code` ~~x~~ ||y||", r"\*\*bold\*\* \_it\_ \`code\` \~\~x\~\~ \|\|y\|\|"),
        ("[a](http://b) <img> &amp; \\", r"\[a\](http://b) \<img\> \&amp; \\"),
        ("# @everyone", r"\# \@everyone"),
        ("- item", r"\- item"),
        ("1. item", r"1\. item"),
        ("===", r"\==="),
    ],
)
def test_markdown_escapes_what_was_typed_and_plain_text_does_not(typed, written):
    report = report_of(list_file("gev", unit("gev") | {"name": typed, "notes": typed}) | {"name": typed})
    text = writer(report, markdown=True).full()
    assert text.startswith(f"**{written}** (")
    assert f"  > {written}  " in text.splitlines()
    assert writer(report).full().count(typed) == 3


def test_a_name_cannot_become_markup_inside_its_line():
    (text,) = writer(check("gev", unit("gev") | {"name": "*[x](y)*"}), markdown=True).compact()
    assert r"- 1 × \*\[x\](y)\* (GEV): 1 AU" in text


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("name", ["Tank", "*" * 200, "🐉" * 200])
def test_a_long_list_is_split_into_messages_that_fit_and_say_so(name, markdown):
    report = report_of(list_file("gev", *[unit("gev") | {"name": name}] * 150) | {"name": name})
    parts = writer(report, markdown=markdown).compact()
    assert all(len(part.encode("utf-16-le")) // 2 <= 2000 for part in parts)
    assert [part.splitlines()[0] for part in parts] == [
        f"(Split: part {number + 1} of {len(parts)})" for number in range(len(parts))
    ]
    assert "".join(parts).count("(GEV): 1 AU") == 150


def test_exactly_two_thousand_characters_are_one_message_and_one_more_is_two():
    def parts(letters):
        return writer(report_of(list_file("gev", *[unit("gev")] * 106) | {"name": "x" * letters})).compact()

    spare = 2000 - len(parts(1)[0])
    assert [len(part) for part in parts(1 + spare)] == [2000]
    assert len(parts(2 + spare)) == 2


def test_the_page_says_when_it_has_split_a_list(save, client):
    url = f"{save(list_file('gev', *[unit('gev')] * 150)).get_absolute_url()}text/"
    assert "split into 2 messages" in client.get(url, {"length": "compact"}).text
    assert "split into" not in client.get(url).text


def test_the_full_form_keeps_every_name_whole():
    text = writer(report_of(AWKWARD)).full()
    assert all(each["name"] in text for each in AWKWARD["units"] if "name" in each)


def compact(report):
    return "\n".join(writer(report).compact())


def test_the_compact_form_gives_options_at_their_defaults():
    text = compact(evaluate(registry.game("one-hour").starter, shipped("one-hour")))
    assert re.search(r"Land Raider \(Vehicle, Armour points: 6, Weapon: Heavy weapons .*Movement: Vehicle", text)
    assert "Terminators (Troops, Models: 5," in text
    assert "Quality: Regular (d8), Armour: Partial light (d6)" in compact(check("stargrunt", unit("platoon")))


def test_the_compact_form_gives_a_zero_that_is_not_the_default():
    text = compact(check("gev", unit("helicopter", first_move=2, second_move=0)))
    assert "(Hull: Small (10 spaces), First move: 2, Second move: 0)" in text


def test_a_name_cannot_hide_what_a_unit_is():
    assert "Light GEV (GEV): 1 AU" in compact(check("gev", unit("gev") | {"name": "Light GEV"}))


def test_the_compact_form_gives_the_settings_that_were_changed():
    report = report_of(list_file("ground-war", unit("tanks")) | {"settings": {"side": "attacker"}})
    assert compact(report).splitlines()[2].startswith("Side: Attacker")


def added_up(text, total):
    """The prices of the lines that are not indented."""
    prices = [line.rpartition(": ")[2] for line in text.splitlines() if line.startswith("- ")]
    amounts = re.findall(rf"([\d./ ]+) (?:{total.unit}|{total.units or total.unit})\b", " · ".join(prices))
    return sum(Fraction(part) for amount in amounts for part in amount.split())


SPARES = (unit("spare-light-missiles", 20), unit("spare-heavy-missiles", 3), unit("micv", 2, unit("infantry", 3)))
LISTS = {
    "pooled packs": list_file("gev", *SPARES),
    "packs one by one": list_file("gev", SPARES[0]) | {"settings": {"packs_pro_rata": True}},
    "no squad allowance": list_file("gev", *SPARES) | {"settings": {"squads": None}},
    "two platoons": TWO_PLATOONS,
}


@pytest.mark.parametrize("name", [*registry.games(), *LISTS])
def test_the_lines_of_the_compact_form_add_up_to_its_totals(name):
    report = report_of(LISTS[name]) if name in LISTS else evaluate(registry.game(name).starter, shipped(name))
    priced = [total for total in report.game.totals if total.priced]
    sums = {total.key: added_up(compact(report), total) for total in priced}
    assert any(sums.values())
    assert sums == {total.key: report.totals[total.key] for total in priced}


def test_a_helicopter_has_its_defence_and_air_time_once_in_both_forms():
    # In a small hull, each space of fuel gives three phases.
    report = check("gev", unit("helicopter", size="small", fuel=4))
    assert compact(report).endswith(" AU — Defence 0 · Air time 12 phases")
    full = writer(report).full()
    assert (full.count("Defence 0"), full.count("Air time 12 phases")) == (1, 1)
    assert compact(check("gev", unit("helicopter", defence=1))).count("Defence") == 1


def test_spare_packs_point_to_the_one_line_that_prices_them():
    assert compact(check("gev", unit("spare-light-missiles", 2), unit("spare-heavy-missiles", 3))).splitlines()[2:] == [
        "- 2 × Spare Light Missiles: priced below",
        "- 3 × Spare Heavy Missiles: priced below",
        "- Shared cost · Spare missile packs: 1 AU",
    ]


@pytest.mark.parametrize(
    ("ruleset", "settings"),
    [
        ("gev", ["armour_units", "squads"]),
        ("wwii", ["points"]),
        ("ground-war", ["creds", "min_units", "max_fortifications", "max_nukes"]),
        ("stargrunt", ["max_soldiers", "max_firepower"]),
        ("one-hour", ["max_units", "max_hit_points", "max_veterans"]),
    ],
)
def test_a_limit_that_a_meter_shows_is_not_given_again_as_a_setting(save, client, ruleset, settings):
    for key in settings:
        raw = list_file(ruleset) | {"settings": {key: 77}}
        report = report_of(raw)
        roster = strip_tags(client.get(f"{save(raw).get_absolute_url()}print/").text)
        assert "77" in compact(report).splitlines()[1]
        for text in (compact(report), writer(report).full(), roster):
            assert f"{report.catalogue.settings[key].label}: 77" not in text


def test_a_limit_that_was_lifted_is_still_a_setting():
    assert "Armour units: No limit" in compact(report_of(list_file("gev") | {"settings": {"armour_units": None}}))


def test_one_hour_names_only_veterans_and_says_once_what_a_weapons_dice_are_against():
    text = compact(check("one-hour", unit("troops"), unit("vehicle"), unit("troops", experience="veteran")))
    assert re.findall(r"Experience: (\w+)", text) == ["Veteran"]
    assert text.count("at troops / at vehicles and monsters") == 1
