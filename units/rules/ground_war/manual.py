"""The rules page."""

from ..card import Table
from ..catalogue import Catalogue
from ..manual import Figures, Manual, Section
from ..numbers import shown

_TERRAIN = Table(
    "Terrain",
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


MANUAL = Manual(
    credit="These are the rules of Ground War 3000. Our copy names no author.",
    notice="This is a free, unofficial aid, which no author or publisher endorses.",
    sections=(
        Section(
            "Buying a force",
            "Basic scenario",
            (
                "The defender spends 200 creds and the attacker 250, on 20 units or more, with ground units making up "
                "half at least. Fortifications, up to 10, are the defender's alone; drop pods and orbital missiles are "
                "the attacker's. Destroy the enemy to win. The defender also wins by lasting 20 turns.",
            ),
            (
                "Every row of the table is a unit, installations too, and a ground unit if its medium includes Ground. "
                "21 units need 11 on the ground.",
            ),
        ),
        Section(
            "Nukes and dampers",
            "Nuclear weapons, Damper field",
            (
                "Any unit may carry either. A nuke (20 creds) is fired once, at its unit's range; it destroys all in a "
                "hex and leaves land a radioactive crater. A damper (10) is used up in stopping one nuke on its hex.",
            ),
        ),
        Section(
            "Orbit",
            "Drop pods, Orbital missiles, Orbital capability",
            (
                "Orbital capability (6 creds) lets an Aeromech, VTOL or aircraft move into orbit and return later in "
                "any hex. Starting in orbit adds 20%. A drop pod lands a VTOL or ground unit in an empty hex at "
                "initiative 1, too late to tag. An orbital missile nukes any hex, and needs a jump-capable ship.",
            ),
            (
                "The 20% is of the table cost only, unrounded. Either side may start a lander, or a unit with orbital "
                "capability, in orbit. A lander's passengers start where it does, and pay the 20% once.",
                "An orbital missile counts as a nuke and is no unit. Its ship is an Orbital Lander, unless a club adds "
                "others.",
            ),
            figures=_orbital_missiles,
        ),
        Section(
            "Moving and carrying",
            "Move phase, Type notes",
            (
                "The low roll of a D6 moves first. Any number of units share a hex, but only one installation. Getting "
                "on or off costs carrier and passenger 1 move point each. Mobile artillery moves or fires. A unit that "
                "spends a turn idle at a Repair Facility (an Airfield, for air units) mends one hit.",
            ),
            ("Nothing else has a capacity, and a lander's passengers carry nothing.",),
            figures=_capacities,
        ),
        Section(
            "Combat",
            "Tagging, Attacks phase",
            (
                "A unit may tag an enemy that comes into range during movement, and attack it even after it has left. "
                "Attacks are simultaneous, and each target is attacked once a turn, by as many units as you like. Roll "
                "a D6 for each point of attack: every 1 is a hit, and a unit with no hits left is destroyed.",
                "Any unit can fire at aircraft. An Orbital Gun fires only at space units.",
            ),
            (
                "An air unit is one whose medium includes Air, and a space unit one whose medium includes Space. "
                "Infantry means the Infantry squad, Heavy Infantry and Jump Troops.",
            ),
            (_TERRAIN,),
            figures=_anti_air,
        ),
    ),
)
