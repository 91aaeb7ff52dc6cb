"""The WSGI application, for a server other than `serve`. Loading it prepares the database, as `serve` does."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
django.setup()

from .server.application import build  # noqa: E402
from .startup import prepare  # noqa: E402

prepare()
application = build()
