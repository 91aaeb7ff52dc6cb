from django.urls import include, path

from armybuilder.lists.views.files import stored_file

from . import sources
from .views import board, entry, exports, planning, public, receipts, rulings

urlpatterns = [
    path("clubs/<slug:key>/events/new/", planning.new, name="new-event"),
    path("events/<slug:key>/", public.event_page, name="event"),
    path("events/<slug:key>/event.ics", public.calendar, name="calendar"),
    path("events/<slug:key>/edit/", planning.edit, name="edit-event"),
    path("events/<slug:key>/board/", board.board_page, name="board"),
    path("events/<slug:key>/lists.xlsx", exports.workbook, name="workbook"),
    path("events/<slug:key>/lists.zip", exports.archive, name="archive"),
    path("events/<slug:key>/pack/", exports.pack, name="pack"),
    path("entries/<slug:key>/", entry.entry_page, name="entry"),
    path("entries/<slug:key>/rulings/", rulings.rulings_page, name="rulings"),
    path("entry-links/<slug:key>/", entry.follow_link, name="entry-link"),
    path("receipts/<slug:key>/", receipts.receipt_page, name="receipt"),
    # The stored files come before the list views, whose own list.json would be written by today's code.
    path(
        "receipts/<slug:key>/list.json", stored_file, {"find": sources.frozen_list, "part": "file"}, name="receipt-file"
    ),
    path(
        "receipts/<slug:key>/report.json",
        stored_file,
        {"find": sources.frozen_list, "part": "report"},
        name="receipt-report",
    ),
    path("receipts/<slug:key>/", include("armybuilder.list_views", "submitted"), {"find": sources.submitted}),
]
