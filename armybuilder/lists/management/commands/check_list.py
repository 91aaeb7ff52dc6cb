"""Prints a list file's report."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from armybuilder.startup import SiteCommand
from units import catalogues
from units.rules import limits, listfile
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal
from units.rules.report import Report, every_line


class Command(SiteCommand):
    help = "Print a list file's report. Exit 0 if it is legal, 1 if it is not, and 2 if it cannot be read."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                report = evaluate(*listfile.loads(opened.read(limits.DOWNLOAD_BYTES + 1), catalogues.built_in))
        except (OSError, Refusal) as fault:
            message = f"{file}: {fault.strerror if isinstance(fault, OSError) else fault}"
            if options["json"]:
                self.stdout.write(json.dumps({"error": message}))
            raise CommandError(message, returncode=2) from None
        self.stdout.write(json.dumps(report.as_json(), indent=2) if options["json"] else "\n".join(_text(report)))
        if not report.legal:
            raise SystemExit(1)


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
