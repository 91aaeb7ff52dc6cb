from django.urls import path

from .views import catalogue, rules, workshop

app_name = "games"
urlpatterns = [
    path("games/<slug:ruleset>/", catalogue.catalogue_page, name="catalogue"),
    path("games/<slug:ruleset>/rules/", rules.rules_page, name="rules"),
    path("games/<slug:ruleset>/workshop/<slug:unit>/", workshop.workshop, name="workshop"),
    path("designs/<slug:key>/", workshop.change_design, name="design"),
]
