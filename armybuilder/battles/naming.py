"""Names that tell a battle's two sides apart."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from units.rules import limits

from .models import Battle, BattleSide


def cleaned(typed: str) -> str:
    """On one line, with nothing that a database or a chat cannot hold."""
    printable = "".join(letter for letter in " ".join(typed.split()) if letter.isprintable())
    return printable[: limits.NAME].strip()


def give(side: BattleSide, name: str) -> None:
    """Save the side under this name, or under its colour if there is none."""
    side.name = cleaned(name) or side.colour
    _save_apart([side, *side.battle.sides.exclude(number=side.number)])


@transaction.atomic
def rename(battle: Battle, names: Mapping[int, str]) -> None:
    """By each side's number. One that is left out keeps its name."""
    battle.change()
    sides = list(battle.sides.all())
    for side in sides:
        side.name = cleaned(names.get(side.number, side.name)) or side.colour
    _save_apart(sides)


def versus(sides: Iterable[BattleSide]) -> str:
    return " v ".join(side.name for side in sides)


def _save_apart(sides: list[BattleSide]) -> None:
    are_alike = len({side.name.casefold() for side in sides}) < len(sides)
    for side in sides:
        if are_alike:
            ending = f" ({side.colour})"
            side.name = side.name[: limits.NAME - len(ending)] + ending
        side.save()
