from django.urls import path

from .views import api, find, finish, surprise

app_name = "solver"
urlpatterns = [
    path("lists/<slug:key>/finish/", finish.finish, name="finish"),
    path("lists/<slug:key>/finish/search/", finish.search, name="search"),
    path("lists/<slug:key>/finish/apply/", finish.apply, name="apply"),
    path("lists/<slug:key>/finish/budget/", finish.set_budget, name="budget"),
    path("games/<slug:ruleset>/surprise/", surprise.surprise_page, name="surprise"),
    path("games/<slug:ruleset>/find/", find.find, name="find"),
    path("api/v1/complete", api.complete, name="complete"),
    path("api/v1/helicopters", api.helicopters, name="helicopters"),
]
