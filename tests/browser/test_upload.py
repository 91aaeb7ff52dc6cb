"""A downloaded spreadsheet, uploaded by another player."""

from playwright.sync_api import expect

from .steps import choose, expect_accessible, expect_verdict, meter, press


def upload(page, path):
    page.goto("/lists/")
    page.get_by_label("List file").set_input_files(path)
    press(page, "Upload")


def test_a_spreadsheet_comes_back_with_the_same_totals_and_an_edited_one_is_shown_first(desk, phone, tmp_path):
    desk.get_by_role("button", name="Starter list").first.click()
    expect_verdict(desk, "Legal")
    for link, name in (("Download .xlsx", "list.xlsx"), ("Download CSV", "list.csv")):
        with desk.expect_download() as download:
            choose(desk, link)
        desk.keyboard.press("Escape")
        download.value.save_as(tmp_path / name)

    upload(phone, tmp_path / "list.xlsx")
    expect_verdict(phone, "Legal")
    for label in ("Armour units", "Squads", "Heavy weapons", "Victory points"):
        expect(meter(phone, label)).to_have_text(meter(desk, label).text_content())

    edited = tmp_path / "edited.csv"
    edited.write_bytes((tmp_path / "list.csv").read_bytes().replace(b"Heavy Tank,3,", b"Heavy Tank,2,"))
    upload(phone, edited)
    expect(phone.get_by_text("2 × Heavy Tank: 3 AU · 18 VP in the export, and 2 AU · 12 VP here.")).to_be_visible()
    expect_accessible(phone)
    press(phone, "Save the list")
    expect(phone.locator("#builder")).to_be_visible()
    expect(meter(phone, "Armour units")).to_contain_text("11")
