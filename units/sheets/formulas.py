"""The six ratings as formulas, in functions that Excel 2007, LibreOffice and Google Sheets share.

They mirror `units.rules.wwii.rating`, and a test has LibreOffice show that the two agree.
"""

from ..rules.wwii import thresholds
from ..rules.wwii.kinds import TOWED
from ..rules.wwii.measures import BANDS, Series
from ..rules.wwii.rating import LEAST_POINTS, LOBBED
from . import tables
from .cells import COLUMNS
from .grid import letters

_AT = {key: f"{letters(column)}{{0}}" for column, key in enumerate(COLUMNS["vehicle"])}
_TABLES = {
    (key, stat.key): f"{tables.TITLE}!$B${row}" + (f":${letters(BANDS)}${row}" if isinstance(stat, Series) else "")
    for row, _, key, stat in tables.ROWS
}


def _number(key: str) -> str:
    return f"N({_AT[key]})"


def _flag(key: str) -> str:
    cell = _AT[key]
    return f'{cell}=1,{cell}=TRUE,{cell}="x",{cell}="y",{cell}="yes"'


def _is_class(*names: str) -> str:
    return ",".join(f'{_AT["gun_class"]}="{name}"' for name in names)


def _lookup(key: str, table: str, stat: str) -> str:
    return f"LOOKUP({_number(key)},{_TABLES[table, 'from']},{_TABLES[table, stat]})"


def _when_known(key: str, formula: str, *, needed: str = "FALSE") -> str:
    """Blank on a spare row, and for text such as "7.5 cm", which the importer rates."""
    blank = f',AND({_AT[key]}="",{needed})' if needed != "FALSE" else ""
    return f'=IF(OR({_AT["name"]}="",ISTEXT({_AT[key]}){blank}),"",{formula})'


def _gun(stat: str) -> str:
    normal = _lookup("gun_mm", thresholds.NORMAL, stat)
    if stat == "offense":
        normal += f"+IF({_is_class('long')},1,0)"
    unclassed, calibre = _is_class(""), _number("gun_mm")
    return _when_known(
        "gun_mm",
        f"IF(OR({_is_class('none')},AND({unclassed},{calibre}=0)),0,"
        f"IF(OR({_is_class('mg')},AND({unclassed},{calibre}<{_TABLES[thresholds.CALIBRES, 'mg_under']})),1,"
        f"IF({_is_class('short')},{_lookup('gun_mm', thresholds.SHORT, stat)},"
        f"IF(OR({_is_class('artillery', 'rocket')}),{_lookup('gun_mm', thresholds.ARTILLERY, stat)},{normal}))))",
    )


_TOWED = f'{_AT["type"]}="{TOWED}"'


def _speed(stat: str, towed: str) -> str:
    formula = f"IF({_TOWED},{towed},{_lookup('speed_mph', thresholds.SPEED, stat)})"
    return _when_known("speed_mph", formula, needed=f"NOT({_TOWED})")


def _points() -> str:
    offense, reach, defense = _AT["offense"], _AT["range"], _AT["defense"]
    moves = f"IF({_TOWED},0,{_AT['moves']})"
    # In eightieths of a point every term is whole, so a half cannot be lost to binary fractions.
    k = f"IF(OR({_is_class(*LOBBED)}),3,4)*IF(OR({_flag('front')},{_flag('rear')}),9,10)*IF({_number('guns')}>1,3,2)"
    second = [_lookup("second_gun_mm", thresholds.NORMAL, stat) for stat in ("offense", "range")]
    second_guns = f'IF({_AT["second_guns"]}="",1,{_number("second_guns")})'
    fires_all = f"AND(OR({_flag('fires_all')}),{_number('second_gun_mm')}>0)"
    rest = (
        f"IF({fires_all},2*{second_guns}*{second[0]}*({second[1]}+{moves}),0)"
        f"+4*{defense}*({reach}+{_number('second_move')})+IF({_number('carries')}>=3,3*{moves},0)"
    )
    total = f"INT((2*{k}*{offense}*({reach}+{moves})+80*({rest})+40)/80)"
    unknown = f"COUNT({offense}:{_AT['moves']})<4,ISTEXT({_AT['second_gun_mm']}),ISTEXT({_AT['carries']})"
    return f'=IF(OR({unknown}),"",MAX({LEAST_POINTS},{total}))'


#: Each with {0} for the row's number.
FORMULAS = {
    "offense": _gun("offense"),
    "range": _gun("range"),
    "defense": _when_known("armour_mm", _lookup("armour_mm", thresholds.ARMOUR, "defense")),
    "moves": _speed("moves", f"IF({_number('gun_mm')}<{_TABLES[thresholds.CALIBRES, 'light_under']},1,0)"),
    "second_move": _speed("second_move", "0"),
    "points": _points(),
}
