"""The built-in catalogues as they are shipped, and loading them into rows."""

from collections.abc import Iterable
from itertools import groupby

from django.conf import settings
from django.core import serializers

from .models import CatalogueRow, ShippedRow
from .rules.catalogue import Item
from .rules.game import Game


def shipped_rows(game: Game) -> list[ShippedRow]:
    """The unsaved rows of `fixtures/<rule set>.json`, positioned in the file's order."""
    text = (settings.CATALOGUE_FIXTURES / f"{game.key}.json").read_text(encoding="utf-8")
    rows = []
    for position, found in enumerate(serializers.deserialize("json", text)):
        row = found.object
        if not isinstance(row, ShippedRow) or row.ruleset != game.key:
            raise TypeError(f"{game.key}.json may hold only its own catalogue rows and designs, not {row!r}")
        row.position = position
        row.shipped = row.fingerprint()
        rows.append(row)
    return rows


def items(rows: Iterable[ShippedRow]) -> list[Item]:
    return [
        row.item() for row in sorted(rows, key=lambda row: (row.position, row.key)) if isinstance(row, CatalogueRow)
    ]


def load(game: Game) -> None:
    """Add new rows and bring unedited ones up to date. A row that someone edited is left alone."""

    def label(row: ShippedRow) -> str:
        return row._meta.label

    for _, group in groupby(sorted(shipped_rows(game), key=label), key=label):
        shipped = list(group)
        manager = type(shipped[0])._default_manager
        stored = {row.key: row for row in manager.filter(ruleset=game.key, key__in=[row.key for row in shipped])}
        manager.bulk_create(row for row in shipped if row.key not in stored)
        for row in shipped:
            if (old := stored.get(row.key)) and old.shipped != row.shipped and not old.edited:
                row.pk = old.pk
                row.save()
