"""The changes that a player has made to their own catalogue, and undoing one."""

from dataclasses import dataclass, replace

from armybuilder.accounts.models import User
from units.models import CatalogueRevision

from . import personal
from .overlay import Overlay

_UNDONE = "Undone: "


@dataclass(frozen=True)
class Step:
    revision: CatalogueRevision
    #: None for the first.
    previous: CatalogueRevision | None
    #: A later step has undone it, or redone what it undid.
    is_reversed: bool = False

    @property
    def is_undo(self) -> bool:
        return self.revision.notes.startswith(_UNDONE)

    @property
    def what(self) -> str:
        """The change that it made, or undid."""
        return self.revision.notes.removeprefix(_UNDONE)

    def undo(self, user: User) -> tuple[bool, int]:
        """Put back what this step changed. Gives whether anything was, and how many later changes kept their place."""
        before = personal.items_of(self.previous)
        after = personal.items_of(self.revision)
        touched = [key for key in before | after if before.get(key) != after.get(key)]
        changed_since = []

        def put_back(overlay: Overlay) -> Overlay:
            own = dict(overlay.own)
            for key in touched:
                if own.get(key) not in (before.get(key), after.get(key)):
                    changed_since.append(key)
                elif key in before:
                    own[key] = before[key]
                else:
                    own.pop(key, None)
            return overlay.with_only(own.values())

        notes = self.what if self.is_undo else _UNDONE + self.what
        changed = personal.change(user, self.revision.ruleset, put_back, notes)
        return changed, len(changed_since)


def latest_steps(revision: CatalogueRevision, most: int = 20) -> list[Step]:
    """The player's latest changes that can be undone, newest first."""
    series = revision.catalogue
    if series is None or series.built_in:
        return []
    numbered = series.revisions.exclude(number=None).select_related("snapshot")
    numbered = numbered.defer("snapshot__entries", "snapshot__changed", "snapshot__removed")
    by_number = {each.number or 0: each for each in numbered.order_by("-number")[: most + 1]}
    steps = []
    # The later steps that have not yet been paired with the one that they reverse.
    unpaired: set[tuple[str, bool]] = set()
    for number, each in by_number.items():
        previous = by_number.get(number - 1)
        if number == 1 or (previous and _is_own_change(previous, each)):
            step = Step(each, previous)
            reversal = (step.what, not step.is_undo)
            steps.append(replace(step, is_reversed=reversal in unpaired))
            unpaired.discard(reversal)
            unpaired.add((step.what, step.is_undo))
    return steps


def _is_own_change(previous: CatalogueRevision, revision: CatalogueRevision) -> bool:
    """A revision on another base only followed the built-in catalogue."""
    return previous.snapshot != revision.snapshot and previous.snapshot.base_id == revision.snapshot.base_id
