"""The standings and every game as a spreadsheet. It is public, so it holds nothing of a list, and no comment."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from units.sheets import output

from ..models import Claim
from . import tiebreaks
from .history import History
from .results import PairingResult, Status
from .standings import Placing, standings

#: A row's cells, by their headings.
Row = dict[str, object]

#: Each sheet's headings, and the width of each column in characters.
_STANDINGS = {
    "Place": 7,
    "Shared": 8,
    "Player": 28,
    "Side": 16,
    "Points": 8,
    "Score difference": 13,
    "Opponents' mean points": 13,
    "Won": 7,
    "Drawn": 8,
    "Lost": 7,
    "Byes (in Won)": 9,
    "Score for": 11,
    "Score against": 11,
    "Dropped out": 10,
}
_GAMES = {
    "Round": 8,
    "Table": 7,
    "Player 1": 28,
    "Player 2": 28,
    "Result": 14,
    "Score 1": 11,
    "Score 2": 11,
    "Status": 22,
    "Side 1": 16,
    "Side 2": 16,
}
_SIDES = ("Side", "Side 1", "Side 2")
_WORDS = ("Player", "Player 1", "Player 2", "Result", "Status", *_SIDES)
#: A spreadsheet keeps no more.
_MOST_DECIMALS = 15
_OUTCOMES: dict[str, str] = {
    Claim.Outcome.FIRST_WON: "Player 1 won",
    Claim.Outcome.DRAW: "Draw",
    Claim.Outcome.SECOND_WON: "Player 2 won",
}
_STATUSES = {
    Status.BYE: "",
    Status.WAITING: "No result yet",
    Status.REPORTED: "Given by one player",
    Status.AGREED: "Agreed",
    Status.DISPUTED: "Disputed",
    Status.SETTLED: "Given by an organiser",
}


def to_xlsx(history: History) -> bytes:
    placings = standings(history)
    book = _Book(min(tiebreaks.most_decimals(placings), _MOST_DECIMALS))
    book.add_rows("Standings", _needed(_STANDINGS, history), _placings(placings))
    book.add_rows("Games", _needed(_GAMES, history), map(_game, history.results))
    return book.finish()


def _needed(columns: dict[str, int], history: History) -> dict[str, int]:
    return {heading: width for heading, width in columns.items() if history.has_sides or heading not in _SIDES}


class _Book(output.Workbook):
    """Words are set to the left, and figures centred. A cell holds more of a fraction than its `decimals` show."""

    def __init__(self, decimals: int) -> None:
        super().__init__()
        self._centred_head = self.add_format(output.HEAD | {"align": "center"})
        self._centred = self.add_format({"align": "center"})
        self._fraction = self.add_format({"align": "center", "num_format": "0." + "0" * decimals})

    def add_rows(self, title: str, columns: dict[str, int], rows: Iterable[Row]) -> None:
        sheet = self.sheet(title)
        for column, (heading, width) in enumerate(columns.items()):
            sheet.set_column(column, column, width)
            output.put(sheet, 0, column, heading, self.head if heading in _WORDS else self._centred_head)
        for number, row in enumerate(rows, 1):
            for column, heading in enumerate(columns):
                value = row.get(heading)
                output.put(sheet, number, column, value, self._style_of(heading, value))
        sheet.set_row(0, 32)
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)

    def _style_of(self, heading: str, value: object) -> Any:
        if heading in _WORDS:
            return None
        if isinstance(value, Fraction) and value.denominator > 1:
            return self._fraction
        return self._centred


def _placings(placings: list[Placing]) -> Iterator[Row]:
    for placing in placings:
        entrant = placing.entrant
        yield {
            "Place": placing.place,
            "Shared": "Yes" if placing.shares_place else "",
            "Player": str(entrant),
            "Side": entrant.side.name,
            "Points": placing.points,
            "Score difference": placing.score_difference,
            "Opponents' mean points": placing.opponents_mean,
            "Won": placing.wins,
            "Drawn": placing.draws,
            "Lost": placing.losses,
            "Byes (in Won)": placing.byes,
            "Score for": placing.score_for,
            "Score against": placing.score_against,
            "Dropped out": "Yes" if entrant.left else "",
        }


def _game(result: PairingResult) -> Row:
    pairing = result.pairing
    row: Row = {
        "Round": pairing.round.number,
        "Table": pairing.table,
        "Player 1": str(pairing.first),
        "Player 2": str(pairing.second or ""),
        "Status": _STATUSES[result.status],
        "Side 1": pairing.side_of(pairing.first),
        "Side 2": pairing.side_of(pairing.second) if pairing.second else "",
    }
    if pairing.is_bye:
        row["Result"] = "Bye"
    elif result.was_not_played:
        row["Result"] = "Not played"
    elif claim := result.counted:
        row["Result"] = _OUTCOMES[claim.outcome]
        if claim.scores:
            row["Score 1"], row["Score 2"] = claim.scores
    return row
