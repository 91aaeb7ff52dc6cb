"""The list that a workshop's design is meant for."""

from contextlib import suppress
from dataclasses import dataclass

from django.http import HttpRequest, QueryDict

from armybuilder.accounts import guests
from armybuilder.lists import drafts
from armybuilder.lists.drafts import Draft
from units.rules import edits
from units.rules.refusal import Refusal
from units.rules.tree import Entry

_MOST_LISTS = 50


@dataclass(frozen=True)
class Target:
    """Where the design is meant to go."""

    #: None for a new list.
    draft: Draft | None
    #: The list's entry that was opened in the workshop, if any.
    entry: Entry | None

    @property
    def query(self) -> dict[str, str]:
        """What a link must carry to keep it."""
        query = {"list": self.draft.saved.key if self.draft else ""}
        if self.entry:
            query["entry"] = self.entry.id
        return query


def target_of(request: HttpRequest, data: QueryDict, ruleset: str, unit: str) -> Target:
    """A page that names no list opens on the one that was last edited."""
    versions = drafts.versions_of(guests.visitor(request)).filter(saved__ruleset=ruleset)
    if "list" in data or request.method == "POST":
        versions = versions.filter(saved__key=without_nulls(data.get("list", "")))
    version = versions.first()
    if version is None:
        return Target(None, None)
    draft = Draft.of(version)
    with suppress(Refusal):
        entry = edits.find(draft.army, data.get("entry", ""))
        if entry.unit == unit:
            return Target(draft, entry)
    return Target(draft, None)


def lists_to_choose(request: HttpRequest, ruleset: str, target: Target) -> list[Draft]:
    versions = drafts.versions_of(guests.visitor(request)).filter(saved__ruleset=ruleset)
    lists = [Draft.of(version) for version in versions[:_MOST_LISTS]]
    if target.draft and all(draft.saved != target.draft.saved for draft in lists):
        lists.append(target.draft)
    return lists


def check_still_there(request: HttpRequest, target: Target) -> None:
    if request.POST.get("list") and target.draft is None:
        raise Refusal("That list is no longer among your lists for this game. Choose another.")


def row_anchor(draft: Draft, unit: str, replaced_id: str | None) -> str | None:
    """Where the builder opens: at the row that was replaced, or else at the unit's last row."""
    row_ids = [piece.entry.id for piece in draft.force.everything if piece.entry.unit == unit]
    if replaced_id in row_ids:
        return f"e-{replaced_id}"
    if replaced_id is None and row_ids:
        return f"e-{row_ids[-1]}"
    return None


def without_nulls(key: str) -> str:
    """PostgreSQL refuses to look for one."""
    return key.replace("\x00", "")
