"""Freezing catalogue revisions, and reading them back as the rules need them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from django.db import transaction

from . import fixtures
from .models import CatalogueRevision, CatalogueRow, CatalogueSeries, Snapshot
from .rules import catalogue as rules
from .rules import itemfile, registry
from .rules.game import Game


def load(revision: CatalogueRevision) -> rules.Catalogue:
    """The revision as the rules read it. It costs a query only the first time that a process meets it."""
    return _loaded(revision.ruleset, revision.snapshot_id, revision.name, revision.label, revision.vouched)


def built_in_revision(ruleset: str) -> CatalogueRevision:
    series = CatalogueSeries.objects.select_related("current").filter(key=ruleset).first()
    if series and series.current:
        return series.current
    return _load_game(registry.game(ruleset))


def built_in(ruleset: str) -> rules.Catalogue:
    # Three columns and no model, since every call of the API asks this.
    series = CatalogueSeries.objects.filter(key=ruleset, current__isnull=False)
    for digest, name, label in series.values_list("current__snapshot", "current__name", "current__label"):
        return _loaded(ruleset, digest, name, label, False)
    return load(built_in_revision(ruleset))


def own_items(revision: CatalogueRevision) -> list[rules.Item]:
    """What a player's or club's revision lays over the built-in catalogue."""
    base, items = _snapshot(revision.ruleset, revision.snapshot_id)
    return list(items) if base else []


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
    snapshot = _store(game, items.values(), None)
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
    CatalogueSeries.objects.select_for_update().get(pk=catalogue.pk)
    base = built_in_revision(catalogue.ruleset).snapshot_id
    return _append(catalogue, _store(registry.game(catalogue.ruleset), items, base), notes=notes, vouched=vouched)


def pin(catalogue: rules.Catalogue) -> CatalogueRevision:
    """A revision that prices a list as the catalogue read from its file does."""
    current = built_in_revision(catalogue.game.key)
    if not catalogue.changes:
        return current
    snapshot = _store(catalogue.game, (catalogue.items[key] for key in catalogue.changes), current.snapshot_id)
    return _unnumbered(current, snapshot, name=catalogue.name, label=catalogue.revision, origin=None)


def keeping(revision: CatalogueRevision, items: Iterable[rules.Item]) -> CatalogueRevision:
    """`revision`, with any of `items` that it lacks added as retired, so that no unit leaves a list."""
    catalogue = load(revision)
    if not (missing := _missing(catalogue, items)):
        return revision
    base = _snapshot(revision.ruleset, revision.snapshot_id)[0] or revision.snapshot_id
    snapshot = _store(catalogue.game, [*own_items(revision), *missing], base)
    return _unnumbered(revision, snapshot, name=revision.name, label=revision.label, origin=revision)


def load_keeping(revision: CatalogueRevision, items: Iterable[rules.Item]) -> rules.Catalogue:
    """What `keeping` would give, with nothing stored."""
    catalogue = load(revision)
    added = catalogue.overlaid(_missing(catalogue, items), catalogue.name, catalogue.revision)
    return replace(added, changes={**catalogue.changes, **added.changes})


def _missing(catalogue: rules.Catalogue, items: Iterable[rules.Item]) -> list[rules.Item]:
    return [replace(item, retired=True) for item in items if item.key not in catalogue.items]


@transaction.atomic
def _load_game(game: Game) -> CatalogueRevision:
    fixtures.load(game)
    return freeze_built_in(game)


def _store(game: Game, items: Iterable[rules.Item], base: str | None) -> str:
    entries = [itemfile.write_item(item, game) for item in items]
    digest = itemfile.digest([game.key, base, entries])
    Snapshot.objects.bulk_create([Snapshot(digest=digest, base_id=base, entries=entries)], ignore_conflicts=True)
    return digest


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
    return CatalogueRevision.objects.filter(**values).first() or CatalogueRevision.objects.create(**values)


@lru_cache(maxsize=32)
def _snapshot(ruleset: str, digest: str) -> tuple[str | None, tuple[rules.Item, ...]]:
    snapshot = Snapshot.objects.get(digest=digest)
    return snapshot.base_id, tuple(itemfile.read_item(raw, registry.game(ruleset)) for raw in snapshot.entries)


@lru_cache(maxsize=32)
def _loaded(ruleset: str, digest: str, name: str, label: str, vouched: bool) -> rules.Catalogue:
    base, items = _snapshot(ruleset, digest)
    if base is None:
        return rules.Catalogue(registry.game(ruleset), {item.key: item for item in items}, name, label)
    return _loaded(ruleset, base, rules.BUILT_IN, base[:12], False).overlaid(items, name, label, warn=not vouched)
