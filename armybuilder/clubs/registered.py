"""What clubs add to other apps' pages, and the addresses at which they find a list."""

from collections.abc import Iterator

from django.urls import reverse

from armybuilder.battles import pages as battle_pages
from armybuilder.battles import seals
from armybuilder.battles.access import SHARED_SIDES
from armybuilder.lists import addresses
from armybuilder.lists.pages import (
    ACTIONS,
    BUILDER_PANELS,
    FIXED_SETTINGS_WARNINGS,
    MY_LISTS_PANELS,
    OPENING_PANELS,
    SETTINGS_FIXED,
    ListPage,
)
from armybuilder.scenarios import page as scenario_page
from armybuilder.web.registry import SITE_LINKS, Link

from .events import panels
from .events.pages import BOARD_PANELS, ENTRY_PANELS, EVENT_PANELS
from .events.sources import SUBMITTED, readable_keys, submitted
from .models import Organiser
from .publishing.sources import PUBLISHED, published
from .rounds.battle_panel import back_to_the_pairing, offer_the_scores
from .rounds.battles import shared_side
from .rounds.desk import on_the_board
from .rounds.entry_panel import own_rounds
from .rounds.event_panel import current_round
from .scenarios.in_the_builder import on_opening
from .scenarios.links import for_organisers

addresses.register(PUBLISHED, published)
addresses.register(SUBMITTED, submitted)

BUILDER_PANELS.register("head", order=10)(panels.in_the_builder)
OPENING_PANELS.register("head", order=10)(on_opening)
SETTINGS_FIXED.register("events", order=10)(panels.fixes_the_settings)
FIXED_SETTINGS_WARNINGS.register("events", order=10)(panels.off_the_limits)
MY_LISTS_PANELS.register("after the lists", order=10)(panels.my_entries)
EVENT_PANELS.register("rounds", order=10)(current_round)
BOARD_PANELS.register("rounds", order=10)(on_the_board)
ENTRY_PANELS.register("rounds", order=10)(own_rounds)
SHARED_SIDES.register("events", order=10)(shared_side)
battle_pages.ACTIONS.register("battle", order=5)(back_to_the_pairing)
battle_pages.RESULT_PANELS.register("events", order=10)(offer_the_scores)
seals.READABLE.register("events", order=10)(readable_keys)
scenario_page.ACTIONS.register("club", order=10)(for_organisers)


@SITE_LINKS.register("main", order=20)
def clubs(_: None) -> Iterator[Link]:
    yield Link("Clubs", reverse("clubs:index"))


@ACTIONS.register("club", order=10)
def publish(page: ListPage) -> Iterator[Link]:
    if page.draft and Organiser.objects.filter(user=page.draft.saved.owner_id).exists():
        yield Link("Publish", reverse("clubs:publish-list", args=[page.draft.saved.key]))
