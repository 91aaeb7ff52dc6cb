"""Who meets whom: a worked case for each aim, and every way of pairing up to eight players."""

import subprocess
import sys
from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from armybuilder.clubs.rounds.matching import Player, match

A, B, C, D, E, F = range(6)


def player(id, met=(), **more):
    return Player(id, met=frozenset(met), **more)


def outcomes(*players):
    """Each round that some draw gives, as its tables and its bye."""
    found = set()
    for seed in range(30):
        matching = match(players, Random(seed))
        tables = sorted(tuple(sorted(each.id for each in table)) for table in matching.tables)
        found.add((*tables, matching.bye.id if matching.bye else None))
    return found


def test_players_meet_those_nearest_in_points():
    players = [player(A, points=6), player(B, points=0), player(C, points=4), player(D, points=1)]
    assert outcomes(*players) == {((A, C), (B, D), None)}


def test_differences_in_points_are_squared():
    # A-B and C-D are rematches. A-D with B-C differ by 6 and 1, and A-C with B-D by 4 and 3: 7 each, but 37 against 25.
    players = [player(A, [B], points=6), player(B, [A], points=3), player(C, [D], points=2), player(D, [C], points=0)]
    assert outcomes(*players) == {((A, C), (B, D), None)}


def test_the_bye_goes_to_the_lowest_placed_though_the_table_is_then_further_apart():
    players = [player(A, points=90, place=1), player(B, place=2), player(C, place=3)]
    assert outcomes(*players) == {((A, B), C)}


def test_between_players_who_share_the_lowest_place_the_draw_gives_the_bye():
    players = [player(A, points=3, place=1), player(B, place=2), player(C, place=2)]
    assert outcomes(*players) == {((A, B), C), ((A, C), B)}


def test_no_second_bye_outranks_the_lowest_place():
    players = [player(A, place=1), player(B, place=2, had_bye=True), player(C, place=250, had_bye=True)]
    assert outcomes(*players) == {((B, C), A)}


def test_no_rematch_outranks_no_second_bye():
    players = [player(A, [B, C], had_bye=True), player(B, [A], place=2), player(C, [A], place=3)]
    assert outcomes(*players) == {((B, C), A)}


def test_opposite_sides_outrank_no_rematch():
    first_side = [player(A, [C, D], points=6), player(B, [C, D])]
    second_side = [player(C, [A, B], side=1, points=6), player(D, [A, B], side=1)]
    assert outcomes(*first_side, *second_side) == {((A, C), (B, D), None)}


def test_the_surplus_of_a_side_meet_each_other():
    players = [player(A, points=3), player(B), player(C), player(D, side=1, points=3)]
    assert outcomes(*players) == {((A, D), (B, C), None)}


def test_the_bye_comes_from_the_larger_side_even_as_a_second_bye():
    players = [player(A, place=1, had_bye=True), player(B, place=2, had_bye=True), player(C, side=1, place=3)]
    assert outcomes(*players) == {((A, C), B)}


def test_table_one_has_the_best_placed_and_the_first_side_is_named_first():
    players = [player(id, side=(id + 1) % 2, place=id + 1, points=9 - 3 * (id // 2)) for id in range(6)]
    for seed in range(10):
        tables = match(players, Random(seed)).tables
        assert [(first.id, second.id) for first, second in tables] == [(B, A), (D, C), (F, E)]


def test_a_seed_repeats_its_draw_and_every_first_round_is_about_as_likely():
    players = [player(id) for id in range(4)]
    assert match(players, Random(1)) == match(players, Random(1))
    opponents_of_a = Counter()
    for seed in range(300):
        table = next(table for table in match(players, Random(seed)).tables if players[A] in table)
        opponents_of_a.update(each.id for each in table if each.id != A)
    assert all(70 < opponents_of_a[id] < 130 for id in (B, C, D))


def test_one_player_has_the_bye_and_none_make_no_table():
    assert outcomes(player(A)) == {(A,)}
    assert outcomes() == {(None,)}


def test_networkx_is_not_imported_until_a_round_is_paired():
    script = "import sys, armybuilder.clubs.rounds.matching; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def every_round(players):
    """Each as its tables and its bye."""
    if len(players) % 2:
        for bye in players:
            for tables, _ in every_round([each for each in players if each is not bye]):
                yield tables, bye
    elif not players:
        yield [], None
    else:
        first, *rest = players
        for opponent in rest:
            for tables, _ in every_round([each for each in rest if each is not opponent]):
                yield [(first, opponent), *tables], None


def faults(tables, bye):
    """The aims as they are worded, to be compared in order. Less is better."""
    return (
        -sum(one.side != other.side for one, other in tables),
        sum(other.id in one.met for one, other in tables),
        bye.had_bye if bye else False,
        -bye.place if bye else 0,
        sum((one.points - other.points) ** 2 for one, other in tables),
    )


def some_players(count, random):
    rate_of_second_side, rate_of_meeting, rate_of_byes = random.choice([0, 0.2, 0.5]), random.random(), random.random()
    meetings = {pair for pair in combinations(range(count), 2) if random.random() < rate_of_meeting}
    most_points = random.choice([1, 9, 10**9])
    merits = [(random.randint(0, most_points), random.randint(0, 1)) for _ in range(count)]
    return [
        player(
            id,
            met=[other for other in range(count) if meetings & set(permutations((id, other)))],
            side=int(random.random() < rate_of_second_side),
            points=merit[0],
            place=1 + sum(other > merit for other in merits),
            had_bye=random.random() < rate_of_byes,
        )
        for id, merit in enumerate(merits)
    ]


@pytest.mark.parametrize("count", range(2, 9))
def test_no_other_round_is_better(count):
    random = Random(count)
    for _ in range(150):
        players = some_players(count, random)
        matching = match(players, random)
        seated = [each for table in matching.tables for each in table] + ([matching.bye] if count % 2 else [])
        assert sorted(each.id for each in seated) == list(range(count))
        assert faults(matching.tables, matching.bye) == min(faults(*each) for each in every_round(players)), players
