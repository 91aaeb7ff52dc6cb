"""A sound force: armed units that can move, with both infantry and something heavier."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ..force import Force
from ..numbers import Exact
from ..report import Line
from ..solver.choices import Choice
from ..solver.solving import Limit
from ..solver.soundness import Role, Soundness
from . import prices

INFANTRY = Role("infantry", kinds=3, core=True)
VEHICLES = Role("vehicle", kinds=2, core=True)
MECHS = Role("mech", kinds=2)
ARTILLERY = Role("artillery", kinds=2)
AIR = Role("air", kinds=2)
SHIPS = Role("ship", kinds=2)
_BY_KIND = {role.key: role for role in (INFANTRY, VEHICLES, MECHS, ARTILLERY, AIR, SHIPS)}


class GroundWarSoundness(Soundness):
    blends = (
        {VEHICLES: 28, MECHS: 20, ARTILLERY: 12, AIR: 12, INFANTRY: 28},
        {VEHICLES: 64, ARTILLERY: 12, INFANTRY: 24},
        {MECHS: 62, AIR: 8, INFANTRY: 30},
        {AIR: 46, VEHICLES: 24, INFANTRY: 30},
        {ARTILLERY: 42, MECHS: 22, INFANTRY: 36},
    )
    makeshift = "it makes up its numbers with ships, or with units that cannot move or fight"

    def choices(self, allowed: Sequence[Choice]) -> list[Choice]:
        """A map may have no water, so ships are only for a list that has some."""
        has_ships = bool(self.draft.force.of_kind("ship"))
        fighting = [each for each in allowed if each.usual and (has_ships or each.line.piece.item.kind != "ship")]
        return super().choices(fighting)

    def needs(self) -> Iterator[Limit]:
        yield Limit("it has no infantry", -1, lambda force: -force.number(lambda piece: piece.item.kind == "infantry"))
        words = "less than a third of its creds are in anything heavier than infantry"
        yield Limit(words, 0, lambda force: force.totals["creds"] - 3 * _creds_in_machines(force))

    def role(self, line: Line) -> Role | None:
        return _BY_KIND.get(line.piece.item.kind)

    def oddness(self, line: Line, beside: Sequence[Line]) -> int:
        """A lander is taken for what it carries."""
        return int(bool(line.piece.item.stats.get("jump_ship")))

    def label(self, shares: Mapping[str, Exact], lines: Sequence[Line]) -> str:
        for role, least, label in (
            (INFANTRY, Fraction(3, 5), "Infantry-heavy"),
            (MECHS, Fraction(2, 5), "Mech-heavy"),
            (VEHICLES, Fraction(1, 2), "Mobile column"),
            (AIR, Fraction(1, 3), "Air power"),
            (ARTILLERY, Fraction(1, 3), "Infantry and guns" if shares[INFANTRY.key] else "Artillery"),
            (SHIPS, Fraction(1, 3), "Sea power"),
        ):
            if shares[role.key] >= least:
                return label
        return "Combined arms" if sum(map(bool, shares.values())) > 1 else ""


def _creds_in_machines(force: Force) -> Exact:
    creds: Exact = 0
    for piece in force.of_kind(VEHICLES.key, MECHS.key, ARTILLERY.key, AIR.key, SHIPS.key):
        if piece.item.stats["attack"]:
            creds += piece.copies * sum(charge.amounts["creds"] for charge in prices.charges(piece))
    return creds


SOUNDNESS = GroundWarSoundness
