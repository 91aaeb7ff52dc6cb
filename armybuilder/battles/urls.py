from django.urls import path

from .views import api, ending, join, marks, mine, odds, people, sheet, start

app_name = "battles"
urlpatterns = [
    path("battles/<slug:key>/", sheet.battle, name="battle"),
    path("watch/<slug:key>/", sheet.watch, name="watch"),
    path("battles/<slug:key>/marks/", marks.marks, name="marks"),
    path("battles/<slug:key>/news/", marks.news, name="news"),
    path("watch/<slug:key>/news/", marks.watch_news, name="watch-news"),
    path("battles/<slug:key>/odds/", odds.odds, name="odds"),
    path("watch/<slug:key>/odds/", odds.watch_odds, name="watch-odds"),
    path("battles/", mine.mine, name="mine"),
    path("battles/<slug:key>/delete/", mine.delete, name="delete"),
    path("battles/<slug:key>/add-list/", start.add_list, name="add-list"),
    path("battles/<slug:key>/invite/", people.invite, name="invite"),
    path("battles/<slug:key>/spectators/", people.spectators, name="spectators"),
    path("battles/<slug:key>/names/", people.names, name="names"),
    path("battles/<slug:key>/result/", ending.result, name="result"),
    path("battles/<slug:key>/end/", ending.end, name="end"),
    path("battles/<slug:key>/reopen/", ending.reopen, name="reopen"),
    path("watch/<slug:key>/result/", ending.watch_result, name="watch-result"),
    path("join/<slug:key>/", join.join, name="join"),
    path("api/v1/play", api.play, name="api"),
]
list_views = [path("play/", start.play, name="play")]
