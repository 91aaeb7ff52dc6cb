"""Chromium prints to PDF, and the tests read the pages."""

import io
import json
import re
import unicodedata

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.paper import smallest_type
from tests.browser.steps import expect_accessible, press
from tests.printing.awkward import AWKWARD, GUNSHIP, NAMES
from tests.support import list_file, shipped, unit
from units.rules import listfile, registry
from units.rules.tree import walk

PAPERS = ("A4", "Letter")
#: Counted from each starter list. In Stargrunt a piece is a base.
PIECES = {"gev": 32, "wwii": 23, "ground-war": 24, "stargrunt": 6, "one-hour": 6}
#: In millimetres: a card, and those that fold to its size.
CARD_SIZES = {(63, 88), (126, 88), (189, 88)}
LONG_NAME = "W" * 80
PIXELS_TO_A_MILLIMETRE = 96 / 25.4


def upload(page, raw):
    """Gives the address of the new list."""
    data = raw if isinstance(raw, bytes) else json.dumps(raw).encode()
    page.goto("/lists/")
    page.get_by_label("List file").set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": data})
    press(page, "Upload")
    page.wait_for_url(re.compile("/lists/[^/]+/"))
    return page.url.partition("?")[0]


def printed(page, paper):
    """Each page's text."""
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


