"""`POST /api/v1/read`."""

import pytest

from tests.support import cases

pytestmark = pytest.mark.django_db


def post(client, body, route="read"):
    return client.post(f"/api/v1/{route}", body, content_type="application/json")


@pytest.mark.parametrize("case", cases("pasted.jsonl"), ids=lambda case: case["title"])
def test_a_worked_text_gives_a_list_file(client, case):
    answer = post(client, case["request"]).json()
    assert {entry["unit"]: entry.get("count", 1) for entry in answer["list"]["units"]} == case["expect"]["units"]
    assert [each["line"] for each in answer["unread"]] == case["expect"]["unread"]
    assert post(client, answer["list"], "check").status_code == 200


def test_the_answer_accounts_for_every_line(client):
    text = "Raid (Ogre/G.E.V.)\n\n2 Howitzres\nScout Helicopter\n3 Light\nTotal: 9 AU"
    answer = post(client, {"text": text}).json()
    assert (answer["list"]["ruleset"], answer["list"]["name"]) == ("gev", "Raid")
    assert [entry["unit"] for entry in answer["list"]["units"]] == ["howitzer", "helicopter"]
    (unread,) = answer["unread"]
    assert (unread["line"], unread["text"], unread["candidates"][:2]) == (5, "3 Light", ["light-tank", "light-gev"])
    assert [each["line"] for each in answer["remarks"]] == [3]
    assert [(each["line"], each["taken_as"]) for each in answer["passed_over"]] == [(1, "title"), (6, "total")]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"ruleset": "gev"}, 400, '"text" is missing'),
        ({"ruleset": "gev", "text": 5}, 400, "text: must be text"),
        ({"ruleset": "chess", "text": "2 GEV"}, 400, "ruleset: unknown rule set"),
        ({"rules": "gev", "text": "2 GEV"}, 400, 'Did you mean "ruleset"'),
        ({"text": "2 GEV"}, 400, "does not name its game"),
        ({"ruleset": "gev", "text": "See you on Tuesday"}, 400, "does not look like a list"),
        ({"ruleset": "gev", "text": "GEV\n" * 2001}, 400, "2,000"),
        ({"ruleset": "gev", "text": "GEV " * 60_000}, 413, "200 KB"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(client, body, status, cause):
    response = post(client, body)
    assert response.status_code == status
    assert cause in response.json()["error"]
