"""Unit cards."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.printing import deck, lettering
from armybuilder.printing.printed_units import units_of
from tests.printing.awkward import AWKWARD, GUNSHIP, NAMES, NOTE
from tests.support import check, list_file, report_of, shipped, unit
from units.rules import registry
from units.rules.evaluation import evaluate


def dealt(report, index=0):
    return deck.cards_of(units_of(report)[index])


def test_a_plain_unit_has_one_card_in_large_type():
    (card,) = dealt(check("gev", unit("heavy-tank", 3)))
    assert (card.title, card.unit.span) == ("3 × Heavy Tank", "#1–3")
    assert card.zoom > 100


def test_a_long_note_runs_on_to_more_cards_and_loses_no_character():
    cards = dealt(check("gev", unit("heavy-tank") | {"notes": NOTE}))
    assert len(cards) > 1
    assert "".join(block.text for card in cards for block in card.blocks).endswith(NOTE)


@pytest.mark.parametrize("ogre", [item.key for item in shipped("gev").of_kind("ogre")])
def test_each_ogre_has_one_record_sheet_with_all_its_boxes(ogre):
    stats = shipped("gev").units[ogre].stats
    weapons = ("main_batteries", "secondary_batteries", "antipersonnel", "missiles", "missile_racks")
    boxes = sum(stats[part] for part in (*weapons, "internal_missiles", "treads"))
    cards = dealt(check("gev", unit(ogre, 2)))
    assert [(card.unit.span, card.unit.price) for card in cards] == [
        (number, f"{stats['armour_units']} AU") for number in ("#1", "#2")
    ]
    for card in cards:
        assert sum(track.boxes for block in card.blocks for copy in block.ticks for track in copy.tracks) == boxes


@pytest.mark.parametrize("game", registry.games().values(), ids=registry.games())
def test_each_entry_of_a_starter_list_has_one_card(game):
    units = units_of(evaluate(game.starter, shipped(game.key)))
    assert {len(deck.cards_of(each)) for each in units if not each.minor} == {1}


def test_a_loaded_helicopter_has_one_card():
    assert len(dealt(check("gev", unit("helicopter", 2, unit("marines"), **GUNSHIP)))) == 1


def test_a_long_name_is_whole_on_the_first_card():
    assert dealt(report_of(AWKWARD))[0].title == NAMES[0]


def test_soldiers_are_named_on_their_bases_card_and_have_none_of_their_own(save, client):
    base = unit("base", 2, unit("advanced-rifle-gl", 4))
    saved = save(list_file("stargrunt", unit("platoon", 1, unit("squad", 1, base))))
    page = client.get(f"{saved.get_absolute_url()}cards/").context
    assert {card.unit.line.name for card in page["cards"]} == {"Platoon", "Squad 1", "Base 1"}
    assert any(block.text.startswith("Each holds 4 × Advanced Rifle") for block in page["cards"][-1].blocks)


def test_a_very_long_list_is_dealt_in_several_print_jobs(save, client):
    url = f"{save(list_file('gev', *[unit('gev')] * 100)).get_absolute_url()}cards/"
    first, second = client.get(url), client.get(url, {"page": 2})
    assert "too long to print in one go" in first.text
    spans = [card.unit.span for answer in (first, second) for card in answer.context["cards"]]
    assert spans == [f"#{number}" for number in range(1, 101)]


def test_long_notes_make_print_jobs_of_fewer_units():
    units = units_of(check("gev", *[unit("gev") | {"notes": "a\n" * 5000}] * 3))
    assert [len(job) for job in deck.jobs(units)] == [1, 1, 1]


@given(st.text(st.sampled_from("iW 雷\ń")), st.integers(2, 30))
def test_wrapping_keeps_every_character_and_no_line_is_too_wide(text, room):
    lines = lettering.wrapped(text, room)
    assert "".join(lines) == text
    assert all(lettering.width(line.rstrip()) <= room + 1e-9 for line in lines)


def test_every_ogres_sheet_has_the_same_type_and_it_is_not_the_smallest():
    (zoom,) = {dealt(check("gev", unit(item.key)))[0].zoom for item in shipped("gev").of_kind("ogre")}
    assert zoom > 100


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Bazooka or PIAT Team", "Bazooka or PIAT…"),
        ("A Panzerkampfwagenabteilung", "A Panzerkampfwag…"),
        ("A B", "A B"),
    ],
)
def test_a_name_is_shortened_by_whole_words_unless_little_would_be_left(name, short):
    assert lettering.shortened_by_words(name, 11.2) == short
