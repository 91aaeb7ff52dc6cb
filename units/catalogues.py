"""Freezing catalogue revisions, and reading them back as the rules need them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from . import fixtures, snapshots
from .models import CatalogueRevision, CatalogueRow, CatalogueSeries
from .rules import catalogue as rules
from .rules import registry
from .rules.game import Game
from .sharing_cache import SharingCache

#: For all loaded revisions: room for two catalogues of the largest size, or some eighty small ones.
CACHE_BYTES = 176 * 2**20
#: What a catalogue may come to remember, and its tables of the items that it shares with other revisions.
_BYTES_TO_A_CATALOGUE = 2 * 2**20
_INDEX_BYTES_TO_AN_ITEM = 150


def load(revision: CatalogueRevision) -> rules.Catalogue:
    """The revision as the rules read it. It costs no query if this process has used it lately."""
    return _of_revision(revision).catalogue


def built_in_revision(ruleset: str) -> CatalogueRevision:
    series = CatalogueSeries.objects.select_related("current").filter(key=ruleset).first()
    if series and series.current:
        return series.current
    return _load_game(registry.game(ruleset))


def built_in(ruleset: str) -> rules.Catalogue:
    # A few columns and no model, since every call of the API asks this.
    series = CatalogueSeries.objects.filter(key=ruleset, current__isnull=False)
    for columns in series.values_list("current__snapshot", "current__name", "current__label", "current__number"):
        return _loaded(ruleset, _Identity(*columns)).catalogue
    return load(built_in_revision(ruleset))


def own_items(revision: CatalogueRevision) -> list[rules.Item]:
    """What a player's or club's revision lays over the built-in catalogue."""
    return list(own_items_by_key(revision).values())


def own_items_by_key(revision: CatalogueRevision) -> dict[str, rules.Item]:
    contents = _of_revision(revision).contents
    return dict(contents.items) if contents.base else {}


def only_adds_to(revision: CatalogueRevision, standard: CatalogueRevision) -> bool:
    """Whether it has every item of a built-in revision unchanged, and differs only by having more."""
    contents = _of_revision(revision).contents
    return contents.base == standard.snapshot_id and contents.items.keys().isdisjoint(load(standard).items.keys())


def newer(revision: CatalogueRevision) -> int | None:
    """The id of the revision that a list pinned to this one could move to, if there is one."""
    current = revision.catalogue.current_id if revision.catalogue else None
    return None if current in (revision.pk, revision.origin_id) else current


def load_built_in() -> None:
    for game in registry.games().values():
        _load_game(game)


@transaction.atomic
def freeze_built_in(game: Game) -> CatalogueRevision:
    """Make a new built-in revision if the rows have changed. An item whose row has gone stays, retired."""
    CatalogueSeries.objects.get_or_create(key=game.key, defaults={"ruleset": game.key, "name": rules.BUILT_IN})
    catalogue = CatalogueSeries.objects.select_for_update().get(key=game.key)
    rows = (row for model in CatalogueRow.__subclasses__() for row in model._default_manager.filter(ruleset=game.key))
    items = {item.key: item for item in fixtures.items(rows)}
    for old in load(catalogue.current).items.values() if catalogue.current else ():
        items.setdefault(old.key, replace(old, retired=True))
    snapshot = snapshots.store(game, items.values(), base=None)
    if catalogue.current and catalogue.current.snapshot_id == snapshot:
        return catalogue.current
    revision = _append(catalogue, snapshot)
    # Oldest first, because a player's catalogue with the latest revision is the one in use, and must stay so.
    owned = CatalogueSeries.objects.filter(ruleset=game.key, owner__isnull=False).order_by("current_id")
    for own in owned.select_related("current"):
        if own.current:
            publish(own, own_items(own.current), notes=own.current.notes)
    return revision


@transaction.atomic
def publish(
    catalogue: CatalogueSeries, items: Iterable[rules.Item], *, notes: str = "", vouched: bool = False
) -> CatalogueRevision:
    """Make `items`, laid over the current built-in catalogue, the next revision of a player's or club's."""
    if catalogue.built_in:
        raise ValueError("The built-in catalogue is frozen from its rows.")
    last = CatalogueSeries.objects.select_for_update().get(pk=catalogue.pk).current
    base = built_in_revision(catalogue.ruleset).snapshot_id
    parent = _of_revision(last).contents if last else None
    snapshot = snapshots.store(registry.game(catalogue.ruleset), items, base=base, parent=parent)
    return _append(catalogue, snapshot, notes=notes, vouched=vouched)


def pin(catalogue: rules.Catalogue) -> CatalogueRevision:
    """A revision that prices a list as the catalogue read from its file does."""
    current = built_in_revision(catalogue.game.key)
    changed = [catalogue.items[key] for key in (*catalogue.changes, *catalogue.older)]
    if not changed:
        return current
    snapshot = snapshots.store(catalogue.game, changed, base=current.snapshot_id)
    return _unnumbered(current, snapshot, name=catalogue.name, label=catalogue.revision, origin=None)


def keeping(revision: CatalogueRevision, items: Iterable[rules.Item]) -> CatalogueRevision:
    """`revision`, with any of `items` that it lacks added as retired, so that no unit leaves a list.

    A club's revision stays the club's, and the units that it has dropped come along banned.
    """
    catalogue, contents = _of_revision(revision)
    if not (missing := _missing(revision, items)):
        return revision
    if contents.base is None:
        snapshot = snapshots.store(catalogue.game, missing, base=contents.digest)
    else:
        kept = [*contents.items.values(), *missing]
        snapshot = snapshots.store(catalogue.game, kept, base=contents.base, parent=contents)
    return _unnumbered(revision, snapshot, name=revision.name, label=revision.label, origin=revision)


def adding(revision: CatalogueRevision, item: rules.Item, name: str) -> CatalogueRevision:
    """`revision` with one item added or replaced, and all else as it was. No publisher answers for the result."""
    catalogue, contents = _of_revision(revision)
    if contents.base is None:
        snapshot = snapshots.store(catalogue.game, [item], base=contents.digest)
    else:
        items = {**contents.items, item.key: item}
        snapshot = snapshots.store(catalogue.game, items.values(), base=contents.base, parent=contents)
    return _unnumbered(revision, snapshot, name=name, label=snapshot[:12], origin=None)


def load_keeping(revision: CatalogueRevision, items: Iterable[rules.Item]) -> rules.Catalogue:
    """What `keeping` would give, with nothing stored."""
    catalogue = load(revision)
    if not (missing := _missing(revision, items)):
        return catalogue
    added = catalogue.overlaid(missing, catalogue.name, catalogue.revision, warn=not revision.vouched)
    changes = {**catalogue.changes, **added.changes}
    return replace(added, changes=changes, older=catalogue.older, number=catalogue.number)


def _missing(revision: CatalogueRevision, items: Iterable[rules.Item]) -> list[rules.Item]:
    catalogue = load(revision)
    missing = []
    for item in items:
        if item.key not in catalogue.items:
            is_banned = revision.vouched and catalogue.game.kind(item.kind).fielded
            missing.append(replace(item, retired=True, cap=0 if is_banned else item.cap))
    return missing


@transaction.atomic
def _load_game(game: Game) -> CatalogueRevision:
    fixtures.load(game)
    return freeze_built_in(game)


def _append(catalogue: CatalogueSeries, snapshot: str, *, notes: str = "", vouched: bool = False) -> CatalogueRevision:
    last = catalogue.revisions.exclude(number=None).order_by("-number").values_list("number", flat=True).first()
    catalogue.current = revision = catalogue.revisions.create(
        ruleset=catalogue.ruleset,
        name=catalogue.name,
        number=(last or 0) + 1,
        label=snapshot[:12],
        snapshot_id=snapshot,
        notes=notes,
        vouched=vouched,
    )
    catalogue.save(update_fields=["current"])
    return revision


def _unnumbered(
    like: CatalogueRevision, snapshot: str, *, name: str, label: str, origin: CatalogueRevision | None
) -> CatalogueRevision:
    values = {"catalogue_id": like.catalogue_id, "ruleset": like.ruleset, "number": None, "snapshot_id": snapshot}
    values |= {"name": name, "label": label, "origin_id": origin.pk if origin else None}
    if origin and origin.vouched:
        values |= {"vouched": True, "notes": origin.notes}
    return CatalogueRevision.objects.filter(**values).first() or CatalogueRevision.objects.create(**values)


class _Identity(NamedTuple):
    """All that a loaded catalogue takes from its revision."""

    digest: str
    name: str
    label: str
    number: int | None = None
    vouched: bool = False


class _Loaded(NamedTuple):
    catalogue: rules.Catalogue
    contents: snapshots.Contents


_cache: SharingCache[_Loaded] = SharingCache(CACHE_BYTES, on_drop=lambda loaded: loaded.catalogue.forget())


def _of_revision(revision: CatalogueRevision) -> _Loaded:
    identity = _Identity(revision.snapshot_id, revision.name, revision.label, revision.number_shown, revision.vouched)
    return _loaded(revision.ruleset, identity)


def _loaded(ruleset: str, identity: _Identity) -> _Loaded:
    if loaded := _cache.get(identity):
        return loaded
    digest, name, label, number, vouched = identity
    game = registry.game(ruleset)
    contents = snapshots.read(game, digest)
    if contents.base is None:
        catalogue = rules.Catalogue(game, contents.items, name, label)
    else:
        base = _loaded(ruleset, _Identity(contents.base, rules.BUILT_IN, contents.base[:12])).catalogue
        catalogue = base.overlaid_by_key(contents.items, name, label, warn=not vouched)
    own_bytes = _BYTES_TO_A_CATALOGUE + _INDEX_BYTES_TO_AN_ITEM * len(catalogue.items) + contents.added_bytes
    return _cache.add(identity, _Loaded(replace(catalogue, number=number), contents), own_bytes, shared=contents.whole)
