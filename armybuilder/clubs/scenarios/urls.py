from django.urls import path

from .views import organising, public, writing

urlpatterns = [
    path("clubs/<slug:key>/scenarios/new/", writing.new, name="new-scenario"),
    path("club-scenarios/<slug:key>/", public.scenario_page, name="scenario"),
    path("club-scenarios/<slug:key>/qr.png", public.qr_code, name="scenario-qr"),
    path("club-scenarios/<slug:key>/edit/", writing.edit, name="edit-scenario"),
    path("club-scenarios/<slug:key>/manage/", organising.manage, name="manage-scenario"),
    path("events/<slug:key>/scenario/", public.of_event, name="event-scenario"),
]
