"""What was made of a text or a sheet. Each of its filled lines is understood, handed back or passed over."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from ..catalogue import Catalogue, Item
from ..tree import ArmyList, Entry

#: In place of a candidate's key: the player leaves the part out, so that its squad goes in without it.
LEFT_OUT = ""


@dataclass(frozen=True, slots=True)
class Understood:
    """A line, or one of several parts of a line, that became an entry of the list."""

    #: Counted from 1.
    line: int
    text: str
    #: As it stands in the list.
    entry: Entry
    #: What the player should check, such as a spelling that was put right.
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Unread:
    """A line, or one of several parts of a line, that is handed back. Nothing of it is in the list."""

    line: int
    text: str
    #: In a sentence, for the player.
    reason: str
    #: The units that it may mean, best first.
    candidates: tuple[Item, ...] = ()
    #: Which part of its line it is, counted from 1.
    part: int = 1
    #: Its line as it was typed, where `text` may be only a part of that.
    whole_line: str = ""
    #: Whether the rest of its squad stays out of the list until this is read or left out.
    holds_a_squad: bool = False

    @property
    def place(self) -> str:
        """What a choice among its candidates goes by. The same text always gives the same places."""
        return f"{self.line}.{self.part}"


@dataclass(frozen=True, slots=True)
class UnreadLine:
    """What the list lacks of one line."""

    #: The line as it was typed if it is all left out, or else the parts that are.
    text: str
    is_whole: bool


@dataclass(frozen=True, slots=True)
class PassedOver:
    """A line that names no unit and needs no answer, such as a heading or a total."""

    line: int
    text: str
    #: In a word or two: "heading", "total".
    taken_as: str


@dataclass(frozen=True)
class Reading:
    army: ArmyList
    #: What its units were looked up in, and are priced by.
    catalogue: Catalogue
    understood: tuple[Understood, ...] = ()
    unread: tuple[Unread, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
    #: About the whole text: a setting that was taken from it, or an export's price that differs here.
    remarks: tuple[str, ...] = ()

    @cached_property
    def unread_lines(self) -> list[UnreadLine]:
        partly_read = {each.line for each in self.understood}
        lines = []
        for (number, typed), parts in groupby(self.unread, lambda each: (each.line, each.whole_line)):
            is_whole = number not in partly_read
            text = typed if is_whole and typed else ", ".join(part.text for part in parts)
            lines.append(UnreadLine(text, is_whole))
        return lines
