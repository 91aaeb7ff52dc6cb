"""Who had a unit and from when, set against a list's nations and year."""

from collections.abc import Iterator

from .. import remedies
from ..catalogue import Item
from ..fields import Names, Values
from ..force import Force, Piece
from ..problems import Problem, Remedy, warning
from ..wording import listed
from .kinds import NATIONS

_USUAL_SPELLINGS = {nation.lower(): nation for nation in NATIONS}


def usual_spelling(nation: str) -> str:
    return _USUAL_SPELLINGS.get(nation.lower(), nation)


def nations_of(stats: Values) -> list[str]:
    """A vehicle's one nation, or a squad's several. Empty for a unit that any nation fields."""
    if "nations" in stats:
        return Names.values(stats["nations"])
    return [stats["nation"]] if stats["nation"] else []


def wrong_nation(stats: Values, settings: Values) -> bool:
    """Whether none of the list's nations had it. Case does not matter."""
    if not settings["nations"]:
        return False
    own = {nation.lower() for nation in nations_of(stats)}
    return bool(own) and own.isdisjoint(nation.lower() for nation in settings["nations"])


def too_late(stats: Values, settings: Values) -> bool:
    return settings["year"] is not None and stats["year"] is not None and stats["year"] > settings["year"]


def why_unsuited(stats: Values, settings: Values) -> str:
    if wrong_nation(stats, settings):
        return "Another nation"
    return f"Not until {stats['year']}" if too_late(stats, settings) else ""


def squads_suit_the_scenario(force: Force) -> Iterator[Problem]:
    """Only a warning, since weapons were lent and captured, and these facts are recalled."""
    settings = force.settings
    for piece in force.of_kind("infantry"):
        stats = piece.item.stats
        if wrong_nation(stats, settings):
            code = "infantry-nation"
            fault = f"was used by {listed(nations_of(stats))}, not {' or '.join(settings['nations'])}"
        elif too_late(stats, settings):
            code = "infantry-year"
            fault = f"arrives in {stats['year']}, after {settings['year']}"
        else:
            continue
        message = f"{piece.name} {fault}. Keep it only if the scenario calls for it."
        yield warning(code, message, rule="Scenario", piece=piece, remedy=_replacement(force, piece))


def _replacement(force: Force, piece: Piece) -> Remedy:
    """The most similar squad that the list may take freely."""
    catalogue = force.catalogue
    own = piece.item.stats

    def is_free_to_take(item: Item) -> bool:
        return item.cap is None and not why_unsuited(item.stats, force.settings)

    def unlikeness(item: Item) -> tuple[object, ...]:
        other = item.stats
        return (
            other["class"] != own["class"],
            other["one_shot"] != own["one_shot"],
            abs(other["offense_vs_armour"] - own["offense_vs_armour"]),
            abs(other["points"] - own["points"]),
        )

    squads = catalogue.remembered("squads on offer", lambda: catalogue.offered_of_kind("infantry"))
    nearest = min(filter(is_free_to_take, squads), key=unlikeness, default=None)
    return remedies.swap(piece, nearest) if nearest else remedies.remove(force, piece)
