"""Saved lists. Only `store` writes these."""

from collections.abc import Collection, Iterable
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from units import catalogues
from units.models import CatalogueRevision
from units.models.keys import new_key
from units.rules import limits, listfile

from .. import changes, documents, scenarios


class SavedList(models.Model):
    key = models.CharField(max_length=32, unique=True, default=new_key)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lists")
    ruleset = models.CharField(max_length=64)
    #: The number of the version in force. Undo and redo move it.
    cursor = models.PositiveIntegerField(default=1)
    #: The number of the last version, which is above the cursor when there is something to redo.
    latest = models.PositiveIntegerField(default=1)
    share_key = models.CharField(max_length=32, unique=True, null=True, blank=True)
    #: The name of the folder that its owner keeps it in, or "". A folder is no more than the lists that name it.
    folder = models.CharField(max_length=limits.NAME, blank=True, default="", db_default="")
    #: The side that it was started as, if that is of a scenario that the game does not ship. See `lists.scenarios`.
    kept_side = models.JSONField(null=True, blank=True)
    updated_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"List {self.pk} ({self.ruleset})"

    def get_absolute_url(self) -> str:
        return reverse("lists:builder", args=[self.key])

    @property
    def can_redo(self) -> bool:
        return self.cursor < self.latest

    @classmethod
    def personal_data(cls, user: User) -> list[dict[str, Any]]:
        """Each of a user's lists as a list file, deleted ones too, and the folder and scenario of each that has one."""
        versions = ListVersion.objects.filter(saved__owner=user, number=models.F("saved__cursor")).order_by("saved_id")
        files = []
        folders = []
        sides = []
        for number, version in enumerate(versions.select_related("revision", "saved"), 1):
            army = documents.read(version.document)
            files.append(listfile.write(army, catalogues.load(version.revision)))
            if version.saved.folder:
                folders.append({"number": number, "name": army.name, "folder": version.saved.folder})
            if version.side_key:
                side = version.saved.kept_side if version.side_key == scenarios.KEPT else version.side_key
                sides.append({"number": number, "name": army.name, "scenario": side})
        return [*files, *folders, *sides]


class ListVersion(models.Model):
    """A version's row holds the whole list, or else only its `change`. Either way `document` reads as the whole."""

    saved = models.ForeignKey(SavedList, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    #: The list as `documents` writes it: choices only, and no totals.
    document = models.JSONField()
    #: For a large list, what differs from the version before, as `changes` writes it. The oldest version has none.
    change = models.JSONField(null=True, blank=True)
    revision = models.ForeignKey(CatalogueRevision, models.PROTECT, related_name="list_versions")
    #: What made this version, such as "Added Heavy Tank". Empty if there is nothing before it to go back to.
    label = models.TextField(blank=True)
    #: Names the side of a scenario that the list is for, or is empty. See `lists.scenarios`.
    side_key = models.CharField(max_length=200, blank=True, default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["saved", "number"], name="one_version_to_a_number")]

    def __str__(self) -> str:
        return f"Version {self.number} of list {self.saved_id}"

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **more: Any) -> Self:
        version = super().from_db(db, field_names, values, **more)
        if vars(version).get("change") is not None:
            # That makes it a deferred field, which Django asks `refresh_from_db` for when it is first read.
            vars(version).pop("document", None)
        return version

    def refresh_from_db(
        self, using: str | None = None, fields: Iterable[str] | None = None, *rest: Any, **more: Any
    ) -> None:
        if fields == ["document"]:
            self.document = self._whole_document()
        else:
            super().refresh_from_db(using, fields, *rest, **more)

    def _whole_document(self) -> dict[str, Any]:
        """The last whole version with each change since. It is one query, so no edit can come between the rows."""
        so_far = ListVersion.objects.filter(saved_id=self.saved_id, number__lte=self.number)
        last_whole = so_far.filter(change__isnull=True).order_by("-number").values("number")[:1]
        rows = so_far.filter(number__gte=models.Subquery(last_whole)).order_by("number")
        stored = list(rows.values_list("document", "change"))
        if not stored:
            raise ListVersion.DoesNotExist
        document: dict[str, Any] = stored[0][0]
        for _, change in stored[1:]:
            document = changes.applied(document, change or {})
        return document


class AppliedEdit(models.Model):
    """The token of an edit that has been dealt with, so that sending it again does nothing."""

    saved = models.ForeignKey(SavedList, models.CASCADE, related_name="applied_edits", db_index=False)
    token = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["saved", "token"], name="an_edit_applies_once")]

    def __str__(self) -> str:
        return self.token
