import pytest
from django.test import Client

from armybuilder.accounts.models import User
from tests.support import cases, list_file, shipped, unit
from units.rules.play.request import answer
from units.rules.refusal import Refusal

LIST = list_file("gev", unit("ogre-mk-3"), unit("micv", 2, unit("infantry", 3)))
GOOD = {"path": [0], "track": "treads", "marked": 15}


def post(body):
    return Client(enforce_csrf_checks=True).post("/api/v1/play", body, "application/json")


@pytest.mark.parametrize("case", cases("battles.jsonl"), ids=lambda case: case["title"])
def test_a_worked_battle_gives_its_answer(case):
    given = answer(case["request"], shipped)
    assert given["lost"] == case["expect"]["lost"]
    pieces = {(tuple(piece["path"]), piece["copy"]): piece for piece in given["pieces"]}
    for expected in case["expect"]["pieces"]:
        piece = pieces[tuple(expected["path"]), expected["copy"]]
        assert piece["destroyed"] == expected["destroyed"]
        assert expected["figures"].items() <= piece["figures"].items()


def test_the_route_needs_no_account_and_gives_each_entry_with_all_its_copies(db):
    given = post({"list": LIST, "marks": [GOOD]}).json()
    assert given["lost"] == {"victory_points": "15"}
    assert given["pieces"][0]["left"]["treads"] == "30"
    squads = [([1, 0], copy) for copy in range(1, 7)]
    assert [(each["path"], each["copy"]) for each in given["pieces"]] == [([0], 1), ([1], 1), ([1], 2), *squads]
    assert not User.objects.exists()


def test_a_bad_mark_is_a_400_even_if_a_later_one_replaces_it(db):
    response = post({"list": LIST, "marks": [GOOD | {"marked": 46}, GOOD]})
    assert response.status_code == 400
    assert response.json() == {"error": 'marks[0]: Ogre Mk III #1: "treads" is marked from 0 to 45, not 46.'}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"path": [2]}, ": There is no entry at path [2]. The list has 2 entries, counted from 0."),
        ({"path": [1, 1, 4]}, ": There is no entry at path [1, 1]. MICV holds 1 entry, counted from 0."),
        ({"path": []}, ": The path is empty."),
        ({"path": [-1]}, ".path: cannot be negative"),
        ({"path": [True]}, ".path: must be a number, not true."),
        ({"path": "0"}, '.path: must be a list, not "0".'),
        ({"path": [1, 0], "copy": 7}, ": Infantry Squad has no copy 7. It has 6 copies, numbered from 1."),
        ({"copy": 0}, ".copy: must be at least 1"),
        ({"track": "tread"}, ': Ogre Mk III #1: unknown track "tread". Did you mean "treads"?'),
        ({"track": "rack"}, ': Ogre Mk III #1: unknown track "rack".'),
        ({"marked": -1}, ".marked: cannot be negative"),
        ({"marked": 1.5}, ".marked: must be a whole number"),
        ({"marked": None}, ".marked: must be a number, not null."),
        ({"cpoy": 2}, ': unknown key "cpoy".'),
    ],
)
def test_a_bad_mark_is_refused_with_its_place_and_cause(change, message):
    with pytest.raises(Refusal) as refused:
        answer({"list": LIST, "marks": [GOOD, GOOD | change]}, shipped)
    assert str(refused.value).startswith(f"marks[1]{message}")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (LIST, 'A request is a JSON object with "list"'),
        ({"list": {}}, "list: This is not a list file"),
        ({"list": LIST, "marks": {}}, "marks: must be a list"),
        ({"list": LIST, "marks": [{"path": [0], "track": "main"}]}, 'marks[0]: "marked" is missing.'),
        ({"list": LIST, "mark": []}, 'unknown key "mark". Did you mean "marks"?'),
    ],
)
def test_a_malformed_request_is_refused(body, message):
    with pytest.raises(Refusal) as refused:
        answer(body, shipped)
    assert str(refused.value).startswith(message)


def test_a_unit_that_the_catalogue_lacks_is_named():
    [piece] = answer({"list": list_file("gev", unit("heavy-tnak"))}, shipped)["pieces"]
    assert piece["unknown_unit"] == "heavy-tnak"
