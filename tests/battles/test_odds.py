"""A battle's odds, through its page. In sixths, the G.E.V. table destroys 1, 2, 3, 4 and 5 times from 1:2 to 4:1."""

from fractions import Fraction

import pytest
from django.test import Client
from django.urls import reverse

from armybuilder.battles import marking, starting
from armybuilder.lists import sources
from tests.odds.asking import reason, sixths, working
from tests.player import Player
from tests.sixth_game.test_sixth_game import skirmish  # noqa: F401
from tests.support import list_file, unit
from units.rules import listfile, registry

pytestmark = pytest.mark.django_db


class Table:
    """A battle on one phone. Each side is its entries, or a whole list file."""

    def __init__(self, ruleset, *sides):
        self.player = Player()
        lists = []
        for side in sides:
            self.player.upload(side if isinstance(side, dict) else list_file(ruleset, *side))
            lists.append(sources.of_draft(self.player.draft, own=True))
        self.battle = starting.start(self.player.saved.owner, *lists)
        self.url = reverse("battles:odds", args=[self.battle.key])

    def mark(self, *marks):
        assert marking.press(self.battle, marks) == []

    def page(self, **query):
        return self.player.client.get(self.url, query)

    def odds(self, a="0-1", t="0-1", **query):
        return self.page(a=a, t=t, **query).context["odds"]

    def attackers(self, **query):
        return [(each.name, each.detail) for each in self.page(**query).context["form"].attacking.offers]

    def targets(self, **query):
        return [(each.name, each.detail) for each in self.page(**query).context["form"].defending.offers]

    def asked(self, a="0-1", t="0-1", **query):
        """Each condition's choices."""
        controls = self.page(a=a, t=t, **query).context["form"].controls
        return {each.name: list(each.choices.values()) for each in controls}


def tanks():
    return Table("gev", [unit("heavy-tank", 5)], [unit("heavy-tank", 2)])


def test_like_pieces_in_the_same_condition_are_offered_once_and_the_destroyed_not_at_all():
    table = Table("gev", [unit("heavy-tank", 5), unit("gev"), unit("heavy-tank")], [unit("gev", 2)])
    table.mark("1:0:3:destroyed:1", "1:0:4:disabled:1", "2:0:1:destroyed:1")
    assert table.attackers() == [("Heavy Tank", "#1–2, #5, #7 (4)"), ("Heavy Tank", "#4 · disabled"), ("GEV", "#6")]
    assert table.targets() == [("GEV", "#2")]
    assert (table.attackers(side=2), table.targets(side=2)) == (table.targets(), table.attackers())


def test_passengers_outlive_their_carrier():
    table = Table("gev", [unit("micv", 1, unit("infantry", 3))], [unit("gev")])
    table.mark("1:0:1:destroyed:1", "1:0.0:2:destroyed:1")
    assert table.attackers() == [("Infantry Squad", "#2, #4 (2)")]


def test_a_d_destroys_a_target_that_the_sheet_has_as_disabled():
    table = tanks()
    table.mark("2:0:2:disabled:1")
    # 4 against 3 is 1:1.
    assert sixths(table.odds(t="0-1", target_disabled="true")) == (2, 2, 2)
    assert sixths(table.odds(t="0-2"))[0] == 4
    assert "target_disabled" not in table.asked()


def test_a_disabled_attacker_fires_only_in_an_overrun_and_at_half_strength():
    table = tanks()
    table.mark("1:0:1:disabled:1")
    assert "fires only in an overrun" in reason(table.odds())
    # 2 against 3 is 1:2, and in an overrun its D destroys too.
    assert sixths(table.odds(range=0)) == (2, 0, 4)


