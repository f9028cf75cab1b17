from fractions import Fraction

import pytest

from pbpsite.dice.expressions import evaluate
from pbpsite.dice.notation import NotationError, parse, parse_amount
from pbpsite.dice.numbers import half_up, number_text
from pbpsite.dice.rolling import Roller, roll
from pbpsite.dice.sources import FixedDice
from pbpsite.dice.wording import CUT_SHORT, explain, roll_text


def rolled(text, faces):
    dice = FixedDice(faces)
    result = roll(parse(text), dice)
    dice.finish()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    [
        ("1d20+5", [10], [15]),
        ("1D20 + 5", [10], [15]),
        ("D20−2", [10], [8]),
        ("1d20+-3", [10], [7]),
        ("-1d4+5", [3], [2]),
        ("2d6×2", [3, 4], [14]),
        ("1+2*1d6-4/2-1", [5], [8]),
        ("d%", [100], [100]),
        ("4dF", [1, 2, 3, 3], [1]),
        ("4dF=-1", [1, 2, 1, 3], [2]),
        ("(1d20+6)/2", [13], [Fraction(19, 2)]),
        ("1d6/3*3", [1], [1]),
        ("1d6*1.1", [3], [Fraction(33, 10)]),
        ("round((1d20+14)/4)", [12], [7]),
        ("floor(-1d6/2); ceil(1d6/2)", [3, 3], [-2, 2]),
        ("4d6k3", [6, 5, 3, 1], [14]),
        ("4d6d1", [6, 5, 3, 1], [14]),
        ("4d6dh", [6, 5, 3, 1], [9]),
        ("2d20kl1+1", [17, 4], [5]),
        ("3d6kh2", [5, 3, 3], [8]),
        ("2d6kh3", [5, 3], [8]),
        ("2d6!", [6, 2, 3], [11]),
        ("2d10!>=9", [9, 10, 1, 8], [28]),
        ("2d6!k2", [6, 2, 3], [9]),
        ("2d6!!k1", [6, 2, 3], [8]),
        ("3d10o10k2", [10, 4, 2, 9], [23]),
        ("2d6r1", [1, 1, 4, 2], [6]),
        ("2d6ro<=2", [2, 1, 5], [6]),
        ("2d6!r1", [1, 6, 1, 3], [10]),
        ("5d10>=7", [7, 6, 10, 1, 9], [3]),
        ("3d6k2<=2", [1, 2, 5], [1]),
        ("2d10!=10>=7", [10, 7, 2], [2]),
        ("1d20+3 adv", [4, 15], [18]),
        ("1d4+1d20 DIS", [2, 4, 15], [6]),
        ("2#1d6+1", [2, 5], [3, 6]),
        ("1d20+5; 2d6", [10, 1, 2], [15, 3]),
        ("1d20 adv, 2#1d20", [1, 2, 3, 4], [2, 3, 4]),
        ("1d20+1 [dex] +4 [skill]", [9], [14]),
        ("1d8 (fire) + 1d4 (cold) + 2", [6, 3], [11]),
        ("5d6 drop the lowest 2", [1, 2, 3, 4, 5], [12]),
        ("2d20 keep highest + 1", [4, 15], [16]),
        ("4d6 kh3", [6, 5, 3, 1], [14]),
        ("1d20+2 with disadvantage", [4, 15], [6]),
        ("1d12 plus 4 minus 1d4", [7, 2], [9]),
        ("!r 1d12+1", [7], [8]),
        ("[[1d6+1]]*2", [3], [8]),
        ("[ROLL]2d4[/ROLL]", [3, 1], [4]),
        ("3d6mi3", [1, 3, 5], [11]),
        ("min(1d20, 1d20, 12)+abs(1d4-3)", [15, 14, 1], [14]),
        ("(1+2)d4", [1, 2, 3], [6]),
        ("1d20>=15", [16], [1]),
    ],
)
def test_known_faces_give_known_totals(text, faces, totals):
    result = rolled(text, faces)
    assert result.totals == totals
    assert [face for _, face in result.drawn] == faces


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("4d6k3", "4d6kh3"),
        ("d20 + 3 adv", "2d20kh1+3"),
        ("6 # 4D6d1, d%", "6#4d6dl1; 1d100"),
        ("3d10k2o10", "3d10!!>=10kh2"),
        ("５Ｄ１０\u00a0≥\u00a0７", "5d10>=7"),
        ("( 2d6 – 1 ) * 3 ÷ 2", "(2d6-1)×3/2"),
        ("5d10>=7!", "5d10!=10>=7"),
        ("6#\u20604d6", "6#4d6"),
    ],
)
def test_every_spelling_is_understood_in_one_way(text, understood):
    assert parse(text).understood == understood


