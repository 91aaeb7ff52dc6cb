from django.urls import path

from . import views

app_name = "scenarios"
urlpatterns = [
    path("games/<slug:ruleset>/scenarios/", views.of_game, name="game"),
    path("games/<slug:ruleset>/scenarios/<slug:scenario>/", views.shipped, name="scenario"),
]
