"""The points that our formula gives a vehicle's facts, whatever points its sheet gives it."""

from ..catalogue import Catalogue
from ..fields import Values
from ..pricing import Formula, Quote
from . import rating
from .kinds import VEHICLE
from .vehicle import thresholds_of


def _quote(stats: Values, catalogue: Catalogue) -> Quote:
    unpriced = {**stats, "points": None}
    thresholds = thresholds_of(catalogue)
    return Quote({"points": rating.rate(unpriced, thresholds).points}, tuple(rating.working(unpriced, thresholds)))


FORMULA = Formula(VEHICLE.stats, _quote, "Points", passed_over=("nations",))
