from fractions import Fraction
from itertools import product

import pytest

from tests.support import check, list_file, report_of, unit

from .asking import counts

pytestmark = pytest.mark.django_db


@pytest.fixture
def ask(client):
    return lambda route, body: client.post(f"/api/v1/{route}", body, content_type="application/json")


def test_suggestions_are_list_files_that_the_check_route_passes(ask):
    answer = ask("complete", {"list": list_file("wwii", unit("m4-sherman"), points=777)}).json()
    assert (len(answer["suggestions"]), answer["proven"], answer["mends"], "reason" in answer) == (5, True, [], False)
    for file in answer["suggestions"]:
        report = ask("check", file).json()
        assert (report["legal"], report["totals"]) == (True, {"points": "777"})


def test_from_allows_exactly_the_units_named(ask):
    answer = ask("complete", {"list": list_file("gev", unit("gev")), "from": ["howitzer"]}).json()
    assert [counts(report_of(file)) for file in answer["suggestions"]] == [{"gev": 1, "howitzer": 5}]


def test_from_may_name_a_ready_made_unit(ask):
    (file,) = ask("complete", {"list": list_file("one-hour"), "from": ["orks"]}).json()["suggestions"]
    assert [(each["name"], each["count"]) for each in file["units"]] == [("Orks", 6)]


def test_only_in_list_adds_nothing_new(ask):
    body = {"list": list_file("gev", unit("howitzer"), armour_units=5), "only_in_list": True}
    assert [counts(report_of(file)) for file in ask("complete", body).json()["suggestions"]] == [{"howitzer": 2}]


def test_a_mend_is_reported_and_can_be_pinned_or_declined(ask):
    file = list_file("gev", unit("heavy-tank", 12), unit("light-tank"))
    assert ask("complete", {"list": file}).json()["mends"] == ["Remove 1 × Light Tank."]
    assert ask("complete", {"list": file, "pinned": [[1]]}).json()["mends"] == ["Remove 1 × Heavy Tank."]
    for more in ({"mend": False}, {"pinned": [[0], [1]]}):
        answer = ask("complete", {"list": file, **more}).json()
        assert answer["suggestions"] == []
        assert "12" in answer["reason"]


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("complete", {}, '"list" is missing'),
        ("complete", {"list": list_file("gev", unit("gev", 0))}, "list.units[0].count"),
        ("complete", {"list": list_file("gev"), "from": "gev"}, "from: must be a list"),
        ("complete", {"list": list_file("gev"), "from": ["gev", "hevy-tank"]}, 'from[1]: unknown unit "hevy-tank"'),
        ("complete", {"list": list_file("gev"), "from": [[]]}, "from[0]: unknown unit"),
        ("complete", {"list": list_file("gev"), "pinned": [[0]]}, "pinned[0]: the list has no entry at [0]"),
        ("complete", {"list": list_file("gev"), "pinned": [0]}, "pinned[0]: must be a path"),
        ("complete", {"list": list_file("gev"), "mend": "no"}, "mend: must be true or false"),
        ("helicopters", [], "must be an object"),
        ("helicopters", {"require": {"lasers": 1}}, 'require: unknown option "lasers"'),
        ("helicopters", {"require": {"fuel": -1}}, "require.fuel: cannot be negative"),
        ("helicopters", {"require": {"size": "huge"}}, 'require.size: unknown choice "huge"'),
        ("helicopters", {"max_armour_units": "lots"}, "max_armour_units: must be a number"),
    ],
)
def test_bad_input_is_refused_with_its_place(ask, route, body, message):
    response = ask(route, body)
    assert response.status_code == 400
    assert message in response.json()["error"]


def test_the_cheapest_helicopter_for_a_job_comes_first_with_its_spare_spaces_in_fuel(ask):
    job = {"first_move": 4, "second_move": 3, "autocannons": 1, "light_missiles": 2, "defence": 1, "air_time": 12}
    designs = ask("helicopters", {"require": job, "max_armour_units": "3"}).json()["designs"]
    # (10 × speed + 6) ÷ 33 for 4/3, 4/4, 5/3 and 5/4. A medium hull costs over 4.
    assert [Fraction(each["figures"]["armour_units"]) * 33 for each in designs] == [76, 86, 86, 96]
    assert (designs[0]["options"]["fuel"], designs[0]["figures"]["air_time"]) == (5, "15")


@pytest.mark.parametrize("job", [{"squad_spaces": 1, "air_time": 16}, {"heavy_missiles": 2, "defence": 2, "fuel": 6}])
def test_no_helicopter_that_does_the_job_is_cheaper_than_the_first(ask, job):
    job = {"second_move": 2, **job}
    payload = {key: value for key, value in job.items() if key not in ("air_time", "second_move", "fuel")}
    costs = []
    for size, first, second, fuel in product(("small", "medium", "large"), range(6), range(2, 5), range(31)):
        design = unit("helicopter", size=size, first_move=first, second_move=second, fuel=fuel, **payload)
        report = check("gev", design)
        if (
            report.legal
            and report.lines[0].figures["air_time"] >= job.get("air_time", 0)
            and fuel >= job.get("fuel", 0)
        ):
            costs.append(report.totals["armour_units"])
    designs = ask("helicopters", {"require": job}).json()["designs"]
    assert Fraction(designs[0]["figures"]["armour_units"]) == min(costs)
    for each in designs:
        report = check("gev", unit("helicopter", **each["options"]), unit("helicopter-base"))
        assert not report.problems


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"require": {"defence": 3}}, "No legal design"),
        ({"require": {"first_move": 5}, "max_armour_units": 2}, "costs 2 14/33 armour units"),
    ],
)
def test_a_job_that_no_helicopter_does_says_why(ask, body, reason):
    answer = ask("helicopters", body).json()
    assert answer["designs"] == []
    assert reason in answer["reason"]


def test_sound_gives_labelled_forces_with_tanks_and_no_warning(ask):
    file = list_file("wwii", nations=["Germany"], year=1944)
    answer = ask("complete", {"list": file, "sound": True}).json()
    assert (len(answer["labels"]), all(answer["labels"]), "unsound" in answer) == (
        len(answer["suggestions"]),
        True,
        False,
    )
    for report in map(report_of, answer["suggestions"]):
        squads = sum(piece.copies * piece.item.stats["points"] for piece in report.force.of_kind("infantry"))
        assert report.problems == ()
        assert 0 < squads <= report.totals["points"] / 2


def test_with_no_sound_force_the_best_legal_one_says_so(ask):
    answer = ask("complete", {"list": list_file("wwii", points=160), "from": ["inf"], "sound": True}).json()
    assert counts(report_of(answer["suggestions"][0])) == {"inf": 10}
    assert "vehicles" in answer["unsound"]


def test_other_repairs_come_with_their_own_lists(ask):
    file = list_file("gev", unit("heavy-tank", 6), unit("gev", 4), unit("missile-tank", 3), squads=0)
    answer = ask("complete", {"list": file}).json()
    ways = [answer, *answer["repairs"]]
    assert sorted(way["mends"] for way in ways) == [
        [f"Remove 1 × {name}."] for name in ("GEV", "Heavy Tank", "Missile Tank")
    ]
    assert all(report_of(way["suggestions"][0]).legal for way in ways)