def test_more_attackers_range_and_terrain_are_asked():
    table = Table("gev", [unit("heavy-tank", 2), unit("missile-tank")], [unit("heavy-tank")])
    assert table.asked()["range"] == ["Overrun", "1", "2"]
    assert table.asked(a=["0-1", "1-1"])["range"] == ["Overrun", "1", "2", "3", "4"]
    # 4 + 4 + 3 against 3 is 3:1, and against 6 in a town is 1:1.
    both = {"a": ["0-1", "1-1"], "a0-1.n": 2}
    assert sixths(table.odds(**both)) == (4, 2, 0)
    assert sixths(table.odds(**both, terrain="town")) == (2, 2, 2)
    assert "has range 2" in reason(table.odds(**both, range=3))


def test_an_ogre_fires_only_what_it_has_left():
    table = Table("gev", [unit("ogre-mk-3")], [unit("heavy-tank")])
    table.mark("1:0:1:main:1", "1:0:1:secondary:2", "1:0:1:missiles_fired:1")
    assert table.attackers() == [("Ogre Mk III", "#1 · 2 secondary, 1 missile, 8 AP, 45 treads")]
    # Two secondaries make 6 against 3, and the missile makes it 12.
    assert sixths(table.odds()) == (3, 2, 1)
    assert sixths(table.odds(**{"a0-1.f": "best"})) == (5, 1, 0)
    table.mark("1:0:1:missile:1")
    assert sixths(table.odds(**{"a0-1.f": "best"})) == (3, 2, 1)
    assert "so it is now: 2 × Secondary battery (usual)" in table.page(a="0-1", t="0-1", **{"a0-1.f": "missile:1"}).text


def test_an_ogres_racks_fire_only_the_missiles_left_inside():
    table = Table("gev", [unit("ogre-mk-4")], [unit("heavy-tank")])
    table.mark("1:0:1:internal_missiles:14")
    assert sixths(table.odds(range=5, **{"a0-1.f": "best"})) == (3, 2, 1)
    table.mark("1:0:1:internal_missiles:15")
    assert "has range 3" in reason(table.odds(range=5, **{"a0-1.f": "best"}))


def test_only_the_parts_that_remain_are_targets():
    table = Table("gev", [unit("howitzer")], [unit("ogre-mk-3")])
    # 6 against the main battery's 4 is 1:1, and against a secondary's 3 is 2:1.
    assert sixths(table.odds())[0] == 2
    table.mark("2:0:1:main:1", "2:0:1:missiles_fired:2")
    assert table.asked()["target_part"] == ["Secondary battery", "Antipersonnel gun", "Treads"]
    page = table.page(a="0-1", t="0-1", target_part="main")
    assert sixths(page.context["odds"])[0] == 3
    assert "so it is now: Secondary battery" in page.text


def test_a_helicopter_has_lost_its_fired_missiles_and_crashes_sooner_for_its_damage():
    helicopter = unit("helicopter", first_move=4, second_move=3, defence=1, light_missiles=3, fuel=5)
    table = Table("gev", [helicopter], [unit("gev")])
    assert sixths(table.odds()) == (4, 2, 0)
    table.mark("1:0:1:light_missiles:2")
    assert sixths(table.odds()) == (2, 2, 2)
    # It crashes on losing 4 of its 7, and a D takes 1, 2 or 3.
    assert "cannot slow this one enough" in working(table.odds(side=2))
    table.mark("1:0:1:damage:2", "1:0:1:light_missiles:3")
    assert "crashes this one 66.7% of the time" in working(table.odds(side=2))
    assert table.attackers() == []


def test_a_heavy_weapons_team_has_one_shot():
    table = Table("gev", [unit("heavy-weapons-team")], [unit("heavy-tank")])
    shot = {"range": 4, "a0-1.f": "shot:1"}
    assert sixths(table.odds(**shot)) == (2, 2, 2)
    table.mark("1:0:1:shot:1")
    assert "has range 1" in reason(table.odds(**shot))


def test_a_panzerfaust_that_has_fired_is_a_rifle_squad():
    table = Table("wwii", [unit("hwinf-panzerfaust")], [unit("l6-40")])
    # 5 against 2 is 2:1. Then 1 against 2 is 1:2 and weak, so its X only disables.
    assert sixths(table.odds()) == (3, 2, 1)
    table.mark("1:0:1:shot:1")
    assert sixths(table.odds()) == (0, 1, 5)


