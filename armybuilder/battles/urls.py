from django.urls import path

from .views import marks, odds

app_name = "battles"
urlpatterns = [
    path("battles/<slug:key>/marks/", marks.marks, name="marks"),
    path("battles/<slug:key>/news/", marks.news, name="news"),
    path("watch/<slug:key>/news/", marks.watch_news, name="watch-news"),
    path("battles/<slug:key>/odds/", odds.odds, name="odds"),
    path("watch/<slug:key>/odds/", odds.watch_odds, name="watch-odds"),
]
