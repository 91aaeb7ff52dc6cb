"""Ways for a running site's own database to fail, each mended on the way out."""

import sys
from contextlib import contextmanager

import pytest

from tests.server import on_postgres

_FULL = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$;
DO $$ DECLARE name text; BEGIN
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
    EXECUTE format('CREATE TRIGGER full_disk BEFORE INSERT OR UPDATE ON %I EXECUTE FUNCTION full_disk()', name);
  END LOOP;
END $$
"""


@contextmanager
def full(site):
    """SQLite's server may write no file. PostgreSQL answers each write as it does when its disk is full."""
    if site.database_url:
        import psycopg

        with psycopg.connect(site.database_url, autocommit=True) as connection:
            connection.execute(_FULL)
            try:
                yield
            finally:
                connection.execute("DROP FUNCTION full_disk CASCADE")
        return
    if sys.platform != "linux":
        pytest.skip("Only Linux can limit a running process.")
    import resource

    before = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def down(site):
    name = site.database_url.partition("?")[0].rpartition("/")[2]
    on_postgres(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    on_postgres(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'")
    try:
        yield
    finally:
        on_postgres(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
