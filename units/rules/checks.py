"""Checks that hold in every game, and parts from which games build their own."""

from collections import defaultdict
from collections.abc import Iterator

from . import home_made, remedies
from .catalogue import ADDED, Catalogue, Item
from .fields import is_taken
from .force import Force, Piece
from .numbers import Exact, against, counted, figure, shown
from .problems import Problem, Remedy, error, warning


def over_limit(
    spent: Exact,
    limit: Exact | None,
    unit: str,
    *,
    code: str,
    mend: str,
    rule: str,
    units: str = "",
    fixed_mend: str = "",
) -> Iterator[Problem]:
    """A total may equal its limit, and a limit of None does not apply.

    If `mend` suggests raising the limit, `fixed_mend` is the advice for a player who cannot.
    """
    if limit is None or spent <= limit:
        return
    excess = spent - limit
    over = f"{counted(excess, unit, units)} over: {shown(spent)} of {shown(limit)}."
    rounding = None
    if spent.denominator > 1 or limit.denominator > 1:
        rounding = over, f"{counted(excess, unit, units, write=figure)} over: {' of '.join(against(spent, limit))}."
    fixed_message = f"{over} {fixed_mend}" if fixed_mend else ""
    yield Problem("error", code, f"{over} {mend}", rule, None, excess, fixed_message, rounding=rounding)


def retired(item: Item, piece: Piece) -> Problem:
    message = f"{item.name} is retired from the catalogue. It keeps its last price; ask before you field it."
    return warning("retired-unit", message, rule="Catalogue", piece=piece)


def used_keys(force: Force) -> list[str]:
    """The catalogue items that the force's report depends on."""
    keys = [*(piece.item.key for piece in force.pieces), *force.catalogue.game.uses(force)]
    return [key for key in dict.fromkeys(keys) if key in force.catalogue.items]


def the_list_has_units(force: Force) -> Iterator[Problem]:
    if not force.top:
        yield error("empty", "The list has no units. Add at least one.", rule="Every list")


def units_are_in_the_catalogue(force: Force) -> Iterator[Problem]:
    for piece in force.everything:
        if not piece.known:
            message = f'The catalogue has no unit "{piece.entry.unit}", so it is not priced. Remove or replace it.'
            yield error("unknown-unit", message, rule="Catalogue", piece=piece, remedy=remedies.remove(force, piece))
        elif piece.item.retired and piece.item.cap != 0:
            yield retired(piece.item, piece)


def options_suit_their_units(force: Force) -> Iterator[Problem]:
    for piece in force.pieces:
        for key, value in piece.entry.options.items():
            if key not in piece.options and is_taken(value):
                option = force.catalogue.options[key]
                parts = (f"{piece.name} cannot take the option {option.label}.", option.only, "Drop the option.")
                message = " ".join(filter(None, parts))
                remedy = remedies.set_options(f"Drop {option.label}", force, piece, {key: None})
                yield error("option", message, rule=option.rule or "Catalogue", piece=piece, remedy=remedy)


def caps_are_kept(force: Force) -> Iterator[Problem]:
    capped: dict[str, list[Piece]] = defaultdict(list)
    for piece in force.pieces:
        if piece.item.cap is not None:
            capped[piece.item.key].append(piece)
    rule = force.catalogue.name
    for pieces in capped.values():
        last = pieces[-1]
        name, cap = last.item.name, last.item.cap
        fielded = sum(piece.copies for piece in pieces)
        if not cap:
            message = f"{name} is banned in this catalogue. Remove {fielded}."
            yield error("banned", message, rule=rule, piece=last, remedy=remedies.remove(force, *pieces))
        elif (excess := fielded - cap) > 0:
            message = f"{name} is capped at {cap}, and the list has {fielded}. Remove {excess}."
            remedy = remedies.remove_some(pieces, excess)
            yield error("capped", message, rule=rule, piece=last, excess=excess, remedy=remedy)


def designs_are_approved(force: Force) -> Iterator[Problem]:
    def approved(piece: Piece) -> bool:
        in_force = force.catalogue.options_in_force
        return any(in_force(piece.item, design.options) == piece.options for design in piece.item.approved)

    for piece in force.pieces:
        if piece.item.approved and not approved(piece):
            names = ", ".join(design.name for design in piece.item.approved)
            message = f"{piece.name} is not an approved design. Replace it with one of: {names}."
            remedy = _take_approved_design(force, piece)
            yield error("unapproved-design", message, rule=force.catalogue.name, piece=piece, remedy=remedy)


def _take_approved_design(force: Force, piece: Piece) -> Remedy | None:
    if len(piece.item.approved) > 1:
        return None
    options = {**dict.fromkeys(piece.options), **piece.item.approved[0].options}
    return remedies.set_options("Take the approved design", force, piece, options)


def edited_items_are_named(force: Force) -> Iterator[Problem]:
    catalogue = force.catalogue
    if not catalogue.changes:
        return
    first = {piece.item.key: piece for piece in reversed(force.pieces)}
    for key in used_keys(force):
        if key in catalogue.changes:
            message = f"{_how_it_differs(catalogue.items[key], catalogue)}. Agree it with your opponent."
            yield warning("modified-catalogue", message, rule="Catalogue", piece=first.get(key))


def _how_it_differs(item: Item, catalogue: Catalogue) -> str:
    change = catalogue.changes[item.key]
    if change != ADDED:
        # The key says which built-in entry is meant, whatever it has been renamed to.
        return f"{item.name} ({item.key}) differs from the built-in catalogue: {change}"
    if not item.home_made:
        return f"{item.name} differs from the built-in catalogue: {change}"
    if prices := home_made.prices_apart(item, catalogue):
        return f"{item.name} is home-made, and priced at {prices[0]} where the formula suggests {prices[1]}"
    return f"{item.name} is home-made"


def older_figures_are_named(force: Force) -> Iterator[Problem]:
    older = force.catalogue.older
    if not older:
        return
    named = set()
    for piece in force.pieces:
        key = piece.item.key
        if key in older and key not in named:
            named.add(key)
            message = f"{piece.item.name} has older standard figures, which we have since corrected: {older[key]}."
            yield warning("older-standard", message, rule="Catalogue", piece=piece)


COMMON = (
    the_list_has_units,
    units_are_in_the_catalogue,
    options_suit_their_units,
    caps_are_kept,
    designs_are_approved,
    edited_items_are_named,
    older_figures_are_named,
)
