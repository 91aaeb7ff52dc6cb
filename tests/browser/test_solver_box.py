"""Finish for me and Surprise me, keeping to the models that a player owns."""

import re

from playwright.sync_api import expect

from .steps import add, choose, expect_accessible, expect_verdict, meter, new_list, press, saved

CHOICE = "Keep to the models I own"


def with_a_box(page, site):
    """A list of one Heavy Tank, whose owner has 7 armour units and 6 squads of models."""
    new_list(page)
    add(page, "Heavy Tank")
    saved(page)
    key = re.search(r"/lists/([^/]+)/", page.url)[1]
    site.python(
        "from armybuilder.catalogues.models import Collection\n"
        "from armybuilder.lists.models import SavedList\n"
        f"owner = SavedList.objects.get(key={key!r}).owner\n"
        "Collection.objects.create(owner=owner, ruleset='gev', counts={'heavy-tank': 3, 'gev': 4, 'infantry': 6})"
    )


def test_a_list_is_finished_from_the_box_after_a_reload(phone, site):
    with_a_box(phone, site)
    choose(phone, "Finish for me")
    first = phone.get_by_role("region", name="Suggestion 1")
    expect(first).to_contain_text("+11 Heavy Tank")
    phone.get_by_label(CHOICE).check()
    expect(first).to_contain_text("+2 Heavy Tank")
    expect(phone.get_by_label(CHOICE)).to_be_focused()
    phone.reload()
    expect(phone.get_by_label(CHOICE)).to_be_checked()
    expect(phone.locator("#outcome")).to_contain_text("leaves 5 of 12 armour units and 14 of 20 squads unspent")
    expect_accessible(phone)
    press(phone, "Apply suggestion 1")
    expect_verdict(phone, "Legal")
    expect(meter(phone, "Armour units")).to_have_text("7 of 12")


def test_a_surprise_keeps_to_the_box_through_another_and_its_link_does_not_show_the_box(desk, visit, site):
    with_a_box(desk, site)
    desk.goto("/games/gev/surprise/")
    desk.get_by_label(CHOICE).check()
    expect(meter(desk, "Armour units")).to_have_text("7 of 12")
    before = desk.url
    press(desk, "Another")
    expect(desk).not_to_have_url(before)
    desk.reload()
    expect(desk.get_by_label(CHOICE)).to_be_checked()
    expect(meter(desk, "Armour units")).to_have_text("7 of 12")
    expect_accessible(desk)

    friend = visit()
    friend.goto(desk.url)
    expect(meter(friend, "Armour units")).to_have_text("12 of 12")
    expect(friend.get_by_label(CHOICE)).to_have_count(0)

    press(desk, "Keep this list")
    expect(desk).to_have_url(re.compile("/lists/"))
    expect(meter(desk, "Armour units")).to_have_text("7 of 12")


def test_without_javascript_the_box_can_be_chosen_and_given_up(visit, site):
    with_script = visit()
    with_a_box(with_script, site)
    page = visit(java_script_enabled=False, storage_state=with_script.context.storage_state())
    page.goto(f"{with_script.url}finish/")
    for ticked, added in ((True, "+2 Heavy Tank"), (False, "+11 Heavy Tank")):
        page.get_by_label(CHOICE).set_checked(ticked)
        press(page, "Suggest again")
        expect(page.get_by_role("region", name="Suggestion 1")).to_contain_text(added)
