from django.urls import path

from .views import reference, workshop

app_name = "games"
urlpatterns = [
    path("games/<slug:ruleset>/", reference.catalogue_page, name="catalogue"),
    path("games/<slug:ruleset>/rules/", reference.rules_page, name="rules"),
    path("games/<slug:ruleset>/workshop/<slug:unit>/", workshop.workshop, name="workshop"),
    path("designs/<slug:key>/", workshop.change_design, name="design"),
]
