"""A sound force: units that have been designed, of which some are troops."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ..numbers import Exact
from ..report import Line
from ..solver.choices import Choice
from ..solver.solving import Limit
from ..solver.soundness import Role, Soundness

TROOPS = Role("troops", kinds=3, core=True)
VEHICLES = Role("vehicle", kinds=2)

#: The ready-made units that fight on one side, by name, which is all that a list file keeps of a design.
_ARMIES = {
    "Marines": (
        *("Marine Tactical Squad", "Marine Assault Squad", "Marine Devastator Squad", "Terminators"),
        *("Land Raider", "Razorback", "Whirlwind"),
    ),
    "Guard": ("Imperial Guard", "Imperial Heavy Weapons Squad", "Leman Russ", "Chimera", "Basilisk"),
    "Orks": ("Orks", "Ork Warbikes"),
    "Tyranids": ("Termagants", "Hormagaunts", "Genestealers", "Tyranid Warriors"),
    "Tau": ("Tau Fire Warriors",),
}
_ARMY_OF = {name: army for army, names in _ARMIES.items() for name in names}


class OneHourSoundness(Soundness):
    blends = ({TROOPS: 2, VEHICLES: 1}, {TROOPS: 1}, {VEHICLES: 1, TROOPS: 1})
    makeshift = "it has blank units, which you have yet to design"

    def choices(self, allowed: Sequence[Choice]) -> list[Choice]:
        return super().choices([choice for choice in allowed if not _is_blank(choice.line)])

    def needs(self) -> Iterator[Limit]:
        yield Limit("it has no troops", -1, lambda force: -force.number(lambda piece: piece.item.kind == "troops"))

    def role(self, line: Line) -> Role | None:
        return TROOPS if line.piece.item.kind == "troops" else VEHICLES

    def families(self, line: Line) -> frozenset[str]:
        army = _ARMY_OF.get(line.entry.name)
        return frozenset([army] if army else [])

    def oddness(self, line: Line, beside: Sequence[Line]) -> int:
        """An army of one sort of unit is the last to be chosen."""
        return int(any(len(_ARMIES[army]) == 1 for army in self.families(line)))

    def label(self, shares: Mapping[str, Exact], lines: Sequence[Line]) -> str:
        if shares[VEHICLES.key] >= Fraction(1, 2):
            sort = "vehicle-heavy"
        elif shares[VEHICLES.key]:
            sort = "troops and vehicles"
        else:
            sort = "all troops"
        armies = {_ARMY_OF.get(line.entry.name) for line in lines}
        army = armies.pop() if len(armies) == 1 else None
        return f"{army}: {sort}" if army else sort.capitalize()


def _is_blank(line: Line) -> bool:
    return not line.entry.name and not line.options


SOUNDNESS = OneHourSoundness
