"""Saving a draft, publishing it, correcting it and withdrawing it. Each change is made under the club's lock."""

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from units import catalogues
from units.models import CatalogueRevision
from units.rules import itemfile, scenarios
from units.rules.refusal import Refusal
from units.rules.scenarios import Scenario

from ..access import SCENARIOS
from ..events.scenarios import standing
from ..events.terms import faults_of_fixed_units
from ..models import Club, ClubScenario


def locked(row: ClubScenario) -> ClubScenario:
    """As it stands now. The caller is in a transaction."""
    row.club.lock()
    return get_object_or_404(SCENARIOS, pk=row.pk)


def save_draft(draft: ClubScenario, scenario: Scenario, revision: CatalogueRevision, note: str) -> None:
    """The draft is new, or the caller has it `locked`."""
    if draft.published_at:
        raise Refusal("This version has been published since you opened it, so it cannot change.")
    draft.name = scenario.name
    draft.document = scenarios.write(scenario)
    draft.revision = revision
    draft.note = note
    draft.withdrawn_at = None
    draft.save()


def faults(draft: ClubScenario) -> list[str]:
    """What keeps it from being published."""
    scenario = draft.scenario
    found = []
    if not scenario.briefing:
        found.append("It has no briefing.")
    if not scenario.victory:
        found.append("It does not say how it is won.")
    if not scenario.credit:
        found.append("It names no author.")
    catalogue = catalogues.load(draft.revision)
    for side in scenario.sides:
        found += [f"The fixed units of {side.name}: {fault}" for fault in faults_of_fixed_units(side, catalogue)]
    return found


def digest(row: ClubScenario) -> str:
    """Names all that publishing would freeze."""
    return itemfile.digest([row.document, row.revision_id, row.note])


@transaction.atomic
def publish(draft: ClubScenario, seen: str) -> ClubScenario:
    """`seen` is the digest of the draft as it was previewed. Publishing it twice publishes it once."""
    draft = locked(draft)
    if seen != digest(draft):
        raise Refusal("The draft has changed since you were shown it. Nothing was published: read it again.")
    if draft.published_at:
        return draft
    if draft.withdrawn_at:
        raise Refusal("This draft has been discarded. Bring it back first.")
    if found := faults(draft):
        raise Refusal(f"Not published. {' '.join(found)}")
    if last := draft.versions.last():
        if last.withdrawn_at:
            raise Refusal("The scenario that this corrects is withdrawn. Bring that back first.")
        if (last.document, last.revision_id) == (draft.document, draft.revision_id):
            raise Refusal(f"Nothing differs from version {last.number}, so there is no correction to publish.")
    draft.versions.update(latest=False)
    draft.latest = True
    draft.published_at = timezone.now()
    draft.save()
    return draft


@transaction.atomic
def correction_of(row: ClubScenario) -> ClubScenario:
    """The draft of the next version. It starts as a copy of the last, unless someone has begun it already."""
    last = locked(row).versions.last()
    if last is None or last.withdrawn_at:
        raise Refusal("Only a published scenario can be corrected.")
    next_version = {"series": last.series, "number": last.number + 1}
    ClubScenario.objects.filter(**next_version).exclude(withdrawn_at=None).delete()
    same = {"club": last.club, "name": last.name, "revision": last.revision, "document": last.document}
    return ClubScenario.objects.get_or_create(**next_version, defaults=same)[0]


@transaction.atomic
def withdraw(row: ClubScenario, because: str) -> None:
    """Every published version goes. Their addresses stay, and say so."""
    locked(row).versions.filter(withdrawn_at=None).update(withdrawn_at=timezone.now(), withdrawn_because=because)


@transaction.atomic
def discard(draft: ClubScenario) -> None:
    draft = locked(draft)
    if draft.published_at:
        raise Refusal("It has been published since you looked, so it can only be withdrawn.")
    draft.withdrawn_at = timezone.now()
    draft.save()


@transaction.atomic
def bring_back(row: ClubScenario) -> None:
    """Undo a withdrawal, or the discarding of a draft."""
    row = locked(row)
    rows = row.versions if row.published_at else ClubScenario.objects.filter(pk=row.pk)
    rows.update(withdrawn_at=None, withdrawn_because="")


def listed(club: Club, *, with_drafts: bool) -> QuerySet[ClubScenario]:
    return _last_of_each(club).filter(withdrawn_at=None) if with_drafts else standing(club)


def put_away(club: Club) -> QuerySet[ClubScenario]:
    """Withdrawn scenarios and discarded drafts."""
    return _last_of_each(club).exclude(withdrawn_at=None)


def _last_of_each(club: Club) -> QuerySet[ClubScenario]:
    """Drafts, then each scenario's latest version."""
    rows = club.scenarios.filter(Q(latest=True) | Q(published_at=None)).select_related("revision").defer("document")
    return rows.order_by(F("published_at").desc(nulls_first=True), "-pk")
