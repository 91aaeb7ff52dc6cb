"""Plain helpers for tests of what follows from marks. They need no database."""

from tests.support import list_file, report_of
from units.rules.play.marks import Spot
from units.rules.play.playing import every_piece
from units.rules.play.sheet import BlankSheet


class Table:
    """One side's sheet, marked a piece at a time."""

    def __init__(self, ruleset, *units, entries=()):
        raw = list_file(ruleset, *units)
        if entries:
            raw["catalogue"] = {"name": "Club", "entries": list(entries)}
        self.blank = BlankSheet(report_of(raw))
        self.levels = {}

    @property
    def sheet(self):
        return self.blank.filled(self.levels)

    @property
    def lost(self):
        return self.sheet.lost

    def piece(self, *path, copy=1):
        return self._in(self.sheet, path, copy)

    def mark(self, *path, copy=1, **levels):
        """Gives the piece's condition afterwards."""
        for track, level in levels.items():
            spot = Spot(path, copy, track)
            self.blank.check(spot, level)
            self.levels[spot] = level
        return self.piece(*path, copy=copy).condition

    def boxes(self, *path):
        return {track.key: track.boxes for track in self.piece(*path).tracks}

    def track(self, *path, key):
        return self.blank.track_at(Spot(path, 1, key))

    def offers(self, *path, copy=1):
        sheet = self.sheet
        return {offer.label: offer.levels for offer in sheet.playing.offers(self._in(sheet, path, copy), sheet)}

    def take(self, label, *path, copy=1):
        self.levels.update(self.offers(*path, copy=copy)[label])

    @staticmethod
    def _in(sheet, path, copy):
        return next(piece for piece in every_piece(sheet.pieces) if (piece.path, piece.copy) == (path, copy))
