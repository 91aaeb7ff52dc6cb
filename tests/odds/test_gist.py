"""A match-up in one sentence."""

from armybuilder.odds.gist import of_match_up
from tests.support import check, unit
from units.rules import registry

from .test_matchup import rifle_platoon


def gist(game, own, enemy):
    return of_match_up(check(game, *own).force, check(game, *enemy).force, registry.game(game), "your force")


def test_it_names_what_nothing_can_destroy():
    words = gist("wwii", [unit("m4-sherman", 20)], [unit("tiger-i"), unit("panther-g")])
    assert words.startswith("Nothing in your force can destroy")
    assert "Tiger I" in words
    assert "Panther" not in words


def test_it_names_what_takes_combined_fire():
    assert gist("gev", [unit("light-gev", 2)], [unit("heavy-tank")]) == "Only combined fire can destroy: Heavy Tank."


def test_it_names_three_and_counts_the_rest():
    enemy = [{**unit("superheavy-tank"), "name": name} for name in "ABCDE"]
    assert gist("gev", [unit("light-gev")], enemy).endswith("; and 2 more.")


def test_a_force_too_large_for_the_odds_gets_no_verdict_and_no_error():
    # Each squad rolls a die, and the platoon one more: 401, where massed fire takes 400.
    platoon = unit("platoon", 1, unit("squad", 400, unit("base", 2, unit("advanced-rifle", 3))))
    words = gist("stargrunt", [platoon], [rifle_platoon(2)])
    assert words == "Each unit's chances against each of the other's."
