from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from units.rules.gev.combat_split import better_plan, volley_of
from units.rules.gev.combat_table import Mark, Shot, in_turn, strike


def orderings(shots):
    """Every way to fire the shots as a series of attacks."""
    if not shots:
        yield []
    for size in range(1, len(shots) + 1):
        for first in combinations(range(len(shots)), size):
            for rest in orderings([shot for index, shot in enumerate(shots) if index not in first]):
                yield [[(shots[index], 1) for index in first], *rest]


@given(
    st.lists(st.tuples(st.integers(1, 6), st.booleans()), min_size=2, max_size=4),
    st.sampled_from(
        [Mark("armour", 2), Mark("armour", 3, 2), Mark("armour", 5), Mark("infantry", 1, 2, 3), Mark("weapon", 4)]
    ),
    st.booleans(),
)
def test_the_best_of_all_splits_of_a_few_shots_is_found(guns, mark, weakness):
    # Only armour has a printed defence to be weak against, or is proof against short guns.
    weakness = weakness and mark.sort == "armour"
    shots = [Shot(attack, weak=weakness and attack < mark.defence, short=weakness and short) for attack, short in guns]
    volley = [(shot, 1) for shot in shots]
    combined = strike(volley, mark).destroyed
    best = max(in_turn(plan, mark).destroyed for plan in orderings(shots))
    found = better_plan(volley, mark)
    assert (found[1].destroyed if found else combined) == best


@given(
    st.lists(st.tuples(st.integers(1, 6), st.integers(1, 30), st.booleans()), min_size=1, max_size=5),
    st.integers(1, 60),
)
def test_a_plan_fires_every_shot_once(guns, defence):
    volley = [(Shot(attack, weak=weak), number) for attack, number, weak in guns]
    if found := better_plan(volley, Mark("armour", defence)):
        assert [sum(each) for each in zip(*found[0], strict=True)] == [number for _, number in volley]
        assert all(volley_of(group, volley) for group in found[0])
