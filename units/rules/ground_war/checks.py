"""One check to a rule."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from .. import remedies
from ..checks import over_limit
from ..force import Force, Piece
from ..numbers import Exact, counted, figure, shown
from ..problems import Problem, error, shortfall, warning
from . import prices, transport
from .kinds import is_unit, lifts_infantry
from .options import attacking, budget

_SCENARIO = "Basic scenario"
_TRANSPORT = "Transport"


def creds_are_within_budget(force: Force) -> Iterator[Problem]:
    mend = "Remove a unit or an option, or raise the budget."
    return over_limit(
        force.totals["creds"],
        budget(force.settings),
        "cred",
        code="creds",
        mend=mend,
        fixed_mend="Remove a unit or an option.",
        rule=_SCENARIO,
    )


def there_are_enough_units(force: Force) -> Iterator[Problem]:
    units, least = force.totals["units"], force.settings["min_units"]
    if least is None or units >= least:
        return
    short = least - units
    costs = [item.stats["cost"] for item in force.catalogue.on_offer if is_unit(item) and item.cap != 0]
    each = min(costs, default=0)
    left = budget(force.settings) - force.totals["creds"]
    keep = _creds_to_keep(short, each, left, shown)
    message = f"{counted(short, 'unit')} short: {units} of at least {least}. Add {short}, and {keep}"
    problem = shortfall(error("too-few-units", message, rule=_SCENARIO, excess=short))
    if each.denominator > 1 or left.denominator > 1:
        problem = replace(problem, rounding=(keep, _creds_to_keep(short, each, left, figure)))
    yield problem


def _creds_to_keep(short: int, each: Exact, left: Exact, write: Callable[[Exact], str]) -> str:
    needed = short * each
    advice = f"keep {counted(needed, 'cred', write=write)} for {'them' if short > 1 else 'it'} ({write(each)} each)."
    if left < needed:
        advice += f" That means freeing {counted(needed - left, 'cred', write=write)}."
    return advice


def half_are_ground_units(force: Force) -> Iterator[Problem]:
    units, ground = force.totals["units"], force.totals["ground_units"]
    if (gap := units - 2 * ground) > 0:
        message = (
            f"Half the force must be ground units: it has {ground} of {units}, and needs "
            f"{prices.ground_units_needed(force)}. Add {counted(gap, 'ground unit')}, or remove {gap} of the others."
        )
        yield shortfall(error("ground-share", message, rule=_SCENARIO, excess=gap))


def forts_are_the_defenders(force: Force) -> Iterator[Problem]:
    most, number = force.settings["max_fortifications"], prices.forts(force)
    if attacking(force.settings):
        for piece in force.of_kind("fort"):
            fault = f"The attacker cannot buy {piece.item.name}. Remove {piece.copies}"
            message = f"{fault}, or play the defender."
            yield error(
                "attacker-fortifications",
                message,
                rule=_SCENARIO,
                piece=piece,
                fixed_message=f"{fault}.",
                fixed_remedy=remedies.remove(force, piece),
            )
    elif most is not None and number > most:
        message = f"{counted(number - most, 'fortification')} over: {number} of {most}. Remove {number - most}."
        forts = force.of_kind("fort")
        remedy = remedies.remove_some(forts, number - most)
        yield error("fortifications", message, rule=_SCENARIO, piece=forts[-1], excess=number - most, remedy=remedy)


def nukes_are_within_limit(force: Force) -> Iterator[Problem]:
    mend = "Remove a nuke or an orbital missile, or raise the limit."
    most = force.settings["max_nukes"]
    return over_limit(
        prices.nukes(force),
        most,
        "nuke",
        code="nukes",
        mend=mend,
        fixed_mend="Remove a nuke or an orbital missile.",
        rule="Nuclear weapons",
    )


def nukes_have_range(force: Force) -> Iterator[Problem]:
    for piece in force.pieces:
        if piece.options.get("nukes") and not piece.item.stats["range"]:
            message = f"{piece.name} has range 0, so its nuke would hit its own hex. Give the nuke to another unit."
            yield warning("nuke-range", message, rule="Nuclear weapons", piece=piece)


def missiles_are_the_attackers(force: Force) -> Iterator[Problem]:
    missiles = force.of_kind("missile")
    for piece in () if attacking(force.settings) else missiles:
        fault = f"Only the attacker may buy orbital missiles. Remove {piece.copies}"
        message = f"{fault}, or play the attacker."
        yield error(
            "defender-missiles",
            message,
            rule=_SCENARIO,
            piece=piece,
            fixed_message=f"{fault}.",
            fixed_remedy=remedies.remove(force, piece),
        )
    if missiles and attacking(force.settings) and not force.number(lambda piece: piece.item.stats.get("jump_ship")):
        message = "Orbital missiles need a jump-capable ship. Add an Orbital Lander, or remove the missiles."
        yield shortfall(error("no-jump-ship", message, rule="Orbital missiles", piece=missiles[0]))


def units_in_orbit_can_land(force: Force) -> Iterator[Problem]:
    for piece in force.pieces:
        if not piece.options.get("starts_in_orbit"):
            continue
        if lander := transport.lander_of(piece):
            if not transport.in_orbit(lander):
                message = (
                    f"{piece.name} starts where {lander.name} does, on the map, and pays nothing for orbit. "
                    "Start the lander in orbit, or drop the option."
                )
                yield warning("lander-on-map", message, rule="Drop pods", piece=piece)
        elif why := transport.orbit_barred(piece, force.settings):
            message = f"{piece.name} cannot start in orbit. {why} Or drop the option."
            remedy = None
            # One that can buy its own way into orbit leaves the player a choice.
            if "orbital_capability" not in piece.options:
                remedy = remedies.set_options("Start it on the map", force, piece, {"starts_in_orbit": None})
            yield error("orbit", message, rule="Drop pods", piece=piece, remedy=remedy)
        elif transport.in_drop_pod(piece) and not piece.item.stats["move"]:
            message = f"{piece.name} has Move 0, so it stays wherever its pod lands. Check that you mean to drop it."
            yield warning("immobile-drop", message, rule="Drop pods", piece=piece)
        elif piece.parent and transport.is_transport(piece.parent):
            message = f"{piece.name} starts in orbit, so not aboard {piece.parent.name}. Unload it, or drop the option."
            yield warning("orbit-aboard", message, rule="Drop pods", piece=piece)


def passengers_fit(force: Force) -> Iterator[Problem]:
    for piece in force.pieces:
        if not piece.children:
            continue
        if not transport.is_transport(piece) or transport.starts_empty(piece):
            yield _must_be_empty(force, piece)
            continue
        yield from _overloading(force, piece)
        for child in piece.children:
            if child.known and not transport.takes(piece, child.item):
                message = f"{piece.name} carries only {transport.load_of(piece).only}. Take {child.name} out of it."
                remedy = remedies.take_out(force, child)
                yield error("passenger", message, rule=_TRANSPORT, piece=child, remedy=remedy)


def _must_be_empty(force: Force, piece: Piece) -> Problem:
    inside = sum(child.entry.count for child in piece.children)
    if not transport.is_transport(piece):
        code = "overloaded"
        when = " in this scenario" if lifts_infantry(piece.item) else ""
        message = f"{piece.name} carries nothing{when}. Unload {inside}."
    elif lander := transport.lander_of(piece):
        code = "nested-passengers"
        message = f"A lander's passengers carry nothing. Empty {piece.name}, or take it out of {lander.name}."
    else:
        code = "loaded-in-orbit"
        message = f"{piece.name} starts in orbit, so it carries nothing. Unload {inside}, or start it on the map."
    remedy = remedies.unload(force, piece.children, 0)
    return error(code, message, rule=_TRANSPORT, piece=piece, excess=inside, remedy=remedy)


def _overloading(force: Force, piece: Piece) -> Iterator[Problem]:
    aboard = transport.aboard(piece)
    room = transport.room(piece)
    if room is None or aboard <= room:
        return
    excess = aboard - room
    fault = f"{piece.name} has room for {transport.load_of(piece).of(room)}, but has {aboard}. Unload {excess}"
    problem = error(
        "overloaded",
        f"{fault}.",
        rule=_TRANSPORT,
        piece=piece,
        excess=excess,
        remedy=remedies.unload(force, transport.passengers(piece), room),
    )
    if lifts_infantry(piece.item):
        problem = replace(problem, message=f"{fault}, or allow more in the settings.", fixed_message=problem.message)
    yield problem


CHECKS = (
    creds_are_within_budget,
    there_are_enough_units,
    half_are_ground_units,
    forts_are_the_defenders,
    nukes_are_within_limit,
    nukes_have_range,
    missiles_are_the_attackers,
    units_in_orbit_can_land,
    passengers_fit,
)
