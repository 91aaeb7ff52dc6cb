import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import armies
from tests.support import shipped
from units.rules import edits
from units.rules.evaluation import evaluate
from units.rules.refusal import Refusal
from units.rules.tree import ArmyList, Entry, trail, walk

MORTAR = {"heavy_weapon": "mortar"}


def gev(*entries):
    return ArmyList("gev", entries)


def test_adding_a_like_unit_raises_its_count_and_an_unlike_one_does_not():
    army = gev(Entry("gev", name="Lead"), Entry("gev"))
    assert edits.add(army, shipped("gev"), Entry("gev")) == gev(Entry("gev", name="Lead"), Entry("gev", 2))


def test_one_of_six_squads_takes_a_mortar_and_then_a_second_joins_it():
    army = edits.set_options_of_one(gev(Entry("infantry", 6, id="a")), shipped("gev"), "a", MORTAR)
    assert army == gev(Entry("infantry", 5), Entry("infantry", 1, MORTAR))
    army = edits.set_options_of_one(army, shipped("gev"), "a", MORTAR)
    assert army == gev(Entry("infantry", 4), Entry("infantry", 2, MORTAR))


def test_an_option_set_back_to_its_default_is_dropped():
    army = gev(Entry("infantry", 1, MORTAR, id="a"))
    assert edits.set_options(army, shipped("gev"), "a", {"heavy_weapon": "none"}) == gev(Entry("infantry"))


def test_loading_a_squad_into_one_of_two_carriers_does_not_double_it():
    army = edits.move_one(gev(Entry("micv", 2, id="m"), Entry("infantry", 6, id="i")), shipped("gev"), "i", "m")
    assert army == gev(Entry("micv", children=(Entry("infantry"),)), Entry("micv"), Entry("infantry", 5))


def test_a_unit_cannot_go_inside_itself():
    army = gev(Entry("micv", id="a", children=(Entry("micv", id="b"),)))
    with pytest.raises(Refusal, match="inside itself"):
        edits.move_one(army, shipped("gev"), "a", "b")


def test_shifting_stops_at_the_ends():
    first, second = Entry("gev", id="a"), Entry("micv", id="b")
    assert edits.shift(gev(first, second), "a", -1) == gev(first, second)
    assert edits.shift(gev(first, second), "a", 5) == gev(second, first)


def test_a_soldier_added_to_nothing_gets_a_base_a_squad_and_a_platoon_and_the_sixth_a_new_base():
    army = ArmyList("stargrunt")
    for _ in range(6):
        army = edits.place(army, shipped("stargrunt"), Entry("saw"))
    bases = tuple(Entry("base", children=(Entry("saw", number),)) for number in (5, 1))
    assert army.units == (Entry("platoon", children=(Entry("squad", children=bases),)),)


@given(st.data())
def test_moving_and_splitting_keep_the_totals_and_every_id_unique(data):
    catalogue = shipped("gev")
    army = data.draw(armies(catalogue).filter(lambda army: army.units))
    moved = data.draw(st.sampled_from([entry.id for entry in walk(army.units)]))
    outside = [e.id for e in walk(army.units) if moved not in [above.id for above in trail(army.units, e.id)]]
    target = data.draw(st.sampled_from(["", *outside]))
    for after in (edits.move_one(army, catalogue, moved, target), edits.split(army, moved)):
        assert evaluate(after, catalogue).totals == evaluate(army, catalogue).totals
        ids = [entry.id for entry in walk(after.units)]
        assert len(ids) == len(set(ids))


@pytest.mark.parametrize("squads", [1, 3])
def test_just_one_squad_in_two_carriers_takes_a_mortar(squads):
    army = gev(Entry("micv", 2, children=(Entry("infantry", squads, id="a"),)))
    after = evaluate(edits.set_options_of_one(army, shipped("gev"), "a", MORTAR), shipped("gev"))
    assert (after.totals["heavy_weapon_points"], after.totals["squads"]) == (2, 2 * squads)


def test_just_one_squad_in_two_carriers_is_removed():
    army = gev(Entry("micv", 2, children=(Entry("infantry", 3, id="a"),)))
    expected = gev(Entry("micv", children=(Entry("infantry", 2),)), Entry("micv", children=(Entry("infantry", 3),)))
    assert edits.remove_one(army, "a") == expected


def test_taking_a_design_takes_its_name():
    design = Entry("helicopter", options={"fuel": 4}, name="Hornet")
    assert edits.take_design(gev(Entry("helicopter", name="Wasp", id="a")), "a", design) == gev(design)


@pytest.mark.parametrize(("left", "expected"), [("ac", "abc"), ("c", "bc"), ("ad", "abd"), ("", "b"), ("ab", "ab")])
def test_an_entry_is_put_back_in_its_place_and_only_once(left, expected):
    def army(ids):
        return gev(*(Entry("gev", id=each) for each in ids))

    assert "".join(entry.id for entry in edits.put_back(army(left), army("abc"), "b").units) == expected


def test_a_passenger_is_not_put_back_without_its_carrier():
    with pytest.raises(Refusal, match="Bring that back first"):
        edits.put_back(gev(), gev(Entry("micv", children=(Entry("infantry", id="a"),))), "a")
