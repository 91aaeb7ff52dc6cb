from django.urls import path

from . import sources
from .views import builder, mine, sharing, update

app_name = "lists"
urlpatterns = [
    path("", mine.home, name="home"),
    path("lists/", mine.mine, name="mine"),
    path("lists/new/", mine.new, name="new"),
    path("lists/upload/", mine.upload, name="upload"),
    path("lists/<slug:key>/", builder.builder, name="builder"),
    path("lists/<slug:key>/rename/", mine.rename, name="rename"),
    path("lists/<slug:key>/delete/", mine.delete, name="delete"),
    path("lists/<slug:key>/bring-back/", mine.bring_back, name="bring-back"),
    path("lists/<slug:key>/share/", sharing.share, name="share"),
    path("lists/<slug:key>/update/", update.preview, name="update"),
    path("s/<slug:key>/", sharing.read_only, {"find": sources.shared}, name="shared"),
]
readers = [
    path("list.json", sharing.file, name="file"),
    path("copy/", sharing.copy, name="copy"),
]
