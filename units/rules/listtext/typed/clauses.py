"""Going along one line, and giving each of its clauses to a unit."""

import re
from dataclasses import dataclass, replace

from ... import home_made, limits
from ...finding.spelling import words_of
from . import counts, marks
from .names import MOST_CANDIDATES, Names
from .part import Part, Share
from .phrases import Phrases, without_count_at_the_end
from .sections import Sections

_QUOTED = re.compile(rf'"([^"\t]{{1,{limits.NAME}}})"')
_EACH = re.compile(r"(?:in\s)?each\b(?:\sone\b)?|apiece\b", re.IGNORECASE)
_IN_ALL = re.compile(r"(?:in\sall|in\stotal|total|between\sthem)\b", re.IGNORECASE)
_VALUE_AFTER_A_COLON = re.compile(r"\s?[:=]\s?")
_LABEL_END = re.compile(r"(?:\s*\(\s*\))?(?:\s*:|\s+-)\s*")
_WITH = re.compile(r"\s+(?:with\b|w/)", re.IGNORECASE)
_YEAR = re.compile(r"19[34]\d")
_HOME_MADE = re.compile(home_made.MARK.replace("-", "[- ]?") + r"\b", re.IGNORECASE)
_DEEPEST = 2 * limits.DEPTH


@dataclass(frozen=True)
class _Scope:
    """A stretch of the line whose units are written inside another."""

    holder: Part | None
    #: The name of the mark that opened it: "open", "with" or "colon".
    opened_by: str


