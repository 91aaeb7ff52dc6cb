"""One check to a rule."""

from collections.abc import Iterator

from .. import remedies
from ..checks import over_limit
from ..force import Force, Piece
from ..numbers import counted
from ..problems import Problem, error, warning
from .rating import is_towed
from .service import squads_suit_the_scenario, too_late, wrong_nation
from .vehicle import vehicle


def is_gun(piece: Piece) -> bool:
    return piece.item.kind == "vehicle" and is_towed(piece.item.stats)


def load(piece: Piece) -> tuple[int, int]:
    """The squads aboard one copy, and the guns behind it."""
    squads = sum(child.entry.count for child in piece.children if child.item.kind == "infantry")
    return squads, sum(child.entry.count for child in piece.children if is_gun(child))


def points_are_within_budget(force: Force) -> Iterator[Problem]:
    mend = "Remove a unit or raise the limit."
    return over_limit(
        force.totals["points"],
        force.settings["points"],
        "point",
        code="points",
        mend=mend,
        fixed_mend="Remove a unit.",
        rule="Scenario",
    )


def vehicles_suit_the_nations(force: Force) -> Iterator[Problem]:
    nations = force.settings["nations"]
    for piece in force.of_kind("vehicle") if nations else ():
        nation = piece.item.stats["nation"]
        if not nation:
            message = f"{piece.name} has no nation, so it is allowed. Check that it suits {', '.join(nations)}."
            yield warning("no-nation", message, rule="Scenario", piece=piece)
        elif wrong_nation(piece.item.stats, force.settings):
            fault = f"{piece.name} is from {nation}, not {' or '.join(nations)}. Remove it"
            yield error(
                "nation",
                f"{fault} or allow {nation}.",
                rule="Scenario",
                piece=piece,
                fixed_message=f"{fault}.",
                fixed_remedy=remedies.remove(force, piece),
            )


def vehicles_suit_the_year(force: Force) -> Iterator[Problem]:
    limit = force.settings["year"]
    for piece in force.of_kind("vehicle") if limit is not None else ():
        year = piece.item.stats["year"]
        if year is None:
            message = f"{piece.name} has no year, so it is allowed. Check that it served by {limit}."
            yield warning("no-year", message, rule="Scenario", piece=piece)
        elif too_late(piece.item.stats, force.settings):
            fault = f"{piece.name} arrives in {year}, after {limit}. Remove it"
            message = f"{fault} or play a later year."
            yield error(
                "year",
                message,
                rule="Scenario",
                piece=piece,
                excess=year - limit,
                fixed_message=f"{fault}.",
                fixed_remedy=remedies.remove(force, piece),
            )


def squads_fit(force: Force) -> Iterator[Problem]:
    """Rule 4."""
    for piece in force.pieces:
        if piece.children and (aboard := load(piece)[0]) > (room := piece.item.stats.get("carries", 0)):
            holds = f"has room for {counted(room, 'squad')}" if room else "cannot carry infantry"
            message = f"{piece.name} {holds}, but has {aboard}. Unload {aboard - room}."
            remedy = remedies.unload(force, [child for child in piece.children if child.item.kind == "infantry"], room)
            yield error("overloaded", message, rule="4", piece=piece, excess=aboard - room, remedy=remedy)


def guns_can_be_towed(force: Force) -> Iterator[Problem]:
    """Rule 8."""
    for piece in force.pieces:
        squads, guns = load(piece) if piece.children else (0, 0)
        if not guns:
            continue
        tows = piece.item.stats.get("tows", "none")
        towed = [child for child in piece.children if is_gun(child)]
        if tows == "none":
            remedy = remedies.unload(force, towed, 0, "Unhitch")
            yield error(
                "cannot-tow", f"{piece.name} cannot tow a gun. Unhitch it.", rule="8", piece=piece, remedy=remedy
            )
            continue
        if guns > 1:
            message = f"{piece.name} tows one gun, but has {guns}. Unhitch {guns - 1}."
            remedy = remedies.unload(force, towed, 1, "Unhitch")
            yield error("too-many-guns", message, rule="8", piece=piece, remedy=remedy)
        if squads:
            message = f"{piece.name} cannot carry infantry and tow a gun at once. Take out one or the other."
            yield error("carries-and-tows", message, rule="8", piece=piece)
        for gun in towed if tows == "light" else ():
            if not vehicle(gun.item, force.catalogue).light_gun:
                message = f"{piece.name} tows only light guns, and {gun.name} is heavy. Use a truck or halftrack."
                remedy = remedies.take_out(force, gun, "Unhitch it")
                yield error("gun-too-heavy", message, rule="8", piece=gun, remedy=remedy)


def passengers_are_squads_or_guns(force: Force) -> Iterator[Problem]:
    for piece in force.of_kind("vehicle"):
        if piece.parent and piece.parent.known and not is_gun(piece):
            message = f"Only infantry is carried and only guns are towed. Take {piece.name} out of {piece.parent.name}."
            yield error("passenger", message, rule="4, 8", piece=piece, remedy=remedies.take_out(force, piece))


def heavy_guns_are_towed(force: Force) -> Iterator[Problem]:
    for piece in force.top:
        if is_gun(piece) and not vehicle(piece.item, force.catalogue).light_gun:
            message = f"Nothing tows {piece.name}, so it cannot move. Put it behind a truck or halftrack."
            yield warning("not-towed", message, rule="8", piece=piece)


CHECKS = (
    points_are_within_budget,
    vehicles_suit_the_nations,
    vehicles_suit_the_year,
    squads_suit_the_scenario,
    squads_fit,
    guns_can_be_towed,
    passengers_are_squads_or_guns,
    heavy_guns_are_towed,
)
