import pytest

from units.rules import names


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Brummbär", "brummbar"),
        ("T-34/85", "t3485"),
        ("Großtraktor", "grosstraktor"),
        ("Łódź Ørn", "lodzorn"),
        ("КВ-1", "кв1"),
        ("?!", ""),
    ],
)
def test_folding_drops_case_accents_punctuation_and_spaces(text, folded):
    assert names.folded(text) == folded


def test_a_match_has_every_word_in_any_order():
    assert names.matches("85 T-34", "t3485")
    assert names.matches("", "t3485")
    assert not names.matches("t34 76", "t3485")


def test_two_spellings_of_a_persons_name_are_the_same_name():
    assert names.same_name("Zoë O'Neil") == names.same_name("zoe oneil")
    assert names.same_name("Zoe A") != names.same_name("Zoe B")


def test_names_with_no_letters_are_told_apart():
    assert names.same_name("🐻") != names.same_name("🦊")


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("Panzer IV H", ["panzer 4 h", "pz iv h", "pz 4 h"]),
        ("Tiger II", ["tiger 2"]),
        ("17-pounder", ["17 pdr"]),
        ("T-34/85", []),
    ],
)
def test_a_vehicle_has_each_other_spelling_once(name, others):
    assert names.spellings(name) == others


def test_ways_to_write_one_vehicle_are_alike():
    assert names.likeness("T-34-85") == names.likeness("T-34/85")
    assert names.likeness("PzKpfw IV Ausf. H") == names.likeness("Panzer 4 H")
    assert names.likeness("Tiger I") != names.likeness("Tiger II")


def test_unaccented_text_keeps_its_spacing_and_loses_what_cannot_be_seen():
    assert names.unaccented("\ufeffGröße \u200b (mm)") == "grosse  (mm)"


def test_folded_words_keep_their_punctuation_and_one_space_between():
    assert names.folded_words("  T-34/85 \t Late ") == "t-34/85 late"
    assert names.folded_words("Kübelwagen\u00a0Typ  82") == "kubelwagen typ 82"
    # Unlike `folded`. The keys of items already imported depend on it.
    assert names.folded_words("Ørn") == "ørn"
