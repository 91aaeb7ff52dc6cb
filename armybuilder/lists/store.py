"""The one module that writes lists. Every change is a new version, made under a lock on the list."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from armybuilder.accounts.models import User
from units import catalogues
from units.models import CatalogueRevision
from units.models.keys import new_key
from units.rules import limits, registry
from units.rules.checks import used_keys
from units.rules.force import Force
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList, check_size

from . import changes, documents
from .drafts import Draft
from .models import AppliedEdit, ListVersion, SavedList
from .scenarios import KEPT, Assignment

#: How many edits can be undone, at least.
HISTORY = 100
_TRIM_EVERY = 20
# Leaves room for the catalogue entries, so that whatever is built here can be downloaded and opened again.
_MOST_BYTES = limits.FILE_BYTES * 3 // 4
# A list up to this size is stored whole in each version, which is quicker to read. A larger one stores what changed.
_MOST_BYTES_WHOLE = 64 * 1024


class Step(Enum):
    UNDO = -1
    REDO = 1


@dataclass(frozen=True)
class Edit:
    #: Gives the next draft with its label, or raises `Refusal`.
    action: Callable[[Draft], Draft] | Step
    #: Names this edit, so that it applies once however often it is sent. At most 64 characters.
    token: str = field(default_factory=new_key)


@dataclass
class Outcome:
    draft: Draft
    #: What the last edit did, in words.
    said: str = ""
    refusals: list[Refusal] = field(default_factory=list)


@transaction.atomic
def create(owner: User, army: ArmyList, revision: CatalogueRevision, assignment: Assignment | None = None) -> SavedList:
    """With an `assignment`, the list remembers which side of which scenario it is for."""
    side_key = assignment.key_in(registry.game(army.ruleset)) if assignment else ""
    kept_side = assignment.write() if assignment and side_key == KEPT else None
    saved = SavedList.objects.create(owner=owner, ruleset=army.ruleset, kept_side=kept_side)
    saved.versions.create(number=1, document=documents.write(army), revision=revision, side_key=side_key)
    return saved


def copy(owner: User, army: ArmyList, revision: CatalogueRevision, assignment: Assignment | None = None) -> SavedList:
    """A list with the same numbers. Of another player's own catalogue it takes only what it uses."""
    if revision.catalogue is None or revision.catalogue.owner_id not in (None, owner.pk):
        theirs = catalogues.load(revision)
        used = (theirs.items[key] for key in used_keys(Force(army, theirs)))
        revision = catalogues.pin(catalogues.built_in(army.ruleset).overlaid(used, theirs.name, theirs.revision))
    return create(owner, army, revision, assignment)


@transaction.atomic
def apply(user: User | None, key: str, edits: Sequence[Edit]) -> Outcome:
    """Apply edits in order to the list as it now stands. One that is refused changes nothing."""
    saved = _locked(user, key)
    outcome = Outcome(_at_cursor(saved))
    tokens = [edit.token for edit in edits]
    done = set(AppliedEdit.objects.filter(saved=saved, token__in=tokens).values_list("token", flat=True))
    applied = []
    for edit in edits:
        if edit.token in done:
            continue
        before = saved.cursor
        try:
            _apply(edit, outcome)
        except Refusal as refusal:
            outcome.refusals.append(refusal)
        done.add(edit.token)
        applied.append(AppliedEdit(saved=saved, token=edit.token))
        if saved.cursor != before:
            saved.updated_at = timezone.now()
    if applied:
        AppliedEdit.objects.bulk_create(applied)
        saved.save(update_fields=["cursor", "latest", "updated_at"])
    return outcome


@transaction.atomic
def set_deleted(user: User | None, key: str, deleted: bool) -> Draft:
    """A deleted list is kept, so that its owner can bring it back."""
    saved = _locked(user, key, deleted_too=True)
    saved.deleted_at = timezone.now() if deleted else None
    saved.save(update_fields=["deleted_at"])
    return _at_cursor(saved)