def test_a_rocket_launcher_that_has_fired_keeps_only_its_machine_gun():
    table = Table("wwii", [unit("panzerwerfer-42"), unit("bm-13-katyusha")], [unit("inf")])
    # A D costs a squad, so it too destroys a lone one: always at 4:1, and 4 times in 6 at 1:1.
    assert sixths(table.odds())[0] == 6
    table.mark("1:0:1:shot:1", "1:1:1:shot:1")
    assert table.attackers() == [("Panzerwerfer 42", "#1 · shot fired")]
    assert sixths(table.odds())[0] == 4


def test_a_stand_fires_and_defends_with_the_squads_that_it_has_left():
    table = Table("wwii", [unit("inf", 6)], [unit("inf", 3)])
    assert "defends at 1 × 3 squads = 3" in working(table.odds())
    table.mark("1:0:2:destroyed:1", "2:0:1:destroyed:1", "2:0:2:destroyed:1")
    assert [detail for _, detail in table.attackers()] == ["#1, #3 (2) · 2 to a stand", "#4–6 (3) · 3 to a stand"]
    # At 2:1 and 3:1, where a D also destroys the last squad.
    assert sixths(table.odds(a="0-1", t="0-3"))[0] == 3 + 2
    assert sixths(table.odds(a="0-4", t="0-3"))[0] == 4 + 2


def test_a_ground_war_unit_has_its_hits_left():
    table = Table("ground-war", [unit("tanks")], [unit("tanks")])
    assert table.odds().outcomes["destroyed"] == Fraction(1, 6) ** 4
    table.mark("2:0:1:hits:3")
    assert table.targets() == [("Tanks", "#1 · 1 hit left")]
    assert table.odds().outcomes["destroyed"] == 1 - Fraction(5, 6) ** 4


def test_used_nukes_dampers_and_orbital_missiles_are_gone():
    attackers = [unit("tanks", nukes=1), unit("orbital-missile", 2), unit("orbital-lander")]
    table = Table("ground-war", attackers, [unit("tanks", dampers=1)])
    nuke = {"a0-1.f": "nuke:1"}
    assert table.odds(**nuke).outcomes["destroyed"] == 0
    table.mark("2:0:1:dampers:1")
    assert table.odds(**nuke).outcomes["destroyed"] == table.odds(a="1-1").outcomes["destroyed"] == 1
    table.mark("1:0:1:nukes:1", "1:1:1:used:1")
    assert table.odds(**nuke).outcomes["destroyed"] == Fraction(1, 6) ** 4
    assert table.attackers()[1] == ("Orbital Missile", "")
    table.mark("1:2:1:hits:3")
    assert len(table.attackers()) == 1, "the other missile has no jump ship"


def test_a_tagged_target_is_attacked_from_out_of_range_in_that_turn():
    table = Table("ground-war", [unit("tanks")], [unit("tanks")])
    table.mark("2:0:1:tagged:1")
    assert table.odds(range=9).outcomes["mean_hits"] == Fraction(4, 6)
    table.mark("0::1:turn:2")
    assert "has range 2" in reason(table.odds(range=9))


def test_only_an_orbital_gun_fires_into_orbit_and_only_a_jump_ships_nukes_out_of_it():
    above = [unit("orbital-lander", nukes=1, starts_in_orbit=True), unit("vtol", orbital_capability=True)]
    table = Table("ground-war", [unit("orbital-gun"), unit("tanks")], above)
    table.mark("2:1:1:in_orbit:1")
    assert table.odds(t="1-1").outcomes["destroyed"] == 1 - Fraction(5, 6) ** 5
    assert "target is in orbit" in reason(table.odds(a="1-1"))
    assert table.odds(side=2, range=20).outcomes["destroyed"] == 1
    assert "VTOL is in orbit" in reason(table.odds(side=2, a="1-1"))
    table.mark("2:0:1:in_orbit:0")
    assert table.odds(a="1-1").outcomes["mean_hits"] == Fraction(4, 6)


