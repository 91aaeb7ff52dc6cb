"""The standings and every game as a spreadsheet. It is public, so it holds nothing of a list, and no comment."""

from collections.abc import Iterable, Iterator
from typing import Any

from units.sheets import output

from ..models import Claim
from .history import History
from .results import PairingResult, Status
from .standings import standings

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
}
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
    book = output.Workbook()
    columns = dict(_STANDINGS)
    if not history.has_sides:
        del columns["Side"]
    _add_sheet(book, "Standings", columns, _placings(history))
    _add_sheet(book, "Games", _GAMES, map(_game, history.results))
    return book.finish()


def _add_sheet(book: output.Workbook, title: str, columns: dict[str, int], rows: Iterable[Row]) -> None:
    sheet: Any = book.sheet(title)
    output.put_row(sheet, 0, columns, book.head)
    sheet.set_row(0, 32)
    for column, width in enumerate(columns.values()):
        sheet.set_column(column, column, width)
    for number, row in enumerate(rows, 1):
        output.put_row(sheet, number, (row.get(heading) for heading in columns))
    sheet.freeze_panes(1, 0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)


def _placings(history: History) -> Iterator[Row]:
    for placing in standings(history):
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
