"""A sheet that has been read, and is waiting for its owner to look over it."""

import zlib
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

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
