"""What may be thrown away. Each step takes small bites, so that a running site never waits long."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils import timezone

from armybuilder.accounts import hooks
from armybuilder.accounts.models import PrivateLink, User
from armybuilder.lists import store
from armybuilder.lists.models import AppliedEdit, ListVersion, SavedList
from units.models import CatalogueRevision, Snapshot

#: A list unedited for this long keeps a short history, and a guest unseen for this long is abandoned.
IDLE = timedelta(days=90)
SHORT_HISTORY = 10
#: Twice as long as a browser keeps an edit that it could send again.
TOKENS_KEPT = timedelta(days=60)
#: A revision is made just before the list that pins it, and must not go in between.
REVISIONS_KEPT = timedelta(hours=1)
_BITE = 500


def prune() -> Iterator[tuple[str, int]]:
    """Each kind of thing, with how many went."""
    now = timezone.now()
    yield "old versions of lists", _trim(SavedList.objects.filter(updated_at__lt=now - IDLE))
    yield "old edit tokens", _delete(AppliedEdit.objects.filter(created_at__lt=now - TOKENS_KEPT))
    yield "expired sessions", _delete(Session.objects.filter(expire_date__lt=now))
    for model, own_prune in hooks.named("prune"):
        yield str(model._meta.verbose_name_plural), own_prune()
    # After the frozen lists, which pin revisions. Each that goes may free its origin or parent for the next bite.
    in_no_history = CatalogueRevision.objects.filter(Q(catalogue=None) | Q(number=None))
    yield "unused catalogue revisions", _delete(_unused(in_no_history.filter(created_at__lt=now - REVISIONS_KEPT)))
    yield "unused catalogue snapshots", _delete(_unused(Snapshot.objects.all()))
    # Last, because the others may have been all that pointed at a guest.
    yield "abandoned empty guests", _delete(_empty_guests().filter(last_seen__lt=timezone.localdate() - IDLE))


def _trim(idle: QuerySet[SavedList]) -> int:
    older = ListVersion.objects.filter(saved=OuterRef("pk"), number__lt=OuterRef("cursor") - SHORT_HISTORY)
    dropped = 0
    for pk in list(idle.filter(Exists(older)).values_list("pk", flat=True)):
        with transaction.atomic():
            if saved := idle.select_for_update().filter(pk=pk).first():
                dropped += store.trim_history(saved, SHORT_HISTORY)
    return dropped


def _empty_guests() -> QuerySet[User]:
    guests = User.objects.filter(is_guest=True)
    for relation in hooks.pointing_at_users():
        if relation.related_model is not PrivateLink:
            rows = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            guests = guests.exclude(Exists(rows))
    return guests


def _unused(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Those that no foreign key points at, in whichever app."""
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            pointing = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            rows = rows.exclude(Exists(pointing))
    return rows.only("pk")


def _delete(rows: QuerySet[Any]) -> int:
    dropped = 0
    while keys := list(rows.values_list("pk", flat=True)[:_BITE]):
        with transaction.atomic():
            # Locked first and asked again after, so that a guest who has just come back is kept.
            list(rows.model._base_manager.select_for_update().filter(pk__in=keys).values_list("pk"))
            dropped += rows.filter(pk__in=keys).delete()[1].get(rows.model._meta.label, 0)
    return dropped
