"""Publishing, correcting, withdrawing and finding a club's forces."""

import re

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils import timezone

from armybuilder.lists.models import FrozenList
from units import catalogues
from units.rules import names, registry
from units.rules.finding.units import found
from units.rules.refusal import Refusal

from ..models import Club, PublishedForce

_SHORTEST_PLAYER = 3


@transaction.atomic
def publish(force: PublishedForce, corrects: PublishedForce | None = None) -> PublishedForce:
    """Save a new force, or the next version of one. Sending the same one twice publishes it once."""
    force.club.lock()
    if force.frozen.legal:
        force.waiver = ""
    elif not force.waiver:
        raise Refusal("This list is not legal. Mend it, or record a waiver to publish it all the same.")
    if twin := _published_already(force, corrects):
        return twin
    if corrects:
        corrects.refresh_from_db()
        if corrects.withdrawn_at or not corrects.latest:
            raise Refusal("That force has been withdrawn or corrected since you looked. Open it again.")
        corrects.versions.update(latest=False)
        force.series = corrects.series
        force.number = corrects.number + 1
    force.save()
    return force


@transaction.atomic
def withdraw(force: PublishedForce, because: str) -> None:
    """Every version goes. Their addresses stay, and say so."""
    force.club.lock()
    force.versions.filter(withdrawn_at=None).update(withdrawn_at=timezone.now(), withdrawn_because=because)


@transaction.atomic
def reinstate(force: PublishedForce) -> None:
    force.club.lock()
    force.versions.update(withdrawn_at=None, withdrawn_because="")


def standing(club: Club) -> QuerySet[PublishedForce]:
    """The latest version of each force that is not withdrawn, newest first."""
    return club.forces.filter(latest=True, withdrawn_at=None).select_related("frozen").order_by("-published_at")


def filtered(club: Club, asked: QueryDict) -> QuerySet[PublishedForce]:
    """`game` is a rule set's key, and `q` has words to find in a title, a unit's name or the player's."""
    forces = standing(club).defer(*FrozenList.bulk_of("frozen"))
    if (game := asked.get("game")) in registry.games():
        forces = forces.filter(frozen__ruleset=game)
    words = asked.get("q", "").replace("\x00", "")[:200].split()[:10]
    if not words:
        return forces
    # Players' names are matched here, because SQLite folds case for ASCII only.
    published = set(standing(club).values_list("player", "frozen__ruleset"))
    players = {player for player, _ in published}
    as_written = Q()
    by_players = Q()
    of_units = []
    for word in words:
        named = [player for player in players if names.matches(word, names.folded(player))]
        has_word = Q(frozen__words__contains=names.folded(word)) | Q(player__in=named)
        as_written &= has_word
        # A short word, such as the "V" of "Panzer V", is in someone's name by chance.
        if named and len(word) >= _SHORTEST_PLAYER:
            by_players &= has_word
        else:
            of_units.append(word)
    with_unit = _with_unit(" ".join(of_units), {ruleset for _, ruleset in published})
    return forces.filter(as_written | (by_players & with_unit))


def _with_unit(query: str, rulesets: set[str]) -> Q:
    """The forces that have a built-in unit which the query finds, since a force stores only its units' own names."""
    with_unit = Q(pk__in=[])
    if not names.folded(query):
        return with_unit
    for ruleset in sorted(rulesets & set(registry.games())):
        catalogue = catalogues.built_in(ruleset)
        if units := found(query, list(catalogue.units.values()), catalogue):
            any_name = "|".join(re.escape(names.folded(unit.name)) for unit in units)
            with_unit |= Q(frozen__ruleset=ruleset, frozen__words__regex=f"(^| )({any_name})( |$)")
    return with_unit


def _published_already(force: PublishedForce, corrects: PublishedForce | None) -> PublishedForce | None:
    """The version that says the same in the same place: last of the force that it corrects, or the newest force."""
    if corrects:
        last = corrects.versions.last()
    else:
        last = force.club.forces.filter(number=1, latest=True).order_by("-published_at").first()
    if last and not last.withdrawn_at and _content(last) == _content(force):
        return last
    return None


def _content(force: PublishedForce) -> tuple[str, ...]:
    return force.frozen.file, force.frozen.report, force.player, force.note, force.waiver
