"""The order of the standings. Every expected value is worked out in a comment from the rules in docs/rounds.md."""

from fractions import Fraction

from armybuilder.clubs.models import Entrant
from armybuilder.clubs.rounds import tiebreaks
from armybuilder.clubs.rounds.history import History
from armybuilder.clubs.rounds.standings import Placing, standings

from .league import claimed, paired, seat


def table(event):
    """Each line is: place, player, points, score for less against, and opponents' mean points."""
    lines = []
    for placing in standings(History(event)):
        place = f"{placing.place}=" if placing.shares_place else str(placing.place)
        lines.append((place, str(placing.entrant), placing.points, placing.score_difference, placing.opponents_mean))
    return lines


def records(event):
    return {str(each.entrant): (each.wins, each.draws, each.losses) for each in standings(History(event))}


def play(event, *games, bye=None):
    """A round. Each game is two players, the outcome and perhaps two scores."""
    pairings = paired(event, *(game[:2] for game in games), bye=bye)
    for pairing, game in zip(pairings, games, strict=False):
        claimed(pairing, *game[2:])


def test_points_outrank_the_score_and_a_draw_is_worth_one(event):
    ann, bob, cat, dan = seat(event, "Ann", "Bob", "Cat", "Dan").values()
    play(event, (ann, bob, "second", 0, 1), (cat, dan, "draw", 50, 10))
    # Bob won: 3 points. Cat and Dan drew: 1 each, and Cat's 50 - 10 = 40 does not lift her over Bob's 1.
    # Ann's -1 is better than Dan's -40, but she has no point. Each mean is the one opponent's points.
    assert table(event) == [
        ("1", "Bob", 3, 1, 0),
        ("2", "Cat", 1, 40, 1),
        ("3", "Dan", 1, -40, 1),
        ("4", "Ann", 0, -1, 3),
    ]
    assert records(event) == {"Bob": (1, 0, 0), "Cat": (0, 1, 0), "Dan": (0, 1, 0), "Ann": (0, 0, 1)}


def test_level_on_points_the_difference_decides_and_not_the_score_for(event):
    ann, bob, cat, dan = seat(event, "Ann", "Bob", "Cat", "Dan").values()
    play(event, (ann, bob, "first", 30, 25), (cat, dan, "first", 8, 0))
    # Ann scored more than Cat, but 30 - 25 = 5 is less than 8 - 0 = 8. Bob's -5 is then better than Dan's -8.
    assert table(event) == [
        ("1", "Cat", 3, 8, 0),
        ("2", "Ann", 3, 5, 0),
        ("3", "Bob", 0, -5, 3),
        ("4", "Dan", 0, -8, 3),
    ]


