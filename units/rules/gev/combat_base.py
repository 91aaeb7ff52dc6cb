"""From attackers and a target to odds, for any game that rolls on the results table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..catalogue import Catalogue
from ..fields import Flag, Values
from ..force import Piece
from ..numbers import Exact, counted, shown
from ..odds.attack import BEST, DISABLED, RANGE, Attack, Attacker, Weapon, hexes_within, terrain, times
from ..odds.combat import Aspect, Combat
from ..odds.result import Cannot, Odds, Roll, Step, percent_figure
from . import combat_working as working
from .combat_split import better_plan
from .combat_table import Chances, Mark, Shot, Volley, in_turn, strength_of, strike
from .combat_working import OVERRUNS, RULE

TERRAIN = terrain("forest", "swamp", "rubble", "town")
SPILLOVER = Flag("spillover", "Caught by spillover")
SPILL = Step("spillover is at half strength, with X read as D and D as NE", RULE)
OVERRUN = Flag("overrun", "Overrun", help="In the target's hex")
OVERRUN_ORDER = (
    "The side that was overrun, taken here to be the target's, keeps its terrain and fires first. "
    "These odds are for the attackers that survive to fire."
)
INFANTRY_COVER = {"forest": 2, "swamp": 2, "rubble": 2, "town": 3}
MOST_SQUADS = 3
MAIN_GUN = "Main gun"


@dataclass(frozen=True, slots=True, kw_only=True)
class Gun(Weapon):
    attack: int
    range: int
    #: Fired when the request does not choose.
    main: bool = True
    #: The game's own word for what modifiers it gets.
    sort: str = ""
    #: Its attack on anything armoured, if that differs.
    at_armour: int | None = None
    repeats: bool = False
    doubles_in_overrun: bool = False


Aimed = list[tuple[Gun, Shot, int]]


def is_overrun(conditions: Values) -> bool:
    return not conditions["range"]


class TableCombat(Combat):
    measure = "one unit's chance to destroy the target in one attack, with its best weapons"
    chooses_best = True
    duel_conditions = (RANGE, TERRAIN)
    range_zero = OVERRUN

    def weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Gun]:
        raise NotImplementedError

    def usual_weapons(self, piece: Piece, catalogue: Catalogue) -> Sequence[Gun]:
        return [gun for gun in self.weapons(piece, catalogue) if gun.main]

    def loadouts(self, piece: Piece, guns: Sequence[Gun]) -> Sequence[Sequence[Gun]]:
        """The sets of its guns that it may fire in one turn."""
        return (guns,)

    def mark(self, target: Piece, catalogue: Catalogue, conditions: Values, count: int = 1) -> Mark:
        raise NotImplementedError

    def aim(self, gun: Gun, mark: Mark, conditions: Values) -> Shot | Step:
        """The shot of a gun that is in range, or why it cannot fire at this target."""
        raise NotImplementedError

    def cover_rule(self, mark: Mark, conditions: Values) -> str:
        return RULE

    def remarks(self, attack: Attack, volley: Volley, mark: Mark, chances: Chances) -> Iterable[Step]:
        """The game's own steps, which come between the defence and the roll."""
        return ()

    def first_fire(self, attack: Attack) -> Step:
        """Who fires first in an overrun."""
        return Step(f"This is an overrun. {OVERRUN_ORDER}", OVERRUNS)

    def proviso(self, attack: Attack) -> str:
        return "If the attackers survive to fire" if is_overrun(attack.conditions) else ""

    def attacks(self, piece: Piece, catalogue: Catalogue) -> bool:
        return bool(self.weapons(piece, catalogue))

    def duels(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> bool:
        """What fights only in an overrun has no row at any other range."""
        return any(gun.range or is_overrun(conditions) for gun in self.weapons(piece, catalogue))

    def idle(self, conditions: Values) -> Mapping[str, str]:
        if not is_overrun(conditions):
            return {}
        return {SPILLOVER.key: "we rule that an overrun has none", DISABLED.key: "in an overrun a D destroys anyway"}

    def stack(self, target: Piece) -> int:
        return MOST_SQUADS if target.item.kind == "infantry" else 1

    def is_disabled(self, piece: Piece) -> bool:
        return bool(piece.marked.get("disabled"))

    def wear(self, piece: Piece) -> Iterable[str]:
        if self.is_disabled(piece):
            yield "disabled"
        if piece.marked.get("shot"):
            yield "shot fired"

    def known(self, target: Piece) -> Values:
        return {DISABLED.key: self.is_disabled(target)}

    def ranges(self, attacker: Piece, catalogue: Catalogue) -> Sequence[int]:
        return hexes_within([gun.range for gun in self.weapons(attacker, catalogue)])

    def resolve(self, attack: Attack) -> Odds:
        conditions, target = attack.conditions, attack.victim
        if not self.is_target(target):
            raise Cannot(f"{target.name} is not on the map, so it cannot be attacked.", RULE)
        mark = self.mark(
            target,
            attack.target_catalogue or attack.catalogue,
            conditions,
            min(attack.target_count, self.stack(target)),
        )
        steps = [self.first_fire(attack)] if is_overrun(conditions) else []
        shots: dict[tuple[str, Shot], int] = {}
        for attacker in attack.attackers:
            guns = self.weapons(attacker.piece, attack.catalogue)
            for gun, shot, number in self._fired(attacker, guns, mark, conditions, steps):
                plain = gun.number == 1 and (len(guns) == 1 or gun.name == MAIN_GUN)
                name = attacker.piece.name if plain else f"{attacker.piece.name}'s {gun.name.lower()}"
                shots[name, shot] = shots.get((name, shot), 0) + number * attacker.count
                steps.append(_attack_step(name, gun, shot, number * attacker.count))
        volley = [(shot, number) for (_, shot), number in shots.items()]
        roll: Roll | None
        if mark.sort == "treads":
            attackers = sum(attacker.count for attacker in attack.attackers)
            chances = in_turn([volley] * attackers, mark)
            rolls = working.tread_steps(volley, mark, attackers)
            roll = working.tread_roll(volley, mark, attackers)
        else:
            chances = strike(volley, mark)
            steps.append(self._defence_step(target, mark, conditions))
            rolls = working.roll_steps(volley, mark)
            roll = working.roll(volley, mark)
        steps += [*self.remarks(attack, volley, mark, chances), *rolls]
        odds = Odds(
            chances._asdict(), working.bars(chances, mark), tuple(steps), proviso=self.proviso(attack), roll=roll
        )
        if mark.sort == "treads" or conditions["spillover"] or not (better := better_plan(volley, mark)):
            return odds
        names = [name for name, _ in shots]
        advice = working.advice(*better, chances, volley, names, mark)
        advice_text = working.advice(*better, chances, volley, names, mark, percent_figure)
        return replace(odds, advice=advice, advised=better[1]._asdict(), advice_text=advice_text)

    def aspects(self, target: Piece, catalogue: Catalogue, conditions: Values) -> Iterable[Aspect]:
        return (Aspect(self.mark(target, catalogue, conditions)),)

    def duel(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> Callable[[Mark], Exact | None]:
        loadouts = self._in_range(piece, catalogue, conditions)
        known: dict[Mark, Fraction | None] = {}

        def chance(mark: Mark) -> Fraction | None:
            if mark not in known:
                volleys = (self._volley(guns, mark, conditions) for guns in loadouts)
                known[mark] = max((strike(volley, mark).destroyed for volley in volleys if volley), default=None)
            return known[mark]

        return chance

    def together(
        self, attackers: Sequence[Attacker], catalogue: Catalogue, conditions: Values
    ) -> Callable[[Mark], bool]:
        armed = [(self._in_range(each.piece, catalogue, conditions), each.count) for each in attackers]

        def can_destroy(mark: Mark) -> bool:
            whole: list[tuple[Shot, int]] = []
            for loadouts, count in armed:
                volleys = (self._volley(guns, mark, conditions) for guns in loadouts)
                lethal = ([(s, n * count) for s, n in volley if not (s.weak or s.short)] for volley in volleys)
                whole += max(lethal, key=strength_of, default=[])
            return bool(whole and strike(whole, mark).destroyed)

        return can_destroy

    def _in_range(self, piece: Piece, catalogue: Catalogue, conditions: Values) -> list[list[Gun]]:
        loadouts = self.loadouts(piece, self.weapons(piece, catalogue))
        return [[gun for gun in guns if gun.range >= conditions["range"]] for guns in loadouts]

    def _volley(self, guns: Iterable[Gun], mark: Mark, conditions: Values) -> Volley:
        return [(shot, gun.number) for gun in guns if isinstance(shot := self.aim(gun, mark, conditions), Shot)]

    def _fired(
        self, attacker: Attacker, guns: Sequence[Gun], mark: Mark, conditions: Values, steps: list[Step]
    ) -> Aimed:
        """What one attacker fires. A gun that was asked for must bear; a main gun that does not is left out."""
        name, fires = attacker.piece.name, attacker.fires
        if not guns:
            raise Cannot(f"{name} has no gun to attack with.", RULE)
        disabled = attacker.disabled and self.can_be_disabled(attacker.piece)
        if disabled and not is_overrun(conditions):
            raise Cannot(f"{name} is disabled, so it fires only in an overrun.", OVERRUNS)
        tried = {gun: self._try(gun, mark, conditions, disabled) for gun in guns}
        bearing = {gun: shot for gun, shot in tried.items() if isinstance(shot, Shot)}
        loadouts = self.loadouts(attacker.piece, guns)
        if BEST in fires:
            choices = [choice for each in loadouts if (choice := [gun for gun in each if gun in bearing])]
            chosen = max(choices, key=lambda each: _worth([(bearing[g], g.number) for g in each], mark), default=guns)
        else:
            chosen = [gun for gun in guns if (gun.key in fires if fires else gun.main)]
            if not any(set(chosen) <= set(each) for each in loadouts):
                raise Cannot(f"{name} can fire only one kind of gun in a turn.", "Rule 7")
        fired = [(gun, bearing[gun], fires.get(gun.key, gun.number)) for gun in chosen if gun in bearing]
        # If none reaches, the one that comes nearest is the reason.
        for gun in chosen if fired else sorted(chosen, key=lambda each: -each.range):
            if isinstance(why := tried[gun], Step):
                text = f"{name}'s {gun.name.lower()} {why.text}." if len(guns) > 1 else f"{name} {why.text}."
                if gun.key in fires or not fired:
                    others = " or ".join(each.name.lower() for each in bearing)
                    raise Cannot(f"{text} It could fire its {others} instead." if others else text, why.rule)
                steps.append(Step(f"{text} It is left out.", why.rule))
        return fired

    def _try(self, gun: Gun, mark: Mark, conditions: Values, disabled: bool) -> Shot | Step:
        """A gun's shot, or why it has none."""
        hexes = conditions["range"]
        if hexes and not gun.range:
            return Step("attacks only in an overrun", OVERRUNS)
        if gun.range < hexes:
            return Step(f"has range {gun.range}, and the target is {counted(hexes, 'hex', 'hexes')} away", RULE)
        shot = self.aim(gun, mark, conditions)
        if disabled and isinstance(shot, Shot):
            return shot.times(Fraction(1, 2), Step("halved because it is disabled", OVERRUNS))
        return shot

    def _defence_step(self, target: Piece, mark: Mark, conditions: Values) -> Step:
        factors = [f"{mark.defence}"]
        factors += [counted(mark.squads, "squad")] if mark.squads > 1 else []
        factors += [f"{mark.cover} for {conditions['terrain']}"] if mark.cover > 1 else []
        total = f" = {mark.total}" if len(factors) > 1 else ""
        whose = f"{target.name}'s weapon" if mark.sort == "weapon" else target.name
        return Step(f"{whose} defends at {' × '.join(factors)}{total}.", self.cover_rule(mark, conditions))


def _worth(volley: Volley, mark: Mark) -> tuple[Fraction, Fraction, Exact]:
    return *strike(volley, mark).merit, strength_of(volley)


def _attack_step(name: str, gun: Gun, shot: Shot, number: int) -> Step:
    text = f"{times(number, name)}: attack {gun.attack}"
    if shot.modifiers:
        text += f"; {'; '.join(each.text for each in shot.modifiers)}. That is {shown(shot.strength)}"
    if number > 1:
        text += f" each, {shown(shot.strength * number)} in all"
    return Step(f"{text}.", ", ".join(dict.fromkeys(each.rule for each in shot.modifiers)))
