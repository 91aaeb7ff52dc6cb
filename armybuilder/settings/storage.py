"""Where things are kept: the data folder, the secret key and the database."""

import secrets
from importlib.util import find_spec
from pathlib import Path

import dj_database_url
from filelock import FileLock
from platformdirs import user_data_path

from . import environment

DATA_DIR = Path(environment.text("ARMYBUILDER_DATA_DIR") or user_data_path("armybuilder", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()
STATIC_ROOT = DATA_DIR / "static"
#: None when the key comes from the environment.
SECRET_KEY_FILE = None if environment.text("ARMYBUILDER_SECRET_KEY") else DATA_DIR / "secret-key"


def _generated_key(path: Path) -> str:
    with FileLock(DATA_DIR / "secret-key.lock"):
        if not path.exists() or not path.read_text().strip():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    STATIC_ROOT.mkdir(exist_ok=True)
    SECRET_KEY = _generated_key(SECRET_KEY_FILE) if SECRET_KEY_FILE else environment.text("ARMYBUILDER_SECRET_KEY")
except OSError as _unusable:
    raise environment.wrong("ARMYBUILDER_DATA_DIR", f"cannot write in {DATA_DIR} ({_unusable.strerror}).") from None


def _sqlite(path: Path | str) -> dj_database_url.DBConfig:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A writer must take its lock at the start, and wait for it, or a second writer fails as "locked".
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _from_url(url: str) -> dj_database_url.DBConfig:
    try:
        database = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError:
        database = {}
    if database.get("ENGINE") == "django.db.backends.sqlite3":
        return _sqlite(database["NAME"])
    if database.get("ENGINE") != "django.db.backends.postgresql":
        # The value may hold a password, so it is not repeated.
        form = "postgres://USER:PASSWORD@HOST:PORT/NAME"
        raise environment.wrong("DATABASE_URL", f"use the form {form}, with marks in the password percent-encoded.")
    if not find_spec("psycopg"):
        raise environment.wrong("DATABASE_URL", 'PostgreSQL needs psycopg. Run: pip install "psycopg[binary]"')
    # A database that has gone silent must give "not saved" before the builder stops waiting, at 20 seconds.
    database["OPTIONS"] = {"connect_timeout": 5, "tcp_user_timeout": 10_000, **database.get("OPTIONS", {})}
    return database


_URL = environment.text("DATABASE_URL")
DATABASES = {"default": _from_url(_URL) if _URL else _sqlite(DATA_DIR / "armybuilder.sqlite3")}
