"""Keeping marks. The same marks leave the same sheet and log, in any order and however often they are sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone

from units.rules.refusal import Refusal

from . import receiving
from .models import Battle, BattleSide, StoredMark
from .models.marks import EVERY_TURN, dotted
from .receiving import Fields, Received
from .state import FIRST_TURN, WHOLE_BATTLE, BattleState, sides_of, state_of

#: An outbox sends 100 at a time. A button may mark all that a large formation holds.
MOST_IN_A_REQUEST = 1_000
#: A mark that no longer stands is dropped once this many have arrived after it.
LOG_LENGTH = 20_000

#: Marks that replace each other: the turn that they count in, and their side, path, copy and track.
Slot = tuple[int, int, str, int, str]


@dataclass(frozen=True)
class Outcome:
    state: BattleState
    #: One for each mark that was not kept, which it names.
    refusals: list[str]


def mark(battle: Battle, marks: Sequence[Fields], sides: Sequence[BattleSide] = ()) -> Outcome:
    """Keep the marks that a phone has stamped."""
    sides = sides or sides_of(battle)
    received, refusals = _read(marks, sides)
    kept = []
    if received:
        version_seen = battle.version
        with transaction.atomic():
            _lock(battle)
            if battle.version != version_seen:
                # The change may have been a join, which the answer's version would otherwise hide.
                sides = sides_of(battle)
            kept = _keep(battle, received)
    just_marked = {row.version: (row.side, row.mark.spot) for row in kept}
    return Outcome(replace(state_of(battle, sides), just_marked=just_marked), refusals)


@transaction.atomic
def press(battle: Battle, buttons: Sequence[str]) -> list[str]:
    """Stamp and keep marks written as `side:path:copy:track:marked`. It gives the refusals."""
    _lock(battle)
    sides = sides_of(battle)
    received, refusals = _read(receiving.stamped(buttons, state_of(battle, sides)), sides)
    if received:
        _keep(battle, received)
    return refusals


def _read(marks: Sequence[Fields], sides: Sequence[BattleSide]) -> tuple[list[Received], list[str]]:
    if len(marks) > MOST_IN_A_REQUEST:
        raise Refusal(f"At most {MOST_IN_A_REQUEST:,} marks can be sent at once, and this is {len(marks):,}.")
    received = []
    refusals = []
    for fields in marks:
        try:
            received.append(receiving.read(fields, sides))
        except Refusal as refusal:
            refusals.append(str(refusal))
    return received, refusals


def _lock(battle: Battle) -> None:
    # On SQLite the transaction itself is the lock.
    locked = Battle.objects.select_for_update().values_list("version", "ended_at")
    try:
        battle.version, battle.ended_at = locked.get(pk=battle.pk)
    except Battle.DoesNotExist:
        raise Http404 from None


def _keep(battle: Battle, received: Sequence[Received]) -> list[StoredMark]:
    """It gives the rows of those that the battle did not have."""
    arrived: dict[Slot, list[StoredMark]] = {}
    for each in received:
        row = _row(battle, each)
        arrived.setdefault(_slot(each.counts_in, row), []).append(row)
    stored = _stored_around(battle, arrived)
    new: list[StoredMark] = []
    altered: list[StoredMark] = []
    for slot, rows in arrived.items():
        new_here, altered_here = _merge(slot, stored.get(slot, []), rows)
        new += new_here
        altered += altered_here
    if not new:
        return []
    for row in new:
        battle.version += 1
        row.version = battle.version
    _save_altered(altered)
    StoredMark.objects.bulk_create(new)
    battle.changed_at = timezone.now()
    battle.save(update_fields=["version", "changed_at"])
    _shorten_log(battle)
    return new


def _row(battle: Battle, received: Received) -> StoredMark:
    spot, stamp = received.mark.spot, received.mark.stamp
    return StoredMark(
        battle=battle,
        side=received.side,
        path=dotted(spot.path),
        copy=spot.copy,
        track=spot.track,
        marked=received.mark.marked,
        before=received.starts_at,
        turn=received.mark.turn,
        furthest_turn=stamp.furthest_turn,
        counter=stamp.counter,
        device=stamp.device,
    )


def _slot(counts_in: int, row: StoredMark) -> Slot:
    return counts_in, row.side, row.path, row.copy, row.track


def _stored_around(battle: Battle, arrived: dict[Slot, list[StoredMark]]) -> dict[Slot, list[StoredMark]]:
    """Each slot's standing mark. For a mark that is late or sent again, also those stamped since."""
    turns, _, paths, copies, _ = (set(values) for values in zip(*arrived, strict=True))
    nearby = battle.marks.filter(path__in=paths, copy__in=copies)
    stored = _by_slot(nearby.filter(stands_in__in=turns), arrived)
    late = [row for slot, (standing,) in stored.items() for row in arrived[slot] if row.rank < standing.rank]
    if not late:
        return stored
    oldest = min(late, key=lambda row: row.rank)
    since = Q(furthest_turn__gt=oldest.furthest_turn) | Q(counter__gte=oldest.counter)
    replaced = nearby.filter(since, furthest_turn__gte=oldest.furthest_turn).filter(stands_in=None)
    for slot, rows in _by_slot(replaced, arrived).items():
        stored.setdefault(slot, []).extend(rows)
    return stored


def _by_slot(rows: Iterable[StoredMark], wanted: dict[Slot, list[StoredMark]]) -> dict[Slot, list[StoredMark]]:
    by_slot: dict[Slot, list[StoredMark]] = {}
    for row in rows:
        could_count_in = (EVERY_TURN, row.turn) if row.stands_in is None else (row.stands_in,)
        for turn in could_count_in:
            slot = _slot(turn, row)
            if slot in wanted:
                by_slot.setdefault(slot, []).append(row)
    return by_slot


def _merge(
    slot: Slot, stored: list[StoredMark], arrived: list[StoredMark]
) -> tuple[list[StoredMark], list[StoredMark]]:
    """Put one slot's marks in stamp order. It gives the rows that are new, and the stored ones that have altered."""
    counts_in = slot[0]
    by_rank = {row.rank: row for row in [*arrived, *stored]}
    in_order = [by_rank[rank] for rank in sorted(by_rank)]
    level = min(stored or arrived, key=lambda row: row.rank).before
    new: list[StoredMark] = []
    altered: list[StoredMark] = []
    for row in in_order:
        stands_in = counts_in if row is in_order[-1] else None
        if row.pk is None:
            new.append(row)
        elif (row.before, row.stands_in) != (level, stands_in):
            altered.append(row)
        row.before, row.stands_in = level, stands_in
        level = row.marked
    return new, altered


def _save_altered(rows: list[StoredMark]) -> None:
    if len(rows) == 1:
        # The usual tap. Building a bulk update takes three times as long.
        rows[0].save(update_fields=["before", "stands_in"])
    else:
        StoredMark.objects.bulk_update(rows, ["before", "stands_in"], batch_size=200)


def _shorten_log(battle: Battle) -> None:
    if battle.version <= LOG_LENGTH:
        return
    turn_mark = battle.marks.filter(stands_in=EVERY_TURN, side=WHOLE_BATTLE).first()
    turn = turn_mark.marked if turn_mark else FIRST_TURN
    battle.marks.filter(version__lte=battle.version - LOG_LENGTH).exclude(stands_in__in=[EVERY_TURN, turn]).delete()
