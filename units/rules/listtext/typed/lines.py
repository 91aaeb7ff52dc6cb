"""A text as lines, without the marks of Markdown, BBCode and lists."""

import re
import unicodedata
from dataclasses import dataclass

from ... import limits
from ...refusal import Refusal, TooLarge

_LINE_END = re.compile(r"\r\n|\r|\n")
#: A text box does not count these as ends of lines, but what follows one is read as if it began a line.
_UNCOUNTED_LINE_END = re.compile("[\v\f\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’", "'") | dict.fromkeys("✕✖⨯", "×")
) | {ord("⁄"): "/"}

_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)+")
_FENCE = re.compile(r"(?:```|~~~)[\w-]*")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_BBCODE = re.compile(
    r"\[/?(?:[biu]|list|[uo]l|code|quote|spoiler|size|colou?r|font|cent(?:er|re)|url|table|tr|h[1-6]|hr|indent)"
    r"(?:[= ][^\[\]]{0,200})?\]|\[/(?:\*|li|t[dh])\]",
    re.IGNORECASE,
)
_BBCODE_BULLET = re.compile(r"\[(?:\*|li)\]", re.IGNORECASE)
_BBCODE_CELL = re.compile(r"\[t[dh]\]", re.IGNORECASE)
_BBCODE_HEADING = re.compile(r"\[(?:h[1-6]\]|size=)", re.IGNORECASE)
_STRUCK_OUT = re.compile(r"~~[^~]{1,300}~~|\[s\][^\[]{1,300}\[/s\]", re.IGNORECASE)
_HEADING_MARKS = re.compile(r"#{1,6}(?![#\d])\s*|={2,6}\s*|-{2,6}\s*(?=.*--$)")
_BULLET = re.compile(
    r"(?:[-*+]{1,4}(?=\s)|[•◦▪▫‣⁃●○■□►▸→↳·└├│─✓✔]+|-(?=[^\W\d])|\[[ xX]\](?=\s))\s*",
)
_TIGHT_DASH = re.compile(r"[ \t]*-[^\s-]")
_NUMBERING = re.compile(r"(?:\d{1,4}(?:\.?\)|\.(?!\d))|#\d{1,4}[.:)]?(?=\s)|[a-h][.)](?=\s))\s*(?=\S)")
#: Either a count or the number of the line. Only the lines round it can tell.
_NUMBER_SET_OFF = re.compile(r"(?:\((\d{1,4})\)|\[(\d{1,4})\]|(\d{1,4})\s*[-:])\s+(?=\S)")
_SHORTEST_NUMBERED_RUN = 3
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^\s()]{1,500}\)")
_ESCAPED = re.compile(r"\\([^\w\s])")
#: A lone asterisk beside a number, as in "2*GEV", means "times".
_EMPHASIS = re.compile(
    r"\*{2,}|`+|(?<![^\W_])_+|(?<!_)_+(?![^\W_])|^\*|\*$|(?<![\d\s])\*(?!\s?\d)|(?<=\D\s)\*(?=[^\W\d])"
)
_ALL_BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?|\[[bu]\].*\[/[bu]\]:?", re.IGNORECASE)
_TAB_WIDTH = 4
#: In columns. One stray space is no indent, and a bullet is one.
_INDENT = 2


@dataclass
class Line:
    """One that is not blank."""

    #: Counted from 1, with the blank ones.
    number: int
    #: As it was typed.
    shown: str
    #: What is left to read. A tab parts the cells of a table.
    text: str = ""
    indent: int = 0
    has_bullet: bool = False
    is_heading: bool = False
    is_bold: bool = False
    follows_a_gap: bool = False
    #: The words that were struck out, which are not in `text`.
    struck_out: str = ""
    #: What it is passed over as, if it is.
    taken_as: str = ""
    #: Why the whole of it is handed back, if it is.
    fault: str = ""
    #: What the player should know about how it was read.
    remark: str = ""

    def is_indented_under(self, other: "Line") -> bool:
        return self.indent >= other.indent + _INDENT


