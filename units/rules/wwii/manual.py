"""The rules page."""

from collections.abc import Iterator

from ..card import Table
from ..catalogue import Catalogue
from ..gev.manual import RESULTS
from ..manual import Figures, Link, Manual, Section
from ..numbers import shown
from .thresholds import Bands, Thresholds
from .vehicle import thresholds_of

CAVEAT = (
    "These ratings are our reconstruction. The author's spreadsheet, GEV_WWII.XLS, is lost and the rules do not print "
    "its formulas, so ours are fitted to the figures that the rules mention, and are not play-tested. Vehicle facts "
    "are model-labelled (recalled by a language model): for the 55 marked Checked, gun, armour and speed were "
    "compared with Wikipedia and hobby reference pages; the rest are unchecked."
)
FORMULA = (
    "Strike = 2 × k × Offense × (Range + Moves). k starts at 1: × 3/4 for a short gun, artillery or rockets, × 9/10 "
    "for a front or rear arc, and × 3/2 for several of the same gun. A towed gun's Moves count as 0.",
    "A vehicle that fires all its guns adds 2 × second guns × their Offense × (their Range + Moves).",
    "Survive = 4 × Defense × (Range + second move). Haul = 3 × Moves, if it carries three squads or more.",
    "Points are the sum, with halves rounded up, and 8 at least.",
)
#: As shipped, for a program that reads the manual with no catalogue. Pages show those of `_ratings`.
_TABLES = (
    Table(
        "Guns (Offense/Range)",
        ("Gun mm from", "0", "20", "30", "55", "70", "85", "100", "125"),
        (
            ("Normal", "1/1", "2/1", "2/2", "3/2", "3/3", "4/4", "5/4", "6/4"),
            ("Short", "1/1", "2/1", "2/1", "2/2", "3/3", "3/3", "4/3", "5/3"),
        ),
    ),
    Table("Artillery and rockets", ("Gun mm from", "0", "85", "120"), (("Offense/Range", "2/4", "3/5", "4/6"),)),
    Table("Armour", ("Hull front mm from", "0", "25", "45", "75", "100", "150"), (("Defense", *"123456"),)),
    Table("Speed", ("mph from", "0", "1", "10", "20", "30", "45", "55"), (("Moves", *"01234", "4+1", "4+2"),)),
)


def _ratings(catalogue: Catalogue) -> Figures:
    tables = thresholds_of(catalogue)
    calibres = (
        f"With no class given, a gun under {shown(tables.mg_under)} mm is a machine gun. A towed gun under "
        f"{shown(tables.light_under)} mm is light, with Moves 1. Any other towed gun has Moves 0."
    )
    return Figures(rulings=(calibres,), tables=(*_gun_tables(tables), *_other_tables(tables)))


def _gun_tables(tables: Thresholds) -> Iterator[Table]:
    """Normal and short guns share a table while their columns are the same."""
    title = "Guns (Offense/Range)"
    normal, short = _row("Normal", tables.normal), _row("Short", tables.short)
    if tables.normal.starts == tables.short.starts:
        yield Table(title, _heads("Gun mm from", tables.normal), (normal, short))
    else:
        yield Table(title, _heads("Gun mm from", tables.normal), (normal,))
        yield Table(title, _heads("Gun mm from", tables.short), (short,))


def _other_tables(tables: Thresholds) -> Iterator[Table]:
    artillery = tables.artillery
    yield Table("Artillery and rockets", _heads("Gun mm from", artillery), (_row("Offense/Range", artillery),))
    yield Table("Armour", _heads("Hull front mm from", tables.armour), (_row("Defense", tables.armour),))
    moves = [f"{first}+{second}" if second else str(first) for first, second in tables.speed.ratings]
    yield Table("Speed", _heads("mph from", tables.speed), (("Moves", *moves),))


def _heads(label: str, bands: Bands) -> tuple[str, ...]:
    return (label, *map(shown, bands.starts))


def _row(label: str, bands: Bands) -> tuple[str, ...]:
    cells = ["/".join(map(str, ratings)) for ratings in bands.ratings]
    return (label, *cells)


