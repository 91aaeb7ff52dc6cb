"""GEV-WWII, Ground War 3000, Stargrunt and One-Hour Sci-Fi in the builder, at phone width."""

from playwright.sync_api import expect

from tests.support import cases, report_of

from .steps import (
    add,
    downloaded,
    expect_accessible,
    expect_verdict,
    go_to_tab,
    meter,
    new_list,
    open_entry,
    press,
    saved,
)


def test_a_ground_war_defender_changes_side_reads_why_that_is_illegal_and_mends_it(phone):
    new_list(phone, "Ground War 3000")
    add(phone, "Infantry squad", 18)
    expect(phone.get_by_role("status")).to_contain_text("Add 2, and keep 8 creds for them (4 each).")
    add(phone, "Tanks")
    add(phone, "Fortifications")
    expect_verdict(phone, "Legal")
    expect(meter(phone, "Creds")).to_have_text("89 of 200")

    panel = open_entry(phone, "Tanks")
    expect(panel.get_by_label("Starts in orbit")).to_be_disabled()
    expect(panel).to_contain_text("Only the attacker has drop pods")
    expect(panel.get_by_label("Orbital capability")).to_have_count(0)
    expect_accessible(phone)

    phone.get_by_role("radio", name="Attacker").check()
    expect_verdict(phone, "Not legal")
    expect(phone.get_by_role("status")).to_contain_text("The attacker cannot buy Fortifications. Remove 1")

    press(phone, "Remove Fortifications")
    add(phone, "Infantry squad")
    go_to_tab(phone, "Force")
    panel.get_by_label("Starts in orbit").check()
    expect(meter(phone, "Creds")).to_have_text("90.4 of 250")
    expect_verdict(phone, "Legal")


def test_a_stargrunt_base_is_overfilled_and_mended_by_moving_a_soldier(phone):
    new_list(phone, "Stargrunt")
    expect(phone.get_by_role("status")).to_contain_text("Platoon has no squad")
    add(phone, "Rifle Squad")
    expect_verdict(phone, "Legal")

    go_to_tab(phone, "Force")
    phone.get_by_text("2 bases", exact=True).first.click()
    phone.get_by_role("button", name="One more Advanced Rifle").first.click(click_count=2)
    saved(phone)
    expect_verdict(phone, "Not legal")
    expect(phone.get_by_role("status")).to_contain_text("Base 1 of Rifle Squad has 6 soldiers; a base has 1 to 5.")

    open_entry(phone, "Advanced Rifle").get_by_role("button", name="Base").click()
    expect_verdict(phone, "Legal")
    expect(meter(phone, "Soldiers")).to_have_text("10")
    phone.get_by_text("Organisation chart").click()
    expect(phone.locator("#chart")).to_contain_text("2d10")
    expect_accessible(phone)


def test_the_32_man_platoon_takes_at_most_15_taps_from_a_new_list(phone):
    new_list(phone, "Stargrunt")
    phone.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    add(phone, "SAW Squad")
    add(phone, "SAW and Plasma Squad", 3)
    expect(meter(phone, "Soldiers")).to_have_text("32")
    assert 0 < phone.evaluate("taps") <= 15

    def shape(entries):
        return [(each.unit, each.count, shape(each.children)) for each in entries]

    (case,) = (case for case in cases("lists.jsonl") if case["title"] == "Stargrunt II's NAC platoon")
    assert shape(report_of(downloaded(phone)).army.units) == shape(report_of(case["list"]).army.units)
    expect_verdict(phone, "Legal")


def test_a_one_hour_unit_passes_20_hit_points_and_is_mended(phone):
    new_list(phone, "One-Hour Sci-Fi")
    add(phone, "Land Raider")
    add(phone, "Marine Tactical Squad")
    expect_verdict(phone, "Legal")

    panel = open_entry(phone, "Marine Tactical Squad")
    panel.get_by_role("combobox", name="Armour").select_option("heavy")
    expect_verdict(phone, "Not legal")
    expect(phone.get_by_role("status")).to_contain_text("is 10 hit points over: 30 of 20. Remove 4 models")
    expect_accessible(phone)

    press(panel, "Fewer: Models", 4)
    expect(meter(phone, "Hit points")).to_have_text("36")
    expect_verdict(phone, "Legal")


def test_a_one_hour_design_is_saved_and_then_offered_in_a_new_list(phone):
    phone.goto("/games/one-hour/")
    phone.get_by_role("link", name="Design", exact=True).click()
    phone.get_by_label("Name").fill("Void Guard")
    press(phone, "More: Models")
    phone.get_by_role("radio", name="Heavy (3 hit points)").check()
    phone.get_by_role("radio", name="Support weapons").check()
    expect(phone.get_by_role("img", name="Hit points: 18 of 20").first).to_be_visible()
    press(phone, "Save design")
    expect(phone.get_by_role("button", name="Delete Void Guard")).to_be_visible()

    new_list(phone, "One-Hour Sci-Fi")
    add(phone, "Void Guard")
    expect(phone.locator("#force")).to_contain_text("6 models, heavy armour · Support weapons")
    expect(meter(phone, "Hit points")).to_have_text("18")


def test_a_platoon_is_one_tap_and_one_undo_and_obeys_the_filters(phone):
    new_list(phone, "GEV-WWII")
    phone.locator("#offers-platoon > summary").click()
    press(phone, "Add British late cruiser troop")
    expect(meter(phone, "Vehicles and guns")).to_have_text("4")
    press(phone, "Undo")
    expect(meter(phone, "Vehicles and guns")).to_have_text("0")

    phone.locator("#filter-choices summary").click()
    phone.locator("#filters [name=nation]").select_option("Hungary")
    expect(phone.locator("#u-hwinf-panzerfaust")).to_be_visible()
    expect(phone.locator("#u-hwinf-bazooka")).to_be_hidden()
    expect(phone.locator("#offers-platoon")).to_be_hidden()
    phone.locator("#filters [name=nation]").select_option("UK")
    expect(phone.locator("#offers-platoon .offer:visible")).to_have_count(5)
