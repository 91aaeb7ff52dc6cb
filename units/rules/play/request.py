"""Reading a list and its marks from JSON, and answering with what follows."""

from .. import fields, listfile
from ..evaluation import evaluate
from ..fields import Text, Whole, read_key
from ..refusal import Refusal, at
from .marks import Spot
from .playing import PieceInPlay, every_piece
from .sheet import BlankSheet, Sheet

_INDEX = Whole("path", "Path", 0)
_COPY = Whole("copy", "Copy", 1, least=1)
_TRACK = Text("track", "Track")
_MARKED = Whole("marked", "Marked", 0)


def answer(raw: object, built_in: listfile.BuiltIn) -> dict[str, object]:
    """Raises `Refusal` if the list or any mark is malformed, even one that a later mark replaces."""
    if not isinstance(raw, dict) or "list" not in raw:
        raise Refusal('A request is a JSON object with "list", which is a list file, and "marks".')
    fields.read_object(raw, ("list", "marks"))
    with at("list"):
        blank = BlankSheet(evaluate(*listfile.read(raw["list"], built_in)))
    with at("marks"):
        marks = fields.read_list(raw.get("marks", []))
    levels = {}
    for index, mark in enumerate(marks):
        with at(f"marks[{index}]"):
            spot, level = _read_mark(mark)
            blank.check(spot, level)
        levels[spot] = level
    return _sheet_as_json(blank.filled(levels))


def _read_mark(raw: object) -> tuple[Spot, int]:
    given = fields.read_object(raw, ("path", "copy", "track", "marked"), required=("path", "track", "marked"))
    with at("path"):
        path = tuple(_INDEX.read(index) for index in fields.read_list(given["path"]))
    return Spot(path, read_key(given, _COPY), read_key(given, _TRACK)), read_key(given, _MARKED)


def _sheet_as_json(sheet: Sheet) -> dict[str, object]:
    """The entries are in reading order, each with all its copies."""
    by_entry: dict[tuple[int, ...], list[PieceInPlay]] = {}
    for piece in every_piece(sheet.pieces):
        by_entry.setdefault(piece.path, []).append(piece)
    return {
        "lost": {key: str(amount) for key, amount in sheet.lost.items()},
        "pieces": [_piece_as_json(piece) for copies in by_entry.values() for piece in copies],
    }


def _piece_as_json(piece: PieceInPlay) -> dict[str, object]:
    condition = piece.condition
    described: dict[str, object] = {
        "path": list(piece.path),
        "copy": piece.copy,
        "destroyed": condition.destroyed,
        "marked": {key: str(level) for key, level in piece.marked.items()},
        "left": {key: str(left) for key, left in condition.left.items()},
        "figures": {key: str(value) for key, value in condition.figures.items()},
    }
    if not piece.line.piece.known:
        described["unknown_unit"] = piece.line.entry.unit
    return described