class Clauses:
    """What a line gives never depends on the player's choices, so that each part keeps its place."""

    def __init__(self, phrases: Phrases, names: Names, sections: Sections) -> None:
        self._phrases = phrases
        self._text = phrases.text
        self._names = names
        self._sections = sections
        self._position = 0
        self._parts: list[Part] = []
        #: The unit that a count or an option would be about.
        self._current: Part | None = None
        self._scopes: list[_Scope] = []
        #: The names of the marks before the clause in hand.
        self._gap: set[str] = set()
        self._next_share = Share.UNSAID
        #: How many clauses have been read. An unknown one is slow to look up, and counts once for every two words.
        self.taken = 0

    def parts(self) -> list[Part]:
        while self._skip_gap():
            start = self._position
            self.taken += 1
            if not (self._take_label() or self._take_detail() or self._take_known_unit()):
                self._take_unknown()
                self.taken += self._text.count(" ", start, self._position) // 2
        return self._parts

    def as_options_of(self, part: Part) -> bool:
        """Give the part this line's options, if the line has nothing else."""
        trial = self._current = replace(part, options=[])
        while self._skip_gap():
            if not self._take_options(trial):
                return False
        part.options += trial.options
        return bool(trial.options)

    @property
    def _starts_anew(self) -> bool:
        """Whether the clause is the next in a list of units, and no aside about the last."""
        return self._current is None or (bool(self._gap & {"comma", "and"}) and not self._is_in_brackets)

    @property
    def _is_in_brackets(self) -> bool:
        return any(scope.opened_by == "open" for scope in self._scopes)

    @property
    def _is_in_a_formation(self) -> bool:
        return any(scope.holder and self._names_a_formation(scope.holder.name) for scope in self._scopes)

    def _skip_gap(self) -> bool:
        """False at the end of the line."""
        self._gap = set()
        while mark := marks.GAP.match(self._text, self._position):
            if mark.lastgroup == "open" and self._starts_anew and self._phrases.count_at(self._position):
                break
            self._position = mark.end()
            self._follow(mark.lastgroup or "", mark[0])
        return self._position < len(self._text)

    def _follow(self, mark: str, text: str) -> None:
        self._gap.add(mark)
        scopes = self._scopes
        if mark in ("open", "with", "colon") and len(scopes) < _DEEPEST:
            scopes.append(_Scope(self._current, mark))
        elif mark == "close" and any(scope.opened_by == "open" for scope in scopes):
            while (closed := scopes.pop()).opened_by != "open":
                pass
            if self._current and self._current is closed.holder:
                self._current.end = self._position
            self._current = closed.holder or self._current
        elif mark == "comma":
            ended = ("with",) if text == "," else ("with", "colon")
            while scopes and scopes[-1].opened_by in ended:
                scopes.pop()

    def _take_label(self) -> bool:
        """Such as the "Armour:" of "Armour: 4 HVY, 3 MSL"."""
        start = self._position
        label = self._phrases.clause_at(start)
        end = _LABEL_END.match(self._text, start + len(label))
        if not end or not self._starts_anew or self._phrases.count_at(start) or self._names_a_formation(label):
            return False
        is_a_unit = bool(self._names.named(label).items)
        if not (self._sections.is_only_a_heading if is_a_unit else self._sections.may_be_a_heading)(label):
            return False
        if not self._phrases.known_at(end.end()) and (is_a_unit or not self._phrases.count_at(end.end())):
            return False
        self._parts.append(Part(self._phrases.line, start, start + len(label), label, taken_as="heading"))
        self._position, self._current, self._scopes = end.end(), None, []
        return True

    def _names_a_formation(self, label: str) -> bool:
        return self._names.formation_in(label) is not None

    def _take_detail(self) -> bool:
        part = self._current
        if part is None:
            return False
        if self._starts_anew and self._names.named(self._phrases.clause_at(self._position)).items:
            return False
        takers = (self._take_options, self._take_count, self._take_share, self._take_own_name, self._take_description)
        if not any(take(part) for take in (self._take_home_made_mark, *takers)):
            return False
        part.end = self._position
        return True

    def _take_home_made_mark(self, part: Part) -> bool:
        mark = _HOME_MADE.match(self._text, self._position)
        if not mark or self._starts_anew:
            return False
        own = tuple(item for item in part.candidates if item.home_made)
        if part.is_exact and not own:
            part.doubt = "No home-made unit here has this name."
        part.candidates, self._position = own or part.candidates, mark.end()
        return True

    def _take_options(self, part: Part) -> bool:
        formation = None if part.is_exact else self._names.formation_in(part.name)
        if not formation and not part.candidates:
            return False
        clause = self._phrases.clause_at(self._position)
        readings = [clause, without_count_at_the_end(clause)]
        if colon := _VALUE_AFTER_A_COLON.match(self._text, self._position + len(clause)):
            readings.insert(0, clause + colon[0] + self._phrases.clause_at(colon.end()))
        for words in readings:
            if options := self._phrases.options_in(words, formation or part.candidates[0]):
                part.options += options
                self._position += len(words)
                return True
        return False

    def _take_count(self, part: Part) -> bool:
        count = counts.after_a_name(self._text, self._position)
        if count is None:
            return False
        clause = self._phrases.clause_at(self._position).rstrip(".")
        rest = self._text[count.end : self._position + len(clause)].strip()
        if rest and not count.mark:
            # "Infantry: 20 squads".
            if not part.candidates or not rest.isalpha() or words_of(rest) != words_of(part.candidates[0].name)[-1:]:
                return False
            count = replace(count, mark=rest, end=self._position + len(clause))
        elif rest and (part.has_count_before or self._gap != {"space"}) and self._phrases.count_at(self._position):
            return False
        if part.counts and _WITH.match(self._text, count.end):
            count = replace(count, mark=counts.SOME_OF_THEM)
        if not count.mark and _YEAR.fullmatch(count.number):
            part.unused.append(count.number)
        else:
            part.counts.append(count)
        self._position = count.end
        return True

    def _take_share(self, part: Part) -> bool:
        for words, share in ((_EACH, Share.EACH), (_IN_ALL, Share.IN_ALL)):
            if found := words.match(self._text, self._position):
                # It may be said before the passengers, or after them.
                part.share = self._next_share = share
                self._position = found.end()
                return True
        return False

    def _take_own_name(self, part: Part) -> bool:
        quoted = _QUOTED.match(self._text, self._position)
        if not quoted or part.own_name or self._starts_anew:
            return False
        part.own_name, self._position = quoted[1].strip(), quoted.end()
        return True

    def _take_description(self, part: Part) -> bool:
        words = without_count_at_the_end(self._phrases.clause_at(self._position))
        if (
            not words[:1].isalpha()
            or self._gap - {"space"}
            or not part.is_exact
            or not self._names.describes(words, part.candidates[0])
        ):
            return False
        self._position += len(words)
        return True

    def _take_known_unit(self) -> bool:
        part = self._phrases.known_at(self._position)
        if part is None:
            return False
        current = self._current
        is_an_aside = not (self._starts_anew or part.counts or self._gap <= {"space", "with"} or "colon" in self._gap)
        if current and is_an_aside and self._gives_another_name(current, part):
            current.end = self._position = part.end
            return True
        if current and is_an_aside and not self._names.may_hold(current.candidates[0], part.candidates[0]):
            part.doubt = f"It could be a unit of its own, or a note about {current.name}."
        self._add(part)
        return True

    def _gives_another_name(self, current: Part, other: Part) -> bool:
        """As in "Tiger II (King Tiger)", or "Otto (Tiger I)"."""
        if not current.is_exact:
            current.candidates = tuple({item.key: item for item in (*other.candidates, *current.candidates)}.values())
            current.candidates = current.candidates[:MOST_CANDIDATES]
            return True
        keys = {item.key for item in other.candidates}
        in_both = [item for item in current.candidates if {item.key, self._names.unit_of(item).key} & keys]
        current.candidates = tuple(in_both) or current.candidates
        return bool(in_both)

    def _take_unknown(self) -> None:
        """An aside is told to the player with its unit. What has a count may be a unit, and so is handed back."""
        start, current = self._position, self._current
        if current is None or self._starts_anew or self._counts_something_else(current):
            self._add(self._phrases.unknown_at(start))
            return
        current.end = self._position = marks.clause_end(self._text, start + 1)
        if words := self._text[start : self._position].strip('" '):
            current.unused.append(words)

    def _counts_something_else(self, current: Part) -> bool:
        """As "Tiger I with 2 Maus" does. "Hetzer: 2 painted" may be counting Hetzers.

        "(one is the CO)" is an aside. In a formation, whatever may be a member is one.
        """
        count = self._phrases.count_at(self._position)
        if self._is_in_a_formation:
            return bool(count.value != 0 if count else self._phrases.unknown_at(self._position).candidates)
        if not count or not count.value:
            return False
        is_another = bool(current.counts and ("and" in self._gap or not self._is_in_brackets))
        return is_another or "with" in self._gap or bool(self._phrases.unknown_at(self._position).candidates)

    def _add(self, part: Part) -> None:
        part.under = self._scopes[-1].holder if self._scopes else None
        if part.under:
            part.share = self._next_share
        else:
            self._next_share = Share.UNSAID
        self._parts.append(part)
        self._current, self._position = part, part.end
