"""Reading a list as a person typed it."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType

from ..catalogue import Catalogue
from ..refusal import Refusal
from ..tree import Entry
from . import exported
from .result import Reading
from .typed import columns, lines, rulesets
from .typed.names import Names
from .typed.outline import Outline
from .typed.prices import Prices
from .typed.settling import Settling


def read(
    text: str,
    catalogue_of: Callable[[str], Catalogue],
    ruleset: str | None = None,
    chosen: Mapping[str, str] = MappingProxyType({}),
    designs_of: Callable[[str], Iterable[Entry]] | None = None,
) -> Reading:
    """What a text says. `chosen` gives, by an `Unread.place`, the key of the candidate that the player picked,
    or `LEFT_OUT`.

    `designs_of` gives a rule set's ready-made designs, which are then known by their names.
    Raises `Refusal` only for the whole text: it is past a limit, its rule set is not known, or it is no list.
    """
    lines.check_limits(text)

    def added_lines(added: str, game: str) -> Reading:
        return read_typed(added, catalogue_of, game, chosen, designs_of)

    export = exported.read(text, catalogue_of, ruleset, added_lines, chosen)
    return export or read_typed(text, catalogue_of, ruleset, chosen, designs_of)


def read_typed(
    text: str,
    catalogue_of: Callable[[str], Catalogue],
    ruleset: str | None = None,
    chosen: Mapping[str, str] = MappingProxyType({}),
    designs_of: Callable[[str], Iterable[Entry]] | None = None,
) -> Reading:
    """As `read`, for a text that is within the limits and is not one of our exports."""
    filled = lines.lines_of(text)
    if not filled:
        raise Refusal("The text is empty. Give a list with one unit to a line, and its count.")
    game = rulesets.game_of(filled, ruleset)
    names = Names(catalogue_of(game.key), designs_of(game.key) if designs_of else ())
    prices = Prices(game)
    columns.rewrite_tables(filled, prices)
    outline = Outline(filled, names, prices)
    if not outline.is_a_list:
        raise Refusal(f"This does not look like a list: no line names a unit of {game.name}. {names.example}")
    return Settling(outline, names, chosen).reading()
