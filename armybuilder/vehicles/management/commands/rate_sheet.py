"""Rates a GEV-WWII sheet, and stores nothing."""

import json
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from armybuilder.startup import SiteCommand
from units import catalogues
from units.rules.numbers import counted
from units.rules.refusal import Refusal
from units.rules.wwii import GAME, thresholds
from units.sheets import grid, isolation, matching, output, reading, tally, writing
from units.sheets.grid import Problem
from units.sheets.matching import Change, Preview

_ADVICE = "Rename the column, or import the file on the site and point at it there."


class Command(SiteCommand):
    help = "Rate a GEV-WWII sheet. Exit 0 if every row is read, 1 if some are refused, and 2 if it cannot be read."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help=".xlsx, .xls, .ods or delimited text")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        parser.add_argument("--output", type=Path, metavar="OUT.xlsx", help="also write the rated rows as a workbook")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            preview = _rated(file, options["output"])
        except (OSError, Refusal) as fault:
            if isinstance(fault, OSError):
                message = f"{fault.filename or file}: {fault.strerror}"
            else:
                message = f"{file}: {fault}"
            if options["json"]:
                problem = {"severity": "error", "cell": getattr(fault, "place", ""), "message": message}
                nothing: dict[str, object] = {"vehicles": [], "infantry": [], "passed_over": [], "counts": []}
                self.stdout.write(json.dumps({**nothing, "problems": [problem], "error": message}))
            raise CommandError(message, returncode=2) from None
        if options["json"]:
            self.stdout.write(json.dumps(_json(preview), default=_number))
        else:
            self.stdout.write("\n".join(_text(preview)))
        if any(problem.severity == "error" for problem in preview.problems):
            raise SystemExit(1)


def _rated(file: Path, out: Path | None) -> Preview:
    if out and out.suffix.lower() not in (".xlsx", ".csv"):
        raise Refusal("--output must end in .xlsx or .csv.")
    if out and out.exists() and out.samefile(file):
        raise Refusal("--output would replace the file that is being read. Give it another name.")
    with file.open("rb") as opened:
        data = opened.read(grid.FILE_BYTES + 1)
    found = reading.read(isolation.read(data))
    built_in = catalogues.built_in(GAME.key).items
    tables = [built_in[key] for key in thresholds.KEYS]
    preview = matching.preview(found, tables, match=False)
    if found.lacking and not any(change.row for change in preview.read):
        problem = found.lacking[0]
        raise Refusal(f"{problem.message} {_ADVICE}", problem.cell)
    if out:
        write = writing.to_csv if out.suffix.lower() == ".csv" else writing.to_xlsx
        out.write_bytes(write(preview.laid_over(tables)))
    return preview


def _json(preview: Preview) -> dict[str, object]:
    def row(change: Change) -> dict[str, object]:
        item = change.new
        written = {"name": item.name, "key": item.key, **item.stats, **change.figures}
        if item.kind == "vehicle":
            written["overridden"] = change.overridden
        return written

    return {
        "vehicles": [row(change) for change in preview.new if change.new.kind == "vehicle"],
        "infantry": [row(change) for change in preview.new if change.new.kind == "infantry"],
        "problems": [_problem(each) for each in preview.problems],
        "passed_over": [_problem(each) for each in preview.passed_over],
        "counts": [each._asdict() for each in preview.tallies],
    }


def _problem(problem: Problem) -> dict[str, str]:
    return {"severity": problem.severity, "cell": problem.cell, "message": problem.message}


def _number(value: Fraction) -> int | float:
    return output.plain(value)


def _text(preview: Preview) -> Iterator[str]:
    longest = max((len(change.new.name) for change in preview.new), default=0)
    width = min(40, longest)
    for change in preview.new:
        own = f" (the sheet's: {', '.join(change.overridden)})" if change.overridden else ""
        yield f"{change.new.name:{width}}  {change.summary}{own}"
    yield f"\n{len(preview.new)} read, {len(preview.refused)} refused. Ratings are our reconstruction, unless marked."
    for each in preview.tallies:
        headings = counted(each.headings, "heading row")
        fates = f"{each.read} read, {each.refused} refused, {headings}, {each.passed_over} passed over"
        yield f"{each.sheet} has {counted(each.rows, 'filled row')}: {fates}."
    for layout in preview.reading.layouts:
        if layout.is_read and layout.named and layout.ignored:
            yield f"Columns not read in {layout.sheet.title or 'the file'}: {', '.join(layout.ignored)}"
    for problem in preview.passed_over:
        yield f"Passed over {problem.cell}: {problem.message}"
    listed = set(preview.passed_over)
    for problem in preview.problems:
        if problem.severity == "error":
            yield f"Error at {problem.cell}: {problem.message}"
    for first, *others in tally.grouped(each for each in preview.warnings if each not in listed):
        yield f"Warning at {first.cell}: {first.message}"
        if others:
            yield f"  Likewise at {', '.join(each.cell for each in others)}"
