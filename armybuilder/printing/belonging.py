"""What each piece and formation goes by, and where it belongs, in words."""

from units.rules.pieces import NumberedLine

from .lettering import shortened

#: In ems.
_LONGEST_HOLDER_NAME = 18
#: With more holders, the first few show the pattern.
_MOST_HOLDERS_LISTED = 12


def span(unit: NumberedLine) -> str:
    """What all its copies go by: "#4–9", or "B1–B2, C1–C2"."""
    if unit.numbers:
        return _run(unit, 0, len(unit.numbers))
    if not unit.places:
        return ""
    return _listed([_run(unit, first, unit.line.entry.count) for first in _first_in_each_holder(unit)], unit)


def named(name: str, unit: NumberedLine) -> str:
    """A name, and what the unit goes by. Brackets part a formation's letters from a name such as "Squad 1"."""
    if unit.places:
        return f"{name} ({span(unit)})"
    return f"{name} {span(unit)}".rstrip()


def place(unit: NumberedLine) -> str:
    """All that it is in, nearest first: "2 in each Squad 1 (A1–A3) of Militia (A)"."""
    holders = []
    holder = unit.holder
    while holder:
        holders.append(named(shortened(holder.line.name, _LONGEST_HOLDER_NAME), holder))
        holder = holder.holder
    if not holders:
        return ""
    how = _held(unit)
    if has_several_holders(unit):
        count = unit.line.entry.count
        how = f"{count} {how} each" if count > 1 else f"{how} each"
    return f"{how.capitalize()} {' of '.join(holders)}"


def has_several_holders(unit: NumberedLine) -> bool:
    return unit.line.piece.copies > unit.line.entry.count


def in_its_holder(unit: NumberedLine, first: int, copies: int = 1) -> str:
    """Some copies that share a holder, and which that is: "#7–8 in #5"."""
    return f"{_run(unit, first, copies)} {_held(unit)} {unit.holder_designation(first)}"


def shares(unit: NumberedLine) -> str:
    """Which of its pieces each holder has."""
    return _listed([in_its_holder(unit, first, unit.line.entry.count) for first in _first_in_each_holder(unit)], unit)


def on_a_counter(unit: NumberedLine, index: int) -> str:
    """The holder of one copy, in a few letters. It has no "#", which marks the counter's own number."""
    holder = unit.holder_designation(index).removeprefix("#")
    if not holder:
        return ""
    return f"tow {holder}" if unit.line.card.towed else f"in {holder}"


def _held(unit: NumberedLine) -> str:
    return "towed by" if unit.line.card.towed else "in"


def _run(unit: NumberedLine, first: int, copies: int) -> str:
    if copies == 1:
        return unit.designation(first)
    return f"{unit.designation(first)}–{unit.designation(first + copies - 1).removeprefix('#')}"


def _first_in_each_holder(unit: NumberedLine) -> range:
    return range(0, unit.line.piece.copies, unit.line.entry.count)[:_MOST_HOLDERS_LISTED]


def _listed(for_each_holder: list[str], unit: NumberedLine) -> str:
    is_whole = len(for_each_holder) * unit.line.entry.count == unit.line.piece.copies
    return ", ".join(for_each_holder if is_whole else [*for_each_holder, "and so on"])