def test_level_on_points_and_difference_the_opponents_mean_decides(event):
    ann, bob, cat, dan, eve, fay = seat(event, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay").values()
    play(event, (ann, bob, "first", 10, 0), (cat, dan, "first", 10, 0), (eve, fay, "first", 10, 0))
    play(event, (ann, cat, "first", 10, 0), (eve, bob, "first", 10, 0), (dan, fay, "first", 10, 0))
    # Ann and Eve have 6 and +20, Cat and Dan 3 and 0, Bob and Fay 0 and -20.
    # Ann met Bob and Cat: (0 + 3) / 2.  Eve met Fay and Bob: 0.
    # Cat met Dan and Ann: (3 + 6) / 2.  Dan met Cat and Fay: (3 + 0) / 2.
    # Bob met Ann and Eve: (6 + 6) / 2.  Fay met Eve and Dan: (6 + 3) / 2.
    assert table(event) == [
        ("1", "Ann", 6, 20, Fraction(3, 2)),
        ("2", "Eve", 6, 20, 0),
        ("3", "Cat", 3, 0, Fraction(9, 2)),
        ("4", "Dan", 3, 0, Fraction(3, 2)),
        ("5", "Bob", 0, -20, 6),
        ("6", "Fay", 0, -20, Fraction(9, 2)),
    ]


def test_the_difference_outranks_the_opponents_mean(event):
    ann, bob, cat, dan, eve, fay = seat(event, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay").values()
    play(event, (ann, bob, "first", 10, 0), (cat, dan, "first", 10, 0), (eve, fay, "first", 11, 0))
    play(event, (ann, cat, "first", 10, 0), (eve, bob, "first", 10, 0), (dan, fay, "first", 10, 0))
    # As above, but Eve has 11 + 10 = 21 to Ann's 20, so Ann's stronger opponents do not count.
    assert table(event)[:2] == [("1", "Eve", 6, 21, 0), ("2", "Ann", 6, 20, Fraction(3, 2))]


def test_level_on_everything_players_share_a_place_and_the_next_is_skipped(event):
    zoe, bob, ann, dan, eve, fay = seat(event, "Zoe", "Bob", "ann", "Dan", "Eve", "Fay").values()
    play(event, (zoe, bob, "first", 12, 2), (ann, dan, "first", 10, 0), (eve, fay, "first", 3, 0))
    # Zoe and ann each have 3 points, +10 and an opponent on 0. Two are ahead of Eve, so she is third.
    # Bob and Dan each have 0 points, -10 and an opponent on 3, behind four others.
    assert [line[:2] for line in table(event)] == [
        ("1=", "ann"),
        ("1=", "Zoe"),
        ("3", "Eve"),
        ("4", "Fay"),
        ("5=", "Bob"),
        ("5=", "Dan"),
    ]


def test_a_bye_is_a_win_with_no_score_and_no_opponent(event):
    ann, bob, cat = seat(event, "Ann", "Bob", "Cat").values()
    play(event, (ann, bob, "first", 10, 4), bye=cat)
    assert table(event) == [("1", "Ann", 3, 6, 0), ("2", "Cat", 3, 0, 0), ("3", "Bob", 0, -6, 3)]
    play(event, (ann, cat, "first", 5, 3), bye=bob)
    # Ann: 6 points, 6 + 2 = 8, and opponents whose byes gave them 3 each.
    # Cat and Bob each met only Ann, so their mean is 6 / 1 and not 6 / 2.
    assert table(event) == [("1", "Ann", 6, 8, 3), ("2", "Cat", 3, -2, 6), ("3", "Bob", 3, -6, 6)]
    assert records(event)["Cat"] == (1, 0, 1)


def test_the_winner_is_who_the_players_say_whatever_the_scores(event):
    ann, bob, cat, dan = seat(event, "Ann", "Bob", "Cat", "Dan").values()
    play(event, (ann, bob, "first", 2, 9), (cat, dan, "second"))
    # Ann won with 2 - 9 = -7. Dan won with no scores given, which is 0 and so better.
    assert table(event) == [
        ("1", "Dan", 3, 0, 0),
        ("2", "Ann", 3, -7, 0),
        ("3", "Bob", 0, 7, 3),
        ("4", "Cat", 0, 0, 3),
    ]


def test_fractions_are_added_exactly(event):
    ann, bob, cat, dan = seat(event, "Ann", "Bob", "Cat", "Dan").values()
    play(event, (ann, bob, "first", "1/10", 0), (cat, dan, "first", "3/10", 0))
    play(event, (ann, dan, "first", "1/5", 0), (cat, bob, "first", "1/3", "1/3"))
    # Ann's 0.1 + 0.2 is Cat's 0.3 + 0, as it is not in floating point. Bob lost 0.1, and Dan 0.3 + 0.2.
    assert table(event) == [
        ("1=", "Ann", 6, Fraction(3, 10), 0),
        ("1=", "Cat", 6, Fraction(3, 10), 0),
        ("3", "Bob", 0, Fraction(-1, 10), 6),
        ("4", "Dan", 0, Fraction(-1, 2), 6),
    ]


def test_an_opponent_who_is_met_twice_counts_twice_in_the_mean(event):
    ann, bob, cat = seat(event, "Ann", "Bob", "Cat").values()
    play(event, (ann, bob, "first"))
    play(event, (ann, bob, "draw"))
    play(event, (ann, cat, "second"))
    # Bob has 1 point and Cat 3, so Ann's mean is (1 + 1 + 3) / 3.
    assert table(event)[0] == ("1", "Ann", 4, 0, Fraction(5, 3))


def test_one_who_drops_out_keeps_their_place_and_counts_for_their_opponents(event):
    ann, bob, cat, dan, eve = seat(event, "Ann", "Bob", "Cat", "Dan", "Eve").values()
    play(event, (ann, bob, "first", 20, 0), (cat, dan, "first", 5, 0))
    Entrant.objects.filter(pk__in=[ann.pk, eve.pk]).update(left=Entrant.Left.WITHDRAWN)
    play(event, (cat, bob, "draw", 1, 1), bye=dan)
    # Eve left without being paired, so she has no line. Cat: 3 + 1, and met Dan (3) and Bob (1).
    # Ann keeps her 3 and +20, ahead of Dan's 3 and -5. Bob met Ann (3) and Cat (4).
    assert table(event) == [
        ("1", "Cat", 4, 5, 2),
        ("2", "Ann", 3, 20, 1),
        ("3", "Dan", 3, -5, 4),
        ("4", "Bob", 1, -20, Fraction(7, 2)),
    ]


def test_one_who_joins_late_starts_from_nothing(event):
    ann, bob = seat(event, "Ann", "Bob").values()
    play(event, (ann, bob, "first", 7, 3))
    (cat,) = seat(event, "Cat").values()
    # Cat and Bob have no points, and her 0 is better than his -4.
    assert table(event) == [("1", "Ann", 3, 4, 0), ("2", "Cat", 0, 0, 0), ("3", "Bob", 0, -4, 3)]
    play(event, (ann, cat, "second", 0, 1), bye=bob)
    # All have 3. Ann: 4 - 1 = 3. Cat: 1, and her mean is over the one game that she played. Bob: -4.
    assert table(event) == [("1", "Ann", 3, 3, 3), ("2", "Cat", 3, 1, 3), ("3", "Bob", 3, -4, 3)]


NOTHING_YET = [("1=", "Ann", 0, 0, 0), ("1=", "Bob", 0, 0, 0)]
# 3 points to Ann, and 9 - 4 = 5.
ANN_WON = [("1", "Ann", 3, 5, 0), ("2", "Bob", 0, -5, 3)]


def one_game(event):
    (pairing,) = paired(event, tuple(seat(event, "Ann", "Bob").values()))
    return pairing


def test_a_result_counts_before_it_is_confirmed_and_once_when_it_is(event):
    pairing = one_game(event)
    assert table(event) == NOTHING_YET
    claimed(pairing, "first", 9, 4, by="second")
    assert table(event) == ANN_WON
    claimed(pairing, "first", 9, 4, by="first")
    assert table(event) == ANN_WON


def test_a_disputed_result_counts_for_nobody_until_it_is_settled(event):
    pairing = one_game(event)
    claimed(pairing, "first", 9, 4, by="first")
    claimed(pairing, "disputed", by="second")
    assert table(event) == NOTHING_YET
    claimed(pairing, "first", 9, 5, by="second")
    assert table(event) == NOTHING_YET
    claimed(pairing, "first", 9, 4, by="organiser")
    assert table(event) == ANN_WON


def test_a_correction_takes_the_place_of_what_was_agreed_or_settled(event):
    pairing = one_game(event)
    for player in ("first", "second"):
        claimed(pairing, "second", 4, 9, by=player)
    claimed(pairing, "draw", 6, 6)
    assert table(event) == [("1=", "Ann", 1, 0, 1), ("1=", "Bob", 1, 0, 1)]
    claimed(pairing, "first", 9, 4)
    assert table(event) == ANN_WON


def test_a_game_that_was_not_played_gives_no_points_and_no_opponent(event):
    ann, bob, cat = seat(event, "Ann", "Bob", "Cat").values()
    play(event, (ann, bob, "first", 9, 4), bye=cat)
    (pairing,) = paired(event, (cat, bob))
    claimed(pairing, "first", 50, 0, by="first")
    claimed(pairing, "unplayed")
    # Cat has only her bye, and Bob only his game with Ann.
    assert table(event) == [("1", "Ann", 3, 5, 0), ("2", "Cat", 3, 0, 0), ("3", "Bob", 0, -5, 3)]
    assert records(event) == {"Ann": (1, 0, 0), "Cat": (1, 0, 0), "Bob": (0, 0, 1)}
    assert [len(placing.opponents) for placing in standings(History(event))] == [1, 0, 1]


def differences_as_written(*scores):
    placings = [Placing(Entrant(), score_for=Fraction(score)) for score in scores]
    return [line.score_difference.replace("\N{MINUS SIGN}", "-") for line in tiebreaks.written(placings)]


def test_a_difference_has_a_sign_and_two_decimals_unless_it_is_whole():
    assert differences_as_written("25/2", 3, 0, "-1/3") == ["+12.50", "+3", "0", "-0.33"]


def test_differences_that_decide_a_place_never_look_equal():
    # 0.3333 and 0.33 part at the third decimal.
    assert differences_as_written("1/3", "33/100") == ["+0.333", "+0.330"]
    # 12 1/330 is 12.003, and 1/30000 is 0.00003.
    assert differences_as_written("3961/330", 12) == ["+12.003", "+12"]
    assert differences_as_written(0, "-1/30000") == ["0", "-0.00003"]


def test_means_that_decide_a_place_never_look_equal():
    def with_opponents(on_one_point, on_none):
        opponents = [Placing(Entrant(), draws=1)] * on_one_point + [Placing(Entrant())] * on_none
        return Placing(Entrant(), opponents=opponents)

    # 1/12 is 0.0833 and 1/13 is 0.0769: both 0.08.
    lines = tiebreaks.written([with_opponents(1, 11), with_opponents(1, 12)])
    assert [line.opponents_mean for line in lines] == ["0.083", "0.077"]
