"""The cheapest helicopters for a job. Nothing but fuel is free, so each hull and speed has one design worth having."""

from collections.abc import Iterator
from dataclasses import replace

from ..catalogue import Catalogue
from ..evaluation import evaluate
from ..fields import Amount, Count, Values
from ..solver.finder import Finder, Found
from ..tree import ArmyList, Entry
from .helicopter import HULLS, OPTIONS, SPEEDS, Helicopter

_BY_PACE = sorted(SPEEDS, key=lambda speed: (sum(speed), speed))
_SIZE, *_COUNTS = OPTIONS
_NEEDS = (
    *(replace(option, default=0) for option in _COUNTS[:2]),
    Count("air_time", "Air time", help="Movement phases, two to a turn"),
    *_COUNTS[2:],
    replace(_SIZE, label="Smallest hull"),
)


def _designs(job: Values, catalogue: Catalogue) -> Iterator[Found]:
    asked = {option.key: job[option.key] for option in OPTIONS}
    # The fastest come first, so that of two at one price the better leads.
    for first, second in reversed(_BY_PACE):
        for size, hull in HULLS.items():
            if first < job["first_move"] or second < job["second_move"] or hull < HULLS[job["size"]]:
                continue
            options = {**asked, "size": size, "first_move": first, "second_move": second}
            options["fuel"] += max(0, hull - Helicopter(options).spaces)
            army = ArmyList(catalogue.game.key, (Entry("helicopter", options=options),), {"armour_units": None})
            report = evaluate(army, catalogue)
            if report.legal and Helicopter(options).air_time >= job["air_time"]:
                yield Found(report.lines[0], report.totals["armour_units"], f"{first}/{second}", size.title())


FINDER = Finder(
    unit="helicopter",
    title="Find a helicopter",
    intro="Set the least that your helicopter needs. Spare spaces are filled with free fuel.",
    needs=_NEEDS,
    most_cost=Amount("max_armour_units", "Most armour units", blank="No limit"),
    example={"first_move": 3, "air_time": 8, "autocannons": 1},
    cost_label="Armour units",
    column_label="Speed",
    columns=tuple(f"{first}/{second}" for first, second in _BY_PACE),
    series=tuple(size.title() for size in HULLS),
    designs=_designs,
    advice="The top speed is 5/4, the most defence is 2, and the largest hull has 30 spaces, fuel included.",
)