MANUAL = Manual(
    credit="GEV-WWII: GEV Rules for WWII Micro-Armor (2005) names no author. It builds on G.E.V., by Steve Jackson. "
    "Points follow Henry Cobb's unofficial Ogre formula, with our own factors.",
    caveat=CAVEAT,
    notice="Ogre and G.E.V. are trademarks of Steve Jackson Games. This is a free, unofficial aid, which Steve Jackson "
    "Games does not endorse; see its online policy.",
    links=(
        Link("Steve Jackson Games online policy", "https://www.sjgames.com/general/online_policy.html"),
        Link("Henry Cobb's formula", "https://www.sjgames.com/ogre/articles/formula.html"),
    ),
    sections=(
        Section(
            "Ratings",
            "I",
            ("A vehicle is rated from its main gun, its armour and its top speed. Range and Moves are in hexes.",),
            (
                "The tables are our reconstruction; a catalogue may change them. Take the last column at or below the "
                "figure. A rating in an imported sheet wins over ours.",
                "A long gun, which is our addition, is a normal one with + 1 Offense. A machine gun is 1/1, and a "
                "second gun is normal.",
            ),
            _TABLES,
            figures=_ratings,
        ),
        Section("Points", rulings=FORMULA),
        Section(
            "Forces",
            "2, 3",
            (
                "Three squads make a stand, with a marker under it once it is down to two or one. Heavy weapons never "
                "run short, but a Panzerfaust squad has one shot at armour and is then a rifle squad.",
            ),
            (
                "A list may be limited by points, nations and year. Infantry suits them all, and a vehicle with no "
                "nation or year is allowed with a warning.",
            ),
        ),
        Section(
            "Terrain",
            "1, 12",
            (
                "Vehicles move as G.E.V. light tanks, and double their Defense in forest. Infantry keeps out of water. "
                "Forest and town block tank guns, but not artillery.",
                "Cross a river by a bridge or next to a swamp. An amphibian crosses anywhere, and swims one hex a "
                "turn; afloat it cannot fire, and is lost if disabled. From Defense 4, a vehicle that rolls under its "
                "Defense on a bridge destroys both, unless it has a light German chassis (13).",
                "Spillover does not harm roads, bridges or towns. A recovery vehicle wrecks one in its hex at Offense "
                "4, or mends it with an X at Offense 2. A bridging tank beside a river is a bridge while it stays.",
            ),
        ),
        Section(
            "Carrying and towing",
            "4, 8",
            (
                "A vehicle takes the squads on its card or one gun, never both. Mounting or dismounting is a squad's "
                "whole move. Riders attack only in an overrun, with no help from terrain.",
                "Small vehicles tow only light guns. Hitching, dropping or turning a gun costs the tower one move, and "
                "towing loses its second move. A gun does not move and fire in one turn. Only light guns and those on "
                "turntables turn without a tower.",
            ),
        ),
        Section(
            "Arcs and guns",
            "5, 7, 13",
            (
                "A front arc is the three hexes towards the last move, and a rear arc the three opposite. Turning on "
                "the spot after moving costs one move.",
                "A vehicle fires one kind of gun a turn, its machine gun included; the T-35 fires all three cannon, "
                "the small ones at different targets. Several of the same gun attack again if the first attack does "
                "nothing, except in an overrun. In an overrun a vehicle's machine gun counts as a machine gun team's.",
                "A Katyusha fires once a game, at full strength on its target hex and the six round it.",
            ),
            ("Every rocket launcher fires as the Katyusha does.",),
        ),
        Section(
            "Headquarters",
            "11",
            (
                "A vehicle that is unarmed, neither carries nor tows, and has no part in the scenario is a "
                "headquarters. Once a game it lets an adjacent friend re-roll an attack; the new roll stands.",
            ),
            ("Recovery and bridging vehicles are not headquarters.",),
        ),
        Section(
            "Combat",
            "6, 8, 9, 10, 13",
            (
                "Odds are Offense ÷ Defense, rounded for the defender. Below 1:2 nothing happens, and 5:1 destroys. "
                "D removes a squad, or destroys a vehicle that is already disabled. Infantry doubles its Defense in "
                "forest, swamp and rubble and triples it in a town; vehicles double theirs in forest and town.",
                "A tank gun with Range 2 or more adds 1 Offense at adjacent armour. A short gun does not, and unless "
                "it is adjacent an attack that it joins can only disable enclosed armour, even if that is disabled.",
                "Artillery and mortars lose 2 Offense, to 1 at least, at enclosed armour. Only artillery and short "
                "guns spill over. Antitank rockets lose 2 at side skirts. An attack on a towed gun takes the lower of "
                "two rolls.",
                "If any attacker's Offense is below the target's Defense, the attack is weak: X only disables, and D "
                "does nothing. Weak attacks, the short gun's limit and the two rolls do not apply in an overrun.",
            ),
            (
                "Armoured means more than 0 mm of armour, and enclosed means armoured and not open. Tank guns are the "
                "normal and long classes. A squad uses its Offense against armour on anything armoured.",
                "Weakness compares each attacker's adjusted Offense with the printed Defense; the odds use Defense "
                "after terrain. It applies before the short gun's limit.",
                "Skirts never lower Offense below 1. Rockets count as artillery.",
            ),
            (RESULTS,),
        ),
    ),
)
