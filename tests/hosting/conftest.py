"""Real processes on databases of their own: SQLite, or PostgreSQL when DATABASE_URL is set."""

import pytest

from tests.server import POSTGRES, Site

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="DATABASE_URL is not set")
needs_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="the run without DATABASE_URL covers this")


@pytest.fixture
def new_site(tmp_path):
    """Makes sites that are stopped when the test ends. Two with one name share their data."""
    made = []

    def make(name="site", **environment):
        made.append(Site(tmp_path / name, **environment))
        return made[-1]

    yield make
    for site in made:
        site.stop()


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("running")).start()
    yield site
    site.stop()


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def refused(done):
    assert done.returncode == 1, done.stdout
    assert "Traceback" not in done.stderr
    return done.stderr