def squashed(text):
    """Without the spaces and ligatures that a PDF adds and drops."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def sizes(page, selector):
    """In millimetres, as printed."""
    page.emulate_media(media="print")
    boxes = page.locator(selector).evaluate_all("found => found.map(each => each.getBoundingClientRect())")
    return {(round(b["width"] / PIXELS_TO_A_MILLIMETRE), round(b["height"] / PIXELS_TO_A_MILLIMETRE)) for b in boxes}


@pytest.mark.parametrize("ruleset", PIECES)
def test_a_starter_list_prints_every_unit_and_a_counter_number_for_each_piece(desk, ruleset):
    army, catalogue = registry.game(ruleset).starter, shipped(ruleset)
    names = {squashed(entry.name or catalogue.units[entry.unit].name) for entry in walk(army.units)}
    caveat = squashed(catalogue.game.manual.caveat)
    url = upload(desk, listfile.dumps(army, catalogue))
    for path in ("print/", "cards/"):
        desk.goto(url + path)
        for paper in PAPERS:
            text = squashed("".join(printed(desk, paper)))
            assert {name for name in names if name not in text} == set()
            assert "Backtothelist" not in text
            assert not caveat or caveat not in text
    assert {(63, 88)} <= sizes(desk, ".deck article") <= CARD_SIZES
    desk.goto(url + "counters/")
    for paper in PAPERS:
        (text,) = printed(desk, paper)
        runs = re.findall(r"#(\d+)(?:–(\d+))?", text)
        numbers = [number for first, last in runs for number in range(int(first), int(last or first) + 1)]
        assert sorted(numbers) == list(range(1, PIECES[ruleset] + 1))


@pytest.mark.parametrize("game", registry.games().values(), ids=registry.games())
def test_a_reference_is_whole_on_the_two_sides_of_one_sheet_of_both_papers(desk, game):
    desk.goto(f"/games/{game.key}/rules/")
    desk.get_by_role("link", name="Reference").click()
    expect(desk.get_by_role("button", name="Print")).to_be_visible()
    for paper in PAPERS:
        pages = printed(desk, paper)
        assert len(pages) <= 2
        text = "".join(pages)
        for section in game.manual.sections:
            assert squashed(section.title) in squashed(text)
        assert squashed(game.manual.notice) in squashed(text)


@pytest.mark.parametrize("ruleset", [*PIECES, "awkward"])
def test_no_type_is_under_eight_points(desk, ruleset):
    raw = AWKWARD if ruleset == "awkward" else listfile.dumps(registry.game(ruleset).starter, shipped(ruleset))
    url = upload(desk, raw)
    for path in ("print/", "cards/", "reference/", "text/"):
        desk.goto(url + path)
        for paper in PAPERS:
            assert smallest_type(desk, paper) >= 8, (path, paper)


def test_every_ogre_and_a_loaded_helicopter_has_one_card_that_holds_it(desk):
    ogres = [unit(item.key) for item in shipped("gev").of_kind("ogre")]
    gunship = unit("helicopter", 2, unit("marines"), **GUNSHIP)
    desk.goto(upload(desk, list_file("gev", *ogres, gunship)) + "cards/")
    expect(desk.locator(".deck article")).to_have_count(len(ogres) + 2)
    assert sizes(desk, ".deck article") <= CARD_SIZES
    for text in printed(desk, "Letter"):
        assert text.count("treads ·") == text.count("Tick from the top")


@pytest.mark.parametrize("paper", PAPERS)
def test_no_unit_or_card_splits_across_pages(desk, paper):
    ogres = [unit("ogre-mk-3") | {"name": f"Head{n}X", "notes": f"Foot{n}X"} for n in range(14)]
    url = upload(desk, list_file("gev", *ogres))
    desk.goto(url + "print/")
    pages = printed(desk, paper)
    assert len(pages) > 2
    for text in pages:
        assert re.findall(r"Head(\d+)X", text) == re.findall(r"Foot(\d+)X", text)
        assert len(re.findall(r"Head\d+X", text)) * 3 == text.count("Treads at Move")
    tanks = [unit("gev") | {"name": f"Head{n}X", "notes": f"Foot{n}X"} for n in range(18)]
    desk.goto(upload(desk, list_file("gev", *tanks)) + "cards/")
    counts = [(text.count("Head"), text.count("Foot")) for text in printed(desk, paper)]
    assert counts == [(9, 9), (9, 9)]


def test_an_awkward_list_keeps_to_the_paper_and_loses_nothing(desk):
    url = upload(desk, AWKWARD)
    desk.set_viewport_size({"width": round(196 * PIXELS_TO_A_MILLIMETRE), "height": 1000})
    desk.emulate_media(media="print")
    for path in ("print/", "cards/"):
        desk.goto(url + path)
        wide = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.innerText)"
        assert desk.locator("main, .entry, .scroll, .deck article").evaluate_all(wide) == []
        text = squashed("".join(printed(desk, "Letter")))
        for words in (NAMES[0], NAMES[1], NAMES[2], "Finis."):
            assert squashed(words) in text
    assert sizes(desk, ".deck article") <= CARD_SIZES


def test_full_counter_sheets_take_a_page_each_at_true_size(desk):
    # Sixty-three one-inch counters fill a sheet.
    desk.goto(upload(desk, list_file("wwii", unit("m4-sherman", 126))) + "counters/?size=25")
    for paper in PAPERS:
        assert [text.count("#") for text in printed(desk, paper)] == [63, 63]
    (square,) = sizes(desk, ".sheet g > g > rect")
    assert square == pytest.approx((25.4, 25.4), abs=0.7)


def test_choices_redraw_the_counters_and_keep_the_focus(phone):
    phone.goto(upload(phone, list_file("gev", unit("gev", 2))) + "counters/")
    phone.get_by_label("White").focus()
    phone.keyboard.press("ArrowRight")
    expect(phone.locator(".sheet rect[fill='#f0d890']")).to_have_count(2)
    expect(phone.get_by_label("Sand")).to_be_focused()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download sheet 1 as SVG").click()
    assert "#f0d890" in download.value.path().read_text(encoding="utf-8")


def test_text_is_copied_in_the_chosen_form(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.goto(upload(page, list_file("gev", unit("gev", 2)) | {"name": "Ford"}) + "print/")
    page.get_by_role("link", name="Text", exact=True).click()
    page.get_by_label("Markdown").check()
    expect(page.get_by_label("The list as text")).to_have_value(re.compile(r"^\*\*Ford"))
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("**Ford** (Ogre/G.E.V.)")


def test_choices_work_without_javascript(visit):
    page = visit(java_script_enabled=False)
    page.goto(upload(page, list_file("gev", unit("gev")) | {"name": "Ford"}) + "text/")
    page.get_by_label("Markdown").check()
    press(page, "Show")
    expect(page.get_by_label("The list as text")).to_have_value(re.compile(r"^\*\*Ford"))


def test_the_wwii_starters_roster_fits_one_page(desk):
    desk.goto(upload(desk, listfile.dumps(registry.game("wwii").starter, shipped("wwii"))) + "print/")
    assert [len(printed(desk, paper)) for paper in PAPERS] == [1, 1]


def test_a_short_text_prints_on_one_page(desk):
    desk.goto(upload(desk, list_file("gev", unit("gev"))) + "text/")
    assert len(printed(desk, "A4")) == 1


def test_the_print_button_prints(desk):
    desk.goto("/games/gev/reference/")
    desk.evaluate("addEventListener('beforeprint', () => { document.title = 'Printing'; })")
    press(desk, "Print")
    expect(desk).to_have_title("Printing")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_on_a_phone(visit, scheme):
    page = visit(320, color_scheme=scheme)
    url = upload(page, AWKWARD)
    for path in ("print/", "cards/", "counters/", "reference/", "text/"):
        page.goto(url + path)
        expect_accessible(page)
    page.goto("/games/gev/reference/")
    expect_accessible(page)


def test_a_phones_roster_starts_with_its_units(phone):
    phone.goto(upload(phone, listfile.dumps(registry.game("gev").starter, shipped("gev"))) + "print/")
    assert phone.locator(".entry").first.bounding_box()["y"] < 260
    expect(phone.locator(".entry").nth(3)).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("link", name="Roster")).to_have_attribute("aria-current", "page")


def test_the_narrowest_phone_clips_neither_an_ogres_record_sheet_nor_a_long_name(visit):
    page = visit(320)
    named = {"name": LONG_NAME}
    url = upload(page, list_file("gev", unit("ogre-mk-5"), unit("micv", 1, unit("infantry") | named) | named) | named)
    clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.textContent)"
    for path in ("print/", "cards/"):
        page.goto(url + path)
        expect(page.get_by_text("Antipersonnel gun 1/1 D1")).to_be_visible()
        assert page.locator("html, .entry, .scroll, .deck article").evaluate_all(clipped) == []
