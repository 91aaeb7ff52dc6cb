import pytest

from armybuilder.accounts.models import User
from armybuilder.lists import store
from tests.support import report_of
from units import catalogues


@pytest.fixture
def save(db, client):
    """Saves a list file as the client's own, and gives the saved list."""
    owner = User.objects.create(username="player")
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")

    def saved(raw, revision=None):
        army = report_of(raw).army
        return store.create(owner, army, revision or catalogues.built_in_revision(army.ruleset))

    return saved