def platoons(count=1, **options):
    return unit("platoon", count, unit("squad", 2, unit("base", 1, unit("gauss-rifle", 3))), **options)


def test_a_stargrunt_platoon_or_squad_fires_with_its_survivors():
    table = Table("stargrunt", [platoons(2)], [platoons(armour="heavy-power")])
    # Against a d8: the quality d8 wins 7/16 of the time, a d12 for six rifles 10/16, and a d6 for three 5/16.
    assert table.odds().outcomes["mean_suppressions"] == Fraction(17, 16)
    assert table.odds(a="0.0-1").outcomes["mean_suppressions"] == Fraction(12, 16)
    table.mark(*(f"1:0.0.0.0:{soldier}:destroyed:1" for soldier in (1, 2, 4)))
    assert table.odds().outcomes["mean_suppressions"] == Fraction(12, 16)
    assert table.odds(a=["0.0-1", "0.0-2"]).outcomes["mean_suppressions"] == Fraction(12, 16)
    assert table.odds(a="0-2").outcomes["mean_suppressions"] == Fraction(17, 16)
    assert "beats armour d12" in working(table.odds())


def test_a_squad_picked_with_its_platoon_fires_once():
    table = Table("stargrunt", [platoons(2)], [platoons()])
    assert table.odds(a=["0.0-1", "0-1"]).outcomes["mean_suppressions"] == Fraction(17, 16)
    assert table.odds(a=["0.0-3", "0-1"], **{"a0-1.n": 2}).outcomes["mean_suppressions"] == Fraction(34, 16)


def test_a_one_hour_unit_loses_no_more_models_than_it_has_left():
    troops = unit("troops", models=6, armour="light", weapon="tactical")
    table = Table("one-hour", [troops], [troops])
    assert table.odds().outcomes["mean_losses"] == Fraction(21, 6)
    table.mark("2:0:1:losses:4")
    assert table.odds().outcomes["mean_losses"] == Fraction(1 + 5 * 2, 6)
    assert table.asked()["range"] == ["6", "18"]


def test_each_side_has_the_figures_of_its_own_catalogue():
    player = Player()
    player.upload(list_file("gev", unit("heavy-tank")))
    altered = player.file()
    altered["catalogue"]["entries"][0]["stats"] |= {"attack": 9, "defence": 2}
    table = Table("gev", [unit("heavy-tank")], altered)
    # 4 against 2, and 9 against 3.
    assert sixths(table.odds()) == (3, 2, 1)
    assert sixths(table.odds(side=2)) == (4, 2, 0)


def test_a_chosen_piece_that_has_just_been_destroyed_is_named():
    table = tanks()
    table.mark("2:0:1:destroyed:1")
    page = table.page(a="0-1", t="0-1")
    assert (page.status_code, page.context["odds"]) == (200, None)
    assert "#1 Heavy Tank has been destroyed." in page.text


def test_a_battle_with_one_side_is_set_against_any_unit_of_the_game():
    table = Table("gev", [unit("ogre-mk-3")])
    table.mark("1:0:1:main:1")
    # Four secondaries make 12 against 3. A howitzer makes 6 against one of them.
    assert sixths(table.odds(t="a.heavy-tank")) == (5, 1, 0)
    assert sixths(table.odds(side=2, a="a.howitzer"))[0] == 3


@pytest.mark.parametrize("ruleset", ["gev", "wwii", "ground-war", "stargrunt", "one-hour"])
@pytest.mark.parametrize("side", [1, 2])
def test_every_games_starter_list_has_odds_with_no_enemy(ruleset, side):
    table = Table(ruleset, [listfile.write_entry(entry) for entry in registry.game(ruleset).starter.units])
    form = table.page(side=side).context["form"]
    attackers = [each.reference for each in form.attacking.offers or form.attacking.menu]
    # Stargrunt's catalogue has no platoon to fire at, and its massed fire needs none.
    targets = [each.reference for each in form.defending.offers or form.defending.menu]
    odds = table.odds(attackers[0], targets[:1], side=side)
    assert sum(each.chance for each in odds.chances) == 1


