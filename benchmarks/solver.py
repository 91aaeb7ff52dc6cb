"""Completing large lists against an ordinary edit, on the real server.

The target is at most ten times as long, and twenty times for a sound force.
"""

import json
import sys
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from . import harness, lists

ROUNDS, TARGET, SOUND_TARGET = 40, 10, 20
_FILE = {"format": "armybuilder-list", "version": 1}
_BEGUN = [{"unit": "m4-sherman", "count": 3}, {"unit": "m10-wolverine"}]
CASES: dict[str, dict[str, Any]] = {
    "Empty GEV-WWII, 2,000 points": {"ruleset": "wwii", "settings": {"points": 2000}, "units": []},
    "Begun GEV-WWII, 2,000 points": {"ruleset": "wwii", "settings": {"points": 2000}, "units": _BEGUN},
    "Empty Ground War attacker": {"ruleset": "ground-war", "settings": {"side": "attacker"}, "units": []},
}
_GERMANY_1944 = {"points": 2000, "nations": ["Germany"], "year": 1944}
SOUND_CASES: dict[str, dict[str, Any]] = {
    "Sound GEV-WWII from empty, any nation": {"ruleset": "wwii", "settings": {"points": 2000}, "units": []},
    "Sound GEV-WWII from empty, Germany 1944": {"ruleset": "wwii", "settings": _GERMANY_1944, "units": []},
}
BIG_BOX = "Sound GEV-WWII from a box of 1 to 4 of every unit"
#: It cannot fill the budget, so the question is solved again without it.
SMALL_BOX = "Sound GEV-WWII from a box that runs short"
_FEW_MODELS = {"m4-sherman": 6, "m10-wolverine": 3, "m3-halftrack": 4, "inf": 12}
_OVER = [{"unit": "m4-sherman", "count": 10}, {"unit": "inf", "count": 18}]
#: Eight points over its limit.
MEND_CASE = {"ruleset": "wwii", "settings": {"nations": ["USA"], "year": 1944}, "units": _OVER}


def _api(player: harness.Player, case: dict[str, Any], question: dict[str, Any]) -> Callable[[], bytes]:
    body = json.dumps({"list": _FILE | case, **question}).encode()

    def ask() -> bytes:
        return player.ask("/api/v1/complete", body, {"Content-Type": "application/json", "Accept-Encoding": "identity"})

    answer = json.loads(ask())
    # A box may not hold five forces that differ.
    wanted = 1 if "owned" in question else 5
    if len(answer["suggestions"]) < wanted or not answer["proven"]:
        raise RuntimeError(f"The solver did not give {wanted} or more suggestions with the first proven best.")
    return ask


def _mend(player: harness.Player) -> Callable[[], bytes]:
    body = json.dumps({"list": _FILE | MEND_CASE, "sound": True}).encode()
    headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
    if not json.loads(player.ask("/api/v1/complete", body, headers))["repairs"]:
        raise RuntimeError("The solver gave only one repair.")
    return lambda: player.ask("/api/v1/complete", body, headers)


def _page(player: harness.Player, case: dict[str, Any], units: list[str]) -> Callable[[], bytes]:
    path = f"{player.upload(json.dumps(_FILE | case).encode())}finish/"
    form = urlencode({"ticked": 1, "unit": [f"add:{key}" for key in units]}, doseq=True).encode()
    return lambda: player.ask(path, form, {"Content-Type": "application/x-www-form-urlencoded"})


def main() -> int:
    with harness.server() as site:
        player = harness.Player(site)
        games = json.loads(player.text("/api/v1/rulesets"))["rulesets"]
        units = {game["key"]: [unit["key"] for unit in game["units"]] for game in games}
        tasks = {"edit": player.editor(player.upload(lists.mixed(40)))}
        for name, case in CASES.items():
            tasks[f"{name}: API"] = _api(player, case, {"from": units[case["ruleset"]]})
            tasks[f"{name}: page"] = _page(player, case, units[case["ruleset"]])
        for name, case in SOUND_CASES.items():
            tasks[name] = _api(player, case, {"sound": True})
        some_of_each = {key: 1 + place % 4 for place, key in enumerate(units["wwii"])}
        for name, box in ((BIG_BOX, some_of_each), (SMALL_BOX, _FEW_MODELS)):
            tasks[name] = _api(player, CASES["Empty GEV-WWII, 2,000 points"], {"sound": True, "owned": box})
        tasks["Repairs of a GEV-WWII list"] = _mend(player)
        times = harness.medians(tasks, ROUNDS)
    edit = times.pop("edit")
    print(f"An edit of a 40-entry list takes {edit:.1f} ms. As a multiple of that:")
    met = []
    for name, taken in times.items():
        target = SOUND_TARGET if name in (*SOUND_CASES, BIG_BOX, SMALL_BOX) else TARGET
        met.append(harness.report(name, taken / edit, target, f"{taken:.0f} ms"))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
