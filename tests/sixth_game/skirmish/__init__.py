"""A whole small game. Copied into `units/rules/`, with its fixture in `fixtures/`, it is on the site."""

from units.rules import shapes
from units.rules.card import Card, Counter, Stat
from units.rules.catalogue import Kind
from units.rules.checks import over_limit
from units.rules.fields import Count, Flag, Whole
from units.rules.game import Charge, Game, Meter, Total
from units.rules.manual import Manual, Section
from units.rules.tree import ArmyList, Entry

SHIELD = Flag("shield", "Shield", help="+ 1 coin")


def the_band_is_paid_for(force):
    spent, purse = force.totals["coins"], force.settings["coins"]
    return over_limit(spent, purse, "coin", code="coins", mend="Dismiss a fighter.", rule="1")


class Skirmish(Game):
    key = "skirmish"
    name = "Skirmish"
    blurb = "A few fighters and a purse."
    emblem = shapes.SOLDIER
    kinds = (Kind("fighter", "Fighters", (Count("coins", "Coins"), Count("attack", "Attack"))),)
    totals = (Total("coins", "Coins", "coin", "coins"),)
    checks = (the_band_is_paid_for,)
    manual = Manual("An example.", (Section("Bands", "1", ("Spend your coins.",), ("A shield costs 1.",)),))
    starter = ArmyList(key, (Entry("archer", 2), Entry("knight")), name="A small band")

    def settings(self, catalogue):
        return (Whole("coins", "Coins", 12),)

    def options(self, catalogue):
        return (SHIELD,)

    def options_of(self, item, catalogue):
        return (SHIELD,)

    def charges(self, piece, force):
        yield Charge(piece.item.name, {"coins": piece.item.stats["coins"]})
        if piece.options["shield"]:
            yield Charge("Shield", {"coins": 1})

    def card(self, piece, force):
        attack = str(piece.item.stats["attack"])
        return Card(Counter(shapes.SOLDIER, attack), f"Attack {attack}", (Stat("Attack", attack),))

    def meters(self, force):
        return (Meter("Coins", force.totals["coins"], force.settings["coins"]),)


GAME = Skirmish()
