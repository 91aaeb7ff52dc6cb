"""Prints the report of a list file, or of an export."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from armybuilder.startup import SiteCommand
from units import catalogues
from units.rules import listfile
from units.rules.evaluation import evaluate
from units.rules.listtext import pasted
from units.rules.listtext.result import Reading
from units.rules.problems import error
from units.rules.refusal import Refusal
from units.rules.report import Report, every_line
from units.sheets import list_reading

_INCOMPLETE = "Some of the file was not read, so the report is only of the rest."


class Command(SiteCommand):
    help = (
        "Print the report of a list file, or of a text, CSV or .xlsx export. "
        "Exit 0 if it is legal, 1 if it is not, and 2 if any of it cannot be read."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                reading = _read(opened.read(list_reading.MOST_BYTES), file.name)
        except (OSError, Refusal) as fault:
            message = f"{file}: {fault.strerror if isinstance(fault, OSError) else fault}"
            if options["json"]:
                self.stdout.write(json.dumps({"error": message}))
            raise CommandError(message, returncode=2) from None
        report = _report_of(reading)
        self.stdout.write(_json(report, reading) if options["json"] else "\n".join(_text(report)))
        for sentence in list_reading.all_to_tell(reading):
            self.stderr.write(f"{file}: {sentence}")
        if reading.unread:
            raise CommandError(f"{file}: {_INCOMPLETE}", returncode=2)
        if not report.legal:
            raise SystemExit(1)


def _read(data: bytes, file_name: str) -> Reading:
    form = list_reading.form_of(data, file_name)
    if form == "list file":
        return Reading(*listfile.loads(data, catalogues.built_in))
    if form == "sheet":
        return list_reading.from_sheet(data, catalogues.built_in)
    text = list_reading.text_of(data)
    return list_reading.from_exported_text(text, catalogues.built_in) or pasted.read(text, catalogues.built_in)


def _report_of(reading: Reading) -> Report:
    """A list that was read only in part is never called legal."""
    report = evaluate(reading.army, reading.catalogue)
    if not reading.unread:
        return report
    return replace(report, problems=(error("unread", _INCOMPLETE, rule="Every list"), *report.problems))


def _json(report: Report, reading: Reading) -> str:
    raw = report.as_json()
    if told := list_reading.all_to_tell(reading):
        raw["remarks"] = told
    if reading.unread:
        raw["unread"] = [{"line": each.line, "text": each.text, "reason": each.reason} for each in reading.unread]
        raw["error"] = _INCOMPLETE
    return json.dumps(raw, indent=2)


def _text(report: Report) -> Iterator[str]:
    yield f"{report.verdict}: {report.title}"
    yield f"{report.game.name}, {report.catalogue.title}\n"
    for line in every_line(report.lines):
        options = f" ({', '.join(line.options)})" if line.options else ""
        yield f"{'  ' * len(line.piece.path)}{line.entry.count} × {line.name}{options}: {line.exact_price}"
    for charge in report.shared_charges:
        yield f"  {charge.label}: {charge.working}"
    yield ""
    for meter in report.meters:
        yield f"{meter.label}: {meter.exact_text}"
    for problem in report.problems:
        yield f"{problem.severity.title()} ({problem.rule}): {problem.message}"
