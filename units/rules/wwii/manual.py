"""The rules page."""

from collections.abc import Iterator

from ..card import Table
from ..catalogue import Catalogue
from ..gev.manual import RESULT_TERM, RESULTS
from ..manual import Figures, Link, Manual, Section, Term, part
from ..numbers import shown
from .thresholds import Bands, Thresholds
from .vehicle import thresholds_of

CAVEAT = (
    "These ratings are our reconstruction. The author's spreadsheet, GEV_WWII.XLS, is lost and the rules do not print "
    "its formulas, so ours are fitted to the figures that the rules mention, and are not play-tested. Vehicle facts "
    "are model-labelled (recalled by a language model): for the 185 marked Checked, gun, armour and speed were "
    "compared with Wikipedia or a hobby reference, chiefly OnWar and wwiitanks.co.uk, and the other 9 are unchecked. "
    "Vehicles' other names, the nations and years of infantry weapons, and the ready-made platoons are model-labelled "
    "too, and were compared with nothing."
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


_RATINGS = Section(
    "Ratings",
    text=(
        "A vehicle is rated from its main gun, its armour and its top speed. Range and Moves are in hexes. "
        "Infantry is much slower than in G.E.V.",
    ),
    rulings=(
        "The tables are our reconstruction; a catalogue may change them. Take the last column at or below the "
        "figure. A rating in an imported sheet wins over ours.",
        "A long gun, which is our addition, is a normal one with + 1 Offense. A machine gun is 1/1, and a "
        "second gun is normal.",
    ),
    tables=_TABLES,
    figures=_ratings,
)
_FORCES = part(
    "Forces",
    Section(
        "Scenario",
        rulings=(
            "A list may be limited by points, nations and year. A vehicle of another nation or a later year is not "
            "allowed. One with no nation or year is allowed with a warning.",
            "Infantry that none of the list's nations had, or not yet, is allowed with a warning. Those nations and "
            "years are model-labelled.",
        ),
    ),
    Section(
        "Ready-made platoons",
        rulings=(
            "The builder's platoons are model-labelled: recalled by a language model, and fitted to the vehicles "
            "that the catalogue has. They are a place to start, and have no rules of their own.",
        ),
    ),
    Section(
        "Map or tabletop",
        text=(
            "Play on the G.E.V. hex map, or free-form with the Ogre Miniatures rules. The game is meant for 1/285 or "
            "1/300 models, on any bases or none.",
        ),
    ),
    Section(
        "Heavy weapons",
        "2",
        ("They never run short, but a Panzerfaust squad has one shot at armour and is then a rifle squad.",),
    ),
    Section(
        "Stands and markers",
        "3",
        (
            "Three squads make a stand. Once it is down to two or one, put a casualty marker with that number under "
            "it. A Single Shot marker stays with a one-shot weapon until it fires, and with a headquarters until its "
            "re-roll is used.",
        ),
        ("A list counts squads. On the table a stand is one counter, and its marker says how many squads it has.",),
    ),
    Section(
        "Headquarters",
        "11",
        (
            "A vehicle that is unarmed, neither carries nor tows, and has no part in the scenario is one, such as a "
            "radio truck or a motorcycle. Once a game it lets one adjacent friend re-roll an attack; the new roll "
            "stands.",
        ),
        (
            "Recovery and bridging vehicles are not headquarters. Nor is one that takes the free option Scenario "
            "role, as a truck in a convoy would.",
        ),
    ),
)
_MOVING = part(
    "Moving",
    Section(
        "Terrain",
        "1",
        (
            "Vehicles move as G.E.V. light tanks, and double their Defense in forest. Infantry keeps out of water. "
            "Any part of a forest or town hex blocks a tank gun's shot at what lies beyond, but not artillery's.",
            "Vehicles cross a river by a bridge or next to a swamp. An amphibian crosses anywhere, by G.E.V.'s rules, "
            "and swims one water hex a turn; afloat it cannot fire, and is lost if disabled. From Defense 4, a vehicle "
            "rolls a die to cross a bridge: under its Defense, both are destroyed. Rule 13 has the exceptions.",
        ),
    ),
    Section(
        "Carrying",
        "4",
        (
            "An ordinary truck or halftrack takes three squads, a medium or heavier fighting vehicle one, and "
            "anything smaller none; its card has the number. Mounting or dismounting is a squad's whole move. Riders "
            "attack only in an overrun, where terrain adds nothing to their Defense.",
        ),
    ),
    Section(
        "Towed guns",
        "8",
        (
            "A gun with Moves 0 moves only with a truck or halftrack in its hex. A jeep or the like can tow a light "
            "gun (Moves 1). A vehicle tows one gun, in place of squads. Hitching, dropping or turning a gun costs it "
            "one move, and towing loses its second move.",
            "A gun has a rear arc, and does not move and fire in one turn. Light guns and those on turntables turn by "
            "themselves; the rest need a towing vehicle in their hex. Except in an overrun, an attack on a gun takes "
            "the lower of two rolls.",
        ),
    ),
    Section(
        "Wrecking and bridging",
        "12",
        (
            "Spillover does not harm roads, bridges or towns. A recovery vehicle attacks one in its hex at Offense "
            "4, or a wrecked one at Offense 2, when an X mends it. A bridging tank that stops on either bank of a "
            "river is a bridge while it stays.",
        ),
    ),
)
_GUNS = part(
    "Guns",
    Section(
        "Arcs",
        "5",
        (
            "An assault gun, or any vehicle with a front arc, moves in any direction, and is left facing the way it "
            "last moved. It fires into the three hexes on that side: after a move north, those to the north-west, "
            "north and north-east. In free-form play the arc is the 180° ahead. A rear arc is the opposite one.",
            "When it has finished moving, a vehicle may spend one move to turn on the spot, to any facing and in any "
            "terrain.",
        ),
    ),
    Section(
        "Short guns",
        "6",
        (
            "Unless it is adjacent or in an overrun, an attack that a short gun joins can only disable enclosed "
            "armour, even if that is disabled.",
        ),
        ("Armoured means more than 0 mm of armour, and enclosed means armoured and not open.",),
    ),
    Section(
        "Several guns",
        "7",
        (
            "A vehicle fires one kind of gun a turn, its machine gun included. Several of the same gun attack again "
            "if the first attack does nothing, except in an overrun. In an overrun a vehicle's machine gun has the "
            "same benefit as a machine gun team.",
        ),
        ("That benefit is doubled Offense, so a vehicle's machine gun attacks at 2 in an overrun.",),
    ),
    Section(
        "Artillery",
        "9",
        (
            "Artillery and mortars lose 2 Offense, to 1 at least, at enclosed armour. Only artillery and short "
            "guns spill over. Any other gun hits just its target, and any squads riding on it.",
        ),
        ("Rockets count as artillery.",),
    ),
    Section(
        "Point blank and weak attacks",
        "10",
        (
            "A tank gun with Range 2 or more adds 1 Offense at adjacent armour. A short gun does not, but there it "
            "can destroy. Both hold in an overrun too.",
            "Except in an overrun, if any attacker's adjusted Offense is below the target's normal Defense, the attack "
            "is weak: X only disables, even what is already disabled, and D does nothing.",
            "A Sherman (Offense 3) two hexes from a Panther (Defense 4) makes a weak 1:2 attack, which disables on a "
            "6. Adjacent, it has Offense 4 and a full 1:1.",
            "Two rifle squads and an antitank rifle (1 + 1 + 2) at an L6/40 (Defense 2) get 2:1, but the squads make "
            "it weak. They do better apart: a weak 1:1 from the squads, then a full 1:1 from the antitank rifle.",
        ),
        (
            "Tank guns are the normal and long classes. A squad uses its Offense against armour on anything "
            "armoured. Weakness compares adjusted Offense with Defense before terrain, and applies before the short "
            "gun's limit.",
        ),
    ),
    Section(
        "Special units",
        "13",
        (
            "Antitank rockets lose 2 Offense at side skirts.",
            "German vehicles on a Panther, Panzer IV or smaller chassis never crush a bridge.",
            "A Katyusha fires once a game, at full strength on everything in its target hex and the six round it.",
            "The T-35 fires all three cannon in a turn, the small ones at different targets.",
        ),
        (
            "Every rocket launcher fires as the Katyusha does. Skirts never lower Offense below 1. An armoured "
            "vehicle that has none may take the free option Added skirts.",
        ),
    ),
)
_COMBAT = Section(
    "Combat",
    text=(
        "Odds are Offense ÷ Defense, rounded for the defender. Below 1:2 nothing happens, and 5:1 destroys. "
        "D removes a squad, or destroys a vehicle that is already disabled. Infantry doubles its Defense in "
        "forest, swamp and rubble and triples it in a town; vehicles double theirs in forest and town.",
    ),
    tables=(RESULTS,),
)
_OVERRUNS = Section(
    "Overruns",
    text=(
        "An overrun is fought in the target's hex, where a D destroys. The + 1 of rule 10 and the − 2 of rules 9 and "
        "13 apply. There is no weak attack, no limit on short guns, no second attack and no second roll at a towed "
        "gun. Riders may fire, and have no cover.",
    ),
    rulings=("Every squad, and a vehicle's machine gun, doubles its Offense.",),
)

_LOSSES = Section("Losses", rulings=("A destroyed piece scores its points, even if it has fired its one shot.",))

_GLOSSARY = (
    Term(
        "Counters",
        "The bottom left has Offense/Range, as 3/3, and the bottom right Defense, as D3. The top right has Moves: "
        "M4+1 is four hexes, and one more after firing. At the top left, F and R are a front or rear arc, S is a "
        "short gun, Sk side skirts, HQ a headquarters, and AT3 a squad's Offense at armour.",
    ),
    Term(
        "Model-labelled",
        "Recalled by a language model, and not taken from a reference. It has nothing to do with your miniatures.",
    ),
    Term("AA", "Anti-aircraft. Such guns fire at ground targets too."),
    Term("AT", "Antitank. On a counter, AT3 is a squad's Offense against anything armoured.", written=r"AT\d*"),
    Term("HQ", "Headquarters: an unarmed vehicle that, once a game, lets an adjacent friend re-roll an attack."),
    Term("INF, HWINF", "Infantry, and heavy-weapon infantry such as a machine gun team.", written="(?:HW)?INF"),
    Term("MG", "Machine gun, which fires at Offense 1 and Range 1."),
    Term("SP", "Self-propelled: a gun on its own tracks or wheels, which needs no towing."),
    RESULT_TERM,
    Term("Stand", "Three squads on one base, which is how infantry goes on the table.", written=r"(?<=\d )stands?"),
    Term(
        "Checked, Unchecked",
        "Whether the vehicle's gun, armour and speed were compared with Wikipedia or a hobby reference. Unchecked "
        "facts are as a language model recalled them.",
        written="Checked|Unchecked|Not stated",
    ),
    Term(
        "Our reconstruction",
        "The author's spreadsheet is lost, and the rules do not print its formulas. Our ratings and points are "
        "fitted to the figures that the rules mention, and are not play-tested.",
    ),
    Term("The sheet's own", "This figure was given in an imported spreadsheet or by hand, and wins over ours."),
)

MANUAL = Manual(
    credit="GEV-WWII: GEV Rules for WWII Micro-Armor (2005) names no author. It builds on G.E.V., by Steve Jackson. "
    "Points follow Henry Cobb's unofficial Ogre formula, with our own factors.",
    caveat="Ratings are our reconstruction from model-labelled facts, and not play-tested.",
    sources=CAVEAT,
    notice="Ogre and G.E.V. are trademarks of Steve Jackson Games. This is a free, unofficial aid, which Steve Jackson "
    "Games does not endorse; see its online policy.",
    links=(
        Link("Steve Jackson Games online policy", "https://www.sjgames.com/general/online_policy.html"),
        Link("Henry Cobb's formula", "https://www.sjgames.com/ogre/articles/formula.html"),
    ),
    sections=(_RATINGS, Section("Points", rulings=FORMULA), *_FORCES, *_MOVING, *_GUNS, _COMBAT, _OVERRUNS, _LOSSES),
    glossary=_GLOSSARY,
    rulebook="You also need the G.E.V. rulebook, for the turn, movement, terrain and overruns; this page has what "
    "GEV-WWII changes. To play without hexes, use Ogre Miniatures in its place.",
)
