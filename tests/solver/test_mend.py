from tests.support import unit

from .asking import best, capped, counts, draft, finish


def test_the_cheapest_unit_that_is_enough_is_removed():
    answer = finish(draft("gev", unit("heavy-tank", 10), unit("howitzer"), unit("light-tank"), squads=0))
    assert answer.mends == ["Remove 1 × Light Tank."]
    assert counts(best(answer)) == {"heavy-tank": 10, "howitzer": 1}


def test_an_option_is_dropped_from_one_copy_when_that_is_cheaper():
    answer = finish(draft("gev", unit("missile-tank", 3, sam=True), armour_units=4, squads=0))
    assert answer.mends == ["Change 1 × Missile Tank: drop SAM."]
    assert [(line.entry.count, line.options) for line in best(answer).lines] == [(2, ["SAM"]), (1, [])]


def test_a_pinned_entry_stays_and_another_goes():
    report = draft("gev", unit("heavy-tank", 10), unit("howitzer"), unit("light-tank"), squads=0)
    answer = finish(report, pins=[2])
    assert answer.mends == ["Remove 1 × Heavy Tank."]
    assert counts(best(answer)) == {"heavy-tank": 9, "howitzer": 1, "light-tank": 2}


def test_creds_are_freed_for_the_units_that_are_missing():
    # Eleven mechs leave 24 creds for nine units at 4 each; ten leave 40 for ten.
    answer = finish(draft("ground-war", unit("heavy-mech", 12)))
    assert answer.mends == ["Remove 2 × Heavy Mech."]
    assert counts(best(answer)) == {"heavy-mech": 10, "infantry-squad": 10}


def test_limits_that_conflict_are_named_and_no_others():
    reason = finish(draft("ground-war", creds=79)).reason
    assert "these limits conflict: at most 79 creds; at least 20 units." in reason


def test_pins_that_leave_no_way_are_blamed():
    answer = finish(draft("gev", unit("ogre-mk-5")), pins=[0])
    assert not answer.suggestions
    assert "pinned entries" in answer.reason
    assert "at most 12 armour units" in answer.reason


def test_a_pinned_entry_that_is_itself_illegal_is_named():
    reason = finish(draft("wwii", unit("m26-pershing"), year=1942), pins=[0]).reason
    assert reason.startswith("A pinned entry breaks a rule. M26 Pershing arrives in")


def test_a_removed_carrier_leaves_its_passengers_in_the_force():
    report = draft("gev", unit("micv", 2, unit("infantry", 3)), armour_units=1, squads=6)
    assert counts(best(finish(report))) == {"micv": 1, "infantry": 6}


def test_one_passenger_can_go_from_one_of_several_carriers():
    report = best(finish(draft("gev", unit("micv", 2, unit("infantry", 3)), armour_units=2, squads=5)))
    assert sorted(line.children[0].entry.count for line in report.lines) == [2, 3]


def test_too_many_passengers_get_out_and_walk():
    report = best(finish(draft("gev", unit("micv", 2, unit("infantry", 5)), armour_units=2, squads=10)))
    assert [(line.entry.unit, line.entry.count) for line in report.lines] == [("micv", 2), ("infantry", 4)]


def test_an_overloaded_helicopter_gives_up_fuel_which_is_free():
    report = best(finish(draft("gev", unit("helicopter", autocannons=2, fuel=9), squads=0), set()))
    assert report.lines[0].entry.options == {"autocannons": 2, "fuel": 6}


def test_unknown_banned_and_capped_units_go():
    catalogue = capped("gev", {"gev": 0, "heavy-tank": 2})
    report = draft("gev", unit("zeppelin"), unit("gev", 2), unit("heavy-tank", 5), catalogue=catalogue)
    answer = finish(report, set())
    assert answer.mends == ["Remove 1 × Zeppelin.", "Remove 2 × GEV.", "Remove 3 × Heavy Tank."]


def test_an_option_that_a_unit_may_not_take_is_dropped():
    assert finish(draft("gev", unit("gev", sam=True))).mends == ["Change 1 × GEV: drop SAM."]


def test_spare_packs_are_cut_to_the_armour_unit_below():
    answer = finish(draft("gev", unit("heavy-tank", 11), unit("spare-light-missiles", 18), squads=0))
    assert counts(best(answer)) == {"heavy-tank": 11, "spare-light-missiles": 16}


def test_a_veteran_too_many_becomes_regular():
    answer = finish(draft("one-hour", unit("troops", 6, experience="veteran"), max_veterans=5))
    assert answer.mends == ["Change 1 × Troops: Experience from Veteran to Regular."]


def test_a_platoon_over_strength_closes_its_ranks():
    squad = unit("squad", 3, unit("base", 2, unit("basic-rifle", 4)))
    report = best(finish(draft("stargrunt", unit("platoon", 1, squad, quality="elite"), max_soldiers=9)))
    assert (report.totals["soldiers"], report.lines[0].entry.options) == (9, {"quality": "elite"})


def test_an_empty_base_goes_when_there_is_no_soldier_to_spare():
    squad = unit("squad", 1, unit("base", 2, unit("saw")), unit("base"))
    report = best(finish(draft("stargrunt", unit("platoon", 1, squad), max_soldiers=2)))
    assert counts(report) == {"platoon": 1, "squad": 1, "base": 2, "saw": 2}


def test_without_leave_to_mend_it_says_what_is_wrong():
    answer = finish(draft("gev", unit("heavy-tank", 13)), mend=False)
    assert not answer.suggestions
    assert "1 armour unit over" in answer.reason


def test_a_list_far_over_its_budget_with_many_options_is_still_mended():
    designs = [unit("helicopter", size="large", light_missiles=n % 7, heavy_missiles=n // 7, fuel=9) for n in range(40)]
    answer = finish(draft("gev", *designs))
    assert (best(answer).legal, answer.proven) == (True, False)


def test_soldiers_out_of_place_are_formed_up_unless_there_are_thousands():
    assert counts(best(finish(draft("stargrunt", unit("saw", 30), max_soldiers=30))))["saw"] == 30
    assert "too many errors" in finish(draft("stargrunt", *[unit("saw", 1000)] * 19, max_soldiers=30)).reason
