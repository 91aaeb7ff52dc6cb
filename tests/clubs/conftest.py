import pytest

from . import world


@pytest.fixture
def olga(db):
    """The organiser."""
    return world.member("olga")


@pytest.fixture
def club(olga):
    return world.start_club(olga)


@pytest.fixture
def event(olga, club):
    return world.announce(olga, club)


@pytest.fixture
def ann(event):
    return world.Player(event, "Ann")


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr("django.utils.timezone.now", lambda: moment)
