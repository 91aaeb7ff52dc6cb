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


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        catalogues.load_built_in()
