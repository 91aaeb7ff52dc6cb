from django.urls import path

from .views import counts, lists, paste

app_name = "owned"
urlpatterns = [
    path("models/", counts.games, name="games"),
    path("games/<slug:ruleset>/models/", counts.counts, name="counts"),
    path("games/<slug:ruleset>/models/undo/", counts.undo, name="undo"),
    path("games/<slug:ruleset>/models/paste/", paste.paste, name="paste"),
    path("games/<slug:ruleset>/models/lists/", lists.choose, name="choose-list"),
    path("lists/<slug:key>/models/", lists.take, name="from-list"),
    path("lists/<slug:key>/shopping/", lists.shopping, name="shopping"),
]
