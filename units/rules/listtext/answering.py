"""`POST /api/v1/read`: from its request to its answer."""

from collections.abc import Callable, Iterable

from .. import fields, listfile, registry
from ..refusal import Refusal, at, quoted
from ..tree import Entry
from . import pasted


def answer(raw: object, built_in: listfile.BuiltIn, designs_of: Callable[[str], Iterable[Entry]]) -> dict[str, object]:
    given = fields.read_object(raw, ("text", "ruleset"), required=("text",))
    if not isinstance(given["text"], str):
        raise Refusal(f"must be text, not {quoted(given['text'])}.", "text")
    with at("ruleset"):
        ruleset = None if given.get("ruleset") is None else registry.game(given["ruleset"]).key
    reading = pasted.read(given["text"], built_in, ruleset, designs_of=designs_of)
    unread = [
        {
            "line": each.line,
            "text": each.text,
            "candidates": [item.key for item in each.candidates],
            "reason": each.reason,
        }
        for each in reading.unread
    ]
    about_the_whole = [{"line": None, "text": "", "remark": remark} for remark in reading.remarks]
    remarks = [
        {"line": each.line, "text": each.text, "remark": each.remark} for each in reading.understood if each.remark
    ]
    return {
        "list": listfile.write(reading.army, reading.catalogue, with_catalogue=False),
        "unread": unread,
        "remarks": about_the_whole + remarks,
        "passed_over": [
            {"line": each.line, "text": each.text, "taken_as": each.taken_as} for each in reading.passed_over
        ],
    }
