"""From a posted form to what was made of its text. `lists/paste/_box.html` and `_reading.html` hold its fields."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl

from django.http import QueryDict

from units.rules import itemfile, limits
from units.rules.catalogue import Catalogue
from units.rules.listtext import pasted
from units.rules.listtext.result import LEFT_OUT, Reading, Unread
from units.rules.tree import Entry

_PICK = "pick-"


@dataclass(frozen=True)
class Question:
    """An unclear line, and the player's answer if they have given one."""

    unread: Unread
    #: The name of its radio buttons.
    field: str
    #: The key of one of its candidates, or "".
    picked: str = ""
    #: Whether the answer was that it is none of them, and is left out.
    is_declined: bool = False

    @property
    def is_open(self) -> bool:
        return not self.picked and not self.is_declined


@dataclass(frozen=True)
class Paste:
    #: With the player's picks in it.
    reading: Reading
    #: Answered or not, so that a pick can be changed.
    questions: tuple[Question, ...]


def text_of(form: QueryDict) -> str:
    """A browser sends each line end as two bytes, which must not count twice towards the limit."""
    return form.get("text", "").replace("\r\n", "\n")


def keeps_unread(form: QueryDict) -> bool:
    """Whether unread lines go in the list's notes. They do, unless the form had the box and it was unticked."""
    return "keep_unread" in form or "keep_unread_asked" not in form


def read(
    form: QueryDict,
    catalogue_of: Callable[[str], Catalogue],
    ruleset: str | None = None,
    designs_of: Callable[[str], Iterable[Entry]] | None = None,
) -> Paste:
    """Stores nothing. Raises `Refusal` if the text as a whole cannot be read."""
    text, picks = text_of(form), _picks(form)
    asked: dict[str, Question] = {}
    chosen: dict[str, str] = {}
    # Picking a carrier may bring up a question about what it carries, and so on down.
    for _ in range(limits.DEPTH + 1):
        reading = pasted.read(text, catalogue_of, ruleset, chosen, designs_of)
        new = _questions_about([unread for unread in reading.unread if unread.place not in asked], picks)
        asked |= {question.unread.place: question for question in new}
        answers = {question.unread.place: question.picked or LEFT_OUT for question in new if not question.is_open}
        if not answers:
            break
        chosen = chosen | answers
    in_order = sorted(asked.values(), key=lambda question: (question.unread.line, question.unread.part))
    return Paste(reading, tuple(in_order))


def _questions_about(handed_back: Iterable[Unread], picks: Mapping[str, str]) -> Sequence[Question]:
    """A pick goes by its line's words, so it follows that line when the text is edited, and never lands on another."""
    unclear = [unread for unread in handed_back if unread.candidates or unread.holds_a_squad]
    times_written = Counter(unread.text for unread in unclear)
    questions = []
    for unread in unclear:
        times = times_written[unread.text]
        # Lines that read alike are told apart only by where they stand. If they move, they are asked about again.
        identity = [unread.text] if times == 1 else [unread.text, times, unread.place]
        field = _PICK + itemfile.digest(identity)[:12]
        picked = picks.get(field, "")
        is_offered = any(candidate.key == picked for candidate in unread.candidates)
        questions.append(Question(unread, field, picked if is_offered else "", is_declined=picks.get(field) == ""))
    return questions


def _picks(form: QueryDict) -> dict[str, str]:
    """Those on the page are radio buttons. Those of other pages share one field, since a form's fields are limited."""
    picks = dict(parse_qsl(form.get("picks", "")[: 16 * limits.PASTE_BYTES], keep_blank_values=True))
    for name in form:
        if name.startswith(_PICK):
            picks[name] = form.get(name, "")
    return picks
