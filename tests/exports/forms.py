"""Each export of a list, and each way back."""

from armybuilder.printing.text import Writer
from tests.support import shipped
from units.rules.evaluation import evaluate
from units.rules.fields import is_taken
from units.rules.listtext import pasted
from units.sheets import formats, list_reading, lists

TEXTS = ("full", "compact", "full-markdown", "compact-markdown")
SHEETS = ("csv", "xlsx")
FORMS = (*TEXTS, *SHEETS)


def export(army, form, catalogue=None, **more):
    report = evaluate(army, catalogue or shipped(army.ruleset))
    if form in SHEETS:
        return lists.to_csv(report) if form == "csv" else lists.to_xlsx(report)
    writer = Writer(report, markdown=form.endswith("markdown"), **more)
    return (writer.full() if form.startswith("full") else "\n".join(writer.compact())).encode()


def opened(data, catalogue=None):
    """As a file is, but for the child process that reads a sheet."""
    catalogue_of = (lambda _: catalogue) if catalogue else shipped
    if list_reading.form_of(data, "") == "sheet":
        return list_reading.from_book(formats.read(data), catalogue_of)
    return list_reading.from_exported_text(list_reading.text_of(data), catalogue_of)


def paste(data, **more):
    return pasted.read(data.decode(), shipped, **more)


def told(reading):
    return list_reading.all_to_tell(reading)


def totals(reading):
    return evaluate(reading.army, reading.catalogue).totals


def expect_same(reading, army, catalogue, form):
    def spaced(text):
        return " ".join(text.split()) if form in TEXTS else text.strip()

    def notes(text):
        return "" if form.startswith("compact") else "\n".join(map(spaced, text.strip().splitlines()))

    def described(piece, is_original):
        entry = piece.entry
        options = {key: value for key, value in entry.options.items() if is_taken(value)} | dict(piece.options)
        words = (spaced(entry.name), notes(entry.notes)) if is_original else (entry.name, entry.notes)
        return piece.path, entry.unit, entry.count, options, words

    before, after = evaluate(army, catalogue), evaluate(reading.army, catalogue)
    assert told(reading) == [sentence for sentence in told(reading) if "no-such-unit" in sentence]
    assert not reading.unread
    assert [described(each, False) for each in after.force.everything] == [
        described(each, True) for each in before.force.everything
    ]
    assert (reading.army.name, reading.army.notes) == (spaced(army.name), notes(army.notes))
    assert (after.settings, after.totals, after.legal) == (before.settings, before.totals, before.legal)
