"""The game, as the engine sees it."""

from collections.abc import Iterable, Mapping

from .. import shapes
from ..card import Card
from ..catalogue import Catalogue, Item
from ..fields import Field
from ..force import Force, Piece
from ..game import Charge, Game, Hold, Meter, Total
from ..numbers import Exact, counted
from ..refusal import Refusal
from ..tree import ArmyList, Entry
from . import cards, checks, options
from .firepower import Fire
from .kinds import HOMES, KINDS, LEVELS, level_of, members
from .manual import MANUAL
from .scenarios import SCENARIOS


def _squad(name: str, *support: str) -> Entry:
    first = Entry("base", children=(Entry("advanced-rifle-gl", 4),))
    second = Entry("base", children=(Entry("advanced-rifle-gl", 4 - len(support)), *map(Entry, support)))
    return Entry("squad", children=(first, second), name=name)


#: What lists call a soldier, by a word of the weapon's name.
_ABBREVIATIONS = {"squad": ("sqd",), "platoon": ("plt", "pltn")}
_LOOSE_NAMES = {
    "Rifle": (
        *("man", "men", "rifleman", "riflemen", "soldier", "trooper", "troops", "infantry", "marine", "grunt"),
        *("figure", "leader", "sergeant", "corporal", "officer", "NCO", "medic", "sniper", "marksman"),
        *("sgt", "sarge", "cpl", "lt", "lieutenant", "capt", "captain", "pvt", "private", "commander"),
    ),
    "SAW": ("gunner", "machine gun", "MG", "LMG", "support weapon"),
    "Pack": ("missile", "rocket", "GMS", "support weapon"),
    "Plasma": ("support weapon",),
    "Grenade": ("grenadier",),
}


class Stargrunt(Game):
    key = "stargrunt"
    name = "Stargrunt"
    also_called = ("Stargrunt II", "Stargrunt 2", "SGII", "SG2")
    order = 4
    blurb = "Sci-fi infantry platoons, built soldier by soldier."
    emblem = shapes.SOLDIER
    kinds = KINDS
    totals = (Total("soldiers", "Soldiers", "soldier", "soldiers", priced=False), Total("firepower", "Firepower", "FP"))
    checks = checks.CHECKS
    manual = MANUAL
    presets = options.PRESETS
    scenarios = SCENARIOS
    opening = ("platoon",)
    numbered = ("formation",)
    head_words = ("man", "men", "soldier", "trooper", "troops", "marine", "grunt", "figure")
    chart = True
    starter = ArmyList(
        key,
        (
            Entry(
                "platoon",
                children=(
                    _squad("Command Squad", "saw"),
                    _squad("First Squad", "saw", "plasma-gun"),
                    _squad("Second Squad", "saw", "plasma-gun"),
                ),
            ),
        ),
        name="Line infantry platoon",
    )

    def settings(self, catalogue: Catalogue) -> Iterable[Field]:
        return options.SETTINGS

    def options(self, catalogue: Catalogue) -> Iterable[Field]:
        return options.OPTIONS

    def options_of(self, item: Item, catalogue: Catalogue) -> Iterable[Field]:
        return options.OPTIONS if level_of(item) == "platoon" else ()

    def charges(self, piece: Piece, force: Force) -> Iterable[Charge]:
        item = piece.item
        if level_of(item) != "soldier":
            return ()
        working = "Our ruling: a support gunner adds no rifle" if item.kind == "support" else ""
        return (Charge(item.name, {"soldiers": 1, "firepower": item.stats["firepower"]}, working, "Firepower"),)

    def figures(self, piece: Piece, force: Force) -> Mapping[str, Exact | str]:
        fire = Fire.of(piece)
        rolls = {"dice": str(fire.dice), "impact": f"d{fire.impact}"} if fire.weapons else {}
        return {"soldiers": fire.soldiers, "firepower": fire.firepower, **rolls}

    def card(self, piece: Piece, force: Force) -> Card:
        return cards.card(piece)

    def meters(self, force: Force) -> Iterable[Meter]:
        return (
            Meter("Soldiers", force.totals["soldiers"], force.settings["max_soldiers"], setting="max_soldiers"),
            Meter("Firepower", force.totals["firepower"], force.settings["max_firepower"], setting="max_firepower"),
            Meter("Squads", force.number(lambda piece: level_of(piece.item) == "squad")),
            Meter("Bases", force.number(lambda piece: level_of(piece.item) == "base")),
        )

    def hold(self, piece: Piece) -> Hold | None:
        if not (level := LEVELS.get(level_of(piece.item))):
            return None
        number = members(piece)
        return Hold(number, level.most, counted(number, level.holds))

    def accepts(self, holder: Piece, item: Item, catalogue: Catalogue) -> bool:
        return self.home(item) == level_of(holder.item)

    def home(self, item: Item) -> str | None:
        return HOMES.get(level_of(item))

    def stacks(self, item: Item) -> bool:
        return level_of(item) == "soldier"

    def typed_names(self, item: Item) -> Iterable[str]:
        """Its short name, and the ways to write a rifle's grenade launcher."""
        names = [item.stats.get("short_name", ""), *_ABBREVIATIONS.get(item.key, ())]
        rifle, has_launcher, _ = item.name.partition(" with Grenade Launcher")
        if has_launcher:
            launchers = ("+ GL", "+ Grenade Launcher", "with GL", "w/ GL", "w/ Grenade Launcher")
            names += (f"{rifle} {launcher}" for launcher in launchers)
        return filter(None, names)

    def loose_names(self, item: Item) -> Iterable[str]:
        return [name for word, names in _LOOSE_NAMES.items() if word in item.name.split() for name in names]

    def check_item(self, item: Item) -> None:
        """Soldiers are housed by these keys, so each must stay at its level."""
        if item.key in LEVELS and level_of(item) != item.key:
            raise Refusal(f'must be "{item.key}": the level of this formation cannot change.', "stats.level")
