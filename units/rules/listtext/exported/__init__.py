"""Reading our own exports back: `text` for each style of text, and `table` for the rows of a CSV or a workbook."""

from collections.abc import Callable, Mapping

from ...catalogue import Catalogue
from ..result import Reading
from . import table
from . import text as text_export
from .added import Typed


def read(
    text: str,
    catalogue_of: Callable[[str], Catalogue],
    ruleset: str | None = None,
    typed: Typed | None = None,
    chosen: Mapping[str, str] | None = None,
) -> Reading | None:
    """None if it is not one of our exports. `ruleset` is the one that it must be for, and serves if it names none.

    `typed` reads the lines that people have added, which are otherwise handed back. A unit that the catalogue lacks
    stays in the list, as in a list file. With `chosen`, even if empty, it is handed back with candidates to pick from.
    """
    if (rows := table.pasted_rows(text)) is not None:
        return table.read(rows, catalogue_of, ruleset)
    return text_export.read(text, catalogue_of, ruleset, typed, chosen)
