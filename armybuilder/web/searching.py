"""The answer that static/js/search.js asks for as a player types."""

from django.http import JsonResponse


def rows_found(other_names: dict[str, str]) -> JsonResponse:
    """`other_names` has the id of each row to show, in order, with the other name that it was found by, or ""."""
    return JsonResponse({"found": list(other_names.items())})
