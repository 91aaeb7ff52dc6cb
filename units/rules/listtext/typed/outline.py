"""What only a line's neighbours can tell: titles, headings, named formations, and what is indented under what."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from ... import limits
from ...catalogue import Item
from ...finding.spelling import words_of, written_words
from . import rulesets
from .clauses import Clauses
from .lines import Line
from .names import Names
from .part import Part
from .phrases import Phrases
from .prices import Prices
from .sections import Sections, is_only_a_side, is_surely_a_title, sounds_like_a_title
from .settings import Settings

_LABELLED_TITLE = re.compile(r"(?:(?:list|army|force)(?: name)?|name|title)\s?:\s*(.+)", re.IGNORECASE)
_SUBJECT = re.compile(r"^(?:re|fwd?|subject)\s?:|\?$", re.IGNORECASE)
_ADDRESS = re.compile(r"<?https?://\S+")
_STARTS_AS_A_TOTAL = re.compile(r"\s*(?:grand |sub-?)?totals?\b", re.IGNORECASE)
_EMPTY_BRACKETS = re.compile(r"[(\[][ ,/~]{0,9}[)\]]|~(?= |$)")
_IN_BRACKETS_AT_THE_END = re.compile(r" ?\(([^()]*)\)$")
#: Fewer unknown names than this are handed back, since they may be units that the catalogue lacks.
_FEWEST_IN_NO_LIST = 3


@dataclass
class Row:
    line: Line
    parts: list[Part] = field(default_factory=list)

    @property
    def has_a_count(self) -> bool:
        return any(count.is_in_digits or part.is_exact for part in self.parts for count in part.counts)

    @property
    def names_a_unit(self) -> bool:
        return any(part.is_exact for part in self.parts)

    @property
    def is_like_a_unit(self) -> bool:
        first = self.parts[0]
        has_a_count = any(count.is_in_digits for count in first.counts) and any(map(str.isalpha, first.name))
        return has_a_count or bool(first.candidates)


class Outline:
    def __init__(self, lines: list[Line], names: Names, prices: Prices) -> None:
        self._names = names
        self._prices = prices
        self._game = names.catalogue.game
        self._sections = Sections(self._game)
        self.title = ""
        self.settings = Settings(names.catalogue)
        self._clauses_left = limits.PASTE_CLAUSES
        self.rows = [self._row(line) for line in lines]
        self._find_settings()
        filled = [row for row in self.rows if row.parts and not row.line.taken_as]
        self._name_formations([part for row in filled for part in row.parts])
        if len(filled) > 1 and not self.title:
            self._find_title_among(filled)
        self._find_size()
        for row, following in pairwise(filled):
            if not row.line.taken_as and not row.line.fault:
                self._tell_heading(row, following)
        self._follow_indents(filled)

    @property
    def is_a_list(self) -> bool:
        """Whether some line names a unit, or may mean one. A line or two need only be written as a list's are."""
        rows = [row for row in self.rows if not row.line.taken_as]
        parts = [part for row in rows for part in row.parts]
        if any(not row.parts for row in rows) or any(part.candidates for part in parts if part.is_exact or part.counts):
            return True
        if len(parts) < _FEWEST_IN_NO_LIST:
            return any(row.is_like_a_unit for row in rows)
        return any(row.parts[0].candidates for row in rows)

    def _clauses(self, line: Line) -> Clauses:
        return Clauses(Phrases(line, self._names, self._prices), self._names, self._sections)

    def _row(self, line: Line) -> Row:
        if line.taken_as or not line.text:
            return Row(line)
        if self._clauses_left <= 0:
            line.fault = f"The lines above reach the limit of {limits.PASTE_CLAUSES:,} names, counts and asides."
            return Row(line)
        if _ADDRESS.fullmatch(line.text):
            line.taken_as = "link"
            return Row(line)
        clauses = self._clauses(line)
        row = Row(line, clauses.parts())
        self._clauses_left -= clauses.taken
        titled = _LABELLED_TITLE.fullmatch(line.text)
        if titled and not self.title and not row.names_a_unit and not row.has_a_count:
            self._take_as_title(line, titled[1])
        elif not row.parts or self._is_a_total(row):
            line.taken_as = "total"
        elif _STARTS_AS_A_TOTAL.match(line.text):
            for part in row.parts:
                part.doubt = "It could be a total of other lines." if part.is_exact else ""
        return row

    def _find_settings(self) -> None:
        units = (place for place, row in enumerate(self.rows) if _is_of_units(row))
        first_unit = next(units, 0)
        for place, row in enumerate(self.rows):
            if row.line.taken_as in ("", "total") and not row.line.fault and not row.names_a_unit:
                taken_as, row.line.taken_as = row.line.taken_as, ""
                self.settings.take_line(row.line, heads_the_units=place < first_unit)
                if row.line.taken_as or row.line.fault:
                    row.parts = []
                else:
                    row.line.taken_as = taken_as

    def _find_size(self) -> None:
        """In the title, or by itself above the units."""
        if not any(map(_is_of_units, self.rows)):
            return
        for row in self.rows:
            line = row.line
            if line.taken_as in ("", "title", "total") and self._has_a_price(row):
                if line.taken_as and not _STARTS_AS_A_TOTAL.match(line.text):
                    self.settings.take_size(line)
                elif line.taken_as or not (row.names_a_unit or row.has_a_count or line.has_bullet):
                    self.settings.leave_size(line)
            if not line.taken_as:
                return

    def _has_a_price(self, row: Row) -> bool:
        return self._prices.is_in(row.line.text)

    def _is_a_total(self, row: Row) -> bool:
        text = row.line.text
        if _STARTS_AS_A_TOTAL.match(text):
            return self._prices.is_total(text) or not row.names_a_unit
        return not row.parts[0].is_exact and self._prices.is_total(text)

    def _name_formations(self, parts: list[Part]) -> None:
        """Any name will do for a squad whose members follow. From the end, so that a platoon finds its squads."""
        following: Item | None = None
        for part, before in zip_longest(reversed(parts), reversed(parts[:-1])):
            is_ready_made = bool(part.unit and self._names.is_a_design(part.unit))
            formation = self._names.formation_in(part.name) if is_ready_made or not part.is_exact else None
            if formation and following and formation.key in self._names.homes_of(following):
                if is_ready_made:
                    part.remarks.append(f"It has the members that follow, and not those of the ready-made {part.name}.")
                part.candidates, part.is_exact, part.is_misspelt = (formation,), True, False
                part.own_name = part.own_name or part.name[: limits.NAME]
            is_inside = part.under or (before and part.line.is_indented_under(before.line))
            if part.is_exact or (is_inside and part.candidates and not formation):
                following = self._names.unit_of(part.candidates[0])

    def _find_title_among(self, rows: list[Row]) -> None:
        """The subject of a post is the title only if the line after it is none."""
        is_a_subject = _SUBJECT.search(rows[0].line.text) and not _is_of_units(rows[0])
        for first, *rest in (rows[1:], rows) if is_a_subject else (rows,):
            if rest and not self.title:
                self._find_title(first, rest[0], is_alone_in_a_price=not any(map(self._has_a_price, rest)))
        if is_a_subject and not rows[0].line.taken_as and self.title:
            rows[0].line.taken_as = "subject"

    def _find_title(self, row: Row, following: Row, *, is_alone_in_a_price: bool) -> None:
        """A first line that may as well be a unit that the catalogue lacks is no title."""
        line, first = row.line, row.parts[0]
        text = self._without_prices(line.text)
        is_a_list = any(part.is_exact and (part.counts or part is first) for part in row.parts)
        if rulesets.is_named_in(text, self._game) and not any(part.is_exact and part.counts for part in row.parts):
            self._take_as_title(line, text)
            return
        if not is_a_list and self._is_a_side_or_a_size(row, following, is_alone_in_a_price=is_alone_in_a_price):
            self._take_as_title(line, self._prices.without(line.text))
            return
        is_counted = any(count.is_in_digits for count in first.counts)
        if is_a_list or line.has_bullet or (is_counted and not line.is_heading):
            return
        if self._sections.is_only_a_heading(text) and not sounds_like_a_title(text):
            return
        is_set_apart = following.line.follows_a_gap or (line.is_bold and not following.line.is_bold)
        is_unlike_a_unit = not first.candidates and text == line.text and sum(map(str.isalpha, text.split())) > 1
        is_like_a_title = sounds_like_a_title(text) and (
            is_set_apart or not first.candidates or is_surely_a_title(text)
        )
        if line.is_heading or is_like_a_title or (is_set_apart and is_unlike_a_unit):
            self._take_as_title(line, text)

    def _is_a_side_or_a_size(self, row: Row, following: Row, *, is_alone_in_a_price: bool) -> bool:
        """As "Germans" and "River crossing, 500 pts" are. "Maus 300 pts" may be a unit with its price."""
        text = self._without_prices(self._prices.without(row.line.text))
        if is_only_a_side(text):
            return True
        if not self._has_a_price(row) or row.line.has_bullet or any(part.candidates for part in row.parts):
            return False
        if row.has_a_count and not self._prices.starts_at(row.line.text, 0):
            return False
        words = written_words(text)
        is_like_a_name = sum(map(str.isalpha, words)) > 1 or following.line.follows_a_gap or "~" in row.line.text
        return is_alone_in_a_price and is_like_a_name

    def _take_as_title(self, line: Line, text: str) -> None:
        text = self._without_prices(text)[: limits.NAME]
        bracketed = _IN_BRACKETS_AT_THE_END.search(text)
        if bracketed and bracketed.start():
            aside = bracketed[1]
            if rulesets.is_named_in(aside, self._game) or self._prices.is_total(aside, is_labelled=True):
                text = text[: bracketed.start()]
        line.taken_as, self.title = "title", text.strip(" -:,")

    def _without_prices(self, text: str) -> str:
        return " ".join(_EMPTY_BRACKETS.sub("", " ".join(self._prices.blanked(text).split())).split())

    def _tell_heading(self, row: Row, following: Row) -> None:
        line, part = row.line, row.parts[0]
        if part.taken_as or (part.unit and part.unit.kind in self._game.numbered):
            return
        if row.has_a_count:
            self._doubt_a_heading_with_a_sum(part, following)
            return
        text = self._without_prices(line.text)
        is_marked = line.is_heading or text.endswith(":")
        is_styled = is_marked or (line.is_bold and not following.line.is_bold)
        leads_a_group = following.line.is_indented_under(line) or (
            not line.has_bullet and following.has_a_count and (line.follows_a_gap or row.names_a_unit)
        )
        if self._sections.is_only_a_heading(text):
            if is_styled or (leads_a_group and not row.names_a_unit):
                line.taken_as = "heading"
            elif leads_a_group and not self._carries(part, following):
                part.doubt = "It could be a heading, or one unit."
        elif row.names_a_unit:
            is_plural = written_words(part.name)[-1:] != words_of(part.name)[-1:] and part.name.endswith("s")
            if part.is_exact and is_styled and is_plural and not self._carries(part, following):
                part.doubt = "It could be a heading, or one unit."
        elif (is_styled and self._sections.may_be_a_heading(text)) or (line.is_heading and not _may_be_a_unit(row)):
            line.taken_as = "heading"

    def _doubt_a_heading_with_a_sum(self, part: Part, following: Row) -> None:
        """As "Infantry (20 squads)" may be, over the lines that make them up."""
        leads_a_group = following.line.is_indented_under(part.line) and not self._carries(part, following)
        if leads_a_group and part.unit and not part.has_count_before and self._sections.is_only_a_heading(part.name):
            part.doubt = "It could be a heading, or units of its own."

    def _carries(self, part: Part, following: Row) -> bool:
        passenger = following.parts[0].unit
        is_under = following.line.is_indented_under(part.line)
        return bool(is_under and part.unit and passenger and self._names.may_hold(part.unit, passenger))

    def _follow_indents(self, rows: list[Row]) -> None:
        above: list[tuple[Line, Part | None]] = []
        for row in rows:
            line = row.line
            while above and not line.is_indented_under(above[-1][0]):
                above.pop()
            holder = above[-1][1] if above else None
            if holder and not line.taken_as and not row.names_a_unit and self._clauses(line).as_options_of(holder):
                line.taken_as = f"options for line {holder.line.number}"
            outermost = [] if line.taken_as else [part for part in row.parts if not part.under and not part.taken_as]
            for part in outermost:
                part.under = holder
            above.append((line, outermost[-1] if outermost else None))


def _is_of_units(row: Row) -> bool:
    return not row.line.taken_as and any(part.is_exact or (part.counts and part.candidates) for part in row.parts)


def _may_be_a_unit(row: Row) -> bool:
    """One word, a designation or a name like a unit's."""
    words = row.line.text.split()
    return len(words) == 1 or bool(row.parts[0].candidates) or any(map(str.isdecimal, row.parts[0].name))
