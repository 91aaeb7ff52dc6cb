"""How each level is shown. Soldiers are mounted on bases, so the base is what gets a counter."""

from dataclasses import replace

from .. import shapes
from ..card import Card, Counter, Paper, Stat, Table, Track, Trait, summary_of
from ..force import Piece
from ..numbers import counted
from .firepower import Fire
from .kinds import LEVELS, level_of, platoon_of
from .options import ARMOUR_DICE, QUALITY_DICE, in_words

#: The game sets no limit to suppression. This many markers defeat the best quality die.
SUPPRESSION_BOXES = 12

_DOT = "a1.6 1.6 0 1 0 3.2 0a1.6 1.6 0 1 0-3.2 0z"
_FRAME = "M6 5h20v13H6zM9.5 6.3L16 10.5l6.5-4.2zM9.5 16.7h13L16 12.5zM7.3 6.8v9.4l7.2-4.7zM24.7 6.8l-7.2 4.7 7.2 4.7z"
_SHAPES = {
    "platoon": f"{_FRAME}M9.4 2{_DOT}M14.4 2{_DOT}M19.4 2{_DOT}",
    "squad": f"{_FRAME}M14.4 2{_DOT}",
    "base": shapes.INFANTRY,
}
_GUNNER = "M10 2.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0zM9 6h22v2h-7v3h-4V9h-3l-2 1v2l3 6h-3l-3-4-2 4H7l2-6z"


def card(piece: Piece) -> Card:
    level = level_of(piece.item)
    if level == "soldier":
        return _soldier(piece)
    formation = _formation(piece, level)
    return _with_command(formation, piece) if level == "platoon" else formation


def _soldier(piece: Piece) -> Card:
    stats = piece.item.stats
    shape = _GUNNER if piece.item.kind == "support" else shapes.SOLDIER
    counter = Counter(shape, f"FP{stats['firepower']}", stats["impact"])
    return Card(
        counter,
        f"Firepower {stats['firepower']} · Impact {stats['impact']}",
        (Stat("Firepower", str(stats["firepower"])), Stat("Impact", stats["impact"])),
        keywords=f"soldier {stats['short_name']}",
        on_table=False,
        counter_key=counter.key(left="firepower", right="impact"),
    )


def _formation(piece: Piece, level: str) -> Card:
    fire, on_table = Fire.of(piece), level == "base"
    if not fire.weapons:
        holds, least, most = LEVELS[level]
        summary = f"Holds {least} to {most} {holds}s" if most else f"Holds {least} {holds} or more"
        return Card(Counter(_SHAPES[level]), summary, price="Empty", on_table=on_table)
    dice, impact = str(fire.dice), f"d{fire.impact}"
    summary = f"Fires {dice} · Impact {impact}"
    working = Trait("Fire dice", f"{fire.working}.", "Firepower")
    traits = []
    if better := fire.next_impact:
        weakest = fire.weakest
        # A platoon's summary is long already, and its squads' say the same.
        if level != "platoon":
            summary += f" (limited by {', '.join(each.stats['short_name'] or each.name for each, _ in weakest)})"
        names = " and ".join(f"{number} × {each.name}" for each, number in weakest)
        traits.append(Trait("Impact", f"Held at {impact} by {names}. The rest would have d{better}.", "Firepower"))
    platoon = platoon_of(piece)
    quality = f"Q{QUALITY_DICE[platoon.options['quality']]}" if platoon else ""
    counter = Counter(_SHAPES[level], dice, impact, f"×{fire.soldiers}", quality)
    return Card(
        counter,
        # A base's row counts its soldiers already, as what it holds.
        summary if on_table else summary_of(counted(fire.soldiers, "soldier"), summary),
        (
            Stat("Soldiers", str(fire.soldiers)),
            Stat("Firepower", str(fire.firepower)),
            Stat("Dice", dice),
            Stat("Impact", impact),
        ),
        (working, *traits),
        (Track("Soldiers", fire.soldiers, "soldiers"),) if on_table else (),
        on_table=on_table,
        counter_key=counter.key(left="fire dice", right="impact", top_left="soldiers", top_right="quality die"),
        paper=Paper(traits=tuple(traits), inherited=_dice(platoon) if platoon else ()),
    )


def _dice(platoon: Piece) -> tuple[Stat, ...]:
    quality = QUALITY_DICE[platoon.options["quality"]]
    armour = ARMOUR_DICE[platoon.options["armour"]]
    return Stat("Quality", f"d{quality}"), Stat("Armour", f"d{armour}")


def _with_command(card: Card, piece: Piece) -> Card:
    """Add what only a platoon has: quality, armour and suppression."""
    grade = piece.options["quality"]
    quality = QUALITY_DICE[grade]
    bases = sum(number for each, number in piece.inside() if level_of(each.item) == "base")
    markers = range(1, quality + 1)
    dice = _dice(piece)
    in_the_traits = (Stat("Assault range", str(2 * quality)), Stat("Bases", str(bases)))
    fire = Fire.of(piece)
    massed_fire = (_massed_fire(f"d{quality} and {fire.dice}", f"d{fire.impact}"),) if fire.weapons else ()
    traits = (
        Trait(
            "Close assault",
            f"Its weapons reach {2 * quality}″, which is twice its quality. Share its suppression among its squads, "
            "which activate one by one, even if they have already.",
            "Close assault",
        ),
        Trait(
            "Suppression",
            f"It has {counted(bases, 'base')}, and each can spend its activation to remove a marker. Or roll a "
            f"d{quality} above the number of markers to ignore them; if that fails, each marker takes two bases.",
            "Suppression",
        ),
    )
    chances = Table(
        "Chance to ignore suppression",
        ("Markers", *(str(number) for number in markers)),
        ((f"Chances in {quality}", *(str(quality - number) for number in markers)),),
    )
    paper = Paper(
        summary_of(in_words(grade), f"{in_words(piece.options['armour'])} armour"),
        stats=card.stats + dice,
        traits=(*(card.paper.traits or ()), _massed_fire("its quality die and fire dice", "its impact die"), *traits),
        options_given=tuple(piece.options),
    )
    return replace(
        card,
        summary=summary_of(in_words(grade), card.summary),
        stats=card.stats + dice + in_the_traits,
        traits=card.traits + massed_fire + traits,
        tracks=(Track("Suppression", SUPPRESSION_BOXES, "suppression"),),
        tables=(chances,),
        paper=paper,
    )


def _massed_fire(dice: str, impact: str) -> Trait:
    return Trait(
        "Massed fire",
        f"Roll {dice}: each that beats the defence roll suppresses. Suppressions ÷ the range "
        f"die's sides, rounded down, are wound rolls of {impact} against armour.",
        "Massed fire",
    )
