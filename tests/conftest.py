import hypothesis
import pytest
from hypothesis.internal.conjecture import providers

from units import catalogues

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")
# Hypothesis also draws the literals of whichever modules are imported, which would make examples depend on test order.
providers._get_local_constants = lambda: providers._local_constants


def pytest_itemcollected(item):
    """Marks go by what a test uses, so that none has to remember them."""
    fixtures = set(item.fixturenames)
    starts_a_site = "Site" in vars(item.module) or bool(fixtures & {"browser", "webkit", "new_site", "running"})
    if starts_a_site:
        item.add_marker(pytest.mark.slow)
    if starts_a_site or item.get_closest_marker("django_db") or fixtures & {"db", "transactional_db"}:
        item.add_marker(pytest.mark.database)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        catalogues.load_built_in()
