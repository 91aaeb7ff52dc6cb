"""Every mark that a battle has been sent. A row never changes."""

from django.db import models

from units.rules.play.marks import Mark, Spot, Stamp

from .battles import Battle


class StoredMark(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="marks", db_index=False)
    #: The number of the side whose sheet it is on, or 0 for the turn.
    side = models.PositiveSmallIntegerField()
    #: Indexes joined by dots. It is empty for the turn, and for a side's objectives.
    path = models.CharField(max_length=32, blank=True)
    copy = models.PositiveIntegerField()
    track = models.CharField(max_length=64)
    marked = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    furthest_turn = models.PositiveIntegerField()
    counter = models.PositiveBigIntegerField()
    device = models.CharField(max_length=32)
    #: The battle's version once it had this mark.
    version = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "device", "counter"], name="one_mark_to_a_stamp")]

    def __str__(self) -> str:
        return f"{self.track} {self.marked}"

    @property
    def mark(self) -> Mark:
        path = tuple(int(index) for index in self.path.split(".") if index)
        stamp = Stamp(self.furthest_turn, self.counter, self.device)
        return Mark(Spot(path, self.copy, self.track), self.marked, self.turn, stamp)
