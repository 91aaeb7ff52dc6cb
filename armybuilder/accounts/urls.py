from django.urls import path

from . import private_links

app_name = "accounts"
urlpatterns = [
    path("me/", private_links.show, name="private-link"),
    path("me/<slug:key>/", private_links.follow, name="follow-link"),
]
