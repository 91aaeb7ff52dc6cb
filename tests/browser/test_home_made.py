"""Designing a unit, on a phone."""

from playwright.sync_api import expect

from .steps import add, choose, expect_accessible, go_to_tab, meter, new_list, open_entry, press


def test_a_player_designs_a_unit_for_an_open_list_and_then_changes_it(phone):
    new_list(phone)
    add(phone, "Heavy Tank")
    choose(phone, "Design a unit")
    phone.get_by_label("Start from a printed unit").select_option(label="Missile Tank")
    press(phone, "Use its figures")
    gauges = phone.get_by_role("status")
    expect(gauges).to_contain_text("Suggested: 1 AU")
    phone.get_by_label("Name").fill("Wasp")
    phone.get_by_label("Moves as").select_option(label="Hover")
    press(phone, "More: Move")
    press(phone, "More: Second move", times=2)
    expect(gauges.locator(".counter")).to_contain_text("M3-2")
    expect(gauges).to_contain_text("Suggested: 1.5 AU")
    phone.get_by_label("Your price").fill("2")
    expect(gauges.locator(".price")).to_have_text("2 AU")
    expect(gauges).to_be_in_viewport()
    expect_accessible(phone)

    press(phone, "Add to list")
    expect(meter(phone, "Armour units")).to_have_text("3 of 12")
    go_to_tab(phone, "Force")
    expect(phone.locator("#force")).to_contain_text("Home-made at 2 AU, not the suggested 1.5 AU")

    open_entry(phone, "Wasp").get_by_role("link", name="Open in the workshop").click()
    phone.get_by_label("Your price").fill("")
    press(phone, "Save and use in the list")
    expect(meter(phone, "Armour units")).to_have_text("2.5 of 12")

    phone.goto("/games/gev/my-units/")
    expect_accessible(phone)
    press(phone, "Remove Wasp")
    press(phone, "Undo: Removed Wasp")
    expect(phone.get_by_role("link", name="Wasp")).to_be_visible()


def test_a_ground_war_unit_is_designed_with_javascript_off(visit):
    page = visit(390, java_script_enabled=False)
    page.goto("/games/ground-war/design/")
    page.get_by_label("Name").fill("Submarine")
    page.get_by_label("Type").select_option(label="Ship")
    page.get_by_label("Medium").select_option(label="Water")
    page.get_by_label("Attack", exact=True).fill("5")
    page.get_by_label("Range", exact=True).fill("3")
    press(page, "Calculate")
    expect(page.get_by_role("status")).to_contain_text("Suggested: 12 creds")
    press(page, "Add to a new list")
    expect(meter(page, "Creds")).to_have_text("12 of 200")
