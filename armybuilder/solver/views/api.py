"""The solver's JSON routes."""

from collections.abc import Callable
from typing import Any

from armybuilder.api.routes import json_route
from units import catalogues
from units.rules import fields, listfile, registry
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate
from units.rules.fields import Flag, read_key
from units.rules.game import Game
from units.rules.refusal import Refusal, at, quoted, unknown
from units.rules.report import Report
from units.rules.solver.box import read_owned
from units.rules.solver.choices import Choice
from units.rules.solver.finder import Finder
from units.rules.solver.finish import Answer, Finisher, Repair
from units.rules.solver.solving import solving_of

from ..offered import offered

_MEND = Flag("mend", "Mend", True)
_ONLY_MINE = Flag("only_in_list", "Only what is in the list")
_SOUND = Flag("sound", "Only forces that a player would field")


@json_route
def complete(raw: object) -> dict[str, object]:
    keys = ("list", "from", "pinned", "owned", _MEND.key, _ONLY_MINE.key, _SOUND.key)
    given = fields.read_object(raw, keys, required=("list",))
    with at("list"):
        draft = evaluate(*listfile.read(given["list"], catalogues.built_in))
    on_offer = offered(draft.catalogue, draft.army.settings, None)
    designs = [key.removeprefix("design:") for key, _ in on_offer if key.startswith("design:")]
    allow = _allowing(given, draft.catalogue, designs)
    pinned = _pinned(given, draft)
    mend = read_key(given, _MEND)
    with at("owned"):
        owned = read_owned(given["owned"], draft.catalogue) if "owned" in given else None
    answer = Finisher(draft, on_offer).finish(allow, pinned, mend=mend, sound=read_key(given, _SOUND), owned=owned)
    result = _written(answer)
    result["proven"] = answer.proven
    result["repairs"] = [_written(repair) for repair in answer.repairs]
    if reason := answer.reason or answer.shortfall:
        result["reason"] = reason
    return result


def _written(way: Answer | Repair) -> dict[str, object]:
    suggestions = way.suggestions
    written: dict[str, object] = {
        "suggestions": [listfile.write(each.report.army, each.report.catalogue) for each in suggestions],
        "labels": [each.label for each in suggestions],
        "mends": list(way.mends),
    }
    if suggestions and suggestions[0].unsound:
        written["unsound"] = suggestions[0].unsound
    return written


@json_route
def helicopters(raw: object) -> dict[str, object]:
    game, finder = _finder_of("helicopter")
    given = fields.read_object(raw, ("require", finder.most_cost.key))
    with at("require"):
        job = fields.read_values(given.get("require", {}), fields.by_key(finder.needs), "option")
    found, reason = finder.find(job, read_key(given, finder.most_cost), catalogues.built_in(game.key))
    designs = []
    for design in found:
        line = design.line
        designs.append({"options": dict(line.piece.options), "figures": line.as_json()["figures"]})
    result: dict[str, object] = {"designs": designs}
    if reason:
        result["reason"] = reason
    return result


def _finder_of(unit: str) -> tuple[Game, Finder]:
    for game in registry.games().values():
        finder = solving_of(game).finder
        if finder and finder.unit == unit:
            return game, finder
    raise LookupError(f"No game finds designs for {unit}.")


def _allowing(given: dict[str, Any], catalogue: Catalogue, designs: list[str]) -> Callable[[Choice], bool]:
    only_mine = read_key(given, _ONLY_MINE)
    names = given.get("from")
    if names is None:
        return lambda choice: choice.familiar if only_mine else choice.usual
    with at("from"):
        fields.read_list(names)
    known = dict.fromkeys([*catalogue.units, *designs])
    for index, name in enumerate(names):
        with at(f"from[{index}]"):
            if not isinstance(name, str) or name not in known:
                raise unknown("unit", name, known)
    named = set(names)

    def allow(choice: Choice) -> bool:
        is_named = choice.line.entry.unit in named or choice.key.removeprefix("design:") in named
        return is_named and (choice.familiar or not only_mine)

    return allow


def _pinned(given: dict[str, Any], draft: Report) -> list[str]:
    ids = {piece.path: piece.entry.id for piece in draft.force.everything}
    with at("pinned"):
        paths = fields.read_list(given.get("pinned", []))
    for index, path in enumerate(paths):
        if not isinstance(path, list) or any(type(step) is not int for step in path):
            raise Refusal(f"must be a path such as [0] or [2, 1], not {quoted(path)}.", f"pinned[{index}]")
        if tuple(path) not in ids:
            raise Refusal(f"the list has no entry at {str(path)[:60]}. Paths count from 0.", f"pinned[{index}]")
    return [ids[tuple(path)] for path in paths]
