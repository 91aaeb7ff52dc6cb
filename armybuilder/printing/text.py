"""A list as text, for chat and forums. `units.rules.listtext.exported` reads it back."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from units.rules.card import summary_of
from units.rules.listtext.exported.lines import HOUSE_RULES, LONGEST_SETTINGS, SHARED_COST, USUAL_SETTINGS, plain_title
from units.rules.listtext.exported.naming import Naming
from units.rules.numbers import counted
from units.rules.report import Line, Report, every_line

from .printed_units import in_each, options_in_force, priced
from .settings import beyond_the_meters

#: The longest message that Discord takes.
MESSAGE = 2_000
_PART = "(Split: part {} of {})"
#: More parts than any list makes, for leaving room to number them.
_MOST_PARTS = 9999
_INDENT = "  "
#: Two spaces end a line in Markdown.
_LINE_BREAK = "  "
_MARKUP = re.compile(r"[\\`*_\[\]<>~|#&@$]|^[-+=]|(?<=\d)[.)](?= |$)")


@dataclass(frozen=True)
class Writer:
    report: Report
    #: Those that come with its catalogue.
    house_rules: str = ""
    #: Where anyone may open the list.
    link: str = ""
    markdown: bool = False
    #: Whose prices apply, if not today's built-in ones.
    prices: str = ""

    def full(self) -> str:
        report = self.report
        problems = (f"{each.severity.title()}: {each.message}" for each in report.problems)
        units: list[str] = []
        for line in every_line(report.lines):
            units += self._in_full(line)
        settings = beyond_the_meters(report)
        paragraphs = (
            self._heading(has_settings=bool(settings)),
            [self._settings(settings)] if settings else [],
            self._quoted(report.army.notes),
            units + self._shared_charges(),
            self._legends(),
            [f"- {self._escaped(text)}" for text in problems],
            self._house_rules(),
            self._link(),
        )
        texts = ["\n".join(lines) for lines in paragraphs if lines]
        return "\n\n".join(texts)

    def compact(self) -> list[str]:
        """Messages that each fit the limit. If there are several, each says which it is."""
        changed = self._changed_settings()
        lines = self._heading(has_settings=bool(changed))
        if changed:
            if self.markdown:
                lines[-1] += _LINE_BREAK
            lines += textwrap.wrap(self._settings(changed), LONGEST_SETTINGS, break_on_hyphens=False)
        lines += [self._item(line, summary_of(*line.card.in_text.figures)) for line in every_line(self.report.lines)]
        lines += self._shared_charges()
        for last in (*self._legends(), *self._link()):
            if self.markdown:
                # Without a blank line, Markdown would take it as part of the line above.
                lines.append("")
            lines.append(last)
        whole = "\n".join(lines)
        if length(whole) <= MESSAGE:
            return [whole]
        parts = [""]
        room = MESSAGE - len(_PART.format(_MOST_PARTS, _MOST_PARTS))
        for line in lines:
            if length(f"{parts[-1]}\n{line}") > room:
                parts.append("")
            parts[-1] += f"\n{line}"
        return [_PART.format(number, len(parts)) + part for number, part in enumerate(parts, 1)]

    @cached_property
    def _naming(self) -> Naming:
        return Naming(self.report.catalogue)

    def _heading(self, *, has_settings: bool) -> list[str]:
        title = self._escaped(self.report.title)
        game = self.report.game.name
        totals = self._escaped(self._totals(has_settings=has_settings))
        if self.markdown:
            return [f"**{title}** ({game}){_LINE_BREAK}", totals]
        return [f"{plain_title(title)} ({game})", totals]

    def _totals(self, *, has_settings: bool) -> str:
        report = self.report
        verdict = report.verdict
        if report.errors:
            verdict += f" ({counted(len(report.errors), 'error')})"
        totals = [verdict]
        if report.has_unmarked_changes:
            totals.append("Modified catalogue")
        totals += [f"{meter.label} {meter.text}" for meter in report.meters]
        if not has_settings:
            totals.append(USUAL_SETTINGS)
        if self.prices:
            totals.append(self.prices)
        return " · ".join(totals)

    def _changed_settings(self) -> list[tuple[str, str]]:
        """Those that a new list would not have."""
        usual = self.report.catalogue.settings_in_words({})
        return [setting for setting in beyond_the_meters(self.report) if setting not in usual]

    def _settings(self, settings: list[tuple[str, str]]) -> str:
        return self._escaped(" · ".join(f"{label}: {text}" for label, text in settings))

    def _shared_charges(self) -> list[str]:
        """These have no count, which tells them from entries."""
        price = self.report.game.price
        texts = (f"{SHARED_COST}{each.label}: {price(each.amounts)}" for each in self.report.shared_charges)
        return [f"- {self._escaped(text)}" for text in texts]

    def _legends(self) -> list[str]:
        legends = dict.fromkeys(line.card.in_text.legend for line in every_line(self.report.lines))
        return [self._escaped(f"Key: {legend}") for legend in legends if legend]

    def _in_full(self, line: Line) -> Iterator[str]:
        card = line.card
        more_figures = (each for each in card.in_text.figures if each not in card.summary)
        yield self._item(line, summary_of(card.summary, *more_figures))
        yield from self._quoted(line.entry.notes, _INDENT * len(line.piece.path))

    def _item(self, line: Line, summary: str) -> str:
        options = options_in_force(line, but=line.card.in_text.options_unsaid)
        text = f"{line.entry.count} × {self._naming.write(line.piece, options)}"
        text += f"{in_each(line)}: {line.card.in_text.price or priced(line)}"
        if summary:
            text += f" — {summary}"
        depth = len(line.piece.path) - 1
        return f"{_INDENT * depth}- {self._escaped(text)}"

    def _quoted(self, notes: str, indent: str = "") -> list[str]:
        end = _LINE_BREAK if self.markdown else ""
        return [f"{indent}> {self._escaped(line)}{end}" for line in notes.strip().splitlines()]

    def _house_rules(self) -> list[str]:
        if not self.house_rules:
            return []
        return self._quoted(f"{HOUSE_RULES}{self.house_rules}")

    def _link(self) -> list[str]:
        if not self.link:
            return []
        if self.markdown:
            return [f"<{self.link}>"]
        return [self.link]

    def _escaped(self, text: str) -> str:
        """On one line, and with nothing that Markdown or a chat would act on."""
        text = " ".join(text.split())
        if self.markdown:
            return _MARKUP.sub(r"\\\g<0>", text)
        return text


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that a site may count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
