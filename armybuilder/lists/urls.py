from django.urls import path

from . import sources
from .views import builder, files, mine, offer, paste, sharing, update, upload

app_name = "lists"
urlpatterns = [
    path("", mine.home, name="home"),
    path("lists/", mine.mine, name="mine"),
    path("lists/new/", mine.new, name="new"),
    path("lists/upload/", upload.upload, name="upload"),
    path("lists/paste/", paste.paste, name="paste"),
    path("lists/rename-folder/", mine.rename_folder, name="rename-folder"),
    path("lists/<slug:key>/", builder.builder, name="builder"),
    path("lists/<slug:key>/offer/", offer.offer, name="offer"),
    path("lists/<slug:key>/search/", offer.search, name="search"),
    path("lists/<slug:key>/paste/", paste.paste, name="paste-into"),
    path("lists/<slug:key>/rename/", mine.rename, name="rename"),
    path("lists/<slug:key>/delete/", mine.delete, name="delete"),
    path("lists/<slug:key>/bring-back/", mine.bring_back, name="bring-back"),
    path("lists/<slug:key>/share/", sharing.share, name="share"),
    path("lists/<slug:key>/update/", update.preview, name="update"),
    path("s/<slug:key>/", sharing.read_only, {"find": sources.shared}, name="shared"),
]
spreadsheet_views = [
    path("list.xlsx", files.spreadsheet, {"extension": "xlsx"}, name="xlsx"),
    path("list.csv", files.spreadsheet, {"extension": "csv"}, name="csv"),
]
list_views = [
    path("list.json", files.list_file, name="file"),
    path("copy/", sharing.copy, name="copy"),
    *spreadsheet_views,
]
