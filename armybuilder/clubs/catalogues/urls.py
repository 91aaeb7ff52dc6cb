from django.urls import path

from .views import drafts, home_made, items, published, sheets

urlpatterns = [
    path("clubs/<slug:key>/catalogues/new/", drafts.new, name="new-catalogue"),
    path("club-catalogues/<slug:key>/", published.catalogue, name="catalogue"),
    path("club-catalogues/<slug:key>/draft/", drafts.draft_page, name="draft"),
    path("club-catalogues/<slug:key>/draft/item/", items.item_page, name="item"),
    path("club-catalogues/<slug:key>/draft/home-made/", home_made.take_home_made, name="home-made"),
    path("club-catalogues/<slug:key>/draft/review/", drafts.review, name="review"),
    path("club-catalogues/<slug:key>/draft/units.xlsx", sheets.export, name="draft-workbook"),
    path("club-catalogues/<slug:key>/draft/import/", sheets.upload, name="import"),
    path("club-catalogues/<slug:key>/draft/import/<slug:sheet>/", sheets.preview, name="import-preview"),
]
