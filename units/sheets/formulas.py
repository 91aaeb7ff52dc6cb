"""The six ratings as formulas, in functions that Excel 2007, LibreOffice and Google Sheets share.

They mirror `units.rules.wwii.rating`, and take the same words as the importer. A test has LibreOffice show that they
agree. Where a cell is text that only the importer can read, such as "7.5 cm", they give a blank.
"""

from collections.abc import Iterable

from ..rules.wwii import thresholds
from ..rules.wwii.kinds import GUN_CLASSES, TOWED
from ..rules.wwii.measures import BANDS, Series
from ..rules.wwii.rating import LEAST_POINTS, LOBBED
from . import synonyms, tables
from .cells import COLUMNS
from .grid import letters

_AT = {key: f"{letters(column)}{{0}}" for column, key in enumerate(COLUMNS["vehicle"])}


def _threshold(key: str, stat_key: str) -> str:
    """Where a row of the Tables sheet is."""
    row, stat = next((row, stat) for row, _, item, stat in tables.ROWS if (item, stat.key) == (key, stat_key))
    first = f"{tables.TITLE}!$B${row}"
    return f"{first}:${letters(BANDS)}${row}" if isinstance(stat, Series) else first


def _if(test: str, then: object, otherwise: object) -> str:
    return f"IF({test},{then},{otherwise})"


def _any(*tests: str) -> str:
    return f"OR({','.join(tests)})"


def _all(*tests: str) -> str:
    return f"AND({','.join(tests)})"


def _blank_if(tests: Iterable[str], formula: str) -> str:
    return "=" + _if(_any(*tests), '""', formula)


def _measure(key: str) -> str:
    return f"ROUND(N({_AT[key]}),2)"


def _count(key: str) -> str:
    return f"ROUND(N({_AT[key]}),0)"


def _is_empty(key: str) -> str:
    return f'{_AT[key]}=""'


def _is_text(key: str) -> str:
    return f"ISTEXT({_AT[key]})"


def _is_one_of(key: str, words: Iterable[str]) -> str:
    """In any case, and with any spaces round it."""
    listed = "|".join(sorted(set(words)))
    return f'ISNUMBER(FIND("|"&LOWER(TRIM({_AT[key]}))&"|","|{listed}|"))'


def _is_set(key: str) -> str:
    return _is_one_of(key, {*synonyms.YES, key})


def _is_class(*names: str) -> str:
    words = [*names, *(GUN_CLASSES[name].lower() for name in names)]
    words += [word for word, name in synonyms.CHOICES["gun_class"].items() if name in names]
    return _is_one_of("gun_class", words)


def _lookup(key: str, table: str, stat: str) -> str:
    return f"LOOKUP({_measure(key)},{_threshold(table, 'from')},{_threshold(table, stat)})"


_IS_SPARE = _is_empty("name")
_IS_TOWED = _is_one_of("type", (word for word, name in synonyms.TYPES.items() if name == TOWED))
_IS_UNCLASSED = _is_one_of("gun_class", {"", *synonyms.NOTHING} - {"none"})


def _gun(stat: str) -> str:
    calibre = _measure("gun_mm")
    normal = _lookup("gun_mm", thresholds.NORMAL, stat)
    if stat == "offense":
        normal += "+" + _if(_is_class("long"), 1, 0)
    by_calibre = _if(f"{calibre}=0", 0, _if(f"{calibre}<{_threshold(thresholds.CALIBRES, 'mg_under')}", 1, normal))
    by_class = _if(_is_class("artillery", "rocket"), _lookup("gun_mm", thresholds.ARTILLERY, stat), normal)
    by_class = _if(_is_class("short"), _lookup("gun_mm", thresholds.SHORT, stat), by_class)
    by_class = _if(_is_class("none"), 0, _if(_is_class("mg"), 1, by_class))
    return _blank_if([_IS_SPARE, _is_text("gun_mm")], _if(_IS_UNCLASSED, by_calibre, by_class))


def _speed(stat: str, if_towed: str) -> str:
    by_table = _if(
        _any(_is_empty("speed_mph"), _is_text("speed_mph")), '""', _lookup("speed_mph", thresholds.SPEED, stat)
    )
    return _blank_if([_IS_SPARE], _if(_IS_TOWED, if_towed, by_table))


def _towed_moves() -> str:
    is_light = f"{_measure('gun_mm')}<{_threshold(thresholds.CALIBRES, 'light_under')}"
    return _if(_is_text("gun_mm"), '""', _if(is_light, 1, 0))


def _points() -> str:
    """In eightieths of a point every term is whole, so a half cannot be lost to binary fractions."""
    offense = _count("offense")
    reach = _count("range")
    moves = _if(_IS_TOWED, 0, _count("moves"))
    factors = (
        _if(_is_class(*LOBBED), 3, 4),
        _if(_any(_is_set("front"), _is_set("rear")), 9, 10),
        _if(f"{_count('guns')}>1", 3, 2),
    )
    strike = f"2*{'*'.join(factors)}*{offense}*({reach}+{moves})"
    second_offense = _lookup("second_gun_mm", thresholds.NORMAL, "offense")
    second_reach = _lookup("second_gun_mm", thresholds.NORMAL, "range")
    second_guns = _if(_is_empty("second_guns"), 1, _count("second_guns"))
    fires_all = _all(_is_set("fires_all"), f"{_measure('second_gun_mm')}>0")
    second_strike = _if(fires_all, f"2*{second_guns}*{second_offense}*({second_reach}+{moves})", 0)
    survive = f"4*{_count('defense')}*({reach}+{_count('second_move')})"
    haul = _if(f"{_count('carries')}>=3", f"3*{moves}", 0)
    total = f"INT(({strike}+80*({second_strike}+{survive}+{haul})+40)/80)"
    unknown = [f"COUNT({_AT['offense']}:{_AT['second_move']})<5"]
    unknown += [_is_text(key) for key in ("gun_mm", "guns", "second_gun_mm", "second_guns", "carries")]
    return _blank_if(unknown, f"MAX({LEAST_POINTS},{total})")


#: Each with {0} for the row's number.
FORMULAS = {
    "offense": _gun("offense"),
    "range": _gun("range"),
    "defense": _blank_if([_IS_SPARE, _is_text("armour_mm")], _lookup("armour_mm", thresholds.ARMOUR, "defense")),
    "moves": _speed("moves", _towed_moves()),
    "second_move": _speed("second_move", "0"),
    "points": _points(),
}
