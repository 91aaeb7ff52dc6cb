"""Reading a request for odds, with every value checked."""

from collections.abc import Sequence
from dataclasses import replace

from .. import fields, limits, listfile, registry
from ..catalogue import Catalogue
from ..fields import Amount, Count, Text, read_key
from ..force import Force, Piece
from ..refusal import Refusal, at, quoted, unknown
from ..tree import ArmyList, check_size
from .attack import BEST, DISABLED, FIRES_DISABLED, LANDED, MAX_PIECES, Attack, Attacker, Weapon, terrain
from .combat import Combat, combat_of, odds_of
from .result import Odds, Step

#: The contract's keys, which any game accepts whether or not it has a use for them.
_GENERAL = (Amount("range", "Range"), terrain(), DISABLED, LANDED, Text("target_part", "Part", None, blank="None"))


def answer(raw: object, built_in: listfile.BuiltIn) -> Odds:
    """The odds that a request asks for. Raises `Refusal` if it is malformed."""
    if not isinstance(raw, dict) or "ruleset" not in raw:
        raise Refusal('A request for odds is a JSON object with "ruleset" and "attackers".')
    with at("ruleset"):
        game = registry.game(raw["ruleset"])
        if (combat := combat_of(game)) is None:
            raise Refusal(f"{game.name} has no odds.")
    own = fields.by_key(combat.conditions)
    unused = {each.key: each for each in _GENERAL if each.key not in own}
    required = ("attackers", *["target"] * combat.has_target, *combat.required)
    fields.read_object(raw, ("ruleset", "attackers", "target", *own, *unused), required)
    catalogue = built_in(game.key)
    attackers = _attackers(raw["attackers"], combat, catalogue)
    target = None
    if combat.has_target:
        with at("target"):
            target = _piece(raw["target"], catalogue)
    conditions = {key: read_key(raw, each) for key, each in own.items()}
    idle = [key for key, each in unused.items() if read_key(raw, each) != each.default]
    idle += ["target"] if raw.get("target") and not target else []
    odds = odds_of(Attack(catalogue, attackers, target, conditions, target.entry.count if target else 1), combat)
    return replace(odds, working=(*odds.working, *(Step(f'"{key}" plays no part in {game.name}.') for key in idle)))


def read_fires(raw: object, weapons: Sequence[Weapon]) -> dict[str, int]:
    """A weapon's key, a list of keys, or an object of how many of each."""
    if raw is None:
        return {}
    if raw == BEST:
        return {BEST: 1}
    if not raw or not isinstance(raw, str | list | dict):
        raise Refusal(f"must be a weapon's key, or a list or object with at least one, not {quoted(raw)}.")
    fitted = {weapon.key: weapon.number for weapon in weapons}
    fires = {}
    for key in [raw] if isinstance(raw, str) else raw:
        if not isinstance(key, str) or key not in fitted:
            raise unknown("weapon", key, fitted)
        most = fitted[key]
        fires[key] = read_key(raw, Count(key, "Number", least=1, most=most)) if isinstance(raw, dict) else most
    return fires


def _attackers(raw: object, combat: Combat, catalogue: Catalogue) -> tuple[Attacker, ...]:
    with at("attackers"):
        given = fields.read_list(raw)
        if not given:
            raise Refusal("is empty. Give at least one attacker.")
        if len(given) > MAX_PIECES:
            raise Refusal(f"has {len(given):,} entries; an attack has at most {MAX_PIECES} attacking pieces.")
    attackers, entries = [], 0
    for index, each in enumerate(given):
        with at(f"attackers[{index}]"):
            attacker = _attacker(each, combat, catalogue)
        attackers.append(attacker)
        entries += 1 + sum(1 for _ in attacker.piece.inside())
        if entries > limits.ENTRIES:
            raise Refusal(f"has more entries than the limit of {limits.ENTRIES:,}.", "attackers")
    return tuple(attackers)


def _attacker(raw: object, combat: Combat, catalogue: Catalogue) -> Attacker:
    """An entry, which may also say what it fires and that it is disabled."""
    extras = {}
    if isinstance(raw, dict):
        extras = {key: raw[key] for key in ("fires", FIRES_DISABLED.key) if key in raw}
        raw = {key: value for key, value in raw.items() if key not in extras}
    piece = _piece(raw, catalogue)
    with at("fires"):
        fires = read_fires(extras.get("fires"), combat.weapons(piece, catalogue))
    return Attacker(piece, piece.entry.count, fires, read_key(extras, FIRES_DISABLED))


def _piece(raw: object, catalogue: Catalogue) -> Piece:
    army = ArmyList(catalogue.game.key, (listfile.read_entry(raw, catalogue),))
    check_size(army)
    force = Force(army, catalogue)
    for piece in force.everything:
        if not piece.known:
            with at("".join(f"children[{index}]." for index in piece.path[1:]) + "unit"):
                raise unknown("unit", piece.entry.unit, catalogue.units)
    return force.top[0]
