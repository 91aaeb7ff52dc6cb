"""What a text export has above its entries: the title, the totals and the settings."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...evaluation import evaluate
from ...fields import NAME
from ...numbers import figure
from ...refusal import Refusal
from ...report import Report
from ...tree import ArmyList
from . import figures, lines
from .lines import TextLine, Title
from .transcript import Transcript

#: How each game's last paragraph began in release 0.1.0.
_OLDER_CAVEATS = (
    "We have not seen the base game's rulebook.",
    "These ratings are our reconstruction.",
    "Firepower values are Brendan's.",
    "The rules name the ready-made units",
)


@dataclass(frozen=True)
class Start:
    #: Of the export's first line. Any before it were added.
    index: int
    title: Title | None
    has_totals: bool

    @property
    def is_markdown(self) -> bool:
        return bool(self.title and self.title.is_markdown)


def find(body: Sequence[TextLine], ruleset: str | None) -> Start | None:
    """Where an export would start. Without its totals, it is yet to be shown to be one."""
    starts = [
        Start(index, title, has_totals=True)
        for index, (line, below) in enumerate(pairwise(body))
        if _is_totals(below) and (title := lines.title_in(line))
    ]
    if len(starts) > 1:
        first, second = (body[start.index].number for start in starts[:2])
        raise Refusal(f"This holds more than one list, at lines {first} and {second}. Give one at a time.")
    if starts or not body:
        return starts[0] if starts else None
    if title := lines.title_in(body[0]):
        return Start(0, title, has_totals=False)
    if ruleset is None:
        return None
    totals = next((index for index, line in enumerate(body) if _is_totals(line)), None)
    return Start(totals or 0, None, has_totals=totals is not None)


def read(start: Start, rest: deque[TextLine], transcript: Transcript) -> bool:
    """Take the heading's lines from `rest`. True if release 0.1.0 wrote them."""
    if start.title:
        line = rest.popleft()
        transcript.name = transcript.text_for(NAME, start.title.name, line.number)
        transcript.pass_over(line.number, line.raw, "the list's name")
    says_usual = start.has_totals and _read_totals(rest.popleft(), transcript)
    if rest and not lines.ITEM.match(rest[0].words) and not rest[0].words.startswith(">"):
        if transcript.setting_labels.field_of(rest[0].words) and ": " in rest[0].words:
            _read_settings(rest, rest[0].words, transcript)
            return False
        if revision := lines.REVISION.fullmatch(rest[0].words):
            _read_settings(rest, revision["settings"] or "", transcript)
            transcript.remarks += transcript.unsaid_settings()
            return True
    if says_usual or not (start.has_totals or start.title):
        return False
    _infer_side(transcript)
    transcript.remarks += transcript.unsaid_settings()
    return start.has_totals


def check_parts(every_line: Sequence[TextLine], transcript: Transcript) -> None:
    """A split text must have each of its messages once, in order."""
    marks = [(line, found) for line in every_line if (found := lines.PART.fullmatch(line.words))]
    if not marks:
        return
    numbers = [int(found["number"]) for _, found in marks]
    parts = int(marks[0][1]["parts"])
    if numbers != sorted(set(numbers)):
        raise Refusal(f"The parts of this list are repeated or out of order. Give parts 1 to {parts}, each once.")
    if missing := sorted(set(range(1, parts + 1)) - set(numbers)):
        line, _ = marks.pop(0)
        which = ", ".join(map(str, missing[:20]))
        transcript.hand_back(line.number, line.raw, f"The list was split into {parts} messages. Missing: part {which}.")
    for line, _ in marks:
        transcript.pass_over(line.number, line.raw, "part number")


def other_totals(transcript: Transcript, report: Report) -> Iterator[str]:
    ours = {meter.label: meter for meter in report.meters}
    for written in transcript.meters:
        meter = ours.get(written.label)
        if meter and not figures.agrees(written.value, meter.value):
            yield f"{meter.label} in all: {written.value} in the export, and {figure(meter.value)} here."


def is_older_caveat(line: TextLine) -> bool:
    return line.words.startswith(_OLDER_CAVEATS)


def _is_totals(line: TextLine) -> bool:
    return " · " in line.words and bool(lines.TOTALS.fullmatch(line.unescaped().words))


def _read_totals(line: TextLine, transcript: Transcript) -> bool:
    """True if it says that the other settings are the usual ones."""
    verdict, *parts = line.unescaped().words.split(" · ")
    transcript.verdict = verdict.partition(" (")[0]
    transcript.pass_over(line.number, line.raw, "totals")
    for part in parts:
        # A catalogue's name may hold anything, so nothing after it is a meter.
        if part.startswith("Priced by "):
            break
        if meter := figures.meter_in(part[: lines.LONGEST]):
            transcript.read_meter(meter, line.number)
        elif part not in (lines.USUAL_SETTINGS, "Modified catalogue"):
            transcript.hand_back(line.number, part, "This is not a total.")
    return lines.USUAL_SETTINGS in parts


def _read_settings(rest: deque[TextLine], words: str, transcript: Transcript) -> None:
    taken = [rest.popleft()]
    while rest and _is_broken_before(taken[-1], rest[0]):
        taken.append(rest.popleft())
    words = " ".join([words, *(line.words for line in taken[1:])])
    transcript.read_settings(transcript.setting_labels.phrases(words, " · "), taken[0].number)
    for line in taken:
        transcript.pass_over(line.number, line.raw, "settings")


def _is_broken_before(line: TextLine, below: TextLine) -> bool:
    """Compact text breaks a long line of settings before the first word that does not fit."""
    is_full = len(f"{line.raw} {below.raw.split()[0]}") > lines.LONGEST_SETTINGS
    is_other = below.words.startswith(("- ", ">")) or any(shape.fullmatch(below.words) for shape in lines.FOOT.values())
    return is_full and len(line.raw) <= lines.LONGEST_SETTINGS and not is_other


def _infer_side(transcript: Transcript) -> None:
    """Where a game shows each side other totals, those that the text has may tell its side."""
    game, labels = transcript.game, [meter.label for meter in transcript.meters]
    fitting = []
    for side in game.sides:
        army = ArmyList(game.key, settings={**side.settings, **transcript.settings})
        if labels == [meter.label for meter in evaluate(army, transcript.catalogue).meters]:
            fitting.append(side)
    if len(fitting) == 1:
        transcript.settings = {**fitting[0].settings, **transcript.settings}