@pytest.mark.parametrize(
    "label",
    [
        "plunge at the ogre",
        "kick",
        "Dodge, then run; 2 steps",
        "disarm",
        "advance",
        "round two",
        "(Zoë hides)",
        "火球！",
    ],
)
def test_words_after_a_space_are_the_whole_label(label):
    notation = parse(f"1d20 {label} ")
    assert (notation.understood, notation.label) == ("1d20", label)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1d20+2 - Stealth", "Stealth"),
        ("1d20+2 – 2nd try", "2nd try"),
        ("1d20+2: Stealth", "Stealth"),
        ("1d20+2 # Stealth", "Stealth"),
        ("1d20+2 3rd arrow", "3rd arrow"),
        ("1d20+2 plus ultra", "plus ultra"),
        ("1d20+2 vs the troll", "vs the troll"),
        ("1d20+2 [Stealth]", "[Stealth]"),
        ("Stealth 1d20+2", "Stealth"),
        ("Round 2: 1d20+2", "Round 2"),
        ("Dodge - 1d20+2", "Dodge"),
        ("/r Zoë hides [[1d20+2]]", "Zoë hides"),
    ],
)
def test_a_label_can_come_first_or_follow_a_mark(text, label):
    notation = parse(text)
    assert (notation.understood, notation.label) == ("1d20+2", label)


@pytest.mark.parametrize(
    ("text", "face", "outcome"),
    [
        ("1d20+5 vs 15", 10, "success vs 15"),
        ("1d20+5 vs DC 15 climb", 9, "failure vs 15"),
        ("1d20+5>=15", 10, "success vs 15"),
        ("1d20+5 vs <=15", 11, "failure vs <=15"),
        ("1d20+5 {Miss; 7: Weak hit; 10: Strong hit}", 1, "Miss"),
        ("1d20+5 {Miss; 7: Weak hit; 10: Strong hit}", 4, "Weak hit"),
        ("1d20+5 {Miss; 7: Weak hit; 10: Strong hit}", 5, "Strong hit"),
    ],
)
def test_an_outcome_stands_beside_the_usual_total(text, face, outcome):
    for spelling in (text, parse(text).understood):
        assert roll_text(rolled(spelling, [face])) == f"1d20+5: {face} = {face + 5} ({outcome})"


def test_a_name_is_understood_as_its_value_so_that_the_receipt_needs_no_sheet():
    notation = parse("sleight of hand+2d6-ÉLAN picks it", {"Sleight of Hand": 3, "Élan": -1, "Str": 9})
    assert (notation.understood, notation.label) == ("3[Sleight of Hand]+2d6-(-1)[Élan]", "picks it")
    assert notation.values == (("Sleight of Hand", 3), ("Élan", -1))
    assert rolled(notation.understood, [2, 2]).totals == [8]


@pytest.mark.parametrize("text", ["1d20 attack + Str", "1d20 - Str"])
def test_a_name_that_might_be_meant_as_a_number_is_not_left_in_the_label(text):
    with pytest.raises(NotationError, match="Str"):
        parse(text, {"Str": 2})


def test_a_label_can_follow_advantage():
    notation = parse("１d20\u200b+3 adv Sneak attack")
    assert (notation.understood, notation.label) == ("2d20kh1+3", "Sneak attack")


def test_dropped_and_rerolled_dice_are_kept_for_show():
    (result,) = rolled("3d6r1k2", [1, 4, 2, 6]).results
    assert [(die.sides, die.value, die.rerolled, die.kept) for die in result.dice] == [
        (6, 4, (1,), True),
        (6, 2, (), False),
        (6, 6, (), True),
    ]


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d20kh1+5", [12, 18], "2d20kh1+5: 12, 18 = 23"),
        ("2d6mi2", [1, 4], "2d6mi2: 1→2, 4 = 6"),
        ("2d6r1!", [1, 6, 2, 3], "2d6r=1!: 1→6!, 2, 3 = 11"),
        ("1d10!!; 2dF/3", [10, 4, 1, 2], "1d10!!: 10+4 = 14; 2dF/3: -1, 0 = -1/3"),
    ],
)
def test_the_text_shows_every_face(text, faces, expected):
    assert roll_text(rolled(text, faces)) == expected


def test_a_roll_stands_and_says_so_after_2000_extra_dice():
    result = roll(parse("2#1d6!"), lambda sides: 6)
    assert result.totals == [6 * 2001, 6]
    assert roll_text(result).endswith(CUT_SHORT)
    assert not rolled("1d6!", [6] * 2000 + [1]).cut_short


def test_notation_is_explained_in_words():
    assert explain(parse("4d6ro<=2d1")) == [
        "4d6ro<=2dl1: roll four 6-sided dice, reroll 2 or less once, drop the lowest."
    ]


@pytest.mark.parametrize("text", ["1d20 attack vs 15", "1d20 attack adv"])
def test_notation_that_fell_into_the_label_is_pointed_out(text):
    assert "part of the label" in explain(parse(text))[-1]


@pytest.mark.parametrize(
    ("text", "faces", "amount"), [("12", [], 12), ("+7/2", [], 3.5), ("2d6-1", [1, 4], 4)]
)
def test_an_amount_needs_no_dice(text, faces, amount):
    assert evaluate(parse_amount(text).tree, Roller(FixedDice(faces)).pool) == amount


@pytest.mark.parametrize(
    ("value", "rounded"), [("5/2", 3), ("7/2", 4), ("-5/2", -2), ("7/3", 2), ("-8/3", -3)]
)
def test_halves_round_up(value, rounded):
    assert half_up(Fraction(value)) == rounded


@pytest.mark.parametrize("text", ["0", "100", "-0.5", "9.25", "0.000001", "10/3", "-1/128"])
def test_numbers_are_written_exactly(text):
    assert number_text(Fraction(text)) == text
