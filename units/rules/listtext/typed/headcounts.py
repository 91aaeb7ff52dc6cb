"""Head counts, such as the "8 men" of "Squad (8 men, 1 SAW)", which take in the squad's other members."""

import re
from collections import defaultdict
from dataclasses import replace

from ...finding.spelling import words_of
from .names import Names
from .part import Part
from .squads import Squads

_ADDS = r"(?:[+&]|\b(?:and|plus)\b)"
_ADDS_WHAT_FOLLOWS = re.compile(rf"[\s,)]*{_ADDS}", re.IGNORECASE)
_ADDED = re.compile(rf"{_ADDS}\s?$", re.IGNORECASE)
_MORE = re.compile(r"\b(?:more|another|additional|further)\b", re.IGNORECASE)


class HeadCounts:
    """They never depend on the player's choices, so that a pick does not change the question that it answers."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._words = {tuple(words_of(word)) for word in names.catalogue.game.head_words}

    def settle(self, parts: list[Part]) -> None:
        """Each is passed over, or is left with the count of those whom no other part names."""
        if not self._words:
            return
        squads = Squads({part: part.unit for part in parts}, self._names).all
        in_a_squad = {part for squad in squads for part in squad}
        by_line: defaultdict[int, list[Part]] = defaultdict(list)
        for part in parts:
            if part not in in_a_squad and not self._is_a_formation(part):
                by_line[part.line.number].append(part)
        for head, *inside in squads:
            self._take_size_from_its_name(head)
            self._settle_squad(inside)
        for members in by_line.values():
            self._settle_among(members, dict.fromkeys(members, 1))

    def _take_size_from_its_name(self, squad: Part) -> None:
        """An "8 man squad" is one squad."""
        size = next((count for count in squad.counts if count.is_before and not count.mark), None)
        if size and tuple(words_of(squad.name)[:1]) in self._words:
            squad.counts.remove(size)
            squad.own_name = ""
            squad.remarks.append(f"{size.shown} is taken as its size. It has only the members that are written.")

    def _settle_squad(self, inside: list[Part]) -> None:
        """A head count is of the base that it is written in, or else of the squad."""
        bases: list[list[Part]] = [[]]
        copies: dict[Part, int] = {}
        of_the_base = 1
        for part in inside:
            if self._is_a_formation(part):
                bases.append([])
                of_the_base = _number(part) if part.has_count_before or any(each.mark for each in part.counts) else 1
            else:
                bases[-1].append(part)
                copies[part] = of_the_base
        for members in bases[1:]:
            self._settle_among(members, dict.fromkeys(members, 1))
        self._settle_among(bases[0], copies)

    def _settle_among(self, written: list[Part], copies: dict[Part, int]) -> None:
        """`copies` has all that a head count among `written` would take in, and how often each is there."""
        head = next(filter(self._is_a_head_count, written), None)
        others = [part for part in copies if part is not head and _is_somebody(part)]
        if head is None or not others or _is_an_addition(head, written):
            return
        total, named = _number(head), sum(_number(part) * copies[part] for part in others)
        words = head.line.text[head.start : head.end].strip("() ")
        if named > total:
            head.remarks.append(f"These {total} are as well as the other {named}.")
        elif named == total:
            head.taken_as = "head count"
            others[0].remarks.append(f"“{words}” is taken as the total, which the members add up to.")
        else:
            rest = total - named
            head.counts = [replace(head.counts[0], number=str(rest))]
            head.doubt = f"That is taken as the total, and {named} of them {'is' if named == 1 else 'are'} named. "
            head.doubt += "What is the other one?" if rest == 1 else f"What are the other {rest}?"
            head.remarks.append(f"“{words}” is taken as the total, so this is the other {rest}.")

    def _is_a_head_count(self, part: Part) -> bool:
        is_counted = len(part.counts) == 1 and not part.counts[0].fault
        return is_counted and not part.is_exact and tuple(words_of(part.name)) in self._words

    def _is_a_formation(self, part: Part) -> bool:
        return bool(part.unit and self._names.is_a_formation(part.unit))


def _is_an_addition(head: Part, written: list[Part]) -> bool:
    """As in "7 troopers + 1 plasma gun", "2 more men", "Sgt, 7 men" and "4 men, 4 men"."""
    text, place = head.line.text, written.index(head)
    if _ADDS_WHAT_FOLLOWS.match(text, head.end) or _ADDED.search(text, 0, head.start):
        return True
    follows_a_rank = any(part.candidates and not part.is_exact and not part.counts for part in written[:place])
    is_repeated = any(part.name == head.name for part in written[place + 1 :])
    return follows_a_rank or is_repeated or bool(_MORE.search(text, head.start, head.counts[0].end))


def _is_somebody(part: Part) -> bool:
    """As "1 flamer" is, though the catalogue lacks it, and "partial armour" is not."""
    return bool(part.counts or part.candidates) and not part.taken_as


def _number(part: Part) -> int:
    return (part.counts[0].value or 0) if part.counts else 1
