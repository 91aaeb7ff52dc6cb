"""Keeps a returning player's cookie alive."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .models import User

View = Callable[[HttpRequest], HttpResponse]


def renew_visit(get_response: View) -> View:
    """Start the cookie's 400 days again, at most once a day, on pages that looked at the session anyway."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and response.status_code < 500 and request.user.is_authenticated:
            today = timezone.localdate()
            if request.session.get("renewed") != today.isoformat():
                request.session["renewed"] = today.isoformat()
                User.objects.filter(pk=request.user.pk).update(last_seen=today)
        return response

    return middleware
