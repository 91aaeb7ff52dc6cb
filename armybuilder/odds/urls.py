from django.urls import path

from . import views

app_name = "odds"
urlpatterns = [
    path("api/v1/odds", views.api, name="api"),
    path("games/<slug:ruleset>/odds/", views.game_odds, name="game"),
]
list_views = [
    path("odds/", views.list_odds, name="odds"),
    path("match-up/", views.list_match_up, name="match-up"),
]
