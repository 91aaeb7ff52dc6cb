"""A player's own vehicle, priced by Henry Cobb's unofficial formula."""

import math
from fractions import Fraction

from ..catalogue import Catalogue, Item
from ..fields import Amount, Choice, Count, Values
from ..numbers import Exact, counted, shown, simplest
from ..pricing import MOST_OF_A_FIGURE, Designer, Formula, Quote
from .kinds import MODES, is_given

RULE = "Home-made vehicles"
_VICTORY_POINTS_TO_A_UNIT = 6
#: The formula divides by 6 twice, and adds half for a squad in between. One division keeps the steps plain.
_POINTS_TO_A_UNIT = 36
_POINTS_TO_A_SQUAD = 3
_HALF = Fraction(1, 2)
#: What a hex of movement is worth, by how the vehicle moves. Any other way is worth 1.
_MOBILITY = {"heavy": Fraction(4, 3), "gev": Fraction(6, 5), "ogre": Fraction(7, 5)}
_MOVING = {mode: MODES[mode] for mode in ("heavy", "light", "gev", "wheeled", "ogre")}


def _quote(stats: Values, catalogue: Catalogue) -> Quote:
    mobility = _MOBILITY.get(stats["mode"], 1)
    reach = stats["range"]
    firepower = stats["guns"] * stats["attack"] * (reach + mobility * stats["move"])
    protection = 2 * stats["defence"] * (reach + mobility * stats["second_move"])
    squads = stats["carries"] if stats["carries"] >= 2 else 0
    parts = [firepower, protection, *([_POINTS_TO_A_SQUAD * squads] if squads else [])]
    points = sum(parts)
    exact = Fraction(points, _POINTS_TO_A_UNIT)
    rounded = math.floor(exact * 2 + _HALF) * _HALF
    price = simplest(max(rounded, _HALF))
    victory_points = simplest(price * _VICTORY_POINTS_TO_A_UNIT)

    times = "" if mobility == 1 else f"{mobility} × "
    rounding = ""
    if rounded < _HALF:
        rounding = ", raised to the least price"
    elif price != exact:
        rounding = ", to the nearest half"
    working = (
        *([f"{MODES[stats['mode']]}: a hex of movement counts {mobility}"] if times else []),
        f"Firepower: {counted(stats['guns'], 'gun')} × attack {stats['attack']} × "
        f"(range {reach} + {times}move {stats['move']}) = {shown(firepower)}",
        f"Protection: 2 × defence {stats['defence']} × "
        f"(range {reach} + {times}second move {stats['second_move']}) = {shown(protection)}",
        *([f"Transport: {_POINTS_TO_A_SQUAD} × {squads} squads = {parts[-1]}"] if squads else []),
        f"Total: {' + '.join(shown(part) for part in parts)} = {shown(points)}",
        f"Armour units: {shown(points)} ÷ {_POINTS_TO_A_UNIT}{rounding} = {shown(price)}",
        f"Victory points: 6 × {shown(price)} = {shown(victory_points)}",
    )
    return Quote({"armour_units": price, "victory_points": victory_points}, working)


FORMULA = Formula(
    (
        Count("attack", "Attack"),
        Count("range", "Range"),
        Count("guns", "Guns", 1),
        Count("defence", "Defence"),
        Count("move", "Move"),
        Count("second_move", "Second move"),
        Choice("mode", "Moves as", "none", choices=MODES),
        Count("carries", "Squads carried"),
    ),
    _quote,
    RULE,
    passed_over=("armour_units", "victory_points", "sam"),
)


def may_take_sam(stats: Values) -> bool:
    """H.0411, as we rule it."""
    return bool(stats["guns"] and 4 <= stats["range"] <= 6 and 2 * stats["attack"] >= stats["range"])


class VehicleDesigner(Designer):
    title = "Vehicle workshop"
    intro = "Give a vehicle its figures, and Henry Cobb's formula suggests a price."
    fields = (
        Count("attack", "Attack", 3, most=MOST_OF_A_FIGURE),
        Count("range", "Range", 2, most=MOST_OF_A_FIGURE),
        Count("guns", "Guns", 1, least=1, most=9),
        Count("defence", "Defence", 2, most=MOST_OF_A_FIGURE),
        Count("move", "Move", 3, most=MOST_OF_A_FIGURE),
        Count("second_move", "Second move", most=MOST_OF_A_FIGURE, help="After it fires, as a GEV does"),
        Choice("mode", "Moves as", "light", choices=_MOVING),
        Count("carries", "Squads carried", most=MOST_OF_A_FIGURE),
        Count("antipersonnel", "Antipersonnel guns", most=MOST_OF_A_FIGURE, help="The formula does not count them"),
    )
    own_price = Amount("armour_units", "Your price", blank="Suggested", most=1000, help="In armour units")

    def make(self, chosen: Values, price: Exact) -> tuple[str, Values]:
        is_mobile = chosen["move"] or chosen["second_move"]
        return "vehicle", {
            **chosen,
            "mode": chosen["mode"] if is_mobile else "none",
            "sam": may_take_sam(chosen),
            "armour_units": price,
            "victory_points": simplest(price * _VICTORY_POINTS_TO_A_UNIT),
        }

    def chosen_for(self, item: Item) -> Values | None:
        if item.kind != "vehicle" or item.stats["cruise_missiles"] or (is_given(item) and not item.home_made):
            return None
        chosen = {each.key: item.stats[each.key] for each in self.fields}
        if chosen["mode"] not in _MOVING:
            chosen["mode"] = "light"
        return chosen

    def price_of(self, item: Item) -> Exact:
        price: Exact = item.stats["armour_units"]
        return price