def check_limits(text: str) -> None:
    if len(text) > limits.PASTE_BYTES or len(text.encode(errors="replace")) > limits.PASTE_BYTES:
        raise TooLarge(f"The text is past the limit of {limits.PASTE_BYTES // 1024} KB.")
    number = len(_LINE_END.split(text.rstrip()))
    if number > limits.PASTE_LINES:
        raise Refusal(f"The text has {number:,} lines; the limit is {limits.PASTE_LINES:,}.")


def lines_of(text: str) -> list[Line]:
    typed_lines = _LINE_END.split(_INVISIBLE.sub("", _NOT_TEXT.sub("\ufffd", text)))
    # One line that starts "-2" has a negative count. Several have bullets.
    dashes_are_bullets = sum(bool(_TIGHT_DASH.match(_plain(typed))) for typed in typed_lines) > 1
    lines: list[Line] = []
    follows_a_gap = True
    for number, whole in enumerate(typed_lines, 1):
        for typed in _UNCOUNTED_LINE_END.split(whole):
            if not typed.strip():
                follows_a_gap = True
                continue
            line = _without_marks(number, typed, dashes_are_bullets)
            line.follows_a_gap = follows_a_gap
            if not follows_a_gap and _UNDERLINE.fullmatch(line.shown) and not lines[-1].has_bullet:
                lines[-1].is_heading = True
            lines.append(line)
            follows_a_gap = bool(line.taken_as)
    _drop_running_numbers(lines)
    return lines


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)


def _without_marks(number: int, typed: str, dashes_are_bullets: bool) -> Line:
    line = Line(number, typed.strip())
    if len(line.shown) > limits.PASTE_LINE_LENGTH:
        length = f"{len(line.shown):,} characters; the limit is {limits.PASTE_LINE_LENGTH:,}"
        line.fault = f"The line has {length}. Put each unit on a line of its own."
        return line
    text = _after(_QUOTE_MARKS, _plain(typed))
    line.indent = len(text[: len(text) - len(text.lstrip())].expandtabs(_TAB_WIDTH))
    text = text.strip()
    if _FENCE.fullmatch(text):
        text = ""
    line.struck_out = " ".join(_STRUCK_OUT.findall(text))
    text = _STRUCK_OUT.sub(" ", text)
    line.is_bold = bool(_ALL_BOLD.fullmatch(text))
    line.is_heading = bool(_BBCODE_HEADING.search(text) or _HEADING_MARKS.match(text))
    text = _BBCODE_CELL.sub("|", _BBCODE_BULLET.sub("- ", _BBCODE.sub("", text))).strip()
    if line.is_heading:
        text = _after(_HEADING_MARKS, text).rstrip("#=- ")
    if dashes_are_bullets and _TIGHT_DASH.match(text):
        text = f"- {text[1:]}"
    if bullet := _BULLET.match(text):
        line.has_bullet = True
        line.indent += _INDENT * len(bullet[0].strip()[:2])
        text = _after(_BULLET, text[bullet.end() :])
    text = _EMPHASIS.sub("", _ESCAPED.sub(r"\1", _LINK.sub(r"\1", text))).strip()
    if numbering := _NUMBERING.match(text):
        line.indent += 0 if line.has_bullet else _INDENT
        line.has_bullet = True
        text = text[numbering.end() :]
    if text.startswith("|"):
        text = text[1:].removesuffix("|").replace("|", "\t")
    line.text = " ".join(filter(None, text.split(" ")))
    if not any(character.isalnum() for character in text):
        line.taken_as = "struck out" if line.struck_out else "layout"
    return line


def _after(marks: re.Pattern[str], text: str) -> str:
    found = marks.match(text)
    return text[found.end() :] if found else text


def _drop_running_numbers(lines: list[Line]) -> None:
    """Takes "(1)", "(2)", "(3)" for the numbers of their lines. Out of that order, they are counts."""
    set_off = [(line, found) for line in lines if (found := _NUMBER_SET_OFF.match(line.text))]
    numbers = [int(found[1] or found[2] or found[3]) for _, found in set_off]
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        return
    for number, (line, found) in enumerate(set_off, 1):
        if len(numbers) < _SHORTEST_NUMBERED_RUN:
            line.remark = f"{number} is taken as a count, and not as the number of the line."
        else:
            line.text = line.text[found.end() :]
            line.remark = f"{number} is taken as the number of the line, and not as a count."
