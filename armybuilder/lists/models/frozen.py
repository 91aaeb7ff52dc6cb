"""A list as it was at one moment."""

from django.db import models

from units.models import CatalogueRevision
from units.rules import limits


class FrozenList(models.Model):
    """It holds what is shown as well as the list, because pinning a catalogue does not pin the code that prices it.

    `freezing` writes a row once, and nothing changes it.
    """

    #: What a page of many lists should `defer`.
    BULKY = ("words", "document", "report", "file", "page")

    ruleset = models.CharField(max_length=64)
    game = models.CharField(max_length=limits.NAME)
    title = models.CharField(max_length=limits.NAME)
    legal = models.BooleanField()
    #: Its meters in a line.
    summary = models.TextField()
    revision = models.ForeignKey(CatalogueRevision, models.PROTECT, related_name="+")
    #: Its title and its units' names, folded for search.
    words = models.TextField()
    #: The list as `lists.documents` writes it.
    document = models.JSONField()
    #: The report's JSON and the list file, as text, so that a download is the same to the byte.
    report = models.TextField()
    file = models.TextField()
    #: The HTML of its lines, totals and working.
    page = models.TextField()

    class Meta:
        # The label that it was released under. Its table and its migrations go by that.
        app_label = "clubs"

    def __str__(self) -> str:
        return self.title

    @property
    def verdict(self) -> str:
        return "Legal" if self.legal else "Not legal"

    @classmethod
    def bulk_of(cls, path: str) -> list[str]:
        return [f"{path}__{name}" for name in cls.BULKY]

    @classmethod
    def prune(cls) -> int:
        return cls.unused().only("pk").delete()[0]

    @classmethod
    def unused(cls) -> "models.QuerySet[FrozenList]":
        """Those that nothing points at any longer, in whichever app."""
        return cls.objects.filter(**{relation.name: None for relation in cls._meta.related_objects})
