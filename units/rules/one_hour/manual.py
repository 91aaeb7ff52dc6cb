"""The rules page."""

from ..card import Table
from ..manual import Manual, Section, Term
from .design import ARMOUR, MOVES, WEAPONS, roll

_WEAPONS = Table(
    "Hits (* not at a flyer in the air)",
    ("Weapon", "At troops", "At non-troops", "Range"),
    tuple(
        (each.name + "*" * (not each.hits_flyers), roll(each.at_troops), roll(each.at_others), each.reach)
        for each in WEAPONS.values()
    ),
)
_CLASSES = Table(
    "Which weapon class",
    ("Class", "Choose it for", "Such as"),
    (
        ("Assault", "Close fighters", "Orks, Hormagaunts, assault marines"),
        ("Heavy assault", "Close fighters who can hurt vehicles too", "Terminators, Tyranid Warriors"),
        ("Small arms", "Rifles alone", "Imperial Guard, Termagants, Fire Warriors"),
        ("Tactical", "Rifles with one or two support weapons", "A marine tactical squad"),
        ("Heavy weapons", "Lascannons and other anti-vehicle guns", "Tanks, Devastators, heavy weapons squads"),
        ("Support weapons", "Heavy bolters, assault cannons, autocannons", "Razorback, Chimera"),
        ("Ordnance", "Artillery", "Basilisk, Whirlwind"),
    ),
)
_ARMOUR = Table(
    "Which armour",
    ("Armour", "Hit points", "Such as"),
    (
        ("Light", str(ARMOUR["light"]), "Orks, Imperial Guard, Termagants"),
        ("Medium", str(ARMOUR["medium"]), "Space Marines, Genestealers"),
        ("Heavy", str(ARMOUR["heavy"]), "Terminators, Tyranid Warriors, Ork warbikes"),
    ),
)
_MOVES = Table(
    "Inches, before the die", tuple(key.title() for key in MOVES), (tuple(str(each) for each in MOVES.values()),)
)

_GLOSSARY = (
    Term("HP", "Hit points: 1, 2 or 3 for each model, by its armour, and 3 for each of a vehicle's armour points."),
    Term("D6+2", "Roll a six-sided die and add 2, for the number of hits.", written=r"D6(?:[+−]\d)?"),
    Term("Average die", "A die marked 2, 3, 3, 4, 4, 5. A unit adds one roll to its move.", written="average die"),
    Term(
        "Non-troops", "Vehicles and monsters. A weapon rolls differently at them than at troops.", written="non-troops"
    ),
    Term("VET", "Veteran: may roll a die again, and must keep the second roll."),
    Term(
        "Counters",
        "The bottom left has what is added to the die at troops/at anything else, as +2/0, and the bottom right hit "
        "points. The top right has the move in inches before the die, as M3.",
    ),
)

MANUAL = Manual(
    credit="From “Sci-Fi with OHW”, a blog post whose author our copy does not name. It adapts Neil Thomas's "
    "One-Hour Wargames.",
    caveat="The ready-made units' sizes and moves are our choices.",
    rulebook="You also need Neil Thomas's One-Hour Wargames. These rules adapt it, and have no turn sequence, terrain "
    "or scenarios of their own.",
    glossary=_GLOSSARY,
    sources="The rules name the ready-made units as examples of an armour or a weapon. Their sizes, their moves and "
    "whatever else is left open are our choices.",
    notice="Warhammer 40,000 names belong to Games Workshop. This is a free, unofficial aid, which no publisher "
    "endorses.",
    sections=(
        Section(
            "Armies",
            "Army size",
            ("The rules have no points.",),
            (
                "An army is limited by its number of units, as in One-Hour Wargames: six, or four or three for a small "
                "game. Players may also limit hit points and veterans.",
            ),
        ),
        Section(
            "Hit points",
            "Armour",
            (
                "A model's armour gives its hit points, whatever its weapon. A vehicle or monster is a single model "
                "with armour points worth 3 each; a heavy tank has 6.",
                "A unit may be of any size up to 20 hit points. One that has lost every model or armour point is "
                "eliminated.",
            ),
            tables=(_ARMOUR,),
        ),
        Section(
            "Choosing a weapon",
            text=("A unit has one weapon class. Go by its main weapons and its job in battle, not model by model.",),
            rulings=("The rules give only examples of the two assault classes and ordnance. We have described them.",),
            tables=(_CLASSES,),
        ),
        Section(
            "Combat",
            "Weaponry",
            (
                "Roll the weapon's die for the kind of target to find the hits. Remove as many whole models or armour "
                "points as they pay for, and forget the rest. Put a marker by a vehicle for each armour point lost.",
                "Five hits remove 5 models in light armour, but only 1 in heavy armour, or 1 armour point.",
                "An assault needs the target within 6″. Ordnance reaches any enemy that a friendly unit can see, "
                "within 18″ of that unit.",
            ),
            (
                "Hits are never below 0. Five hits on medium armour remove 2 models: the post's 4 is the hit points "
                "lost.",
            ),
            (_WEAPONS,),
        ),
        Section(
            "Veterans",
            "Experience",
            ("A unit is regular or veteran. Veterans may roll a die again, and must keep the second roll.",),
            ("In our odds, a veteran rolls again whenever a new roll does better on average.",),
        ),
        Section(
            "Moving",
            "Movement",
            (
                "Add an average die (2, 3, 3, 4, 4, 5) to the unit's move. Walkers go as foot; troops can be fast too.",
                "Measure from the leader, who is the last model to fall. The rest stay within 4″ of the leader, or "
                "trail behind if they do not fit. Only friendly vehicles may enter that 4″ zone.",
                "The rules have no transport, so no unit carries another.",
            ),
            tables=(_MOVES,),
        ),
        Section(
            "Scoring",
            rulings=("A side scores the enemy units that it destroys. Hit points lost are counted beside them.",),
        ),
    ),
)
