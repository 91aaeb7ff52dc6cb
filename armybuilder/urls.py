"""Routes. Each app's own `urls` gives its whole paths."""

from django.contrib import admin
from django.urls import include, path

from .lists import sources

_APPS = ("server", "api", "lists", "games", "accounts", "vehicles", "odds", "table", "solver", "clubs")

urlpatterns = [
    *(path("", include(f"armybuilder.{app}.urls")) for app in _APPS),
    path("lists/<slug:key>/", include("armybuilder.readers", "own"), {"find": sources.own}),
    path("s/<slug:key>/", include("armybuilder.readers", "shared"), {"find": sources.shared}),
    path("admin/", admin.site.urls),
]
