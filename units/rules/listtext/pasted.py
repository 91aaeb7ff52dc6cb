"""Reading a list as a person typed it."""

import re
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType

from .. import edits, limits, registry
from ..catalogue import Catalogue
from ..finding.units import identify
from ..refusal import Refusal, TooLarge
from ..tree import ArmyList, Entry, check_size
from .result import Reading, Understood, Unread

_COUNTED = re.compile(r"([1-9][0-9]{0,2})\s*[x×]?\s+(.+)")


def read(
    text: str,
    catalogue_of: Callable[[str], Catalogue],
    ruleset: str | None = None,
    chosen: Mapping[str, str] = MappingProxyType({}),
    designs_of: Callable[[str], Iterable[Entry]] | None = None,
) -> Reading:
    """What a text says. `chosen` gives, by an `Unread.place`, the key of the candidate that the player picked.

    `designs_of` gives a rule set's ready-made designs, which are then known by their names.
    """
    if len(text.encode(errors="replace")) > limits.PASTE_BYTES:
        raise TooLarge(f"The text is past the limit of {limits.PASTE_BYTES // 1024} KB.")
    lines = text.splitlines()
    if len(lines) > limits.PASTE_LINES:
        raise Refusal(f"The text has {len(lines):,} lines; the limit is {limits.PASTE_LINES:,}.")
    if ruleset is None:
        raise Refusal("The text does not name its rule set. Choose one.")
    catalogue = catalogue_of(registry.game(ruleset).key)
    army, understood, unread = ArmyList(ruleset), [], []
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line:
            continue
        counted = _COUNTED.fullmatch(line)
        count, name = (int(counted[1]), counted[2]) if counted else (1, line)
        found = identify(name, catalogue)
        candidates = found.exact or found.candidates[:8]
        picked = [item for item in candidates if len(found.exact) == 1 or item.key == chosen.get(f"{number}.1")]
        if picked:
            entry = Entry(picked[0].key, count)
            army = edits.place(army, catalogue, entry)
            understood.append(Understood(number, line, entry))
        else:
            reason = "It could be any of these." if candidates else "No unit has this name."
            unread.append(Unread(number, line, reason, candidates))
    if not understood and not any(each.candidates for each in unread):
        raise Refusal("This does not look like a list: no line names a unit.")
    check_size(army)
    return Reading(army, catalogue, tuple(understood), tuple(unread))
