from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.http import QueryDict
from django.utils import timezone

from armybuilder.accounts import data
from armybuilder.accounts.models import Allowance, PrivateLink, User
from armybuilder.catalogues import personal
from armybuilder.lists import drafts, store
from armybuilder.lists.builder import operations
from armybuilder.lists.models import AppliedEdit, SavedList
from armybuilder.server.pruning import prune
from units import catalogues
from units.models import Catalogue, CatalogueRevision, Design, Snapshot
from units.rules.tree import ArmyList

pytestmark = pytest.mark.django_db


def ago(days):
    return timezone.now() - timedelta(days=days)


def guest(name, unseen=91, is_guest=True):
    user = User.objects.create(username=name, is_guest=is_guest, last_seen=ago(unseen).date())
    PrivateLink.objects.create(user=user)
    return user


def do(saved, edit, times):
    edits = [store.Edit(operations.action(QueryDict(f"do={edit}"))) for _ in range(times)]
    return store.apply(saved.owner, saved.key, edits)


def with_tanks(owner, tanks):
    saved = store.create(owner, ArmyList("gev"), catalogues.built_in_revision("gev"))
    do(saved, "add::heavy-tank", tanks)
    return saved


def tanks_in(saved):
    return sum(entry.count for entry in drafts.own(saved.owner, saved.key).army.units)


def test_a_list_idle_for_90_days_keeps_ten_steps_to_undo_and_all_to_redo():
    owner = guest("owner")
    idle, recent = with_tanks(owner, 17), with_tanks(owner, 15)
    do(idle, "undo", 2)
    SavedList.objects.filter(pk=idle.pk).update(updated_at=ago(91))
    SavedList.objects.filter(pk=recent.pk).update(updated_at=ago(89))
    assert dict(prune())["old versions of lists"] == 5
    assert tanks_in(idle) == 15
    do(idle, "undo", 20), do(recent, "undo", 20)
    assert (tanks_in(idle), tanks_in(recent)) == (5, 0)
    do(idle, "redo", 20)
    assert tanks_in(idle) == 17


def test_only_a_guest_who_is_long_unseen_and_has_nothing_goes():
    guest("abandoned")
    guest("seen lately", unseen=89)
    guest("an account", is_guest=False)
    binned = with_tanks(guest("has a deleted list"), 0)
    store.set_deleted(binned.owner, binned.key, True)
    Design.objects.create(owner=guest("has a design"), ruleset="gev", key="wasp", unit="helicopter")
    Catalogue.objects.create(owner=guest("has a catalogue"), ruleset="wwii")
    LogEntry.objects.create(user=guest("named by another app"), action_flag=1)
    before = set(User.objects.values_list("username", flat=True))
    assert dict(prune())["abandoned empty guests"] == 1
    assert before - set(User.objects.values_list("username", flat=True)) == {"abandoned"}
    assert PrivateLink.objects.count() == 6


def test_tokens_sessions_and_each_models_own_rows_go_only_once_they_have_expired():
    saved = with_tanks(guest("owner"), 0)
    for name, days in (("old", 1), ("new", -1)):
        AppliedEdit.objects.create(saved=saved, token=name, created_at=ago(60 + days))
        Session.objects.create(session_key=name, expire_date=ago(days))
        Allowance.objects.create(key=name, ends_at=ago(days))
    assert sum(dict(prune()).values()) == 3
    assert AppliedEdit.objects.get().token == Session.objects.get().pk == Allowance.objects.get().pk == "new"


def own_unit(name):
    return replace(catalogues.built_in("gev").items["gev"], key=f"own-{name.lower()}", name=name, home_made=True)


def design(owner, name):
    personal.change(owner, "gev", lambda overlay: overlay.with_items([own_unit(name)]), f"Saved {name}")
    return personal.revision_in_use(owner.pk, "gev")


def stored_after_pruning(*names):
    CatalogueRevision.objects.update(created_at=ago(1))
    dict(prune())
    stored = repr([*Snapshot.objects.values_list("entries", "changed"), *CatalogueRevision.objects.values_list()])
    return [name for name in names if name in stored]


def test_a_deleted_accounts_units_go_and_can_be_made_again():
    owner = guest("owner", unseen=0)
    design(owner, "Zorblat")
    latest = design(owner, "Quillon")
    for_one_list = catalogues.adding(catalogues.built_in_revision("gev"), own_unit("Gnat"), personal.NAME)
    for revision in (for_one_list, catalogues.keeping(latest, [own_unit("Midge")])):
        store.create(owner, ArmyList("gev"), revision)
    names = ["Zorblat", "Quillon", "Gnat", "Midge"]
    assert stored_after_pruning(*names) == names
    assert owner.catalogues.get().revisions.exclude(number=None).count() == 2

    data.delete(owner)

    assert stored_after_pruning(*names) == []
    # This process still has the same snapshots in memory.
    other = guest("other", unseen=0)
    design(other, "Zorblat")
    assert [entry["name"] for entry in design(other, "Quillon").snapshot.entries] == ["Zorblat", "Quillon"]


def test_what_another_players_copy_needs_outlasts_the_account():
    owner = guest("owner", unseen=0)
    design(owner, "Zorblat")
    copied = catalogues.keeping(design(owner, "Quillon"), [own_unit("Midge")])
    store.create(guest("friend", unseen=0), ArmyList("gev"), copied)
    design(owner, "Gnat")

    data.delete(owner)

    assert stored_after_pruning("Gnat") == []
    kept = CatalogueRevision.objects.get(pk=copied.pk)
    assert str(kept) == "My catalogue, revision 2"
    assert [entry["name"] for entry in kept.snapshot.entries] == ["Zorblat", "Quillon", "Midge"]
