"""The shapes of a text export's lines, whatever the catalogue."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from ... import registry
from ...fields import storable
from ...game import Game

#: Ends the totals of a text that has no line of settings. Release 0.1.0 left its settings out and did not say so.
USUAL_SETTINGS = "Other settings as standard"
SHARED_COST = "Shared cost · "
HOUSE_RULES = "House rules: "

#: No line but one of notes or settings is longer, even with each character escaped.
LONGEST = 4_000
#: In characters, each of which may count as two. Compact text breaks a longer line of settings, to fit a message.
LONGEST_SETTINGS = 900

PART = re.compile(r"\(Split: part (?P<number>[0-9]{1,4}) of (?P<parts>[0-9]{1,4})\)")
TOTALS = re.compile(r"(?P<verdict>Legal|Not legal)(?: \([0-9,]+ errors?\))?(?: · (?P<rest>.*))?")
ITEM = re.compile(r"(?:[-*•] )?(?P<count>[0-9]+) ?[×x] (?P<words>.+)")
#: Release 0.1.0 began its settings with the catalogue's revision.
REVISION = re.compile(r".+?, revision \w+(?: · (?P<settings>.*))?")
#: What follows from the list, by what it is taken as.
FOOT = {
    "problem": re.compile(r"(?:[-*•] )?(?:Error|Warning): .+"),
    "key": re.compile(r"Key: .+"),
    "link": re.compile(r"<?https?://\S+"),
    "code fence": re.compile(r"```\w*"),
}

_LINE_END = re.compile(r"\r\n|\r|\n")
_BOLD = re.compile(r"\*\*(.+)\*\*")
_QUOTED = re.compile(r"“(.*)”")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")


@dataclass(frozen=True)
class TextLine:
    #: Counted from 1.
    number: int
    indent: int
    #: As it was written.
    raw: str
    #: With single spaces, and without Markdown's escapes.
    words: str

    def unescaped(self) -> "TextLine":
        return TextLine(self.number, self.indent, self.raw, _ESCAPED.sub(r"\1", self.words))


@dataclass(frozen=True)
class Title:
    name: str
    game: Game
    is_markdown: bool


def filled_lines(text: str) -> Iterable[TextLine]:
    for number, line in enumerate(_LINE_END.split(text.removeprefix("\ufeff")), 1):
        if words := storable(" ".join(line.split())):
            margin = line[: len(line) - len(line.lstrip())]
            yield TextLine(number, len(margin.expandtabs(4)), storable(line.strip()), words)


def title_in(line: TextLine) -> Title | None:
    for game in registry.games().values():
        name = line.words.removesuffix(f" ({game.name})")
        if name != line.words:
            if bold := _BOLD.fullmatch(name):
                return Title(_ESCAPED.sub(r"\1", bold[1]), game, is_markdown=True)
            in_quotes = _QUOTED.fullmatch(name)
            is_guarded = in_quotes and _would_be_misread(in_quotes[1])
            return Title(name[1:-1] if is_guarded else name, game, is_markdown=False)
    return None


def is_untitled(text: str) -> bool:
    """Whether it begins otherwise than an export does. A list's name may begin as JSON would."""
    return not any(title_in(line) for line in islice(filled_lines(text), 1))


def plain_title(name: str) -> str:
    """In quotation marks, if it would pass for Markdown's bold."""
    return f"“{name}”" if _would_be_misread(name) else name


def _would_be_misread(name: str) -> bool:
    return bool(_BOLD.fullmatch(name.lstrip("“").rstrip("”")))
