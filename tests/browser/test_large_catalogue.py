"""A catalogue that is too large for one page."""

from playwright.sync_api import expect

from .steps import add, new_list, press


def import_prototypes(page, count=600):
    page.goto("/games/wwii/spreadsheet/")
    rows = [f"Prototype {number},75,50,25" for number in range(count)]
    page.get_by_label("Or paste a table").fill("\n".join(["Name,Gun,Armour,Speed", *rows]))
    press(page, "Preview import")
    press(page, "Apply import")


def test_the_builder_searches_every_page_as_you_type(desk):
    import_prototypes(desk)
    new_list(desk, "GEV-WWII")
    search = desk.get_by_label("Find a unit")

    search.fill("prototype 599")
    add(desk, "Prototype 599")
    search.fill("tiger")

    expect(desk.get_by_role("button", name="Add Tiger I", exact=True)).to_be_visible()
    expect(desk.get_by_role("button", name="Add Prototype 599")).to_have_count(0)

    desk.get_by_text("Filter", exact=True).click()
    desk.get_by_role("combobox", name="Year").select_option("1942")

    expect(desk.get_by_role("button", name="Add Tiger II", exact=True)).to_have_count(0)
    expect(desk.get_by_role("button", name="Add Tiger I", exact=True)).to_be_visible()


def test_ticking_a_vehicle_stays_on_its_page_and_a_new_search_starts_at_the_first(desk):
    import_prototypes(desk)
    desk.goto("/games/wwii/vehicles/?page=3")

    desk.get_by_label("Compare Prototype 50", exact=True).check()

    expect(desk.get_by_role("button", name="Compare 1")).to_be_visible()
    expect(desk.get_by_label("Pages")).to_contain_text("Page 3 of")
    desk.get_by_label("Find").fill("prototype")
    expect(desk.get_by_label("Pages")).to_contain_text("Page 1 of")
