from django.urls import path

from .views import deadline, desk, pairing, printed, public

urlpatterns = [
    path("events/<slug:key>/rounds/", desk.rounds_page, name="rounds"),
    path("events/<slug:key>/rounds/pair/", desk.pair_page, name="pair"),
    path("events/<slug:key>/rounds/<int:number>/print/", printed.pairings_sheet, name="pairings-print"),
    path("events/<slug:key>/standings/", public.standings_page, name="standings"),
    path("events/<slug:key>/standings.xlsx", public.standings_workbook, name="standings-workbook"),
    path("events/<slug:key>/rounds/<int:number>/", public.round_page, name="round"),
    path("events/<slug:key>/next-deadline/", deadline.new_deadline, name="new-deadline"),
    path("pairings/<slug:key>/", pairing.pairing_page, name="pairing"),
]
