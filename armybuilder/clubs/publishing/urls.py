from django.urls import include, path

from armybuilder.lists.views.files import stored_file

from . import sources
from .views import feed, organising, public

urlpatterns = [
    path("clubs/<slug:key>/feed.atom", feed.feed, name="feed"),
    path("clubs/<slug:key>/publish/", organising.publish, name="publish"),
    path("clubs/<slug:key>/withdrawn/", organising.withdrawn, name="withdrawn"),
    path("lists/<slug:key>/publish/", organising.from_builder, name="publish-list"),
    path("forces/<slug:key>/", public.force, name="force"),
    path("forces/<slug:key>/qr.png", public.qr_code, name="force-qr"),
    path("forces/<slug:key>/take/", public.copy, name="take-force"),
    path("forces/<slug:key>/manage/", organising.manage, name="manage-force"),
    # The stored files come before the list views, whose own list.json would be written by today's code.
    path("forces/<slug:key>/list.json", stored_file, {"find": sources.frozen_list, "part": "file"}, name="force-file"),
    path(
        "forces/<slug:key>/report.json",
        stored_file,
        {"find": sources.frozen_list, "part": "report"},
        name="force-report",
    ),
    path("forces/<slug:key>/", include("armybuilder.list_views", "published"), {"find": sources.published}),
]
