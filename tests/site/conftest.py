import pytest

from tests.player import Player


@pytest.fixture
def player(db):
    """A guest with a new Ogre/G.E.V. list."""
    return Player().start()
