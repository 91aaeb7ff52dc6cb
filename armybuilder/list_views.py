"""Every view of a list that does not care where the list comes from. See `lists.sources`."""

from .battles import urls as battles
from .lists import urls as lists
from .odds import urls as odds
from .printing import urls as printing

# As release 0.1.0 named it. Routes are reversed by the namespace of their mount.
app_name = "readers"
urlpatterns = [*lists.list_views, *printing.list_views, *odds.list_views, *battles.list_views]
