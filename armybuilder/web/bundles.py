"""The static files that are sent as one. Joined, they compress better and take fewer requests."""

#: Each bundle's files, in the order that they load. A rule or script in `every-page` must leave other pages alone.
BUNDLES = {
    "every-page.css": (
        "site.css",
        "controls.css",
        "components.css",
        "units.css",
        "lists.css",
        "builder.css",
        "games.css",
        "vehicles.css",
        "odds.css",
        "solver.css",
        "clubs.css",
        "battles.css",
    ),
    "every-page.js": (
        "js/site.js",
        "js/patch.js",
        "js/offline.js",
        "js/terms.js",
        "js/search.js",
        "js/outbox.js",
        "js/unsent-edits.js",
        "js/sheet-progress.js",
        "js/printing.js",
        "js/surprise.js",
        "js/clubs.js",
    ),
    "builder-page.js": (
        "js/builder-tabs.js",
        "js/builder-filters.js",
        "js/builder-typing.js",
        "js/builder-counts.js",
        "js/builder-place.js",
        "js/builder.js",
    ),
    "battle-page.js": (
        "js/battle-tracks.js",
        "js/battle-view.js",
        "js/battle-marking.js",
        "js/battle.js",
    ),
}
