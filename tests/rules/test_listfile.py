import json
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.game_contract import expect_whole
from tests.support import list_file, problems, report_of, shipped, unit
from units.rules import listfile, numbers, registry
from units.rules.catalogue import Approved
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal, TooLarge
from units.rules.tree import ArmyList, Entry

GOOD = list_file("gev", unit("gev"))


def nested(levels):
    return unit("micv", 1, nested(levels - 1)) if levels > 1 else unit("micv")


def exported(*units):
    return listfile.write(*listfile.read(list_file("gev", *units), shipped))


def refusal_of(data):
    with pytest.raises(Refusal) as refused:
        listfile.loads(data if isinstance(data, bytes) else json.dumps(data).encode(), shipped)
    return refused.value


@pytest.mark.parametrize(
    ("change", "place", "cause"),
    [
        ({"format": "roster"}, "", "not a list file"),
        ({"version": 2, "new": 1}, "version", "Upgrade"),
        ({"version": True}, "version", "must be a number"),
        ({"ruleset": "chess"}, "ruleset", 'unknown rule set "chess"'),
        ({"ruleset": ["gev"]}, "ruleset", "unknown rule set"),
        ({"units": {}}, "units", "must be a list"),
        ({"units": [3]}, "units[0]", "must be an object"),
        ({"units": [{}]}, "units[0]", '"unit" is missing'),
        ({"units": [{"unit": "gev", "cuont": 2}]}, "units[0]", 'Did you mean "count"?'),
        ({"units": [unit("gev", 0)]}, "units[0].count", "at least 1"),
        ({"units": [unit("gev", 1.5)]}, "units[0].count", "whole number"),
        ({"units": [unit("gev", "2")]}, "units[0].count", "not the text"),
        ({"units": [unit("gev", 1001)]}, "units[0].count", "limit of 1,000"),
        (
            {"units": [unit("micv", 1, unit("infantry", heavy_weapon="laser"))]},
            "units[0].children[0].options.heavy_weapon",
            "unknown choice",
        ),
        ({"units": [unit("helicopter", fuel=-1)]}, "units[0].options.fuel", "negative"),
        ({"units": [unit("helicopter", fuel=1001)]}, "units[0].options.fuel", "limit of 1,000"),
        ({"units": [unit("gev", sam=1)]}, "units[0].options.sam", "true or false"),
        ({"units": [unit("gev", nukes=1)]}, "units[0].options", 'unknown option "nukes"'),
        ({"units": [unit("gev")] * 2001}, "units", "limit is 2,000"),
        ({"units": [unit("micv", 1, unit("infantry"))] * 1001}, "", "limit is 2,000"),
        ({"units": [unit("micv", 20, unit("infantry", 1000))]}, "", "limit is 20,000"),
        ({"units": [nested(7)]}, "units[0]" + ".children[0]" * 5 + ".children", "limit of 6 levels"),
        ({"settings": {"points": 1}}, "settings", 'unknown setting "points"'),
        ({"settings": {"armour_units": "1/0"}}, "settings.armour_units", "such as 12"),
        ({"settings": {"armour_units": "1e999999999"}}, "settings.armour_units", "such as 12"),
        ({"settings": {"armour_units": -0.5}}, "settings.armour_units", "negative"),
        ({"settings": {"armour_units": float("nan")}}, "settings.armour_units", "not NaN"),
        ({"settings": {"helicopter_rounding": None}}, "settings.helicopter_rounding", "unknown choice"),
        ({"name": "x" * 201}, "name", "limit is 200"),
        ({"notes": "x" * 10001}, "notes", "limit is 10,000"),
        ({"name": "a\x00"}, "name", "U+0000"),
        ({"name": "\ud800"}, "name", "U+D800"),
        (
            {"catalogue": {"entries": [{"key": "gev", "name": "G", "kind": "ogre"}]}},
            "catalogue.entries[0].kind",
            "vehicle",
        ),
    ],
)
def test_a_malformed_file_is_refused_with_place_and_cause(change, place, cause):
    refusal = refusal_of(GOOD | change)
    assert refusal.place == place
    assert cause in refusal.cause


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b'{\n "format": }', "Line 2, column 12"),
        (b'{"name":\n"J\xe4ger"}', "Line 2: this is not UTF-8"),
        (b"PK\x03\x04\x14\x00\xff", "a spreadsheet or a zip"),
        (b"\xef\xbb\xbfUnit,Number,Inside", "Download JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "past the limit"),
        (b"1e99999999999999999999", "past the limit"),
        (b'{"units": [], "units": []}', "given twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bytes_that_are_not_json_are_refused(data, said):
    assert said in str(refusal_of(data))


def test_a_file_over_two_megabytes_is_too_large():
    assert isinstance(refusal_of(b" " * (2 * 2**20 + 1)), TooLarge)


def test_a_file_at_each_limit_is_read():
    for units in ([nested(6)], [unit("gev", 10)] * 2000):
        assert not report_of(GOOD | {"units": units, "name": "x" * 200, "notes": "x" * 10_000}).legal


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_accepted(encoding):
    data = json.dumps(GOOD | {"name": "Jäger"}, ensure_ascii=False).encode(encoding)
    assert listfile.loads(data, shipped)[0].name == "Jäger"


@pytest.mark.parametrize(
    ("given", "exact"), [(12.5, Fraction(25, 2)), ("25/2", Fraction(25, 2)), (0.1, Fraction(1, 10))]
)
def test_a_fractional_setting_is_exact(given, exact):
    data = json.dumps(list_file("gev", armour_units=given)).encode()
    assert listfile.loads(data, shipped)[0].settings["armour_units"] == exact


@given(st.fractions(0, 10**6, max_denominator=1000))
def test_a_number_as_shown_reads_back_exactly(number):
    assert numbers.parse(numbers.shown(number)) == number


def test_a_comma_that_may_mean_thousands_is_not_guessed():
    assert (numbers.parse("12,5"), numbers.parse("1,000")) == (Fraction(25, 2), None)


def test_an_unknown_unit_stays_and_is_an_error():
    report = report_of(list_file("gev", unit("gev"), unit("rail-gun", 2)))
    assert problems(report)["unknown-unit"].path == (1,)
    assert listfile.write(report.army, report.catalogue)["units"][1] == {"unit": "rail-gun", "count": 2}


def test_a_file_carries_only_the_entries_that_it_uses():
    raw = exported(unit("gev"), unit("infantry", 4), unit("infantry", heavy_weapon="mortar"))
    assert [entry["key"] for entry in raw["catalogue"]["entries"]] == ["gev", "infantry", "mortar"]
    assert report_of(raw).as_json()["catalogue"]["modified"] is False


def test_an_edited_price_is_used_and_named():
    raw = exported(unit("gev", 24))
    raw["catalogue"]["entries"][0]["stats"]["armour_units"] = "1/2"
    raw["catalogue"]["modified"] = False
    report = report_of(raw)
    assert report.legal
    assert report.as_json()["catalogue"]["modified"] is True
    assert "GEV (gev) differs from the built-in catalogue: Armour units: 0.5, not 1" in report.warnings[0].message


def test_a_catalogues_bans_caps_and_approved_designs_go_with_the_file():
    built_in = shipped("gev")
    items = [
        replace(built_in.items["gev"], cap=2),
        replace(built_in.items["howitzer"], cap=0),
        replace(built_in.items["helicopter"], approved=(Approved("Tanker", {"fuel": 10}),)),
    ]
    helicopters = (Entry("helicopter", options={"fuel": 10, "size": "small"}), Entry("helicopter", options={"fuel": 9}))
    army = ArmyList("gev", (Entry("gev", 3), Entry("howitzer"), *helicopters))
    report = report_of(listfile.write(army, built_in.overlaid(items, "Club", "1")))
    assert {(p.code, p.path) for p in report.errors} == {
        ("capped", (0,)),
        ("banned", (1,)),
        ("unapproved-design", (3,)),
    }


def places(raw, path=()):
    yield path
    for key in raw if isinstance(raw, dict) else range(len(raw)) if isinstance(raw, list) else ():
        yield from places(raw[key], (*path, key))


@pytest.mark.parametrize("ruleset", registry.games())
def test_any_value_anywhere_in_a_file_is_refused_or_reported(ruleset):
    raw = listfile.write(registry.game(ruleset).starter, shipped(ruleset))
    # Places that differ only by an index are read by the same code, so one of each is enough.
    unlike = {tuple(key for key in path if isinstance(key, str)): path for path in places(raw) if path}
    for *above, last in unlike.values():
        holder = raw
        for key in above:
            holder = holder[key]
        kept = holder[last]
        for holder[last] in (None, True, 0, 1000, 10**15, 0.5, "", "x", [], [[]], {}):
            try:
                report = evaluate(*listfile.read(raw, shipped))
            except Refusal:
                continue
            expect_whole(report)
        holder[last] = kept
