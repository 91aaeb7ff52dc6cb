"""The marks that a battle has been sent. `marking` alone writes them."""

from django.db import models

from units.rules.play.marks import Mark, Spot, Stamp

from .battles import Battle

#: Stamp order. Two tabs of one browser can make the same stamp, so the rest of the mark settles a tie.
MARK_ORDER = ("furthest_turn", "counter", "device", "side", "path", "copy", "track", "turn", "marked")
#: What a standing mark `stands_in`, unless its track lasts a turn.
EVERY_TURN = 0


def path_from(dotted: str) -> tuple[int, ...]:
    return tuple(int(index) for index in dotted.split(".") if index)


def dotted(path: tuple[int, ...]) -> str:
    return ".".join(str(index) for index in path)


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
    #: The level that it replaced, in stamp order, so that any part of the log can be read without the rest.
    before = models.PositiveIntegerField(default=0)
    #: The turn in which it counts, or `EVERY_TURN`. None once a higher stamp has replaced it.
    stands_in = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["battle", "version"], name="marks_by_version")]
        constraints = [
            models.UniqueConstraint(fields=["battle", *MARK_ORDER], name="each_mark_once"),
            models.UniqueConstraint(
                fields=["battle", "stands_in", "side", "path", "copy", "track"], name="one_standing_mark_to_a_spot"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.track} {self.marked}"

    @property
    def mark(self) -> Mark:
        stamp = Stamp(self.furthest_turn, self.counter, self.device)
        return Mark(Spot(path_from(self.path), self.copy, self.track), self.marked, self.turn, stamp)

    @property
    def rank(self) -> tuple[int | str, ...]:
        """Of two marks on one spot, the higher wins. Equal ranks are one mark, sent twice."""
        return tuple(getattr(self, name) for name in MARK_ORDER)
