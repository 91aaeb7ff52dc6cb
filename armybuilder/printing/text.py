"""A list as text, for chat and forums."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from units.rules.numbers import counted
from units.rules.report import Line, Report, every_line

from .printed_units import described, in_each, priced

#: The longest message that Discord takes.
MESSAGE = 2_000
_PART = "(Split: part {} of {})"
_MARKUP = re.compile(r"[\\`*_\[\]<>~|#&@$]|^[-+=]|(?<=\d)[.)](?= |$)")


@dataclass(frozen=True)
class Writer:
    report: Report
    #: The catalogue revision in words, and the house rules that come with it.
    revision: str
    house_rules: str = ""
    #: Where anyone may open the list.
    link: str = ""
    markdown: bool = False

    def full(self) -> str:
        report = self.report
        settings = " · ".join(f"{label}: {text}" for label, text in report.settings)
        shared = (f"{each.label}: {report.game.price(each.amounts, whole=True)}" for each in report.shared_charges)
        problems = (f"{each.severity.title()}: {each.message}" for each in report.problems)
        paragraphs = (
            self._heading(),
            [self._escaped(f"{self.revision} · {settings}")],
            self._quoted(report.army.notes),
            [text for line in every_line(report.lines) for text in self._in_full(line)],
            [self._escaped(text) for text in shared],
            [f"- {self._escaped(text)}" for text in problems],
            self._quoted(self.house_rules and f"House rules: {self.house_rules}"),
            [self._escaped(caveat)] if (caveat := report.game.manual.caveat) else [],
            self._link(),
        )
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)

    def compact(self) -> list[str]:
        """Messages that each fit the limit. If there are several, each says which it is."""
        units = (self._item(line, "") for line in every_line(self.report.lines))
        lines = [*self._heading(), *units, *([""] * (self.markdown and bool(self.link))), *self._link()]
        if length(whole := "\n".join(lines)) <= MESSAGE:
            return [whole]
        parts = [""]
        room = MESSAGE - len(_PART.format(9999, 9999))
        for line in lines:
            if length(f"{parts[-1]}\n{line}") > room:
                parts.append("")
            parts[-1] += f"\n{line}"
        return [_PART.format(number, len(parts)) + part for number, part in enumerate(parts, 1)]

    def _heading(self) -> list[str]:
        report = self.report
        verdict = report.verdict + (f" ({counted(len(report.errors), 'error')})" if report.errors else "")
        changed = ["Modified catalogue"] * report.modified
        totals = " · ".join([verdict, *changed, *(f"{meter.label} {meter.text}" for meter in report.meters)])
        title = self._escaped(report.title)
        # Two spaces end a line in Markdown.
        named = f"**{title}** ({report.game.name})  " if self.markdown else f"{title} ({report.game.name})"
        return [named, self._escaped(totals)]

    def _in_full(self, line: Line) -> Iterator[str]:
        yield self._item(line, line.card.summary)
        yield from self._quoted(line.entry.notes, "  " * len(line.piece.path))

    def _item(self, line: Line, summary: str) -> str:
        each = in_each(line)
        options = f" ({', '.join(words)})" if (words := described(line)) else ""
        text = f"{line.entry.count} × {line.name}{options}{each}: {priced(line)}" + (summary and f" — {summary}")
        return f"{'  ' * (len(line.piece.path) - 1)}- {self._escaped(text)}"

    def _quoted(self, notes: str, indent: str = "") -> list[str]:
        end = "  " if self.markdown else ""
        return [f"{indent}> {self._escaped(line)}{end}" for line in notes.strip().splitlines()]

    def _link(self) -> list[str]:
        return [f"<{self.link}>" if self.markdown else self.link] if self.link else []

    def _escaped(self, text: str) -> str:
        """On one line, and with nothing that Markdown or a chat would act on."""
        text = " ".join(text.split())
        return _MARKUP.sub(r"\\\g<0>", text) if self.markdown else text


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that a site may count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
