"""The rules page."""

from ..card import Table
from ..catalogue import Catalogue
from ..manual import Figures, Manual, Section, Term, part
from ..numbers import shown

_TERRAIN = Table(
    "What each hex does",
    ("Hex", "Effect"),
    (
        ("Rough", "A 1-2 cancels each hit on a ground unit"),
        ("Treacherous", "Closed to vehicles and mechs; a 1-2 cancels each hit on infantry"),
        ("Water", "Of ground units, hovercraft enter any and mechs the shallows; jump troops leap it"),
        ("Crater, minefield", "A ground unit that enters (or stays in a crater) is hit on a 1-2"),
        ("Fortification", "Takes hits before the ground units inside it"),
    ),
)


def _orbital_missiles(catalogue: Catalogue) -> Figures:
    prices = [
        f"Each {item.name} costs {shown(item.stats['cost'])} creds." for item in catalogue.offered_of_kind("missile")
    ]
    return Figures(rulings=tuple(prices))


def _capacities(catalogue: Catalogue) -> Figures:
    sentences = []
    for item in catalogue.on_offer:
        if room := item.stats.get("carries"):
            load = "aircraft or VTOL" if item.stats["aircraft_only"] else "units"
            sentences.append(f"Each {item.name} holds {room} {load}.")
    return Figures(text=(" ".join(sentences),) if sentences else ())


def _anti_air(catalogue: Catalogue) -> Figures:
    fighters = [item for item in catalogue.on_offer if item.stats.get("anti_air")]
    return Figures(text=tuple(f"Each {item.name} adds {item.stats['anti_air']} dice at aircraft." for item in fighters))


def _type_notes(catalogue: Catalogue) -> Figures:
    return Figures(text=_anti_air(catalogue).text + _capacities(catalogue).text)


_BUYING = part(
    "Buying a force",
    Section(
        "Basic scenario",
        text=(
            "The defender spends 200 creds and the attacker 250, on 20 units or more, at least half of them ground "
            "units. Only the defender buys fortifications, up to 10. Only the attacker buys drop pods and orbital "
            "missiles. Destroy the enemy to win; the defender also wins by lasting 20 turns.",
        ),
    ),
    Section(
        "Unit types",
        text=("The rules' table gives each unit's cost, move, hits, attack, range and medium.",),
        rulings=(
            "Every row of the table is a unit, installations too, and a ground unit if its medium includes Ground. "
            "21 units need 11 on the ground.",
        ),
    ),
    Section(
        "Nuclear weapons",
        text=(
            "Any unit may carry nukes, at 20 creds each. A nuke is fired once, at its unit's range. It destroys "
            "everything in a hex, and turns land into a radioactive crater.",
        ),
    ),
    Section(
        "Damper field",
        text=("Any unit may carry dampers, at 10 creds each. A damper stops one nuke on its hex, and is used up.",),
    ),
)
_ORBIT = part(
    "Orbit",
    Section(
        "Orbital capability",
        text=("For 6 creds, an Aeromech, VTOL or aircraft may move into orbit and return later in any hex.",),
    ),
    Section(
        "Drop pods",
        text=(
            "Starting in orbit adds 20%. A drop pod lands a VTOL or ground unit in an empty hex at initiative 1, too "
            "late to tag.",
        ),
        rulings=(
            "The 20% is of the table cost only, unrounded. Either side may start a lander, or a unit with orbital "
            "capability, in orbit. A lander's passengers start where it does, and pay the 20% once.",
        ),
    ),
    Section(
        "Orbital missiles",
        text=("An orbital missile nukes any hex, and needs a jump-capable ship.",),
        rulings=("It counts as a nuke, not as a unit. Its ship is an Orbital Lander, unless a club adds others.",),
        figures=_orbital_missiles,
    ),
)
_MOVING = part(
    "Moving and carrying",
    Section(
        "Move phase",
        text=(
            "The low roll of a D6 moves first. Any number of units share a hex. Getting on or off costs carrier and "
            "passenger 1 move point each.",
        ),
    ),
    Section(
        "Type notes",
        text=(
            "A hex has room for one installation. Mobile artillery moves or fires. An Orbital Gun fires only at "
            "space units. A unit that spends a turn idle at a Repair Facility (an Airfield, for air units) mends one "
            "hit.",
        ),
        rulings=("Nothing else has a capacity, and a lander's passengers carry nothing.",),
        figures=_type_notes,
    ),
)
_COMBAT = part(
    "Combat",
    Section(
        "Tagging",
        text=("A unit may tag an enemy that comes into range during movement, and attack it even after it has left.",),
    ),
    Section(
        "Attacks phase",
        text=(
            "Attacks are simultaneous, and each target is attacked once a turn, by as many units as you like. Roll "
            "a D6 for each point of attack: every 1 is a hit, and a unit with no hits left is destroyed. Any unit "
            "can fire at aircraft.",
        ),
        rulings=("An air unit is one whose medium includes Air, and a space unit one whose medium includes Space.",),
    ),
    Section(
        "Terrain",
        rulings=("Infantry means the Infantry squad, Heavy Infantry and Jump Troops.",),
        tables=(_TERRAIN,),
    ),
)

_GLOSSARY = (
    Term("Creds", "The money that units and their options are bought with.", written="creds?"),
    Term(
        "Counters",
        "The bottom left has attack dice/range, as 4/2, and the bottom right hits, as H4. The top right has the "
        "move, as M2, and the top left the unit's initials. Ranges and moves are in hexes.",
    ),
    Term("Hits", "How many hits it takes to destroy the unit. A counter writes four as H4."),
    Term("Medium", "Where a unit moves: ground, air, water or space.", written="Medium$"),
    Term("D6", "An ordinary six-sided die."),
    Term("LAV", "Light attack vehicle."),
    Term("VTOL", "Vertical take-off and landing: a helicopter, jetcopter or ornithopter."),
)

MANUAL = Manual(
    credit="These are the rules of Ground War 3000. Our copy names no author.",
    notice="This is a free, unofficial aid, which no author or publisher endorses.",
    sections=(*_BUYING, *_ORBIT, *_MOVING, *_COMBAT),
    glossary=_GLOSSARY,
)
