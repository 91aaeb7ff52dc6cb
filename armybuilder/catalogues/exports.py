"""A catalogue as a spreadsheet, for a game that has one."""

import weakref

from django.http import HttpResponse

from armybuilder.web.caching import cached_up_to
from armybuilder.web.downloads import download
from units.rules.catalogue import Catalogue
from units.sheets import output, writing


def catalogue_file(catalogue: Catalogue, title: str, extension: str, *, blank: bool = False) -> HttpResponse:
    """`extension` is "xlsx" or "csv"."""
    content_type = output.CSV if extension == "csv" else output.XLSX
    return download(_written(catalogue, extension, blank), title, extension, content_type)


# The key is weak, so that a file does not keep its catalogue in memory.
@cached_up_to(megabytes=8, key=lambda catalogue, *choices: (weakref.ref(catalogue), *choices))
def _written(catalogue: Catalogue, extension: str, blank: bool) -> bytes:
    items = catalogue.items.values()
    if extension == "csv":
        return writing.to_csv(items)
    return writing.to_xlsx(items, blank=blank)