def test_a_game_with_no_combat_says_so(skirmish):  # noqa: F811
    page = Table("skirmish", [unit("knight")]).page()
    assert "no odds for Skirmish" in page.text
    assert "Back to the sheet" in page.text


def test_bad_input_is_named():
    table = tanks()
    assert "not on offer" in table.page(a="9-9", t="\x00").text
    page = table.page(a="0-1", t="0-1", range="far")
    assert (page.status_code, page.context["odds"]) == (400, None)
    assert "Range" in page.context["faults"][0]


def test_a_spectator_has_odds_but_not_the_players_address():
    table = tanks()
    assert Client().get(table.url).status_code == 404
    page = Client().get(reverse("battles:watch-odds", args=[table.battle.watch_key]), {"a": "0-1", "t": "0-1"})
    assert sixths(page.context["odds"]) == (2, 2, 2)
    assert table.battle.key not in page.text


TROOPS = unit("troops", models=6, armour="light", weapon="tactical")


@pytest.mark.parametrize(
    ("ruleset", "piece", "what", "results"),
    [
        ("gev", unit("heavy-tank"), "1:1", "1–2 no effect, 3–4 disabled, 5–6 destroyed"),
        ("wwii", unit("inf"), "1:1", "1–2 no effect, 3–6 destroyed"),
        ("ground-war", unit("tanks"), "4 dice", "Each 1 hits. Destroyed by 4 hits"),
        ("one-hour", TROOPS, "D6", "That many hits. One model is lost for 1 hit"),
        ("stargrunt", platoons(), "d8 + 1d12", "Each die that beats the target's d8 is a suppression"),
    ],
)
def test_each_game_says_what_to_roll(ruleset, piece, what, results):
    assert Table(ruleset, [piece], [piece]).odds().roll == (what, results)


def test_each_attacker_rolls_at_treads():
    table = Table("gev", [unit("heavy-tank", 2)], [unit("ogre-mk-3")])
    roll = table.odds(target_part="treads", **{"a0-1.n": 2}).roll
    assert roll == ("2 rolls at 1:1", "1–4 no effect, 5–6 treads hit")


def test_a_lone_attacker_and_target_are_picked_already():
    page = tanks().page()
    assert sixths(page.context["odds"]) == (2, 2, 2)
    assert "1:1 · range 1" in page.text


def test_unticking_combine_fire_leaves_one_attacker():
    table = Table("gev", [unit("heavy-tank"), unit("missile-tank")], [unit("heavy-tank")])
    # 4 + 3 against 3, and then 4 alone.
    assert table.odds(a=["0-1", "1-1"], combine=["false", "true"]).roll.what == "2:1"
    assert table.odds(a=["0-1", "1-1"], combine="false").roll.what == "1:1"


def test_mark_leads_to_the_targets_tab_page_and_tile():
    table = Table("gev", [unit("heavy-tank")], [unit("gev", 100), unit("gev", 100), unit("howitzer")])
    page = table.page(t="2-1")
    assert "Go to #201 Howitzer" in page.text
    assert page.context["mark_url"].endswith("#piece-2-2-1")
    sheet = table.player.client.get(page.context["mark_url"])
    assert 'data-tab="side-2"' in sheet.text
    assert 'id="piece-2-2-1"' in sheet.text
    assert table.page(side=2).context["mark_url"].endswith("?tab=side-1#piece-1-0-1")


def test_the_tabs_match_the_sheets():
    table = tanks()
    assert table.page().context["sides"] == [(1, "I attack"), (2, "They attack")]
    watched = Client().get(reverse("battles:watch-odds", args=[table.battle.watch_key]))
    assert watched.context["sides"] == [(1, "Red attacks"), (2, "Blue attacks")]
    assert "mark_url" not in watched.context
