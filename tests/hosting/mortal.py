"""The site's settings, for a server that kills itself just after the statement that a request's Die-After names."""

import os
import signal

from django.db import connection

from armybuilder.settings import *  # noqa: F403
from armybuilder.settings import MIDDLEWARE

MIDDLEWARE = [f"{__name__}.die_when_told", *MIDDLEWARE]


def die_when_told(get_response):
    def middleware(request):
        def watch(execute, sql, *rest):
            result = execute(sql, *rest)
            if sql.startswith(request.headers.get("Die-After", "never")):
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        with connection.execute_wrapper(watch):
            return get_response(request)

    return middleware
