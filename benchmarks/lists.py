"""The lists that the benchmarks use."""

import json

_WASP = {"first_move": 4, "second_move": 3, "autocannons": 1, "light_missiles": 2, "defence": 1, "fuel": 5}
# Ten entries, with the squad inside the carrier.
_MIXED = (
    {"unit": "heavy-tank", "count": 2},
    {"unit": "missile-tank", "options": {"sam": True}},
    {"unit": "micv", "children": [{"unit": "infantry", "count": 2}]},
    {"unit": "infantry", "options": {"heavy_weapon": "mortar"}},
    {"unit": "helicopter", "name": "Wasp", "options": _WASP},
    {"unit": "light-gev", "count": 3, "notes": "Screen the left flank"},
    {"unit": "ogre-mk-2"},
    {"unit": "spare-light-missiles", "count": 4},
    {"unit": "helicopter-base"},
)


def mixed(entries: int) -> bytes:
    """An Ogre/G.E.V. list file with every sort of entry in it."""
    settings = {"armour_units": 2 * entries, "squads": entries}
    units = list(_MIXED) * (entries // 10)
    return json.dumps(
        {"format": "armybuilder-list", "version": 1, "ruleset": "gev", "settings": settings, "units": units}
    ).encode()
