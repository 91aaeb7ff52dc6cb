"""A list as a file."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.web.downloads import download
from units.rules import listfile
from units.sheets import lists, output

from ..models import FrozenList
from ..sources import Source, list_view


@list_view
@require_safe
def list_file(request: HttpRequest, source: Source) -> HttpResponse:
    report = source.report
    return download(listfile.dumps(report.army, report.catalogue), report.title, "json", "application/json")


@list_view
@require_safe
def spreadsheet(request: HttpRequest, source: Source, extension: str) -> HttpResponse:
    report = source.report
    if extension == "csv":
        return download(lists.to_csv(report), report.title, extension, output.CSV)
    return download(lists.to_xlsx(report), report.title, extension, output.XLSX)


@never_cache
@require_safe
def stored_file(
    request: HttpRequest, key: str, find: Callable[[HttpRequest, str], FrozenList], part: str
) -> HttpResponse:
    """A frozen list's "file" or "report", the same to the byte as when it was frozen."""
    frozen = find(request, key)
    title = frozen.title if part == "file" else f"{frozen.title} report"
    response = download(getattr(frozen, part).encode(), title, "json", "application/json")
    response["X-Robots-Tag"] = "noindex"
    return response
