"""What every JSON route does: read a bounded body, and answer a refusal with its cause."""

from collections.abc import Callable, Mapping
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from units.rules import limits, listfile
from units.rules.refusal import Refusal, TooLarge


def json_route(answer: Callable[[object], Mapping[str, object]]) -> Callable[[HttpRequest], HttpResponse]:
    """Make a POST route of a function from JSON to JSON, which may raise `Refusal`."""

    @csrf_exempt
    @wraps(answer)
    def view(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return JsonResponse({"error": "Send JSON with POST."}, status=405, headers={"Allow": "POST"})
        try:
            return JsonResponse(answer(listfile.parse(request.read(limits.DOWNLOAD_BYTES + 1))))
        except Refusal as refusal:
            return JsonResponse({"error": str(refusal)}, status=413 if isinstance(refusal, TooLarge) else 400)

    return view
