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
    _save_apart([side, *side.battle.sides.exclude(number=side.number)], {side.number: name})


@transaction.atomic
def rename(battle: Battle, names: Mapping[int, str]) -> None:
    """By each side's number. One that is left out keeps its name."""
    battle.change()
    _save_apart(list(battle.sides.all()), names)


def versus(sides: Iterable[BattleSide]) -> str:
    return " v ".join(side.name for side in sides)


def _save_apart(sides: list[BattleSide], names: Mapping[int, str]) -> None:
    """A side has its colour after its name only for as long as the other has the same name."""
    for side in sides:
        kept = side.name.removesuffix(_ending(side))
        side.name = cleaned(names.get(side.number, kept)) or side.colour
    are_alike = len({side.name.casefold() for side in sides}) < len(sides)
    for side in sides:
        if are_alike:
            side.name = side.name[: limits.NAME - len(_ending(side))] + _ending(side)
        side.save(update_fields=["name"] if side.pk else None)


def _ending(side: BattleSide) -> str:
    return f" ({side.colour})"
