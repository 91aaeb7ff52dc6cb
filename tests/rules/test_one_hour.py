import pytest

from tests.support import check, problems, shipped, shipped_designs, unit
from units.rules.evaluation import evaluate
from units.rules.one_hour import GAME
from units.rules.tree import ArmyList

CATALOGUE = shipped("one-hour")


def card(key, **options):
    return check("one-hour", unit(key, **options)).lines[0].card


def stats(key, **options):
    return {stat.label: stat.value for stat in card(key, **options).stats}


def test_the_starter_list_is_legal_with_no_warning():
    assert evaluate(GAME.starter, CATALOGUE).problems == ()


def test_troops_and_vehicles_have_their_own_defaults():
    assert card("troops").summary == "5 models, light armour · Small arms · Move 5–8″"
    assert card("vehicle").summary == "4 armour points · Heavy weapons · Move 8–11″"


@pytest.mark.parametrize(
    ("weapon", "row"),
    [
        ("assault", ("D6+2", "D6−2", "6″", True)),
        ("heavy-assault", ("D6+2", "D6", "6″", True)),
        ("small-arms", ("D6", "D6−2", "18″", False)),
        ("tactical", ("D6", "D6", "18″", False)),
        ("heavy-weapons", ("D6−2", "D6+2", "18″", False)),
        ("support-weapons", ("D6+2", "D6", "18″", False)),
        ("ordnance", ("D6+2", "D6−2", "Unlimited", True)),
    ],
)
def test_each_weapon_has_the_dice_range_and_star_of_the_table(weapon, row):
    shown = stats("troops", weapon=weapon)
    starred = "Not at flyers" in [trait.name for trait in card("troops", weapon=weapon).traits]
    assert (shown["At troops"], shown["At non-troops"], shown["Range"], starred) == row


@pytest.mark.parametrize(
    ("movement", "inches"), [("foot", 3), ("vehicle", 6), ("fast", 9), ("skimmer", 15), ("flyer", 20)]
)
def test_a_move_is_its_inches_and_an_average_die(movement, inches):
    assert stats("vehicle", movement=movement)["Move"] == f"{inches}″ + average die"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (unit("troops", models=21), "Troops is 1 hit point over: 21 of 20. Remove 1 model."),
        (
            unit("troops", models=9, armour="heavy"),
            "Troops is 7 hit points over: 27 of 20. Remove 3 models, or wear lighter armour.",
        ),
        (unit("vehicle", armour_points=7), "Vehicle is 1 hit point over: 21 of 20. Remove 1 armour point."),
        (unit("troops", models=0), "Troops has no models, so it is already eliminated. Give it at least one."),
    ],
)
def test_a_unit_outside_1_to_20_hit_points_is_told_what_would_mend_it(entry, message):
    assert [problem.message for problem in check("one-hour", entry).errors] == [message]


def test_the_armys_limits_may_be_met_but_not_passed():
    army = unit("troops", 3, experience="veteran")
    assert check("one-hour", army, max_units=3, max_hit_points=15, max_veterans=3).legal
    over = check("one-hour", army, max_units=2, max_hit_points=14, max_veterans=0)
    assert list(problems(over)) == ["units", "hit-points", "veterans"]
    assert all(meter.broken for meter in over.meters)
    assert check("one-hour", unit("troops", 7), max_units=None).legal


@pytest.mark.parametrize(
    "entry", [unit("vehicle", models=3), unit("vehicle", armour="heavy"), unit("troops", armour_points=2)]
)
def test_an_option_of_the_other_unit_is_an_error(entry):
    assert list(problems(check("one-hour", entry))) == ["option"]


def test_nothing_is_carried():
    assert [(each.code, each.path) for each in check("one-hour", unit("vehicle", 1, unit("troops"))).errors] == [
        ("passenger", (0, 0))
    ]


def test_the_card_ticks_off_models_or_armour_points_and_fills_a_bar_to_20():
    troops, tank = card("troops", models=6, armour="heavy"), card("vehicle", armour_points=6)
    assert [(each.label, each.boxes) for each in troops.tracks + tank.tracks] == [("Models", 6), ("Armour points", 6)]
    assert (troops.bar.used, troops.bar.capacity) == (18, 20)


def test_the_sources_examples_are_legal_ready_made_units():
    designs = shipped_designs("one-hour")
    report = evaluate(ArmyList("one-hour", tuple(designs.values()), {"max_units": None}), CATALOGUE)
    assert report.problems == ()
    options = {line.name: line.piece.options for line in report.lines}
    assert options["Terminators"].items() >= {"armour": "heavy", "weapon": "heavy-assault"}.items()
    assert options["Land Raider"].items() >= {"armour_points": 6, "weapon": "heavy-weapons"}.items()
    assert options["Basilisk"]["weapon"] == "ordnance"
