"""The rules page."""

from ..card import Table
from ..manual import Manual, Section, Term
from .design import MOVES, WEAPONS, roll

_WEAPONS = Table(
    "Hits (* not at a flyer in the air)",
    ("Weapon", "At troops", "At non-troops", "Range"),
    tuple(
        (each.name + "*" * (not each.hits_flyers), roll(each.at_troops), roll(each.at_others), each.reach)
        for each in WEAPONS.values()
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
                "A model has 1 hit point in light armour, 2 in medium and 3 in heavy. A vehicle or monster is a model "
                "with armour points worth 3 each; a heavy tank has 6. No unit has more than 20 hit points. One that "
                "has lost every model or armour point is eliminated.",
            ),
        ),
        Section(
            "Combat",
            "Weaponry",
            (
                "Roll the weapon's die for the kind of target to find the hits. Remove as many whole models or armour "
                "points as they pay for, and forget the rest. Ordnance reaches anything within 18″ of a friendly unit.",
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
            ("Veterans may roll a die again, and must keep the second roll.",),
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
    ),
)
