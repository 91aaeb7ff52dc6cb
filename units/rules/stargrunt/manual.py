"""The rules page."""

from ..card import Table
from ..catalogue import Catalogue
from ..manual import Figures, Link, Manual, Section, Term
from .options import ARMOUR_DICE, QUALITY_DICE, in_words

_DICE = Table(
    "Quality and armour",
    ("Die", "Quality", "Armour"),
    tuple(
        (f"d{die}", in_words(quality), in_words(armour))
        for (quality, die), armour in zip(QUALITY_DICE.items(), ARMOUR_DICE, strict=True)
    ),
)


def _weapons(catalogue: Catalogue) -> Figures:
    weapons = [*catalogue.offered_of_kind("rifle"), *catalogue.offered_of_kind("support")]
    rows = tuple((each.name, str(each.stats["firepower"]), each.stats["impact"]) for each in weapons)
    return Figures(tables=(Table("Weapons", ("Weapon", "Firepower", "Impact"), rows),))


_GLOSSARY = (
    Term("FP", "Firepower. Each soldier adds some, and the total decides which dice they roll.", written=r"FP\d*"),
    Term("3d10", "Three ten-sided dice. d8 is one die with eight sides. More sides are better.", written=r"\d*d\d+"),
    Term("Impact", "The die that a hit rolls against armour. A formation uses that of its weakest weapon."),
    Term("Quality", "The platoon's training, as a die from d4 (untrained) to d12 (elite). A counter writes Q8."),
    Term("Base", "One to five soldiers mounted together. A squad has two to five bases.", written="Bases"),
    Term(
        "Counters",
        "The bottom left has the fire dice, and the bottom right the impact die. The top left has the number of "
        "soldiers, as ×4, and the top right the quality die, as Q8.",
    ),
    Term("GL", "Grenade launcher, fitted to a rifle or fired as a support weapon."),
    Term("SAW", "Squad automatic weapon: a light machine gun."),
    Term("Empty", "A formation has no price of its own. It counts the firepower of the soldiers put in it."),
)

MANUAL = Manual(
    credit="The platoon rules are by Brendan (’Neath Southern Skies), from his post “[SG3] New game mechanics” to the "
    "GZG mailing list. They build on Stargrunt II.",
    caveat="Impact, quality and armour dice are Stargrunt II's, at second hand.",
    glossary=_GLOSSARY,
    sources="Firepower values are Brendan's. Impact, quality and armour dice are Stargrunt II's, which we have only at "
    "second hand, from Full-Thrust-Multiplayer.",
    notice="Stargrunt belongs to Ground Zero Games. This is a free, unofficial aid, which they do not endorse.",
    links=(Link("Full-Thrust-Multiplayer", "https://github.com/Onlinemph/Full-Thrust-Multiplayer-"),),
    sections=(
        Section(
            "Platoons",
            "Structure",
            (
                "You command platoons. A platoon is made of squads, a squad of 2 to 5 bases, and a base of 1 to 5 "
                "soldiers.",
            ),
            ("A platoon needs a squad, and has one quality and one armour throughout.",),
            (_DICE,),
        ),
        Section(
            "Size of a force",
            "Agreed limit",
            ("The game has no points.",),
            ("Players may agree a limit on soldiers or on firepower. The sizes that we offer are only suggestions.",),
        ),
        Section(
            "Dice and impact",
            "Firepower",
            (
                "Add up the soldiers' firepower. A total above 12 is shared among several dice, so 30 is 3d10 and "
                "50 is 5d10. The weakest weapon sets the impact of all.",
            ),
            (
                "Roll firepower ÷ 12 dice, rounded up. Each is firepower ÷ that number, rounded up to a d4, d6, d8, "
                "d10 or d12. More firepower is then never worse.",
                "A support gunner adds no rifle.",
            ),
            figures=_weapons,
        ),
        Section(
            "Activating a platoon",
            "Tactical combat",
            (
                "Out of reach of opportunity fire, a platoon may make a strategic move at triple speed. Otherwise it "
                "has two activations a turn: a combat move with reorganisation, massed fire or squad fire, or else a "
                "close assault.",
                "Massed fire: roll the quality die and the firepower dice against the target's defence die, for range "
                "and cover. Each die that beats it is a suppression. Each time the suppressions make up the size of "
                "the range die, roll impact against armour for a random base in sight.",
                "Squad fire: squads move and shoot at enemy squads one by one, as in Stargrunt II.",
                "Close assault: weapons reach 2 × quality. Share the platoon's suppression evenly among its squads; "
                "the sides then take turns to activate a squad until all have acted.",
            ),
        ),
        Section(
            "Shaking off suppression",
            "Suppression",
            (
                "Markers pile up without limit. A base that does nothing else removes one, and once all are gone the "
                "other bases act. Or the platoon rolls its quality die against the number of markers: on a success it "
                "acts and keeps them, and on a failure each takes two bases to remove.",
            ),
            ("The quality die must beat the number of markers, as fire must beat the defence roll.",),
        ),
    ),
)
