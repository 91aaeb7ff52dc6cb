"""Makes a form safe to send twice. Put `{% once %}` in any form that creates something, and its view needs nothing."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from armybuilder.web.tags import ONCE

from .models import SentForm

View = Callable[..., HttpResponse]


def has_token(request: HttpRequest) -> bool:
    """Whether it came from one of our pages. A script that sends no token gets something new each time."""
    return bool(request.POST.get(ONCE))


class AnswerRepeats:
    """A form that was taken before leads where it led then. One that was refused is not remembered."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: View, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        # The JSON routes store nothing, and read their own bodies.
        if request.method != "POST" or getattr(view, "csrf_exempt", False) or not has_token(request):
            return None
        if getattr(view, "answers_repeats", False):
            return None
        return answer_once(request, lambda: view(request, *args, **kwargs))


def answers_its_own(view: View) -> View:
    """Mark a view that calls `answer_once` itself, after slow work that must not hold the database's lock."""
    vars(view)["answers_repeats"] = True
    return view


def answer_once(request: HttpRequest, respond: Callable[[], HttpResponse]) -> HttpResponse:
    if not has_token(request):
        return respond()
    key = _key_of(request)
    with transaction.atomic():
        # A repeat that arrives at the same moment waits here until the first is done.
        sent, is_first = SentForm.objects.get_or_create(key=key)
        if not is_first:
            messages.info(request, "That had gone through already, so it was not done twice.")
            return HttpResponseRedirect(sent.location)
        response = respond()
        if isinstance(response, HttpResponseRedirect):
            sent.location = response.url
            sent.save(update_fields=["location"])
        else:
            sent.delete()
        return response


def _key_of(request: HttpRequest) -> str:
    """A page's token may serve several buttons and be sent again with changes, so all that was sent counts."""
    fields = sorted(request.POST.lists())
    digest = sha256(json.dumps([request.META.get("CSRF_COOKIE"), request.get_full_path(), fields]).encode())
    for _, files in request.FILES.lists():
        for file in files:
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()
