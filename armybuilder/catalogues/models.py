"""What a player keeps beside their catalogues: a sheet waiting to be looked over, and the models that they own."""

import zlib
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from armybuilder.accounts.models import User
from units.models.keys import new_key
from units.rules import limits
from units.sheets.grid import Book


class SheetImport(models.Model):
    """It holds the cells, so that any process can preview them again under other choices without the file."""

    KEPT_FOR = timedelta(days=1)

    key = models.CharField(max_length=32, unique=True, default=new_key)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sheet_imports")
    #: The file's name.
    name = models.CharField(max_length=limits.NAME)
    cells = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        # The label that it was released under. Its table and its migrations go by that.
        app_label = "vehicles"

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def packed(book: Book) -> bytes:
        return zlib.compress(book.dumps(), 3)

    def book(self) -> Book:
        return Book.loads(zlib.decompress(self.cells))

    @classmethod
    def prune(cls) -> int:
        """Drop the previews that were abandoned, and say how many."""
        return cls.objects.filter(created_at__lt=timezone.now() - cls.KEPT_FOR).delete()[0]


class Collection(models.Model):
    """The models that one player owns for one game. Only `owned` changes it."""

    #: How long an emptied collection is kept, so that emptying it can be undone.
    EMPTY_KEPT_FOR = timedelta(days=1)

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="collections")
    ruleset = models.CharField(max_length=64)
    #: By unit key. None is 0.
    counts = models.JSONField(default=dict)
    #: What each unit was called when its count was last set, for when it has left the catalogue.
    names = models.JSONField(default=dict)
    #: By unit key, the count before the last change.
    before = models.JSONField(default=dict)
    #: Names the last change, so that an Undo on an older page cannot take back a newer one.
    last_change = models.CharField(max_length=32, blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "collections of models"
        constraints = (models.UniqueConstraint(fields=("owner", "ruleset"), name="one_collection_to_a_game"),)

    def __str__(self) -> str:
        return f"{self.owner}: {self.ruleset}"

    @classmethod
    def personal_data(cls, user: User) -> list[dict[str, Any]]:
        records = []
        for collection in cls.objects.filter(owner=user).order_by("ruleset"):
            for unit, count in sorted(collection.counts.items()):
                name = collection.names[unit]
                records.append({"ruleset": collection.ruleset, "unit": unit, "name": name, "count": count})
        return records

    @classmethod
    def before_merging_users(cls, guest: User, into: User) -> None:
        """Both are one person's count of one box, so each unit keeps the higher count and not the sum."""
        User.objects.select_for_update().get(pk=into.pk)
        for brought in cls.objects.filter(owner=guest):
            kept = cls.objects.filter(owner=into, ruleset=brought.ruleset).first()
            if kept is None:
                continue
            for unit, count in brought.counts.items():
                kept.counts[unit] = max(count, kept.counts.get(unit, 0))
            kept.names = brought.names | kept.names
            kept.before, kept.last_change = {}, ""
            kept.save()
            brought.delete()

    @classmethod
    def prune(cls) -> int:
        """Drop those that have been emptied, and say how many."""
        return cls.objects.filter(counts={}, updated_at__lt=timezone.now() - cls.EMPTY_KEPT_FOR).delete()[0]
