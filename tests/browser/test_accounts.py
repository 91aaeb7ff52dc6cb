import json
import secrets
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.hosting import outages

from .steps import add, downloaded, expect_accessible, new_list, press, saved

PASSWORD = "tread lightly 77"


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def send(page, button, username, password=PASSWORD):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, button)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_guest_signs_up_on_a_phone_and_in_at_a_desk_and_has_both_lists(visit, scripts):
    name = f"ada-{secrets.token_hex(4)}"
    phone, desk = visit(390, java_script_enabled=scripts), visit(1280, java_script_enabled=scripts)
    new_list(phone, "Stargrunt")
    follow(phone, "Sign in")
    follow(phone, "New here? Sign up")
    send(phone, "Sign up", name)
    expect(phone.get_by_text(f"You are signed up as {name}.")).to_be_visible()

    new_list(desk, "Ground War 3000")
    follow(desk, "Sign in")
    send(desk, "Sign in", name)
    expect(desk.locator("a.unit")).to_have_count(2)

    follow(desk, "Account")
    with desk.expect_download() as download:
        follow(desk, "Download all my data")
    files = ZipFile(download.value.path())
    lists = [json.loads(files.read(each)) for each in files.namelist() if each.startswith("lists/")]
    assert sorted(each["ruleset"] for each in lists) == ["ground-war", "stargrunt"]

    follow(desk, "Delete my account")
    desk.get_by_label("Password").fill(PASSWORD)
    press(desk, "Delete for good")
    expect(desk.get_by_text("Your data is deleted.")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("No lists yet.")).to_be_visible()


def test_the_account_pages_and_their_errors_are_accessible(visit):
    page, name = visit(390, color_scheme="dark"), f"bo-{secrets.token_hex(4)}"
    follow(page, "Sign in")
    send(page, "Sign in", name)
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    expect_accessible(page)
    page.goto("/account/sign-up/?next=/account/")
    send(page, "Sign up", name, "short")
    expect(page.get_by_label("Password")).to_have_attribute("aria-invalid", "true")
    expect_accessible(page)
    send(page, "Sign up", name)
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    for path in ("/account/", "/account/password/", "/account/delete/", "/no-such-page/"):
        page.goto(path)
        expect_accessible(page)
    assert page.locator(".masthead").bounding_box()["height"] < 60


def test_with_a_full_database_a_tap_and_a_form_both_wait_for_retry(phone, site):
    new_list(phone)
    add(phone, "Heavy Tank")
    other = phone.context.new_page()
    other.goto("/lists/")
    other.locator(".saved-list summary").click()
    other.get_by_role("textbox", name="Name").fill('"Iron" Fist')
    with outages.full(site):
        press(phone, "Add Heavy Tank")
        expect(phone.locator("#fault")).to_contain_text("Not saved: 1 edit is waiting. The server's database is down")
        press(other, "Save")
        expect(other.get_by_role("heading", name="Not saved")).to_be_visible()
        expect_accessible(other)
    press(other, "Retry")
    expect(other.locator("a.unit")).to_contain_text('"Iron" Fist')
    press(phone, "Retry")
    saved(phone)
    assert sum(entry.get("count", 1) for entry in downloaded(phone)["units"]) == 2
