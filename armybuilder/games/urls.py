from django.urls import path

from .views import catalogue, home_units, rules, workshop

app_name = "games"
urlpatterns = [
    path("games/<slug:ruleset>/", catalogue.catalogue_page, name="catalogue"),
    path("games/<slug:ruleset>/rules/", rules.rules_page, name="rules"),
    path("games/<slug:ruleset>/workshop/<slug:unit>/", workshop.workshop, name="workshop"),
    path("games/<slug:ruleset>/design/", home_units.unit_workshop, name="unit-workshop"),
    path("games/<slug:ruleset>/my-units/", home_units.my_units, name="my-units"),
    path("designs/<slug:key>/", workshop.change_design, name="design"),
]
