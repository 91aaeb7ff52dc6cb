"""The rules page."""

from ..card import Table
from ..catalogue import Catalogue
from ..manual import Figures, Manual, Section, Term, part
from ..numbers import shown
from . import designing

_TERRAIN = Table(
    "What each hex does",
    ("Hex", "Effect"),
    (
        ("Clear, farmland", "None"),
        ("Rough: woods, jungle, swamp, towns, rubble, craters", "A 1-2 on a D6 cancels each hit on a ground unit"),
        ("Treacherous: mountains, ravines", "Closed to vehicles and mechs; a 1-2 cancels each hit on infantry"),
        ("Shallow water: rivers, lakes", "Closed to ground units but hovercraft and mechs; Jump Troops leap it"),
        ("Deep water: seas", "Closed to ground units but hovercraft; Jump Troops leap it"),
        ("Radioactive crater", "A ground unit that enters, crosses or stays in it takes a hit on a 1-2"),
        ("Minefield", "A ground unit that enters or crosses it takes a hit on a 1-2"),
        ("Airfield", "Aircraft load and unload here"),
        ("Fortification", "Ground units in its hex go inside or stay out. It takes hits before those inside do"),
    ),
)
_BOARDING = Table(
    "Where passengers get on and off",
    ("Carried by", "On", "Off"),
    (
        ("VTOL", "Any hex", "Any hex"),
        ("Other aircraft", "An airfield", "An airfield; any hex for Jump Troops"),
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
    return Figures(
        text=tuple(f"Each {item.name} adds {item.stats['anti_air']} dice at air units." for item in fighters)
    )


_BUYING = part(
    "Buying a force",
    Section(
        "Basic scenario",
        text=(
            "The defender spends 200 creds and the attacker 250, on 20 units or more, at least half of them ground "
            "units. Only the defender buys fortifications, up to 10. Only the attacker buys drop pods and orbital "
            "missiles.",
            "Set up at opposite ends of the map. Destroy every enemy unit to win; the defender also wins by lasting "
            "20 turns.",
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
            "If the scenario allows, any unit may carry nukes, at 20 creds each. "
            "A nuke is fired once, at its unit's range. It destroys "
            "everything in a hex, and turns land into a radioactive crater.",
        ),
    ),
    Section(
        "Damper field",
        text=("Any unit may carry dampers, at 10 creds each. A damper stops one nuke on its hex, and is used up.",),
    ),
    Section(
        designing.RULE,
        rulings=(
            "For a unit of your own we suggest move + hits + attack + range in creds, with 1 more if its medium "
            "includes Air and 1 less if it is Water alone. The least is 1.",
            "We fitted this to the table. Installations, fortifications, the Carrier and the Orbital Lander aside, it "
            "gives 19 of the 23 printed costs, and the other four within 1.",
            "Your own aircraft, VTOL or flying mech may buy orbital capability. Its counter has a * after its "
            "initials. Agree it with your opponent.",
        ),
    ),
)
_ORBIT = part(
    "Orbit",
    Section(
        "Orbital capability",
        text=(
            "For 6 creds, an Aeromech, VTOL or aircraft may leave the map for orbit in the Move phase, or start "
            "there. On any later turn it may use its move to come down in any hex.",
        ),
    ),
    Section(
        "Drop pods",
        text=(
            "Starting in orbit adds 20% to a unit's cost. VTOL and ground units may wait there in reserve, each with "
            "a one-way pod. Drop as many as you like in a Move phase, at initiative 1, into any empty hexes. They "
            "cannot tag that turn.",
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
    Section(
        "Orbital Assault 3000",
        text=(
            "That companion game has the rules for buying ships in orbit, and an orbital hex above the map. If you "
            "play both, a unit that goes into orbit is placed in that hex, and Orbital Guns can fire at any space "
            "unit in it.",
        ),
    ),
)
_PLAYING = part(
    "Moving and carrying",
    Section(
        "Map and turn",
        text=(
            "Play on a hex map with terrain. Each unit is a counter in its side's colour, with a letter or symbol "
            "for its type and a number of its own. A turn is a Move phase and then an Attacks phase.",
        ),
    ),
    Section(
        "Move phase",
        text=(
            "The side that rolls lower on a D6 moves first. Any number of units share a hex. An air unit may end its "
            "move in any hex.",
        ),
    ),
    Section(
        "Transport",
        text=("Getting on or off costs carrier and passenger 1 move point each.",),
        rulings=(
            "The rules give no capacity but a Carrier's and a lander's. A VTOL, AeroFighter, AeroBomber or Vehicles "
            "unit carries one infantry unit, or as many as the players agree, and starts empty if it starts in "
            "orbit. Vehicles load and unload in any hex. Aircraft and unarmed vehicles that a club adds carry "
            "infantry too.",
            "A lander's passengers carry nothing themselves. An aircraft or VTOL on a Carrier may be loaded.",
        ),
        tables=(_BOARDING,),
        figures=_capacities,
    ),
    Section(
        "Installations",
        text=(
            "An installation is a building or complex with 1 to 3 hits, and is often the target that a scenario is "
            "won by. A hex has room for one installation, minefield or fortification.",
            "A Factory makes 1 cred a day, so long as farm, power, mine and urban hexes support it.",
            "A ground unit that starts its move at a Repair Facility, and neither moves nor attacks that turn, mends "
            "one hit. An Airfield does the same for an air unit.",
        ),
    ),
)
_COMBAT = part(
    "Combat",
    Section(
        "Tagging",
        text=(
            "At any point in the Move phase a unit may tag an enemy that comes into its range. It may then attack "
            "that enemy this turn, however far off it has gone.",
        ),
    ),
    Section(
        "Attacks phase",
        text=(
            "All attacks happen at once. A unit has a D6 for each point of attack. Say how many dice go at each "
            "target: several units may pool theirs, but a target is attacked only once a turn. Any unit can fire at "
            "aircraft.",
            "Every 1 is a hit. Stack damage counters under the target; with no hits left it is destroyed.",
        ),
        rulings=("An air unit is one whose medium includes Air, and a space unit one whose medium includes Space.",),
    ),
    Section(
        "Type notes",
        text=("Mobile artillery moves or fires in a turn, not both. An Orbital Gun fires only at space units.",),
        figures=_anti_air,
    ),
    Section(
        "Terrain",
        rulings=("Infantry means the Infantry squad, Heavy Infantry and Jump Troops.",),
        tables=(_TERRAIN,),
    ),
    Section(
        "Losses",
        rulings=(
            "A side scores the enemy units that it destroys. Their creds are counted at table cost, without options. "
            "A used orbital missile is no loss. A tag lasts for the turn.",
        ),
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
    sections=(*_BUYING, *_PLAYING, *_COMBAT, *_ORBIT),
    glossary=_GLOSSARY,
    rulebook="You need no other rulebook. Orbital Assault 3000 is needed only to buy and fight ships in orbit.",
)
