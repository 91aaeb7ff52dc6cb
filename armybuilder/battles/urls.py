from django.urls import path

from .views import marks

app_name = "battles"
urlpatterns = [
    path("battles/<slug:key>/marks/", marks.marks, name="marks"),
    path("battles/<slug:key>/news/", marks.news, name="news"),
    path("watch/<slug:key>/news/", marks.watch_news, name="watch-news"),
]
