"""The pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.lists.sources import Source, reader


@reader
@require_safe
def roster(request: HttpRequest, source: Source) -> HttpResponse:
    return render(request, "table/roster.html", {"source": source, "heading": "Roster sheet"})
