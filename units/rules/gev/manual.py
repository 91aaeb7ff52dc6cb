"""The rules page."""

from ..card import Table
from ..catalogue import Catalogue
from ..manual import Figures, Link, Manual, Section
from ..numbers import shown
from .helicopter import SPEEDS, WEAPONS
from .kinds import OGRE_WEAPONS

_PAYLOAD = Table(
    "Payload",
    ("Item", "Attack/range", "Spaces", "Cost"),
    (
        *((w.name, f"{w.attack}/{w.range}", str(w.spaces), str(w.cost)) for w in WEAPONS),
        ("Defence + 1, by hull", "", "1, 2 or 3", "1, 2 or 3"),
        ("Fuel", "", "1", "0"),
        ("Room for a squad", "", "5", "0"),
    ),
)
_OGRE = Table(
    "Ogre weapons",
    ("Weapon", "Attack/range", "Defence"),
    tuple((name, f"{attack}/{reach}", str(defence)) for _, name, attack, reach, defence in OGRE_WEAPONS),
)
RESULTS = Table(
    "Combat results (NE no effect, D disabled, X destroyed)",
    ("Die", "1:2", "1:1", "2:1", "3:1", "4:1"),
    (
        ("1", "NE", "NE", "NE", "D", "D"),
        ("2", "NE", "NE", "D", "D", "X"),
        ("3", "NE", "D", "D", "X", "X"),
        ("4", "NE", "D", "X", "X", "X"),
        ("5", "D", "X", "X", "X", "X"),
        ("6", "X", "X", "X", "X", "X"),
    ),
)


def _heavy_weapons(catalogue: Catalogue) -> Figures:
    rows = []
    for weapon in catalogue.offered_of_kind("heavy-weapon"):
        stats = weapon.stats
        in_overrun = "Doubles" if stats["doubles_in_overrun"] else "Normal"
        rows.append((weapon.name, f"{stats['attack']}/{stats['range']}", shown(stats["points"]), in_overrun))
    return Figures(tables=(Table("Heavy weapons", ("Weapon", "Attack/range", "HWP", "In an overrun"), tuple(rows)),))


def _spare_packs(catalogue: Catalogue) -> Figures:
    packs = [f"{pack.stats['per_armour_unit']} packs of {pack.name}" for pack in catalogue.offered_of_kind("pack")]
    if not packs:
        return Figures()
    return Figures(text=(f"1 AU buys {' or '.join(packs)}, or a mixture.",))


MANUAL = Manual(
    credit="Ogre and G.E.V. are by Steve Jackson. The house rules for heavy weapons, helicopters and new vehicles "
    "are by Christopher Camfield.",
    caveat="We have not seen the base game's rulebook. Its figures come from fan implementations and reference pages, "
    "chiefly Triplanetary-VTT, and were checked against Henry Cobb's pages except where marked “one source”.",
    notice="Ogre and G.E.V. are trademarks of Steve Jackson Games. This is a free, unofficial aid, which Steve Jackson "
    "Games does not endorse; see its online policy.",
    links=(
        Link("Steve Jackson Games online policy", "https://www.sjgames.com/general/online_policy.html"),
        Link("Triplanetary-VTT", "https://github.com/Onlinemph/Triplanetary-VTT"),
        Link("Henry Cobb's G.E.V. pages", "https://www.hcobb.com/gev/"),
    ),
    sections=(
        Section(
            "Budgets",
            text=(
                "A scenario gives armour units (AU) for vehicles, Ogres and helicopters, and an allowance of squads. "
                "Marines, engineers and heavy weapons teams use two of the allowance. With no allowance, infantry is "
                "paid in AU. Victory points (VP) are what the enemy scores; an Ogre has its own figure.",
            ),
            tables=(_OGRE,),
        ),
        Section(
            "Infantry heavy weapons",
            "I.01 to I.04",
            (
                "Two squads earn one heavy weapon point (HWP). A squad takes one heavy weapon at most, and fires it as "
                "well as its own weapons. The squad doubles in an overrun as usual.",
            ),
            (
                "Count every squad, carried or not, halve and round down. A specialist squad counts as one.",
                "Heavy weapons cost no AU or VP.",
            ),
            figures=_heavy_weapons,
        ),
        Section(
            "Helicopter design",
            "H.01",
            (
                "A hull has 10, 20 or 30 spaces, and defence 2 at most. The speeds are "
                f"{', '.join(f'{first}/{second}' for first, second in SPEEDS)}.",
                "VP = (hull spaces × both moves + payload cost) ÷ 5.5, however empty the hull. AU = VP ÷ 6. "
                "Air time in movement phases = fuel × 30 ÷ hull, rounded down; a helicopter that runs dry crashes.",
            ),
            ("Neither price is rounded. A list's setting can round each helicopter's AU up.", "0/0 is not a speed."),
            (_PAYLOAD,),
        ),
        Section(
            "Bases and spare packs",
            "H.02",
            (
                "Helicopters start at a base, where they neither attack nor are attacked, and are lost if it is. "
                "Refuelling and rearming take a movement phase each. A mobile base serves one helicopter at a time. "
                "Rearming needs spare packs.",
            ),
            ("Bases are free.", "The force's packs are added up, and their AU rounded up once. They cost no VP."),
            figures=_spare_packs,
        ),
        Section(
            "Helicopters in combat",
            "H.03, H.04",
            (
                "Each hex costs 1 to enter and a town 2. Fire at a helicopter is halved, except from SAM vehicles, "
                "Ogre missiles and lasers. SAM adds 0.5 AU and 3 VP to a vehicle. A helicopter fires at four targets "
                "a turn at most, and fires first when it overruns forest, swamp or town.",
                "A D result damages it: on 1-2, 3-4 or 5-6 it loses 2, 3 or 4 movement, less its defence. What is left "
                "is split evenly, larger half first. Below half its first total, it crashes.",
            ),
            (
                "SAM is only for vehicles with range 4 to 6 and an attack of at least half their range.",
                "A loss of 0 changes nothing.",
            ),
        ),
        Section(
            "Transport",
            "H.0124, N.01",
            (
                "Only infantry is carried, up to the number on the carrier's card. A helicopter's squads cannot fire, "
                "and get off only after its first move. One of a MICV's three squads rides on top and may fire.",
            ),
        ),
        Section(
            "Combat",
            text=(
                "Odds are attack ÷ defence, rounded for the defender. Below 1:2 nothing happens; 5:1, or any attack on "
                "D0, destroys. D removes a squad, destroys armour that is already disabled, and does nothing to an "
                "Ogre's weapons. Treads are attacked at 1:1, one attacker at a time.",
                "Infantry defence doubles in forest, swamp and rubble, and triples in a town; other defence doubles in "
                "a town. Spillover is at half strength, reading X as D and D as NE. Antipersonnel guns attack only "
                "infantry and D0 targets.",
            ),
            tables=(RESULTS,),
        ),
    ),
)
