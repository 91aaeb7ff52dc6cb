"""The expected numbers are worked from docs/printing.md, "Numbers and tick boxes"."""

from tests.support import check, unit
from units.rules.pieces import numbered


def numbers(report):
    return [list(each.numbers) for each in numbered(report)]


def holder_numbers(each):
    return [each.holder_number(index) for index in range(each.line.piece.copies)]


def test_an_empty_list_has_nothing_to_number():
    assert numbered(check("gev")) == []


def test_pieces_are_numbered_in_reading_order_with_counts_multiplied_out():
    report = check("gev", unit("micv", 2, unit("infantry", 3)), unit("heavy-tank"))
    assert [each.line.entry.unit for each in numbered(report)] == ["micv", "infantry", "heavy-tank"]
    assert numbers(report) == [[1, 2], [3, 4, 5, 6, 7, 8], [9]]


def test_ammunition_has_no_numbers_and_leaves_no_gap():
    report = check("gev", unit("heavy-tank"), unit("spare-light-missiles", 5), unit("light-tank"))
    assert numbers(report) == [[1], [], [2]]
    assert numbers(check("ground-war", unit("orbital-missile", 2), unit("tanks"))) == [[], [1]]


def test_a_unit_that_the_catalogue_lacks_keeps_its_numbers():
    assert numbers(check("gev", unit("no-such-tank", 2), unit("heavy-tank"))) == [[1, 2], [3]]


def test_passengers_fill_each_carrier_in_turn():
    carriers, squads = numbered(check("gev", unit("micv", 2, unit("infantry", 3))))
    assert carriers.holder is None
    assert holder_numbers(carriers) == [None, None]
    assert squads.holder is carriers
    assert holder_numbers(squads) == [1, 1, 1, 2, 2, 2]


def test_a_lone_carrier_has_its_number_too():
    _, _, squads = numbered(check("gev", unit("heavy-tank"), unit("micv", 1, unit("infantry", 2))))
    assert holder_numbers(squads) == [2, 2]


def test_a_holder_is_the_line_just_above_at_any_depth():
    load = (unit("vehicles", 2, unit("infantry-squad", 2)), unit("tanks"))
    ships, trucks, squads, tanks = numbered(check("ground-war", unit("ships", 2, *load)))
    assert list(trucks.numbers) == [3, 4, 5, 6]
    assert holder_numbers(trucks) == [1, 1, 2, 2]
    assert holder_numbers(squads) == [3, 3, 4, 4, 5, 5, 6, 6]
    assert tanks.holder is ships
    assert list(tanks.numbers) == [15, 16]
    assert holder_numbers(tanks) == [1, 2]


def test_in_stargrunt_a_piece_is_a_base():
    report = check("stargrunt", unit("platoon", 1, unit("squad", 2, unit("base", 2, unit("advanced-rifle", 2)))))
    assert numbers(report) == [[], [], [1, 2, 3, 4], []]
    _, squads, bases, soldiers = numbered(report)
    assert bases.holder is squads
    assert holder_numbers(bases) == [None, None, None, None]
    assert holder_numbers(soldiers) == [1, 1, 2, 2, 3, 3, 4, 4]
