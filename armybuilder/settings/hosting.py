"""Settings that depend on the server, read from the environment."""

import os
import secrets
from pathlib import Path

import dj_database_url
from filelock import FileLock
from platformdirs import user_data_path

DATA_DIR = Path(os.environ.get("ARMYBUILDER_DATA_DIR") or user_data_path("armybuilder", appauthor=False)).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def _generated_key() -> str:
    path = DATA_DIR / "secret-key"
    with FileLock(DATA_DIR / "secret-key.lock"):
        if not path.exists() or not path.read_text().strip():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


SECRET_KEY = os.environ.get("ARMYBUILDER_SECRET_KEY") or _generated_key()
DEBUG = os.environ.get("ARMYBUILDER_DEBUG") == "1"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)

_SQLITE: dj_database_url.DBConfig = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": str(DATA_DIR / "armybuilder.sqlite3"),
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A writer must take its lock at the start, and wait for it, or a second writer fails as "locked".
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
_URL = os.environ.get("DATABASE_URL")
DATABASES = {"default": dj_database_url.parse(_URL, conn_max_age=600, conn_health_checks=True) if _URL else _SQLITE}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
}

EMAIL_HOST = ""
