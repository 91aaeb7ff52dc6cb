from django.urls import path

from . import views

app_name = "printing"
urlpatterns = [path("games/<slug:ruleset>/reference/", views.reference, name="reference")]
list_views = [
    path("print/", views.roster, name="roster"),
    path("cards/", views.cards, name="cards"),
    path("counters/", views.counters, name="counters"),
    path("counters/<int:number>.svg", views.counter_file, name="counter-file"),
    path("reference/", views.list_reference, name="reference"),
    path("text/", views.text, name="text"),
]
