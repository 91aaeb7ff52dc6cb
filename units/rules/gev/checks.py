"""One check to a rule."""

import math
from collections.abc import Iterator

from .. import remedies
from ..checks import over_limit, retired
from ..force import Force, Piece
from ..numbers import Exact, counted
from ..problems import Problem, Remedy, error, warning
from . import prices
from .helicopter import MAX_DEFENCE, SPEEDS, WEAPONS, Helicopter


def capacity(piece: Piece) -> int:
    """How many squads one copy carries."""
    return int(piece.options.get("squad_spaces") or piece.item.stats.get("carries", 0))


def squads_aboard(piece: Piece) -> int:
    return sum(child.entry.count for child in piece.children if child.item.kind == "infantry")


def _helicopters(force: Force) -> list[tuple[Piece, Helicopter]]:
    return [(piece, Helicopter(piece.options)) for piece in force.of_kind("helicopter")]


def armour_is_within_budget(force: Force) -> Iterator[Problem]:
    spent, budget = force.totals["armour_units"], force.settings["armour_units"]
    mend = "Remove a unit or raise the budget."
    return over_limit(
        spent, budget, "armour unit", code="armour-units", mend=mend, fixed_mend="Remove a unit.", rule="Scenario"
    )


def squads_are_within_allowance(force: Force) -> Iterator[Problem]:
    has_specialists = force.number(lambda piece: piece.item.stats.get("squads", 0) > 1)
    note = " Each specialist squad uses two." if has_specialists else ""
    mend = f"Remove infantry or raise the allowance.{note}"
    return over_limit(
        force.totals["squads"],
        force.settings["squads"],
        "squad",
        code="squads",
        mend=mend,
        fixed_mend=f"Remove infantry.{note}",
        rule="Scenario",
    )


def heavy_weapons_are_paid_for(force: Force) -> Iterator[Problem]:
    """I.04: every two squads earn one heavy weapon point."""
    spent = force.totals["heavy_weapon_points"]
    if force.settings["heavy_weapon_points"] is None:
        mend = f"Add {counted(2 * spent - prices.squads_fielded(force), 'squad')} or drop a weapon."
        fixed_mend = ""
    else:
        mend = "Drop a weapon or raise the scenario's points."
        fixed_mend = "Drop a weapon."
    allowance = prices.heavy_weapon_allowance(force)
    return over_limit(
        spent,
        allowance,
        "heavy weapon point",
        code="heavy-weapon-points",
        mend=mend,
        fixed_mend=fixed_mend,
        rule="I.04",
    )


def heavy_weapons_are_in_the_catalogue(force: Force) -> Iterator[Problem]:
    for piece in force.of_kind("infantry"):
        key, weapon = piece.options["heavy_weapon"], prices.heavy_weapon_of(piece, force)
        if weapon is None and key != "none":
            message = f'The catalogue has no heavy weapon "{key}". Give {piece.name} another.'
            yield error("unknown-weapon", message, rule="I.01", piece=piece, remedy=_drop_weapon(force, piece))
        elif weapon and weapon.cap is not None:
            fielded = sum(each.copies for each in force.pieces if each.options.get("heavy_weapon") == key)
            if fielded > weapon.cap:
                message = f"This catalogue allows {weapon.cap} of {weapon.name}. Drop {fielded - weapon.cap}."
                remedy = None if weapon.cap else _drop_weapon(force, piece)
                excess = fielded - weapon.cap
                yield error("capped", message, rule=force.catalogue.name, piece=piece, excess=excess, remedy=remedy)
        elif weapon and weapon.retired:
            yield retired(weapon, piece)


def _drop_weapon(force: Force, piece: Piece) -> Remedy:
    return remedies.set_options("Drop the weapon", force, piece, {"heavy_weapon": None})


def _fill_with_fuel(force: Force, piece: Piece, empty: int) -> Remedy | None:
    if empty <= 0:
        return None
    return remedies.set_options("Fill with fuel", force, piece, {"fuel": piece.options["fuel"] + empty})


def payloads_fit(force: Force) -> Iterator[Problem]:
    """H.012. Spare room is pointed out too, since fuel is free."""
    for piece, helicopter in _helicopters(force):
        spaces, hull = helicopter.spaces, helicopter.hull
        if spaces > hull:
            mend = "Take something out" + (" or choose a larger hull." if hull < 30 else ".")
            message = f"{piece.name} is {counted(spaces - hull, 'space')} over its hull: {spaces} of {hull}. {mend}"
            yield error("payload", message, rule="H.012", piece=piece, excess=spaces - hull)
        elif spaces < hull:
            message = f"{piece.name} has {counted(hull - spaces, 'empty space')}. Fuel is free: add {hull - spaces}."
            remedy = _fill_with_fuel(force, piece, hull - spaces)
            yield warning("empty-spaces", message, rule="H.0123", piece=piece, remedy=remedy)


def defence_is_at_most_two(force: Force) -> Iterator[Problem]:
    for piece, helicopter in _helicopters(force):
        if (over := helicopter.defence - MAX_DEFENCE) > 0:
            message = f"{piece.name} has defence {helicopter.defence}; the most is {MAX_DEFENCE}. Lower it by {over}."
            remedy = remedies.set_options(f"Set defence to {MAX_DEFENCE}", force, piece, {"defence": MAX_DEFENCE})
            yield error("helicopter-defence", message, rule="H.0122", piece=piece, remedy=remedy)


