"""The forms that pair a round and change it."""

from collections.abc import Iterator
from typing import Any

from django import forms

from armybuilder.clubs.forms.fields import Form, Line
from armybuilder.clubs.models import Entrant

from .history import History
from .pairings import BYE, Wishes

_HIGHEST_TABLE = 999


class RoundForm(Form):
    round = forms.IntegerField(label="Round")


class NoteForm(RoundForm):
    note = Line(label="Note", max_length=200, required=False)
    seen = Line(label="Note as it was", required=False)


class PairForm(Form):
    """It gains a field for each player who is given a table by hand."""

    number = forms.IntegerField(label="Round", min_value=1)
    note = Line(label="Note", max_length=200, required=False)
    anyway = forms.BooleanField(required=False)

    def __init__(self, data: Any, history: History) -> None:
        super().__init__(data)
        # With those who have left, since the page may have been opened before they did.
        entrants = list(history.entrants.values())
        self.fields["sitting_out"] = forms.TypedMultipleChoiceField(
            label="Sitting out", choices=[(each.pk, str(each)) for each in entrants], coerce=int, required=False
        )
        self._seatable = [entrant for entrant in entrants if data.get(table_field(entrant))]
        for entrant in self._seatable:
            self.fields[table_field(entrant)] = forms.IntegerField(
                label=f"{entrant}'s table", min_value=BYE, max_value=_HIGHEST_TABLE, required=False
            )

    def wishes(self) -> Wishes:
        given = self.values()
        return Wishes(
            number=given["number"],
            sitting_out=frozenset(given["sitting_out"]),
            by_hand=dict(self._tables()),
            note=given["note"],
            despite_unfinished=given["anyway"],
        )

    def _tables(self) -> Iterator[tuple[int, int]]:
        for entrant in self._seatable:
            table = self.cleaned_data[table_field(entrant)]
            if table is not None:
                yield entrant.pk, table


def table_field(entrant: Entrant) -> str:
    return f"table-{entrant.pk}"
