import csv
import io
from dataclasses import replace

import openpyxl
import pytest

from tests.support import check, shipped, unit
from units.rules import registry
from units.rules.evaluation import evaluate
from units.sheets import lists


def rows_of(data, sheet=0):
    return list(openpyxl.load_workbook(io.BytesIO(data)).worksheets[sheet].iter_rows(values_only=True))


@pytest.mark.parametrize("game", registry.games().values(), ids=registry.games())
def test_the_rows_of_each_games_list_add_up_to_its_totals(game):
    report = evaluate(game.starter, shipped(game.key))
    head, *rows = rows_of(lists.to_xlsx(report))
    end = [row[0] for row in rows].index("Total")
    for total in game.totals:
        column = head.index(total.label)
        assert sum(row[column] for row in rows[:end]) == pytest.approx(float(report.totals[total.key]))
        assert rows[end][column] == pytest.approx(float(report.totals[total.key]))


def test_a_carried_unit_counts_every_copy_and_names_its_carrier():
    report = check("wwii", unit("m3-halftrack", 2, unit("inf", 3)))
    rows = list(csv.DictReader(io.StringIO(lists.to_csv(report).decode("utf-8-sig"))))
    assert [(row["Number"], row["Inside"], row["Points"]) for row in rows[:3]] == [
        ("2", "", "60"),
        ("6", "M3 halftrack", "96"),
        ("", "", "156"),
    ]


@pytest.mark.parametrize("text", ["=1+1", "@SUM(A1)", "<r>&</r>", "{=A1}"])
def test_what_a_player_typed_stays_text(text):
    report = check("gev", {"unit": "heavy-tank", "notes": text})
    cell = openpyxl.load_workbook(io.BytesIO(lists.to_xlsx(report))).active["L2"]
    assert (cell.value, cell.data_type) == (text, "s")
    fields = list(csv.reader(io.StringIO(lists.to_csv(report).decode("utf-8-sig"))))[1]
    assert fields[-1] == (f"'{text}" if text[0] in "=@" else text)


def test_many_lists_share_a_workbook_whatever_their_names():
    report = check("wwii", unit("t-35"))
    report = evaluate(replace(report.army, name="Mine"), report.catalogue)
    names = ["Ann", "ann", "a/b[c]" * 20, "'", "Summary", "History"]
    data = lists.many_to_xlsx((name, report) for name in names)
    assert len(openpyxl.load_workbook(io.BytesIO(data)).sheetnames) == 7
    assert [row[:5] for row in rows_of(data)[1:]] == [(name, "Mine", "GEV-WWII", "Legal", 79) for name in names]
