from django.urls import path

from .views import deadline, pairing, public

urlpatterns = [
    path("events/<slug:key>/standings/", public.standings_page, name="standings"),
    path("events/<slug:key>/standings.xlsx", public.standings_workbook, name="standings-workbook"),
    path("events/<slug:key>/rounds/<int:number>/", public.round_page, name="round"),
    path("events/<slug:key>/next-deadline/", deadline.new_deadline, name="new-deadline"),
    path("pairings/<slug:key>/", pairing.pairing_page, name="pairing"),
]
