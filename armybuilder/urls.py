"""Routes. Each app's own `urls` gives its whole paths."""

from django.contrib import admin
from django.urls import include, path

from .lists import sources
from .lists.locations import OWN, SHARED

urlpatterns = [
    path("", include("armybuilder.server.urls")),
    path("", include("armybuilder.api.urls")),
    path("", include("armybuilder.lists.urls")),
    path("", include("armybuilder.games.urls")),
    path("", include("armybuilder.accounts.urls")),
    path("", include("armybuilder.vehicles.urls")),
    path("", include("armybuilder.odds.urls")),
    # Its routes reverse as "printing:…", and as "table:…", which is how release 0.1.0 named them.
    path("", include("armybuilder.printing.urls", "table")),
    path("", include("armybuilder.solver.urls")),
    path("", include("armybuilder.owned.urls")),
    path("", include("armybuilder.battles.urls")),
    path("", include("armybuilder.scenarios.urls")),
    path("", include("armybuilder.clubs.urls")),
    path("lists/<slug:key>/", include("armybuilder.list_views", OWN.namespace), {"find": sources.own}),
    path("s/<slug:key>/", include("armybuilder.list_views", SHARED.namespace), {"find": sources.shared}),
    path("admin/", admin.site.urls),
]
