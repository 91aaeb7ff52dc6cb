"""A reading as `lists/paste/_reading.html` shows it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.utils.functional import cached_property

from units.rules.evaluation import evaluate
from units.rules.listtext.result import Reading, Understood, Unread
from units.rules.report import Line, Report

from .builder.offers import Offer, plain_offer
from .pasting import Question

_QUESTIONS_TO_A_PAGE = 20
#: Any more rows than these go in a fold, so that a long text stays quick to draw and to scroll past.
_IN_VIEW = 40


@dataclass(frozen=True)
class Row:
    """An entry, and the lines of the text that it was read from. A holder that the reader supplied has none."""

    line: Line
    sources: Sequence[Understood]
    children: Sequence["Row"]


class Preview:
    """With no `questions`, an unclear line is handed back like an unknown one. `page` is the page of questions."""

    def __init__(self, reading: Reading, questions: Sequence[Question] = (), page: str | None = None) -> None:
        self.reading = reading
        self.questions = questions
        self.page = Paginator(questions, _QUESTIONS_TO_A_PAGE).get_page(page)

    @cached_property
    def report(self) -> Report:
        return evaluate(self.reading.army, self.reading.catalogue)

    @property
    def asked(self) -> list[tuple[Question, list[Offer]]]:
        """This page's questions, each with its candidates priced."""
        catalogue, settings = self.reading.catalogue, self.reading.army.settings
        asked = []
        for question in self.page:
            offers = [plain_offer(catalogue, settings, item) for item in question.unread.candidates]
            asked.append((question, offers))
        return asked

    @property
    def other_picks(self) -> str:
        """The answers to the questions of other pages."""
        in_view = {question.field for question in self.page}
        answered = (question for question in self.questions if not question.is_open)
        return urlencode({each.field: each.picked for each in answered if each.field not in in_view})

    @cached_property
    def to_answer(self) -> list[Question]:
        return [question for question in self.questions if question.is_open]

    @property
    def page_to_answer(self) -> int:
        """The page that has the first open question."""
        return self.questions.index(self.to_answer[0]) // _QUESTIONS_TO_A_PAGE + 1

    @cached_property
    def handed_back(self) -> list[Unread]:
        unanswered = {question.unread.place for question in self.questions if not question.picked}
        return [unread for unread in self.reading.unread if unread.place not in unanswered]

    @property
    def first_handed_back(self) -> list[Unread]:
        return self.handed_back[:_IN_VIEW]

    @property
    def more_handed_back(self) -> list[Unread]:
        return self.handed_back[_IN_VIEW:]

    @property
    def first_rows(self) -> Sequence[Row]:
        return self._rows[:_IN_VIEW]

    @property
    def more_rows(self) -> Sequence[Row]:
        return self._rows[_IN_VIEW:]

    @cached_property
    def _rows(self) -> Sequence[Row]:
        sources = defaultdict(list)
        for understood in self.reading.understood:
            sources[understood.entry.id].append(understood)

        def rows_of(lines: Sequence[Line]) -> list[Row]:
            return [Row(line, sources[line.entry.id], rows_of(line.children)) for line in lines]

        return rows_of(self.report.lines)