@transaction.atomic
def set_shared(user: User | None, key: str, shared: bool) -> None:
    """A link that was revoked never works again: sharing anew makes another."""
    saved = _locked(user, key)
    saved.share_key = (saved.share_key or new_key()) if shared else None
    saved.save(update_fields=["share_key"])


@transaction.atomic
def set_folder(user: User | None, key: str, folder: str) -> None:
    """Filing a list is no edit: it makes no version, and the list keeps its place among the latest."""
    saved = _locked(user, key)
    saved.folder = folder
    saved.save(update_fields=["folder"])


def rename_folder(user: User | None, old: str, new: str) -> None:
    """Deleted lists move too, so that one that is brought back is still with the rest."""
    if user is not None and old:
        SavedList.objects.filter(owner=user, folder=old).update(folder=new)


def _locked(user: User | None, key: str, *, deleted_too: bool = False) -> SavedList:
    # On SQLite the transaction itself is the lock.
    saved = get_object_or_404(SavedList.objects.select_for_update(), key=key)
    if user is None or saved.owner_id != user.pk:
        raise Http404
    if saved.deleted_at and not deleted_too:
        raise Http404
    return saved


def _at_cursor(saved: SavedList) -> Draft:
    return Draft.of(saved.versions.select_related("revision").get(number=saved.cursor))


def _apply(edit: Edit, outcome: Outcome) -> None:
    draft = outcome.draft
    saved = draft.saved
    if edit.action is Step.UNDO:
        outcome.said = f"Undone: {draft.label}" if draft.label else "Nothing to undo"
        if draft.label:
            saved.cursor -= 1
            outcome.draft = _at_cursor(saved)
    elif edit.action is Step.REDO:
        outcome.said = "Nothing to redo"
        if saved.cursor < saved.latest:
            saved.cursor += 1
            outcome.draft = _at_cursor(saved)
            outcome.said = f"Redone: {outcome.draft.label}"
    else:
        after = edit.action(replace(draft, label="Changed the list"))
        old, new = documents.write(draft.army), documents.write(after.army)
        # Lists that are equal may still differ in their ids and designs, which only the documents show.
        is_changed = after.army != draft.army or new != old
        if is_changed or after.revision != draft.revision or after.side_key != draft.side_key:
            check_size(after.army)
            size = _size(new)
            if size > _MOST_BYTES and size > _size(old):
                raise Refusal("The list would be too large for a list file, whose limit is 2 MB. Shorten some notes.")
            if size > _MOST_BYTES_WHOLE:
                _append(saved, after, document={}, change=changes.between(old, new))
            else:
                _append(saved, after, document=new, change=None)
            outcome.draft, outcome.said = after, after.label


def _size(document: dict[str, Any]) -> int:
    return len(json.dumps(document, ensure_ascii=False).encode())


def _append(saved: SavedList, draft: Draft, *, document: dict[str, Any], change: changes.Change | None) -> None:
    if saved.latest > saved.cursor:
        saved.versions.filter(number__gt=saved.cursor).delete()
    saved.cursor = saved.latest = saved.cursor + 1
    ListVersion.objects.create(
        saved=saved,
        number=saved.cursor,
        document=document,
        change=change,
        revision=draft.revision,
        label=draft.label,
        side_key=draft.side_key,
    )
    if saved.cursor > HISTORY and saved.cursor % _TRIM_EVERY == 0:
        trim_history(saved, HISTORY)


def trim_history(saved: SavedList, keep: int) -> int:
    """Keep `keep` edits to undo, and return how many versions went. The caller holds the list's lock."""
    oldest = saved.cursor - keep
    first = saved.versions.filter(number=oldest)
    was_whole = first.filter(change__isnull=True).update(label="")
    if not was_whole and (version := first.first()):
        first.update(label="", document=version.document, change=None)
    return saved.versions.filter(number__lt=oldest).delete()[0]
