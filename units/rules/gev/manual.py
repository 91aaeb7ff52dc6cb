"""The rules page."""

from ..card import Table
from ..catalogue import Catalogue
from ..manual import Figures, Link, Manual, Section, Term, part
from ..numbers import shown
from .helicopter import SPEEDS, WEAPONS
from .kinds import OGRE_WEAPONS

_PAYLOAD = Table(
    "Payload",
    ("Item", "Attack/range", "Spaces", "Cost"),
    (
        *((w.name, f"{w.attack}/{w.range}", str(w.spaces), str(w.cost)) for w in WEAPONS),
        ("Each point of defence", "", "1, 2 or 3", "1, 2 or 3"),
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


_FORCES = part(
    "Building a force",
    Section(
        "Budgets",
        "Scenario",
        (
            "A scenario gives armour units (AU) for vehicles, Ogres and helicopters, and an allowance of squads. "
            "Marines, engineers and heavy weapons teams each use two of the allowance. With no allowance, infantry "
            "is paid for in AU.",
        ),
    ),
    Section("Transport", text=("Only infantry is carried, up to the number of squads on the carrier's card.",)),
    Section(
        "New vehicles",
        "N.01, N.02",
        (
            "The house rules add and price the Scout Tank, Heavy Missile Tank, Main Battle GEV and MICV. One of a "
            "MICV's three squads rides on top and may fire.",
        ),
    ),
)
_INFANTRY = part(
    "Infantry heavy weapons",
    Section(
        "One weapon to a squad",
        "I.01, I.02, I.03",
        (
            "A squad fires its heavy weapon as well as its own, and loses it if destroyed. The squad doubles its "
            "attack in an overrun as usual.",
        ),
        figures=_heavy_weapons,
    ),
    Section(
        "Heavy weapon points",
        "I.04",
        ("Every two squads earn one HWP.",),
        (
            "Count every squad, carried or not, halve and round down. A specialist squad counts as one. Heavy "
            "weapons cost no AU or VP.",
        ),
    ),
)
_DESIGN = part(
    "Designing a helicopter",
    Section(
        "Hull and payload",
        "H.01, H.012",
        ("A small, medium or large hull has 10, 20 or 30 spaces for weapons, defence, fuel and squads.",),
        tables=(_PAYLOAD,),
    ),
    Section(
        "Speed",
        "H.011",
        (f"A helicopter moves twice a turn, at {', '.join(f'{first}/{second}' for first, second in SPEEDS)}.",),
        ("0/0 is not a speed.",),
    ),
    Section(
        "Defence",
        "H.0122",
        ("A helicopter has 2 at most, each taking a tenth of its hull. With none, any attack destroys it.",),
    ),
    Section(
        "Fuel",
        "H.0123",
        ("Air time in movement phases = fuel × 30 ÷ hull spaces, rounded down. One that runs dry crashes.",),
    ),
    Section(
        "Passengers",
        "H.0124",
        ("Squads aboard cannot fire, get off only after its first move, and are lost with it.",),
    ),
    Section(
        "A helicopter's price",
        "H.013",
        ("VP = (hull spaces × both moves + payload cost) ÷ 5.5, however empty the hull. AU = VP ÷ 6.",),
        ("Neither is rounded, unless the list's settings round each helicopter's AU up.",),
    ),
)
_FLYING = part(
    "Helicopters in play",
    Section(
        "Bases",
        "H.02, H.023",
        ("Helicopters start at a base. There they neither attack nor are attacked, and are lost if it is.",),
        ("Bases are free.",),
    ),
    Section(
        "Refuelling and rearming",
        "H.021",
        ("Each takes a movement phase, and rearming needs spare packs. A mobile base serves one at a time.",),
    ),
    Section(
        "Spare missile packs",
        "H.022",
        rulings=("The force's packs are added up, and their AU rounded up once. They cost no VP.",),
        figures=_spare_packs,
    ),
    Section("Flight", "H.03", ("Each hex costs 1 to enter. A town costs 2, and doubles its defence.",)),
    Section(
        "Firing at helicopters",
        "H.041",
        ("Attacks are halved, except those of SAM vehicles, Ogre missiles and lasers.",),
    ),
    Section(
        "SAM vehicles",
        "H.0411",
        ("For 0.5 AU and 3 VP more, a missile-firing vehicle fires at helicopters at full strength.",),
        ("It needs range 4 to 6, and an attack of at least half its range.",),
    ),
    Section(
        "Damage",
        "H.0413",
        (
            "A D result damages a helicopter: on 1-2, 3-4 or 5-6 it loses 2, 3 or 4 movement, less its defence. "
            "What is left is split evenly, larger half first. Below half its original total, it crashes.",
        ),
        ("A loss of 0 changes nothing.",),
    ),
    Section(
        "Helicopter attacks",
        "H.042, H.043",
        ("It fires at four targets a turn at most, and first when it overruns forest, swamp or town.",),
    ),
)
_COMBAT = Section(
    "Combat",
    text=(
        "Odds are attack ÷ defence, rounded for the defender. Below 1:2 nothing happens; 5:1, or any attack on "
        "D0, destroys. D removes a squad, destroys armour that is already disabled, and does nothing to an "
        "Ogre's weapons. Treads are attacked at 1:1, one attacker at a time.",
        "Infantry defence doubles in forest, swamp and rubble, and triples in a town; other defence doubles in "
        "a town. Spillover is at half strength, reading X as D and D as NE. Antipersonnel guns attack only "
        "infantry and D0 targets.",
    ),
    tables=(RESULTS, _OGRE),
)

#: GEV-WWII uses the same table. A D or an X by itself may be part of a name, as in "Panther D".
RESULT_TERM = Term(
    "NE, D, X",
    "The results of an attack: no effect, disabled and destroyed.",
    written=r"NE|(?<=\b[aA] )D|X(?= only| read| as| at)",
)
_GLOSSARY = (
    Term("AU", "Armour units: what vehicles, Ogres and helicopters are bought with. The scenario says how many."),
    Term("HWP", "Heavy weapon points, which buy infantry heavy weapons. Every two squads earn one."),
    Term("VP", "Victory points: what the enemy scores for destroying the unit. They are not part of your budget."),
    Term("GEV-PC", "GEV personnel carrier: a hovercraft that carries infantry."),
    Term("GEV", "Ground effect vehicle: an armed hovercraft, which moves again after it fires."),
    Term("MICV", "Military infantry combat vehicle: a tracked, armed carrier for infantry."),
    Term("SAM", "Surface-to-air missiles. A vehicle with them fires at helicopters at full strength, not half."),
    Term("HMG, HML", "Heavy machine gun and heavy missile launcher, which a squad may carry.", written="HM[GL]"),
    Term(
        "Counters",
        "The bottom left has attack/range, as 4/2, and the bottom right defence, as D3. The top right has the move, "
        "and the top left any SAM or heavy weapon. Ranges and moves are in hexes.",
    ),
    Term("D2", "Defence 2. An attack's odds are its strength against this number.", written=r"D\d+"),
    Term("M4-3", "Move 4/3: four hexes before it fires, and three after. M3 is one move.", written=r"M\d+(?:-\d+)?"),
    RESULT_TERM,
    Term("Air time", "How many movement phases a helicopter can stay up. A turn has two."),
    Term("Shared cost", "Spare packs have no price each. The force pays for them all at once, in whole AU."),
    Term(
        "One source",
        "A figure from Steve Jackson's own game, which we have from one fan source and could not check.",
        written=r"base game \(one source\)",
    ),
    Term(
        "Base game",
        "A figure from Steve Jackson's own game. We have not seen its rulebook: the figure is from fan sources, "
        "checked against Henry Cobb's pages.",
        written="base game",
    ),
)

MANUAL = Manual(
    credit="Ogre and G.E.V. are by Steve Jackson. The house rules for heavy weapons, helicopters and new vehicles "
    "are by Christopher Camfield.",
    caveat="The base game's figures come from fan sources, not the rulebook.",
    sources="We have not seen the base game's rulebook. Its figures come from fan implementations and reference pages, "
    "chiefly Triplanetary-VTT, and were checked against Henry Cobb's pages except where marked “one source”.",
    notice="Ogre and G.E.V. are trademarks of Steve Jackson Games. This is a free, unofficial aid, which Steve Jackson "
    "Games does not endorse; see its online policy.",
    links=(
        Link("Steve Jackson Games online policy", "https://www.sjgames.com/general/online_policy.html"),
        Link("Triplanetary-VTT", "https://github.com/Onlinemph/Triplanetary-VTT"),
        Link("Henry Cobb's G.E.V. pages", "https://www.hcobb.com/gev/"),
    ),
    sections=(*_FORCES, *_INFANTRY, *_DESIGN, *_FLYING, _COMBAT),
    glossary=_GLOSSARY,
)
