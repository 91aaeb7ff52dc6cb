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
    Term("FMA", "The system of turns and dice that Stargrunt II uses. Its rulebook explains it."),
    Term("GL", "Grenade launcher, fitted to a rifle or fired as a support weapon."),
    Term("SAW", "Squad automatic weapon: a light machine gun."),
    Term("Empty", "A formation has no price of its own. It counts the firepower of the soldiers put in it."),
)

MANUAL = Manual(
    credit="The platoon rules are by Brendan (’Neath Southern Skies), from his post “[SG3] New game mechanics” to the "
    "GZG mailing list. They build on Stargrunt II.",
    caveat="Impact, quality and armour dice are Stargrunt II's, at second hand.",
    rulebook="You also need Stargrunt II, for its turn sequence, die shifts, movement, squad fire and close assault. "
    "The defence roll for range and cover is borrowed from Dirtside II.",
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
                "soldiers. Squads and bases matter only in tactical combat.",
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
                "Use the usual FMA turn sequence and die shifts, as in Stargrunt II.",
                "An activated platoon makes a strategic move at triple speed, if no enemy can take opportunity fire "
                "at it, or else fights tactically. It then has two activations a turn, and four choices: a combat "
                "move with reorganisation, with massed fire or with squad fire, or a close assault.",
            ),
        ),
        Section(
            "Massed fire",
            text=(
                "Roll the platoon's quality die and its firepower dice against the target's defence roll, for range "
                "and cover as in Dirtside II. Each die that beats that roll is a suppression.",
                "Suppressions ÷ the sides of the range die are wound rolls: with a d4, 4 give one and 8 give two. "
                "Each is impact against armour, at a random base of the target that is in sight.",
                "This is the quick way to fire, and causes few casualties.",
            ),
            rulings=(
                "The defence roll is one die, and the range die is that die too unless you give another. Round wound "
                "rolls down. One is a casualty when the impact die beats the armour die.",
            ),
        ),
        Section(
            "Squad fire",
            text=(
                "Each squad moves and then fires at an enemy squad, much as in Stargrunt II. You choose your targets "
                "more closely than with massed fire, and cause more casualties.",
            ),
        ),
        Section(
            "Close assault",
            text=(
                "This is a small, bloody game of Stargrunt II, in which weapons reach only 2 × quality. First share "
                "each platoon's suppression evenly among its squads, to which the suppression rules then apply.",
                "The platoons in it take turns to activate one squad, even a squad that has been activated already. "
                "Once all have acted, go back to moving whole platoons.",
            ),
            rulings=("The variant gives that range no unit. We take it to be in inches.",),
        ),
        Section(
            "Shaking off suppression",
            "Suppression",
            (
                "Suppression slows a platoon, and its markers pile up without limit. A base that activates and does "
                "nothing else removes one. Once all are gone, the bases and squads that are left act as usual.",
                "Or the platoon tries to ignore them, and rolls its quality die against their number. On a success it "
                "acts as usual and keeps them. On a failure each takes two bases to remove.",
            ),
            ("The quality die must beat the number of markers, as fire must beat the defence roll.",),
        ),
        Section(
            "Losses",
            rulings=(
                "A side scores the enemy's casualties. Dice and impact come from the survivors, and a base, squad or "
                "platoon with none is destroyed.",
            ),
        ),
        Section(
            "The author's doubts",
            text=(
                "Brendan offers these rules as first thoughts, not worked through. He notes that removing suppression "
                "gives big platoons the advantage, and still needs a fix. He also suggests that his firepower dice "
                "could even out odd results in Stargrunt II itself.",
            ),
        ),
    ),
)
