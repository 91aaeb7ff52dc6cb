"""Counter sheets and markers."""

import re
from xml.etree import ElementTree

import pytest

from armybuilder.printing import counter_svg
from armybuilder.printing.counters import COLOURS, SIZES, Counters
from tests.support import check, list_file, shipped, unit
from units.rules.wwii import markers
from units.rules.wwii.vehicle import vehicle

SVG = "{http://www.w3.org/2000/svg}"


def drawn(report, size="16", colour="white"):
    counters = Counters(report, SIZES[size], COLOURS[colour])
    return [ElementTree.fromstring(counter_svg.sheet(counters, n + 1)) for n in range(len(counters.sheets))]


def texts(*sheets):
    return [text.text for sheet in sheets for text in sheet.iter(f"{SVG}text")]


def wwii(test):
    """The key of a vehicle that passes."""
    catalogue = shipped("wwii")
    return next(
        key for key, item in catalogue.units.items() if item.kind != "infantry" and test(vehicle(item, catalogue))
    )


def squad(one_shot):
    return next(item.key for item in shipped("wwii").of_kind("infantry") if item.stats["one_shot"] == one_shot)


def test_numbers_run_on_from_sheet_to_sheet_with_counts_multiplied_out():
    sheets = drawn(check("gev", unit("micv", 20, unit("infantry", 3)), unit("spare-light-missiles", 4)), "25")
    assert len(sheets) == 2
    assert [text for text in texts(*sheets) if text.startswith("#")] == [f"#{n}" for n in range(1, 81)]


@pytest.mark.parametrize(("size", "inches"), [("13", 1 / 2), ("16", 5 / 8), ("19", 3 / 4), ("25", 1)])
def test_a_full_sheet_is_true_size_with_a_mark_for_every_cut_and_fits_both_papers(size, inches):
    sheet = drawn(check("gev", unit("gev", 300)), size)[0]
    width, height = (float(sheet.get(side).removesuffix("mm")) for side in ("width", "height"))
    assert sheet.get("viewBox") == f"0 0 {width:g} {height:g}"
    assert width <= 210 - 14
    assert height <= 11 * 25.4 - 14
    squares = sheet.find(f"{SVG}g")
    places = [[float(n) for n in re.findall(r"[\d.]+", square.get("transform"))] for square in squares]
    assert float(squares[0].find(f"{SVG}rect").get("width")) * places[0][2] == pytest.approx(inches * 25.4, abs=0.01)
    cuts = sheet.find(f"{SVG}path").get("d")
    assert all(f"M{x:g} 1v3" in cuts and f"M1 {y:g}h3" in cuts for x, y, _ in places)


@pytest.mark.parametrize("colour", COLOURS.values())
def test_every_colour_is_legible_in_black_and_white(colour):
    def grey(code):
        red, green, blue = bytes.fromhex(code[1:])
        return (0.299 * red + 0.587 * green + 0.114 * blue) / 255

    assert abs(grey(colour.ground) - grey(colour.ink)) > 0.7


def test_a_name_stays_text():
    (sheet,) = drawn(check("gev", unit("gev") | {"name": '<a>&"'}))
    assert '<a>&"' in texts(sheet)


def test_each_stand_gets_the_casualty_markers_that_it_can_use():
    # Seven squads are two full stands and a lone squad; each of two carriers has a stand of two.
    carrier = unit(wwii(lambda each: each.stats["carries"] >= 3), 2, unit(squad(False), 2))
    force = check("wwii", unit(squad(False), 7), carrier).force
    assert markers.needed(force) == {markers.TWO_LEFT: 2 + 2, markers.ONE_LEFT: 3 + 2}


def test_a_stand_is_one_counter_and_never_spans_two_carriers():
    (sheet,) = drawn(check("wwii", unit("inf", 7), unit("m3-halftrack", 2, unit("inf", 2))))
    labels = [text for text in texts(sheet) if text.startswith("#")]
    assert labels == ["#1–3", "#4–6", "#7", "#8", "#9", "#10–11", "#12–13"]


def test_rockets_headquarters_and_panzerfausts_each_get_a_single_shot_marker():
    rockets, staff = wwii(lambda each: each.gun_class == "rocket"), wwii(lambda each: each.headquarters)
    tank = wwii(lambda each: each.gun_class == "normal")
    (sheet,) = drawn(check("wwii", unit(rockets, 2), unit(staff), unit(squad(True), 3), unit(tank), unit("unheard-of")))
    words = texts(sheet)
    assert (words.count("Single"), words.count("squads left"), words.count("squad left")) == (6, 1, 1)


def test_a_game_without_markers_gets_none():
    assert Counters(check("gev", unit("infantry", 3)), SIZES["16"], COLOURS["white"]).markers == []


def test_a_sheet_downloads_as_svg_in_the_chosen_colour(save, client):
    url = f"{save(list_file('gev', unit('gev', 2))).get_absolute_url()}counters/"
    assert f'href="{url}1.svg?colour=red"' in client.get(url, {"colour": "red"}).text
    answer = client.get(f"{url}1.svg", {"colour": "red"})
    assert answer["Content-Type"] == "image/svg+xml"
    assert answer["Content-Disposition"].startswith("attachment")
    assert len(ElementTree.fromstring(answer.content).findall(f".//{SVG}rect[@fill='{COLOURS['red'].ground}']")) == 2
    assert [client.get(f"{url}{number}.svg").status_code for number in (0, 2)] == [404, 404]


def test_twenty_thousand_pieces_come_a_few_sheets_at_a_time(save, client):
    url = f"{save(list_file('gev', *[unit('gev', 1000)] * 20)).get_absolute_url()}counters/"
    assert client.get(url).text.count('class="sheet"') == 4
    assert ">#20000<" in client.get(url, {"page": 999}).text


def test_an_ogres_counter_gives_its_mark_once_and_a_teams_has_its_whole_name(save, client):
    ogres = save(list_file("gev", unit("ogre-doppelsoldner"), unit("ogre-mk-5")))
    page = client.get(f"{ogres.get_absolute_url()}counters/").text
    assert (page.count("Doppelsoldner"), page.count("Mk V")) == (1, 1)
    team = next(item for item in shipped("wwii").units.values() if item.name == "Bazooka or PIAT Team")
    assert team.name in client.get(f"{save(list_file('wwii', unit(team.key))).get_absolute_url()}counters/").text
