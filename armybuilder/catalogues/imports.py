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
from collections.abc import Iterable, Sized
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from armybuilder.accounts import guests
from armybuilder.web.downloads import download
from units.rules import limits
from units.rules.catalogue import Item
from units.rules.refusal import Refusal
from units.sheets import grid, isolation, matching, output, reading, writing
from units.sheets.cells import COLUMNS
from units.sheets.headings import UNITS
from units.sheets.layout import Layout

from .models import SheetImport

_KEPT_EACH = 5
_SHOWN_SHEETS = 12
_SHOWN_COLUMNS = 60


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


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    example: str
    chosen: str


@dataclass(frozen=True)
class SheetForm:
    """What the user may say about one sheet."""

    layout: Layout

    @cached_property
    def choices(self) -> list[tuple[str, str]]:
        choices = []
        for key, column in COLUMNS[self.layout.kind].items():
            if key in UNITS:
                stem = column.label.rpartition(" ")[0]
                choices += [(f"{key} {unit}", f"{stem} ({unit})") for unit in UNITS[key]]
            else:
                choices.append((key, column.label))
        return choices

    @property
    def columns(self) -> list[Column]:
        layout = self.layout
        rows = [cells for _, cells in layout.rows[:20]]
        widest_row = max(map(len, rows), default=0)
        width = max(len(layout.titles), widest_row)
        columns = []
        for index in range(min(width, _SHOWN_COLUMNS)):
            title = layout.titles[index] if index < len(layout.titles) else ""
            filled = [cells[index] for cells in rows if index < len(cells) and cells[index] is not None]
            if not title and not filled:
                continue
            letters = grid.letters(index)
            label = f"{letters}: {title[:40]}" if title else f"Column {letters}"
            example = ", ".join(grid.text_of(cell)[:20] for cell in filled[:2])
            columns.append(Column(f"column-{layout.index}-{index}", label, example, self._chosen(index)))
        return columns

    def _chosen(self, index: int) -> str:
        """Which of `choices` a column is read as."""
        key, unit, _ = self.layout.columns.get(index, ("", "", 0))
        if key not in UNITS:
            return key
        usual_unit = UNITS[key][0]
        return f"{key} {unit or usual_unit}"


def _columns_and_kinds(form: QueryDict) -> tuple[dict[int, dict[int, str]], dict[int, str]]:
    """What the preview's form says each column holds, and each sheet. Both are by the sheet's index."""
    columns: dict[int, dict[int, str]] = {}
    kinds = {}
    for name in form:
        if match := re.fullmatch(r"column-([0-9]{1,3})-([0-9]{1,2})", name):
            sheet, column = map(int, match.groups())
            columns.setdefault(sheet, {})[column] = str(form[name])
        elif match := re.fullmatch(r"kind-([0-9]{1,3})", name):
            sheet = int(match[1])
            kinds[sheet] = str(form[name])
    return columns, kinds


class Review:
    """A stored sheet previewed against `items`, under the choices that the preview's form sent."""

    def __init__(self, upload: SheetImport, items: Iterable[Item], form: QueryDict) -> None:
        self.upload = upload
        self.form = form
        self.drop_overrides = "drop_overrides" in form
        self.remove = "remove" in form
        columns, kinds = _columns_and_kinds(form)
        self.refusal = ""
        try:
            found = reading.read(upload.book(), columns, kinds)
        except Refusal as refusal:
            self.refusal = str(refusal)
            found = reading.read(upload.book())
        self.preview = matching.preview(found, items, overrides=not self.drop_overrides, remove=self.remove)
        self.sheets = [SheetForm(layout) for layout in found.layouts[:_SHOWN_SHEETS]]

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
    def summary(self) -> str:
        preview = self.preview
        counts: dict[str, Sized] = {
            "new": preview.new,
            "changed": preview.changed,
            "removed": preview.removed,
            "refused": preview.refused,
        }
        return ", ".join(f"{len(each):,} {word}" for word, each in counts.items() if each)

    def refused_file(self) -> HttpResponse:
        return download(writing.refused_to_xlsx(self.preview), "Refused rows", "xlsx", output.XLSX)
