"""Every view of a list that does not care where the list comes from. See `lists.sources`."""

from .lists import urls as lists
from .odds import urls as odds
from .table import urls as table
from .vehicles import urls as vehicles

app_name = "readers"
urlpatterns = [*lists.readers, *vehicles.readers, *table.readers, *odds.readers]
