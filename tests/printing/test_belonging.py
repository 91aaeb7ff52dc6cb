"""Every piece says where it belongs."""

import pytest
from django.utils.html import strip_tags

from armybuilder.printing.counters import COLOURS, SIZES, Counters
from armybuilder.printing.printed_units import units_of
from tests.printing.awkward import TWO_PLATOONS
from tests.support import check, list_file, report_of, unit

#: The squad of each base of TWO_PLATOONS, from #1 on.
SQUADS = ["A1", "A2", "A3", *(squad for squad in ("A1", "A2", "A3", "A4", "B1", "B2", "C1", "C2") for _ in range(2))]


def holders_on_counters(report):
    return [(chit.label, chit.holder) for chit in Counters(report, SIZES["16"], COLOURS["white"]).chits]


def words(client, saved, page):
    return " ".join(strip_tags(client.get(saved.get_absolute_url() + page).text).split())


def test_platoons_have_letters_and_squads_have_their_platoons_letter_and_a_number():
    formations = [each for each in units_of(report_of(TWO_PLATOONS)) if not each.numbers and not each.minor]
    assert [(each.span, each.place) for each in formations] == [
        ("A", ""),
        ("A1–A3", "In 1st Platoon (A)"),
        ("A4", "In 1st Platoon (A)"),
        ("B–C", ""),
        ("B1–B2, C1–C2", "2 in each Militia (B–C)"),
    ]


@pytest.mark.parametrize("page", ["print/", "cards/"])
def test_each_base_names_its_squad_and_platoon(save, client, page):
    text = words(client, save(TWO_PLATOONS), page)
    for number, squad in enumerate(SQUADS, 1):
        assert squad == "A4" or f"#{number} in {squad} " in text
    assert text.count("In Command (A4) of 1st Platoon (A)") == 2


def test_each_bases_counter_names_its_squad(save, client):
    expected = [(f"#{number}", f"in {squad}") for number, squad in enumerate(SQUADS, 1)]
    assert holders_on_counters(report_of(TWO_PLATOONS)) == expected
    assert words(client, save(TWO_PLATOONS), "counters/").count("in C2") == 2


def test_a_stands_counter_names_its_carrier():
    report = check("wwii", unit("m3-halftrack", 2, unit("inf", 3)))
    assert holders_on_counters(report) == [("#1", ""), ("#2", ""), ("#3–5", "in 1"), ("#6–8", "in 2")]


def test_a_gun_has_no_boxes_and_still_names_what_tows_it(save, client):
    raw = list_file("wwii", unit("willys-jeep", 2, unit("37-mm-m3-at-gun")))
    for page in ("print/", "cards/"):
        assert "Towed by each Willys Jeep #1–2: #3 towed by #1, #4 towed by #2" in words(client, save(raw), page)
    assert holders_on_counters(report_of(raw))[2:] == [("#3", "tow 1"), ("#4", "tow 2")]


def test_letters_go_on_past_z_and_a_long_run_of_holders_shows_only_its_pattern():
    platoons, squads, *_ = units_of(check("stargrunt", unit("platoon", 28, unit("squad", 1, unit("base")))))
    assert platoons.span == "A–AB"
    assert squads.span.endswith("K1, L1, and so on")


def test_a_heading_parts_a_name_from_what_it_goes_by_and_leaves_a_count_for_each_holder_to_its_place(save, client):
    text = words(client, save(TWO_PLATOONS), "print/")
    bases = ("FP in each Base 1 · #1–3 In each", "Base 2 · #4–9 2 in each")
    for heading in ("1st Platoon · A ", "3 × Squad 1 · A1–A3", *bases):
        assert heading in text


def test_squads_and_bases_have_their_platoons_dice_on_their_cards_and_not_on_the_roster(save, client):
    saved = save(TWO_PLATOONS)
    # The elite platoon has two entries of squads and four of bases; the militia has one of each.
    cards = words(client, saved, "cards/")
    assert (cards.count("Quality d12 Armour d10"), cards.count("Quality d6 Armour d6")) == (7, 3)
    roster = words(client, saved, "print/")
    assert roster.count("Quality d") == 2
    assert "Its weapons reach 24″" in roster
