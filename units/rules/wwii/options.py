"""What a player may choose for a vehicle. Both options are free."""

from collections.abc import Iterator

from ..fields import Field, Flag
from .vehicle import Vehicle

ADDED_SKIRTS = Flag(
    "added_skirts",
    "Added skirts",
    help="Free. Antitank rockets attack it at − 2 Offense",
    rule="13",
    only="Only an armoured vehicle that has none can add skirts.",
)
SCENARIO_ROLE = Flag(
    "scenario_role",
    "Scenario role",
    help="Free. It has a job, such as a place in a convoy, and so is no headquarters",
    rule="11",
    only="Only a headquarters vehicle can take it.",
)
OPTIONS = (ADDED_SKIRTS, SCENARIO_ROLE)
TAKERS = {ADDED_SKIRTS.key: "armoured vehicles that have none", SCENARIO_ROLE.key: "headquarters vehicles"}


def of_vehicle(plain: Vehicle) -> Iterator[Field]:
    if plain.armoured and not plain.skirts:
        yield ADDED_SKIRTS
    if plain.headquarters:
        yield SCENARIO_ROLE
