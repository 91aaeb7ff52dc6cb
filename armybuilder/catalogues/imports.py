"""Upload, preview and apply, for a player's catalogue or a club's draft in a game that has a spreadsheet.

1. Draw `catalogues/_upload.html`, and give the POST to `stash`. Redirect to an address that holds the result's key.
2. There, `review = Review(find(request, key), items, request.POST)`, where `items` is the whole catalogue,
   thresholds included. Draw `catalogues/_preview.html` with it; its form posts back to the same address.
3. If `review.wants_refused`, answer `review.refused_file()`. If `review.accepted`, store `review.preview.items`
   (or `review.preview.laid_over(own_items)`) and delete `review.upload`, in one transaction.

Mark both views `web.turns.heavy`.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cached_property

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from armybuilder.accounts import guests
from armybuilder.web.downloads import download
from units.rules import limits
from units.rules.catalogue import Item
from units.rules.refusal import Refusal
from units.sheets import grid, isolation, matching, output, reading, tally, writing
from units.sheets.grid import Problem
from units.sheets.rows import Row

from . import corrections, table_forms
from .models import SheetImport

_KEPT_EACH = 5
_FEW = 8


def stash(request: HttpRequest) -> SheetImport:
    """Read the file or the pasted text, and keep its cells. A `Refusal` stores nothing."""
    if file := request.FILES.get("file"):
        name = file.name or "The file"
        data = file.read(grid.FILE_BYTES + 1)
    elif (text := request.POST.get("text", "")).strip():
        name = "the pasted table"
        data = text.encode(errors="replace")
    else:
        raise Refusal("Choose a file, or paste a table.")
    name = "".join(filter(str.isprintable, name))[: limits.NAME]
    try:
        book = isolation.read(data)
        reading.read(book)
    except Refusal as refusal:
        raise type(refusal)(refusal.cause, name if file else "") from None
    mine = guests.owner(request).sheet_imports
    newest_first = mine.order_by("-pk").values_list("pk", flat=True)
    too_old = list(newest_first[_KEPT_EACH - 1 :])
    mine.filter(pk__in=too_old).delete()
    return mine.create(name=name, cells=SheetImport.packed(book))


def find(request: HttpRequest, key: str) -> SheetImport:
    user = guests.visitor(request)
    if user is None:
        raise Http404
    upload = user.sheet_imports.filter(key=key).first()
    if upload is None:
        raise Http404
    return upload


class Review:
    """A stored sheet previewed against `items`, under the choices that the preview's form sent."""

    def __init__(self, upload: SheetImport, items: Iterable[Item], form: QueryDict) -> None:
        self.upload = upload
        self.form = form
        self.drop_overrides = "drop_overrides" in form
        self.remove = "remove" in form
        self.refusal = ""
        book = upload.book()
        self.corrections = corrections.make(book, form)
        try:
            found = reading.read(book, *table_forms.choices_in(form))
        except Refusal as refusal:
            self.refusal = str(refusal)
            found = reading.read(book)
        self._as_new = _taken_as_new(form)
        self.preview = matching.preview(
            found, items, overrides=not self.drop_overrides, remove=self.remove, as_new=self._as_new
        )
        self.sheets = table_forms.of(found.layouts)

    @property
    def columns_need_a_look(self) -> bool:
        """Not if every table has our Key column."""
        return any(not form.has_keys or form.layout.missing for form in self.sheets)

    @cached_property
    def refused(self) -> list[corrections.RefusedRow]:
        return [corrections.RefusedRow(each, self.corrections) for each in self.preview.refused]

    @property
    def taken_as_new(self) -> list[Row]:
        return [row for row in self.preview.reading.rows if row.address in self._as_new]

    @cached_property
    def warning_groups(self) -> list[list[Problem]]:
        return tally.grouped(self.preview.warnings)

    @cached_property
    def passed_over_groups(self) -> list[list[Problem]]:
        rows = self.preview.passed_over
        return tally.grouped(rows) if len(rows) > _FEW else [[row] for row in rows]

    @cached_property
    def seen(self) -> str:
        """Names what the preview shows, so that nothing else can be applied in its place."""
        digest = hashlib.sha256()
        for item in self.preview.items:
            digest.update(repr(item).encode())
        for change in self.preview.changed:
            digest.update(f"in place of {change.old!r}".encode())
        return digest.hexdigest()

    @property
    def stale(self) -> bool:
        return self.form.get("do") == "apply" and self.form.get("seen") != self.seen

    @property
    def accepted(self) -> bool:
        return self.form.get("do") == "apply" and not self.stale and bool(self.preview.items)

    @property
    def wants_refused(self) -> bool:
        return self.form.get("do") == "refused" and bool(self.preview.refused)

    @property
    def counts(self) -> dict[str, int]:
        preview = self.preview
        return {
            "New": len(preview.new),
            "Changed": len(preview.changed),
            "Unchanged": len(preview.unchanged),
            "Refused": len(preview.refused),
            "Removed": len(preview.removed),
            "Warnings": len(preview.warnings),
        }

    @property
    def summary(self) -> str:
        counts = self.counts
        told = [label for label in ("New", "Changed", "Removed", "Refused") if counts[label]]
        return ", ".join(f"{counts[label]:,} {label.lower()}" for label in told)

    def refused_file(self) -> HttpResponse:
        return download(writing.refused_to_xlsx(self.preview), "Refused rows", "xlsx", output.XLSX)


def _taken_as_new(form: QueryDict) -> set[tuple[int, int]]:
    """The addresses of the rows."""
    found = (re.fullmatch(r"([0-9]{1,7})-([0-9]{1,9})", value) for value in form.getlist("as_new"))
    return {(int(each[1]), int(each[2])) for each in found if each}
