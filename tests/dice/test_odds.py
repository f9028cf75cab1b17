from collections import Counter
from fractions import Fraction

import pytest

from pbpsite.dice.chances.fairness import chi_square_tail, fit
from pbpsite.dice.notation import parse
from pbpsite.dice.odds import NoOdds, odds_of
from pbpsite.dice.rolling import roll


def played_out(text, most_dice):
    """The chances found by rolling every sequence of faces, and the chance of the longer ones left out."""
    chances, pending = Counter(), [([], Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        left, asked = faces[::-1], []
        try:
            result = roll(
                parse(text), lambda sides, left=left, asked=asked: asked.append(sides) or left.pop()
            )
        except IndexError:
            if len(faces) < most_dice:
                pending += [([*faces, face + 1], chance / asked[-1]) for face in range(asked[-1])]
        else:
            chances[result.totals[0]] += chance
    return chances, 1 - sum(chances.values())


def test_four_dice_keep_three_has_its_well_known_odds():
    odds = odds_of("6#4d6k3")
    assert (odds.chances[3], odds.chances[18]) == (Fraction(1, 1296), Fraction(21, 1296))
    assert odds.mean == Fraction(15869, 1296)
    assert odds.note == ""


@pytest.mark.parametrize(
    "text",
    [
        "1d20+3 dis",
        "4dF",
        "4d4kl2",
        "4d4dh1",
        "4d4dl3",
        "2d4kh3",
        "3d3ro1k2",
        "4d4k3>=3",
        "3d6<=2",
        "-1d4*1d6/4",
        "round(2d6/4)-ceil(1d4/3)",
    ],
)
def test_odds_equal_those_of_rolling_every_face(text):
    assert (odds_of(text).chances, 0) == played_out(text, 6)


@pytest.mark.parametrize(
    "text",
    [
        "2d4r1",
        "2d4!",
        "2d4!!k1",
        "2d4!k2",
        "2d4!kl1",
        "2d4!dl1",
        "2d4!dh1>=2",
        "2d4!=4>=3",
        "2d4!!=4>=5",
        "1d4ro1!",
    ],
)
def test_odds_of_endless_dice_agree_with_rolling_them(text):
    expected, left_out = played_out(text, 9)
    chances = odds_of(text).chances
    assert sum(chances.values()) == 1
    assert left_out < 0.001
    assert all(abs(chances.get(total, 0) - expected[total]) <= left_out for total in {*chances, *expected})


def test_the_cut_off_of_explosions_is_stated():
    odds = odds_of("1d6!")
    assert (odds.chances[7], max(odds.chances)) == (Fraction(1, 36), 54)
    assert "cut off after 8" in odds.note


@pytest.mark.parametrize(
    "text",
    ["1d1000000", "1000d100", "1d10000*1d10000", "1d1000!>=2", "1000d6k999", "1d1000r<=999", "1d6; 1d8"],
)
def test_what_cannot_be_worked_out_is_refused(text):
    with pytest.raises(NoOdds):
        odds_of(text)


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (36.191, 19, 0.01), (124.342, 100, 0.05)],
)
def test_chi_square_matches_the_tables(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_a_fit_compares_faces_with_an_even_spread():
    result = fit([5, 8, 9, 8, 10, 20])
    assert (result.statistic, result.freedom, result.expected) == (pytest.approx(13.4), 5, 10)
    assert 0.01 < result.p_value < 0.025
    assert fit([7, 7]).p_value == 1


@pytest.mark.parametrize("counts", [[], [50], [4, 5]])
def test_too_few_rolls_give_no_fit(counts):
    assert fit(counts) is None
