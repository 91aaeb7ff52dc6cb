"""A sound force: full squads, mostly of riflemen."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ..force import Force, Piece
from ..numbers import Exact
from ..report import Line, every_line
from ..solver import reshape
from ..solver.choices import Choice, Standing
from ..solver.solving import Limit
from ..solver.soundness import Blend, Outfit, Role, Soundness
from ..tree import ArmyList, Entry
from .firepower import impact_of
from .kinds import level_of
from .solving_ranks import Ranks, squads_of

#: The fewest soldiers in a full squad.
FULL = 6
#: So many single soldiers join the squads that there are. More would form a squad of their own.
_SPARE = 4
#: At most one soldier in so many is a support gunner.
_TO_A_GUNNER = 4
#: Soldiers from a box are formed into squads of about this many.
_USUAL = 8

SQUADS = Role("squads", kinds=3, core=True)
RIFLEMEN = Role("riflemen", core=True)
GUNNERS = Role("gunners", core=True)


class StargruntSoundness(Soundness):
    """A box of models seldom comes out in ready-made squads. So its soldiers are chosen singly, and then formed up."""

    blends: Sequence[Blend] = ({SQUADS: 86, RIFLEMEN: 6, GUNNERS: 8},)
    makeshift = "its squads are not all full"

    def __init__(self, standing: Standing, offered: Sequence[Choice], pinned: Iterable[str]) -> None:
        super().__init__(standing, offered, pinned)
        if standing.box:
            self.blends = ({RIFLEMEN: 70, GUNNERS: 30, SQUADS: 100},)

    def choices(self, allowed: Sequence[Choice]) -> list[Choice]:
        """If no ready-made squad is allowed, squads are formed of the soldiers that are."""
        quiet = super().choices(allowed)
        quiet = [choice for choice in quiet if not self._lowers_impact(choice)] or quiet
        if self.standing.box:
            return _without_needless_squads(quiet)
        if any(choice.line.children for choice in quiet):
            return quiet
        return [*self._formed(quiet), *quiet]

    def needs(self) -> Iterator[Limit]:
        places, empty_platoons = self._places, self._empty_platoons
        short = f"it has a squad of fewer than {FULL} soldiers"
        if self.standing.box:
            yield Limit(short, -places - FULL * empty_platoons, lambda force: -_places_filled(force))
        else:
            yield Limit("it has squads that are made up of odd soldiers", places + _SPARE, _at_the_top("soldier"))
            yield Limit(short, -empty_platoons, lambda force: -_at_the_top("squad")(force))
        yield Limit(short, -places, lambda force: -_at_the_top("soldier")(force))
        gunners = f"more than one soldier in {_TO_A_GUNNER} is a support gunner"
        yield Limit(gunners, 0, _gunners_beyond_their_share)
        yield Limit(gunners, _TO_A_GUNNER - 1, _single_gunners_beyond_their_share)

    def arrange(self, outfit: Outfit) -> ArmyList:
        if not self.standing.box:
            return self._housed(outfit)
        squads = [entry for entry in outfit.added if entry.children]
        soldiers = _single_soldiers(outfit.added)
        fillers, spare = soldiers[: self._places], soldiers[self._places :]
        if len(spare) >= FULL:
            wanted = self._empty_platoons - sum(squad.count for squad in squads)
            return self._housed(Outfit(outfit.army, (*squads, *self._formed_up(spare, wanted), *fillers)))
        # Too few for a squad. Taken all at once, they might be made into one.
        army = self._housed(Outfit(outfit.army, (*squads, *fillers, *spare[:_SPARE])))
        return self._ranks.housed(army, spare[_SPARE:]) if spare[_SPARE:] else army

    def _formed_up(self, soldiers: Sequence[Entry], wanted: int) -> list[Entry]:
        """Full squads, and as many as are wanted if the soldiers will go round."""
        units = self.draft.catalogue.units
        gunners = [soldier for soldier in soldiers if units[soldier.unit].kind == "support"]
        riflemen = [soldier for soldier in soldiers if units[soldier.unit].kind != "support"]
        number = min(max(wanted, round(len(soldiers) / _USUAL)), len(soldiers) // FULL)
        return squads_of(riflemen, gunners, number)

    def _housed(self, outfit: Outfit) -> ArmyList:
        """Single soldiers go first to the squads that are short, if there are enough for all of those."""
        squads = [entry for entry in outfit.added if entry.children]
        pool = _single_soldiers(outfit.added)
        gaps, _ = self._ranks.wanting(outfit.army.units)
        filled = sum(places - self._ranks.gaps(squad.entry) for squad, places in self._short_squads.items())
        if not self._short_squads or len(pool) < gaps + filled:
            return super().arrange(outfit)
        units = outfit.army.units
        # Each squad takes every so-manyth soldier, so that the support weapons are spread.
        for taken, (squad, places) in enumerate(self._short_squads.items()):
            step = max(1, min(len(self._short_squads) - taken, len(pool) // places))
            joining = [pool.pop(place * (step - 1)) for place in range(places)]
            units = self._reinforced(units, squad.entry, joining)
        return super().arrange(Outfit(replace(outfit.army, units=units), (*squads, *pool)))

    def role(self, line: Line) -> Role | None:
        if line.children or line.piece.parent:
            return SQUADS
        return GUNNERS if line.piece.item.kind == "support" else RIFLEMEN

    def oddness(self, line: Line, beside: Sequence[Line]) -> int:
        """A single rifleman is odd if no one else has his weapon, and militia are odd beside better-armed squads."""
        if line.children:
            return int(bool(beside) and _has_militia([line]) != _has_militia(beside))
        if line.piece.item.kind != "rifle":
            return 0
        return int(all(other.piece.item is not line.piece.item for other in every_line(beside)))

    def label(self, shares: Mapping[str, Exact], lines: Sequence[Line]) -> str:
        if self.standing.box and self._empty_platoons:
            return ""
        return "" if shares[SQUADS.key] else "Reinforcements"

    def _lowers_impact(self, choice: Choice) -> bool:
        """A platoon's impact is its weakest weapon's, so one poor rifle would weaken all the others."""
        return self._impact is not None and (_impact_of(choice.report.force) or self._impact) < self._impact

    @cached_property
    def _impact(self) -> int | None:
        return _impact_of(self.draft.force)

    def _reinforced(self, units: reshape.Entries, squad: Entry, soldiers: Sequence[Entry]) -> reshape.Entries:
        alone = replace(self.draft.army, units=(Entry("platoon", children=(squad,)),))
        for start in range(0, len(soldiers), _SPARE):
            alone = self._ranks.housed(alone, soldiers[start : start + _SPARE])
        reinforced = alone.units[0].children
        changed, _ = reshape.changed(units, lambda entry: entry.id == squad.id, 1, lambda _: (reinforced, ()))
        return changed

    def _formed(self, soldiers: Sequence[Choice]) -> Iterator[Choice]:
        """Two bases of four: all with one sort of rifle, or all but a gunner."""
        gunners = [choice for choice in soldiers if choice.line.piece.item.kind == "support"]
        for rifleman in (choice for choice in soldiers if choice.line.piece.item.kind == "rifle"):
            rifle = rifleman.line.entry.unit
            for last in (*gunners, rifleman):
                second = reshape.stacked((Entry(rifle, 3),), [Entry(last.line.entry.unit)])
                bases = (Entry("base", children=(Entry(rifle, 4),)), Entry("base", children=second))
                squad = self.standing.alone(Entry("squad", children=bases))
                yield Choice(f"{rifleman.key}+{last.key}", squad, True, rifleman.familiar and last.familiar)

    @cached_property
    def _ranks(self) -> Ranks:
        return Ranks(self.draft.catalogue)

    @cached_property
    def _empty_platoons(self) -> int:
        return self._ranks.wanting(self.draft.army.units)[1]

    @cached_property
    def _places(self) -> int:
        """How many single soldiers it takes to fill every short squad and every other gap."""
        gaps, _ = self._ranks.wanting(self.draft.army.units)
        gaps_elsewhere = gaps - sum(self._ranks.gaps(squad.entry) for squad in self._short_squads)
        return gaps_elsewhere + sum(self._short_squads.values())

    @cached_property
    def _short_squads(self) -> dict[Piece, int]:
        """How many soldiers each lacks. A pinned squad, or one of several in a row, is left as the player has it."""
        short = {}
        for line in every_line(self.draft.lines):
            squad = line.piece
            if level_of(squad.item) == "squad" and squad.copies == 1 and squad.entry.id not in self.pins.staying:
                places = max(FULL - int(line.amounts.get("soldiers", 0)), self._ranks.gaps(squad.entry))
                if places > 0:
                    short[squad] = places
        return short


def _without_needless_squads(choices: Sequence[Choice]) -> list[Choice]:
    """A ready-made squad is needless if each of its soldiers may be added singly."""
    singly = {choice.line.entry.unit for choice in choices if not choice.line.children}

    def is_needless(squad: Choice) -> bool:
        return all(piece.item.key in singly for piece in squad.report.force.of_kind("rifle", "support"))

    return [choice for choice in choices if not (choice.line.children and is_needless(choice))]


def _single_soldiers(added: Iterable[Entry]) -> list[Entry]:
    return [replace(entry.copy(), count=1) for entry in added if not entry.children for _ in range(entry.count)]


def _places_filled(force: Force) -> int:
    return _at_the_top("soldier")(force) + FULL * _at_the_top("squad")(force)


def _impact_of(force: Force) -> int | None:
    return min((impact_of(piece.item) for piece in force.pieces if level_of(piece.item) == "soldier"), default=None)


def _has_militia(lines: Sequence[Line]) -> bool:
    """Militia carry a rifle of the least firepower."""
    items = (line.piece.item for line in every_line(lines))
    return any(item.kind == "rifle" and item.stats["firepower"] == 1 for item in items)


def _at_the_top(level: str) -> Callable[[Force], int]:
    """A count of additions, since the list's own soldiers and squads are all in platoons."""
    return lambda force: sum(piece.copies for piece in force.top if level_of(piece.item) == level)


def _gunners_beyond_their_share(force: Force) -> Exact:
    return _TO_A_GUNNER * force.number(lambda piece: piece.item.kind == "support") - force.totals["soldiers"]


def _single_gunners_beyond_their_share(force: Force) -> Exact:
    gunners = sum(piece.copies for piece in force.top if piece.item.kind == "support")
    return _TO_A_GUNNER * gunners - _at_the_top("soldier")(force)


SOUNDNESS = StargruntSoundness
