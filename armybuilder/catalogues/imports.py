"""Upload, preview and apply, for a player's catalogue or a club's draft in a game that has a spreadsheet.

1. Draw `catalogues/_upload.html`, and give the POST to `stash`. Redirect to an address that holds the result's key.
2. There, `review = Review(find(request, key), items, request.POST)`, where `items` is the whole catalogue,
   thresholds included. Draw `catalogues/_preview.html` with it; its form posts back to the same address.
3. If `review.wants_refused`, answer `review.refused_file()`. If `review.accepted`, store `review.preview.items`
   (or `review.preview.laid_over(own_items)`) and delete `review.upload`, in one transaction.
"""

import hashlib
import re
import threading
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
_SHOWN_SHEETS, _SHOWN_COLUMNS = 12, 60
# Fewer than the server has threads, so that slow files cannot keep other visitors waiting.
_readers = threading.BoundedSemaphore(2)


def stash(request: HttpRequest) -> SheetImport:
    """Read the file or the pasted text, and keep its cells. A `Refusal` stores nothing."""
    if file := request.FILES.get("file"):
        name, data = file.name or "The file", file.read(grid.FILE_BYTES + 1)
    elif (text := request.POST.get("text", "")).strip():
        name, data = "the pasted table", text.encode(errors="replace")
    else:
        raise Refusal("Choose a file, or paste a table.")
    name = "".join(filter(str.isprintable, name))[: limits.NAME]
    if not _readers.acquire(blocking=False):
        raise Refusal("The server is busy reading other sheets. Try again in a few seconds.")
    try:
        book = isolation.read(data)
        reading.read(book)
    except Refusal as refusal:
        raise type(refusal)(refusal.cause, name if file else "") from None
    finally:
        _readers.release()
    mine = guests.owner(request).sheet_imports
    mine.filter(pk__in=list(mine.order_by("-pk").values_list("pk", flat=True)[_KEPT_EACH - 1 :])).delete()
    return mine.create(name=name, cells=SheetImport.packed(book))


def find(request: HttpRequest, key: str) -> SheetImport:
    user = guests.visitor(request)
    if upload := user and user.sheet_imports.filter(key=key).first():
        return upload
    raise Http404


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
        found = []
        for key, column in COLUMNS[self.layout.kind].items():
            stem = column.label.rpartition(" ")[0]
            found += [(f"{key} {unit}", f"{stem} ({unit})") for unit in UNITS.get(key, ())] or [(key, column.label)]
        return found

    @property
    def columns(self) -> list[Column]:
        layout = self.layout
        rows = [cells for _, cells in layout.rows[:20]]
        found = []
        for at in range(min(_SHOWN_COLUMNS, max([len(layout.titles), *map(len, rows)]))):
            title = layout.titles[at] if at < len(layout.titles) else ""
            examples = [grid.text_of(cells[at])[:20] for cells in rows if at < len(cells) and cells[at] is not None]
            key, unit, _ = layout.columns.get(at, ("", "", 0))
            chosen = f"{key} {unit or UNITS[key][0]}" if key in UNITS else key
            if title or examples:
                label = f"{grid.letters(at)}: {title[:40]}" if title else f"Column {grid.letters(at)}"
                found.append(Column(f"column-{layout.index}-{at}", label, ", ".join(examples[:2]), chosen))
        return found


class Review:
    """A stored sheet previewed against `items`, under the choices that the preview's form sent."""

    def __init__(self, upload: SheetImport, items: Iterable[Item], form: QueryDict) -> None:
        self.upload, self.form = upload, form
        self.drop_overrides, self.remove = "drop_overrides" in form, "remove" in form
        columns: dict[int, dict[int, str]] = {}
        kinds = {}
        for name in form:
            if at := re.fullmatch(r"column-([0-9]{1,3})-([0-9]{1,2})", name):
                columns.setdefault(int(at[1]), {})[int(at[2])] = str(form[name])
            elif at := re.fullmatch(r"kind-([0-9]{1,3})", name):
                kinds[int(at[1])] = str(form[name])
        self.refusal = ""
        try:
            found = reading.read(upload.book(), columns, kinds)
        except Refusal as refusal:
            self.refusal, found = str(refusal), reading.read(upload.book())
        self.preview = matching.preview(found, items, overrides=not self.drop_overrides, remove=self.remove)
        self.sheets = [SheetForm(layout) for layout in found.layouts[:_SHOWN_SHEETS]]

    @cached_property
    def seen(self) -> str:
        """Names what the preview shows, so that nothing else can be applied in its place."""
        replaced = [change.old for change in self.preview.changed]
        return hashlib.sha256(repr((self.preview.items, replaced)).encode()).hexdigest()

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
