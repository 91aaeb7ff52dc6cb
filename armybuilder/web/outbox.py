"""The server's side of static/js/outbox.js."""

from django.http import HttpResponse

HANDLED_HEADER = "Edits-Handled"


def mark_handled(response: HttpResponse) -> HttpResponse:
    """Say that every edit in the request was applied, refused or seen before, so the browser may forget them.

    A status cannot say so: a wi-fi portal answers any request with a 200 and its sign-in page.
    """
    response[HANDLED_HEADER] = "true"
    return response
