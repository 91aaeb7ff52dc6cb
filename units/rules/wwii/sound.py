"""A sound force: mostly vehicles of its day, in platoons, with some infantry and with every gun on tow."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from ..force import Force, Piece
from ..numbers import Exact
from ..report import Line
from ..solver.choices import Choice
from ..solver.solving import Limit
from ..solver.soundness import Role, Soundness
from ..tree import Entry
from . import service
from .checks import is_gun
from .kinds import RECOVERY
from .rating import LOBBED
from .vehicle import Vehicle, vehicle

#: A design is recent if it is at most this many years older than the list's year.
RECENT_YEARS = 2
PLATOON, BATTERY = 3, 2
#: A platoon is smaller if a whole one would take more than this share of the points that are left.
_PLATOON_SHARE = Fraction(3, 4)
#: From this year, antitank rifles are obsolete, and a tank with a light gun is no main battle tank.
_LATE_WAR = 1942
_HOWITZER_MM = 90

TANKS = Role("tanks", kinds=3, core=True)
HUNTERS = Role("hunters", kinds=2)
ARTILLERY = Role("artillery", kinds=2)
SCOUTS = Role("scouts", kinds=2)
FLAK = Role("flak")
CARRIERS = Role("carriers")
GUNS = Role("guns", kinds=2)
RIFLES = Role("rifles", core=True)
TEAMS = Role("teams", kinds=3, core=True)
_BY_TYPE = {
    "tank": TANKS,
    "assault gun": HUNTERS,
    "tank destroyer": HUNTERS,
    "sp artillery": ARTILLERY,
    "armoured car": SCOUTS,
    "aa vehicle": FLAK,
    "halftrack": CARRIERS,
    "carrier": CARRIERS,
}


class WwiiSoundness(Soundness):
    blends = (
        {TANKS: 50, HUNTERS: 18, SCOUTS: 8, RIFLES: 14, TEAMS: 10},
        {TANKS: 84, RIFLES: 10, TEAMS: 6},
        {GUNS: 20, TANKS: 52, RIFLES: 16, TEAMS: 12},
        {HUNTERS: 54, TANKS: 24, RIFLES: 13, TEAMS: 9},
        {ARTILLERY: 34, TANKS: 44, RIFLES: 13, TEAMS: 9},
        {SCOUTS: 32, TANKS: 46, RIFLES: 13, TEAMS: 9},
    )
    makeshift = "its vehicles and guns do not all come in platoons, or on tow"

    def choices(self, allowed: Sequence[Choice]) -> list[Choice]:
        """A heavy gun cannot move, so it is not usual. On tow it is, unless the player has narrowed the choice."""
        allowed_keys = {choice.key for choice in allowed}
        narrowed = any(choice.usual and choice.key not in allowed_keys for choice in self.offered)
        guns = [choice for choice in (allowed if narrowed else self.offered) if is_gun(choice.line.piece)]
        hitched = [pair for gun in guns for pair in self._hitched(gun)]
        others = [choice for choice in allowed if not is_gun(choice.line.piece)]
        return super().choices([*others, *hitched])

    def needs(self) -> Iterator[Limit]:
        yield Limit("less than half of its points are in vehicles", 0, self._points_beyond_vehicles)
        yield Limit("it has no infantry", -1, lambda force: -force.number(lambda piece: piece.item.kind == "infantry"))
        if self._has_recent_designs():
            words = f"most of its vehicles are designs from before {self._year - RECENT_YEARS}"
            yield Limit(words, 0, self._old_beyond_recent)

    def fewest(self, choice: Choice) -> int:
        subject = self.subject(choice.line).piece
        price = choice.report.totals["points"]
        if subject.item.kind != "vehicle" or subject.item.key in self._fielded or not price:
            return 1
        affordable = self.standing.rooms[0] * _PLATOON_SHARE // price
        caps = [most for piece in choice.report.force.pieces for most in self.standing.ceilings(piece.item)]
        return max(1, min(BATTERY if is_gun(subject) else PLATOON, affordable, *caps))

    def subject(self, line: Line) -> Line:
        return next((child for child in line.children if is_gun(child.piece)), line)

    def role(self, line: Line) -> Role | None:
        piece = self.subject(line).piece
        if piece.item.kind == "infantry":
            return RIFLES if piece.item.stats["class"] == "small arms" and not _has_antitank_rifle(piece) else TEAMS
        if is_gun(piece):
            return GUNS
        rated = vehicle(piece.item, self.draft.catalogue)
        return _BY_TYPE.get(rated.type) if rated.armed else None

    def families(self, line: Line) -> frozenset[str]:
        return super().families(self.subject(line))

    def oddness(self, line: Line, beside: Sequence[Line]) -> int:
        """A unit is odd if it is from other years than the force, is made for a side job, or has a dear tractor."""
        subject = self.subject(line)
        if subject.piece.item.kind == "infantry":
            return self._squad_oddness(subject.piece, beside)
        year, own_year = self._year_beside(beside), subject.piece.item.stats["year"]
        oddness = 0
        if year and own_year:
            # Guns and armoured cars stayed in service for longer than tanks.
            lifetime = {GUNS: 4, SCOUTS: 4}.get(self.role(line) or TANKS, 1)
            oddness += max(3 * (own_year - year), year - own_year - lifetime, 0)
        rated = vehicle(subject.piece.item, self.draft.catalogue)
        is_lesser_tank = self.role(line) is TANKS and not _is_a_battle_tank(rated, year or own_year or 0)
        if rated.rating.offense <= 1 or rated.stats["amphibious"] or is_lesser_tank:
            oddness += 3
        if subject is not line and line.piece.item.key != self._usual_tractors.get(subject.piece.item.key):
            oddness += 100
        return oddness

    def label(self, shares: Mapping[str, Exact], lines: Sequence[Line]) -> str:
        infantry = shares[RIFLES.key] + shares[TEAMS.key]
        if shares[GUNS.key] >= Fraction(1, 8):
            if shares[TANKS.key] > infantry:
                return "Tanks and towed guns"
            return "Infantry and guns" if infantry else "Towed guns"
        if infantry > Fraction(1, 2):
            return "Infantry"
        if shares[TANKS.key] >= Fraction(3, 4):
            return "Tank-heavy"
        if shares[HUNTERS.key] >= Fraction(2, 5):
            has_destroyers = any(line.piece.item.stats.get("type") == "tank destroyer" for line in lines)
            return "Tank hunters" if has_destroyers else "Assault guns"
        if shares[ARTILLERY.key] >= Fraction(1, 4):
            return "Artillery support"
        if shares[SCOUTS.key] >= Fraction(1, 4):
            return "Reconnaissance"
        if shares[TANKS.key] and infantry:
            return "Tanks and infantry" if shares[TANKS.key] + infantry == 1 else "Combined arms"
        return ""

    def _squad_oddness(self, squad: Piece, beside: Sequence[Line]) -> int:
        year, own_year = self._year_beside(beside), squad.item.stats["year"]
        if not year:
            return 0
        if own_year:
            return max(0, 3 * (own_year - year))
        return 3 if year >= _LATE_WAR and _has_antitank_rifle(squad) else 0

    def _year_beside(self, beside: Sequence[Line]) -> int | None:
        """The list's year, or else that of the latest of these."""
        years = (self.subject(line).piece.item.stats["year"] for line in beside)
        return self._year or max(filter(None, years), default=None)

    @cached_property
    def _year(self) -> int:
        """0 for a list of any year."""
        return self.draft.force.settings["year"] or 0

    @cached_property
    def _fielded(self) -> set[str]:
        return {piece.item.key for piece in self.draft.force.pieces}

    def _vehicle_points(self, force: Force) -> Iterator[tuple[Piece, Exact]]:
        """Each vehicle that moves by itself, with the points of all its copies."""
        for piece in force.of_kind("vehicle"):
            rated = vehicle(piece.item, force.catalogue)
            if rated.rating.moves and not rated.towed:
                yield piece, rated.rating.points * piece.copies

    def _points_beyond_vehicles(self, force: Force) -> Exact:
        return force.totals["points"] - 2 * sum(points for _, points in self._vehicle_points(force))

    def _old_beyond_recent(self, force: Force) -> Exact:
        return sum(-points if self._is_recent(piece) else points for piece, points in self._vehicle_points(force))

    def _is_recent(self, piece: Piece) -> bool:
        year = piece.item.stats["year"]
        return year is not None and year >= self._year - RECENT_YEARS

    def _has_recent_designs(self) -> bool:
        """Of fighting vehicles. A list that names no nation is taken to be of the nations of its vehicles."""
        if not self._year:
            return False
        force = self.draft.force
        nations = force.settings["nations"] or [piece.item.stats["nation"] for piece in force.of_kind("vehicle")]
        settings = {"nations": list(filter(None, nations))}
        for choice in self.offered:
            for piece, _ in self._vehicle_points(choice.report.force) if choice.usual else ():
                if self._is_recent(piece) and not service.wrong_nation(piece.item.stats, settings):
                    return True
        return False

    def _hitched(self, gun: Choice) -> Iterator[Choice]:
        """The gun behind each thing that could tow it."""
        for tractor in self._tractors_for(gun):
            pair = self.standing.alone(Entry(tractor.line.entry.unit, children=(gun.line.entry,)))
            yield Choice(f"{gun.key}+{tractor.key}", pair, usual=True, familiar=gun.familiar)

    def _tractors_for(self, gun: Choice) -> list[Choice]:
        """Those of its own nation or, failing that, of an ally that the list names."""
        game, catalogue, item = self.draft.game, self.draft.catalogue, gun.line.piece.item
        able = [tractor for tractor in self._tractors if game.accepts(tractor.line.piece, item, catalogue)]
        own_nation = {"nations": service.nations_of(item.stats)}
        own = [tractor for tractor in able if not service.wrong_nation(tractor.line.piece.item.stats, own_nation)]
        return own or (able if self.draft.force.settings["nations"] else [])

    @cached_property
    def _tractors(self) -> list[Choice]:
        """The list's own first, then the cheapest. A recovery vehicle has other work."""
        tractors = {}
        for choice in self.offered:
            piece = choice.line.piece
            if piece.item.stats.get("tows", "none") == "none" or piece.children or self.new_warnings(choice.report):
                continue
            rated = vehicle(piece.item, self.draft.catalogue)
            if rated.rating.moves and not rated.towed and rated.type != RECOVERY:
                tractors[piece.item.key] = choice
        return sorted(tractors.values(), key=lambda each: (not each.familiar, each.report.totals["points"]))

    @cached_property
    def _usual_tractors(self) -> dict[str, str]:
        """By the key of each gun."""
        usual = {}
        for gun in self.offered:
            if is_gun(gun.line.piece) and (tractors := self._tractors_for(gun)):
                usual[gun.line.entry.unit] = tractors[0].line.entry.unit
        return usual


def _is_a_battle_tank(tank: Vehicle, year: int) -> bool:
    """Not one with a howitzer, nor, late in the war, one with a light or a short gun."""
    if tank.gun_class in LOBBED and tank.stats["gun_mm"] >= _HOWITZER_MM:
        return False
    return year < _LATE_WAR or (tank.rating.offense > 2 and tank.gun_class != "short")


def _has_antitank_rifle(squad: Piece) -> bool:
    stats = squad.item.stats
    return bool(stats["class"] == "small arms" and stats["offense_vs_armour"] > stats["offense"])


SOUNDNESS = WwiiSoundness
