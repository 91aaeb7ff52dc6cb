from django.urls import include, path

from .views import clubs, organisers

app_name = "clubs"
urlpatterns = [
    path("clubs/", clubs.index, name="index"),
    path("clubs/new/", clubs.new, name="new"),
    path("clubs/<slug:key>/", clubs.club_page, name="club"),
    path("clubs/<slug:key>/settings/", organisers.settings, name="settings"),
    path("clubs/<slug:key>/events/", clubs.events, name="events"),
    path("invitations/<slug:key>/", organisers.invitation, name="invitation"),
    path("", include("armybuilder.clubs.catalogues.urls")),
    path("", include("armybuilder.clubs.publishing.urls")),
    path("", include("armybuilder.clubs.scenarios.urls")),
    path("", include("armybuilder.clubs.events.urls")),
    path("", include("armybuilder.clubs.rounds.urls")),
]