def speeds_are_allowed(force: Force) -> Iterator[Problem]:
    for piece, helicopter in _helicopters(force):
        first, second = helicopter.moves
        if (first, second) not in SPEEDS:
            nearest = min(SPEEDS, key=lambda speed: (abs(speed[0] - first), abs(speed[1] - second)))
            message = (
                f"{piece.name} cannot have speed {helicopter.speed}. Speeds run from 1/0 to 5/4, with the second "
                f"move 0 to 2 below the first. The nearest is {nearest[0]}/{nearest[1]}."
            )
            moves = {"first_move": nearest[0], "second_move": nearest[1]}
            remedy = remedies.set_options(f"Set speed to {nearest[0]}/{nearest[1]}", force, piece, moves)
            yield error("helicopter-speed", message, rule="H.011", piece=piece, remedy=remedy)


def helicopters_have_fuel(force: Force) -> Iterator[Problem]:
    for piece, helicopter in _helicopters(force):
        if not helicopter.air_time:
            message = f"{piece.name} has no air time, so it cannot fly. Give it fuel."
            remedy = _fill_with_fuel(force, piece, helicopter.hull - helicopter.spaces)
            yield warning("no-fuel", message, rule="H.0123", piece=piece, remedy=remedy)


def helicopters_have_a_base(force: Force) -> Iterator[Problem]:
    if (helicopters := force.of_kind("helicopter")) and not force.of_kind("base"):
        message = "Helicopters start and refuel at a base, and the force has none. Add a Helicopter Base."
        yield warning("no-base", message, rule="H.02", piece=helicopters[0], remedy=_add_base(force))


def _add_base(force: Force) -> Remedy | None:
    base = force.catalogue.units.get("helicopter-base")
    if base is None or base.kind != "base" or base.retired or base.cap == 0:
        return None
    return remedies.add("Add a base", force, base)


def spare_packs_have_a_use(force: Force) -> Iterator[Problem]:
    for piece in force.of_kind("pack"):
        missile = piece.item.stats["missile"]
        if not any(helicopter.options[missile] for helicopter in force.of_kind("helicopter")):
            kind = missile.replace("_", " ")
            message = f"No helicopter carries {kind}, so these spares cannot be used. Arm one, or remove them."
            yield warning("unused-packs", message, rule="H.021", piece=piece)


def paid_packs_are_taken(force: Force) -> Iterator[Problem]:
    exact = prices.pooled_packs(force)
    room = math.ceil(exact) - exact
    more = [
        counted(number, f"more {item.stats['missile'].removesuffix('_missiles')} pack")
        for item in (force.catalogue.of_kind("pack") if room else ())
        if (number := math.floor(room * item.stats["per_armour_unit"]))
    ]
    if more:
        message = f"What you pay for spare packs would cover {' or '.join(more)}. Add them at no cost."
        packs = force.of_kind("pack")
        yield warning("packs-paid-for", message, rule="H.022", piece=packs[0], remedy=_add_packs(force, packs, room))


def _add_packs(force: Force, packs: list[Piece], room: Exact) -> Remedy | None:
    """There is no choice if the force has one sort of pack, and its helicopters fire no other."""
    item = packs[0].item
    helicopters = force.of_kind("helicopter")
    fired = {each.option for each in WEAPONS if each.one_shot and any(h.options[each.option] for h in helicopters)}
    if fired != {item.stats["missile"]} or item.cap is not None or any(pack.item is not item for pack in packs):
        return None
    number = int(room * item.stats["per_armour_unit"])
    return remedies.add(f"Add {counted(number, 'pack')}", force, item, number)


def passengers_fit(force: Force) -> Iterator[Problem]:
    for piece in force.pieces:
        if not piece.children:
            continue
        rule = "H.0124" if piece.item.kind == "helicopter" else "Transport"
        aboard, room = squads_aboard(piece), capacity(piece)
        if aboard > room:
            holds = f"has room for {counted(room, 'squad')}" if room else "cannot carry infantry"
            yield error(
                "overloaded",
                f"{piece.name} {holds}, but has {aboard}. Unload {aboard - room}.",
                rule=rule,
                piece=piece,
                excess=aboard - room,
                remedy=remedies.unload(force, [each for each in piece.children if each.item.kind == "infantry"], room),
            )
        for child in piece.children:
            if child.known and child.item.kind != "infantry":
                message = f"Only infantry can be carried. Take {child.name} out of {piece.name}."
                yield error("passenger", message, rule=rule, piece=child, remedy=remedies.take_out(force, child))


CHECKS = (
    armour_is_within_budget,
    squads_are_within_allowance,
    heavy_weapons_are_paid_for,
    heavy_weapons_are_in_the_catalogue,
    payloads_fit,
    defence_is_at_most_two,
    speeds_are_allowed,
    helicopters_have_fuel,
    helicopters_have_a_base,
    spare_packs_have_a_use,
    paid_packs_are_taken,
    passengers_fit,
)
