"""The lines that people have added to a text export, which are read as any typed list is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from ... import limits
from ...refusal import Refusal
from ...tree import Entry, walk
from ..result import Reading, Understood
from .lines import TextLine
from .transcript import Row, Transcript

#: Reads lines as people type them, given the text and the rule set.
Typed = Callable[[str, str], Reading]


def read(added: Mapping[TextLine, Row | None], typed: Typed | None, transcript: Transcript) -> None:
    """`added` has each line, and the entry that it is indented under."""
    if not added:
        return
    text = _in_their_places(added)
    try:
        reading = typed(text, transcript.game.key) if typed else None
    except Refusal:
        reading = None
    if reading is None:
        for line in added:
            transcript.hand_back(line.number, line.raw, "This is not a line of an export, and names no unit.")
        return
    transcript.take_over(reading)
    _add_entries(reading, {line.number: holder for line, holder in added.items()}, transcript)
    transcript.settings |= reading.army.settings
    if reading.army.notes:
        transcript.notes = f"{transcript.notes}\n{reading.army.notes}".strip()[: limits.NOTE]
    if reading.army.name and transcript.name:
        transcript.remarks.append(f"The list keeps the export's name, and is not called {reading.army.name}.")
    transcript.name = transcript.name or reading.army.name


def check_room(lines: int, characters: int = 0) -> None:
    """A file may be longer than a paste, but what was typed into it may not."""
    if lines > limits.PASTE_LINES or characters > limits.PASTE_BYTES:
        limit = f"{limits.PASTE_LINES:,} lines and {limits.PASTE_BYTES // 1024} KB"
        raise Refusal(f"What was added to this export is past the limit of {limit}.")


def _in_their_places(added: Iterable[TextLine]) -> str:
    """With blank lines between, so that each keeps its number."""
    by_number = {line.number: " " * line.indent + line.raw for line in added}
    text = "\n".join(by_number.get(number, "") for number in range(1, max(by_number) + 1))
    check_room(len(by_number), len(text))
    return text


def _add_entries(reading: Reading, holders: Mapping[int, Row | None], transcript: Transcript) -> None:
    sources: dict[str, list[Understood]] = {}
    for understood in reading.understood:
        sources.setdefault(understood.entry.id, []).append(understood)

    def add(entry: Entry, holder: Row | None) -> None:
        # A formation that the reader supplied has no line of its own.
        source = next((sources[each.id][0] for each in walk([entry]) if each.id in sources), reading.understood[0])
        row = Row(source.line, source.text, replace(entry, children=()), holder or holders[source.line], source.remark)
        row.more_lines = sources.get(entry.id, [])[1:]
        transcript.add(row)
        for child in entry.children:
            add(child, row)

    for entry in reading.army.units if reading.understood else ():
        add(entry, None)
