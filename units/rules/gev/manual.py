"""The rules page."""

from ..card import Table
from ..catalogue import Catalogue
from ..manual import Figures, Link, Manual, Section, Term, part
from ..numbers import shown
from . import designing
from .helicopter import SPEEDS, WEAPONS
from .kinds import MODES, OGRE_WEAPONS

_NEW_VEHICLES = ("scout-tank", "heavy-missile-tank", "main-battle-gev", "micv")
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
    return Figures(text=(f"Before play, 1 AU buys {' or '.join(packs)}, or a mixture.",))


def _new_vehicles(catalogue: Catalogue) -> Figures:
    rows = []
    for vehicle in catalogue.offered_of_kind("vehicle"):
        if vehicle.key not in _NEW_VEHICLES:
            continue
        stats = vehicle.stats
        move = f"{stats['move']}/{stats['second_move']}" if stats["second_move"] else str(stats["move"])
        fire = f"{stats['attack']}/{stats['range']}"
        moves = f"{move}, {MODES[stats['mode']].lower()}"
        rows.append((vehicle.name, fire, str(stats["defence"]), moves, shown(stats["armour_units"])))
    if not rows:
        return Figures()
    return Figures(tables=(Table("New vehicles", ("Vehicle", "Attack/range", "Defence", "Move", "AU"), tuple(rows)),))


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
        "Given by the scenario",
        text=("Command posts, trucks, hovertrucks and lasers have no price. The scenario gives and scores them.",),
    ),
)
_VEHICLES = part(
    "New vehicles",
    Section(
        "Four new vehicles",
        "N.01, N.00, N.02",
        ("These fill gaps in the base game's line-up. Of the four, only the MICV carries infantry.",),
        figures=_new_vehicles,
    ),
    Section(
        "Scout Tank",
        "N.011",
        ("A Missile Tank that trades armour for speed, to find the enemy and raid over ground too rough for GEVs.",),
    ),
    Section(
        "Heavy Missile Tank",
        "N.012",
        ("A Missile Tank with more missiles and armour, for heavy fire support that keeps up.",),
    ),
    Section(
        "Main Battle GEV",
        "N.013",
        ("A few serve with tank units. It hits as hard as a Heavy Tank, and unlike one can cross rivers and lakes.",),
    ),
    Section(
        "MICV",
        "N.014",
        (
            "It takes three squads through woods and other ground too rough for a GEV-PC. One rides on top and may "
            "fire. The two inside may not, and are lost only if the MICV is.",
        ),
        ("The first squad listed is the one on top.",),
    ),
)
_INFANTRY = part(
    "Infantry heavy weapons",
    Section(
        "Why heavy weapons",
        "I.00, I.05",
        (
            "They are for players who find infantry underarmed. The author takes a squad's printed attack to be its "
            "small arms alone, and drew the heavier weapons from Steve Jackson's Battlesuit.",
        ),
    ),
    Section(
        "One weapon to a squad",
        "I.01, I.011, I.012, I.013, I.02, I.03",
        (
            "A squad may take a heavy machine gun (HMG), a mortar, which fires indirectly, or a heavy missile "
            "launcher (HML), which reloads. The weapon comes with its own crew, so the squad fires it as well as "
            "its own. Both are lost together. The squad doubles its attack in an overrun as usual.",
        ),
        figures=_heavy_weapons,
    ),
    Section(
        "Heavy weapon points",
        "I.04",
        ("Heavy weapons are bought with HWP. Every two squads normally earn one, free.",),
        (
            "Count every squad, carried or not, halve and round down. A specialist squad counts as one. Heavy "
            "weapons cost no AU or VP.",
        ),
    ),
)
_DESIGN = part(
    "Designing a helicopter",
    Section(
        "Why helicopters",
        "H.00",
        (
            "The author supposes that Ogre-age armour would keep helicopters flying. He calls these rules awkward, "
            "and offers them as ideas to try.",
        ),
    ),
    Section(
        "Hull and payload",
        "H.01, H.012",
        ("A small, medium or large hull has 10, 20 or 30 spaces for weapons, defence, fuel and squads.",),
        tables=(_PAYLOAD,),
    ),
    Section(
        "Weapons",
        "H.0121, H.01211, H.01212",
        ("Any weapon may fire at any target. Autocannons never run out, and each missile pack fires once.",),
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
        (
            "A helicopter has 2 at most. Each point takes 1, 2 or 3 spaces in a small, medium or large hull, and "
            "costs the same. With none, any attack destroys it.",
        ),
    ),
    Section(
        "Fuel",
        "H.0123",
        (
            "Air time in movement phases = fuel × 30 ÷ hull spaces, rounded down. A tank may be any size. A "
            "helicopter that runs dry before it is back at its base is destroyed.",
        ),
    ),
    Section(
        "Passengers",
        "H.0124",
        (
            "It carries as many squads as it has room for. It may pick them up at any point of a move, but drops "
            "them only as its first move ends. A squad rides in only one helicopter a turn. Squads aboard cannot "
            "fire, and are lost with it.",
        ),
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
        (
            "A base is a command post with a landing field or, if it is mobile, a pad for one helicopter. The "
            "scenario places it, and a side usually has just one. Every helicopter starts at a base, unless the "
            "scenario says otherwise.",
            "At a base, helicopters neither attack nor are attacked. A base that is destroyed takes with it the "
            "spare packs there, and any helicopter that spent its last movement phase there.",
        ),
        ("Bases are free.",),
    ),
    Section(
        "Refuelling and rearming",
        "H.021",
        (
            "A helicopter may land when it ends a movement phase at a base. Refuelling and rearming then take a "
            "phase each: one that lands in its first move can refuel in its second, and fly next turn. Rearming "
            "needs spare packs. A fixed base serves any number at once, and a mobile base one.",
        ),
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
        "H.041, H.04",
        ("Attacks are halved, except those of SAM vehicles, Ogre missiles and lasers.",),
    ),
    Section(
        "SAM vehicles",
        "H.0411",
        ("For 0.5 AU and 3 VP more, a missile-firing vehicle fires at helicopters at full strength.",),
        ("It needs range 4 to 6, and an attack of at least half its range, which the author gives as the usual case.",),
    ),
    Section(
        "Hiding from lasers",
        "H.0412",
        (
            "Like a cruise missile, a helicopter can hide in or behind town, forest, swamp and rubble. A laser "
            "tower cannot fire into those, and a plain laser can fire neither into nor through them.",
        ),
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
        "Cruise missiles",
        "H.0414",
        (
            "A cruise missile's blast hits a helicopter as it does a GEV. A helicopter's heavy missiles intercept a "
            "cruise missile as Ogre missiles do.",
        ),
    ),
    Section(
        "Helicopter attacks",
        "H.042, H.043",
        ("It fires at four targets a turn at most, and first when it overruns forest, swamp or town.",),
    ),
)
_HOME_MADE = Section(
    designing.RULE,
    text=(
        "Henry Cobb's unofficial formula suggests a price for a vehicle of your own. A hex of movement counts 4/3 for "
        "a heavy tracked vehicle, 6/5 for a hovercraft, 7/5 for one that moves as an Ogre, and 1 for any other.",
        "Firepower is guns × attack × (range + move). Protection is 2 × defence × (range + second move). Add "
        "the two, and 3 for each squad if the vehicle carries two or more.",
        "That total ÷ 36, to the nearest half, is its price in AU. A tie goes up, and the least is 1/2. Each AU "
        "is 6 VP. This gives the printed price of all 14 armed vehicles.",
    ),
    rulings=(
        "The price is only a suggestion: agree the vehicle with your opponent. It may take SAM if its range is 4 to 6 "
        "and its attack is at least half that. Its counter has a * at the top left.",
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
_OVERRUNS = Section(
    "Overruns",
    text=(
        "An overrun is fought at range 0. Squads, HMGs, Ogre weapons and antipersonnel guns double their attack. A "
        "command post attacks at 1, and a disabled unit at half. A D destroys anything but an Ogre's part.",
        "The side that was overrun keeps its terrain and fires first, but attacking helicopters fire before it in "
        "forest, swamp or town.",
    ),
    rulings=("Fire at a helicopter is still halved, and a D still only damages it.",),
)
_LASERS = Section(
    "Lasers",
    text=(
        "A laser or laser tower is a building, with structure points in place of a defence. Attacks on one follow "
        "the rulebook, and the odds do not work them out.",
    ),
)

#: GEV-WWII uses the same table. A D or an X by itself may be part of a name, as in "Panther D".
RESULT_TERM = Term(
    "NE, D, X",
    "The results of an attack: no effect, disabled and destroyed.",
    written=r"NE|(?<=\b[aA] )D|X(?= only| read| as| at)",
)
_LOSSES = Section(
    "Losses",
    text=(
        "An Ogre's Move is its full Move × treads left ÷ treads, rounded up. Damage scores 8 VP a main battery, 4 a "
        "secondary or rack, and 1 a missile, antipersonnel gun or tread. Both are second-hand, from Triplanetary-VTT.",
    ),
    rulings=(
        "A destroyed piece scores its own VP, and damage never more. An Ogre is destroyed when it has no treads and "
        "nothing that can fire. A missile is fired or destroyed: marked as both, it was fired.",
    ),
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
    Term("SP20", "20 structure points: the damage that a building, such as a laser, can take.", written=r"SP\d+"),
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
        Link("Henry Cobb's formula", "https://www.sjgames.com/ogre/articles/formula.html"),
    ),
    rulebook="You also need Steve Jackson Games' G.E.V. rulebook, or an edition of Ogre that includes it, for the "
    "turn, movement, terrain, ramming, cruise missiles and buildings. These are house rules that add to it.",
    sections=(*_FORCES, *_VEHICLES, _HOME_MADE, *_INFANTRY, *_DESIGN, *_FLYING, _COMBAT, _OVERRUNS, _LASERS, _LOSSES),
    glossary=_GLOSSARY,
)
