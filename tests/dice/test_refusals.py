import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbpsite.dice.notation import NotationError, parse, parse_amount
from pbpsite.dice.rolling import roll
from pbpsite.dice.sources import RecordedDice, proof_dice
from pbpsite.dice.wording import explain, roll_text


@pytest.mark.parametrize(
    ("text", "position", "hint"),
    [
        ("", 0, "1d20+5"),
        ("attack", 0, "Start with the dice"),
        ("Str + 1d20", 0, "Start with the dice"),
        ("attack 4d6h3", 10, "kh"),
        ("1d20 attack +5", 12, "not be counted"),
        ("1d20 attack; 2d6", 13, "not be counted"),
        ("1d20: str-1", 9, "not be counted"),
        ("1d20 and 1d4", 9, "not be counted"),
        ("1d6 fire x2", 9, "not be counted"),
        ("1d6 times 2", 4, "not be counted"),
        ("Attack +5 1d20", 7, "not be counted"),
        ("4d6 stats drop lowest", 10, "not be counted"),
        ("4d6 dropping the lowest", 4, "not be counted"),
        ("5d6 keep best 3 for stats", 4, "not be counted"),
        ("2d20 take higher", 5, "not be counted"),
        ("3d6 reroll 1s", 4, "not be counted"),
        ("1d20 minus one", 5, "not be counted"),
        ("1d20 vs 1d20", 8, "not be counted"),
        ("1d20 vs 15+2", 10, "after the whole sum"),
        ("1d8[fire+2]", 8, "not be counted"),
        ("1d8 (d6)", 4, "operator"),
        ("1d20: 5", 6, "bare number"),
        ("1d100 % 10", 6, "no such operator"),
        ("1d6mi7", 3, "can show"),
        ("max(1d6)", 3, "two values"),
        ("2d6 {a; 9: b; 7: c}", 14, "lowest total up"),
        ("2d1!", 3, "always explode"),
        ("1d6r<=5!", 7, "always explode"),
        ("1d6r<=6", 3, "rerolled"),
        ("1d0", 2, "sides"),
        ("0d6", 0, "at least one"),
        ("1d6/0", 4, "by 0"),
        ("1d6/(2-2)", 4, "by 0"),
        ("6/1d6", 2, "by dice"),
        ("4d6>4", 3, ">=5"),
        ("4d6<4", 3, "<=3"),
        ("4d6r2", 3, "r<=2"),
        ("4d6ro2", 3, "ro<=2"),
        ("4d6!5", 3, "!>=5"),
        ("4d6h3", 3, "kh"),
        ("4d6l3", 3, "kl"),
        ("4d6e6", 3, "!"),
        ("4d6x2", 3, "*"),
        ("4d6t4", 3, ">="),
        ("4d6k3k2", 5, "already"),
        ("4d6d4", 3, "every die"),
        ("1d20 5", 5, "bare number"),
        ("1d20+", 5, "must follow"),
        ("1d20+swings", 5, "label"),
        ("1d20dodge", 4, "space"),
        ("1d20+5>15", 6, ">="),
        ("1d20; 5", 6, "needs dice"),
        ("1d20, swings", 6, "label"),
        ("2d6 adv", 4, "one d20"),
        ("1d20+1d20 adv", 10, "one d20"),
        ("1d20 adv+3", 8, "after the whole sum"),
        ("1d20 adv dis", 9, "once"),
        ("(1d6", 0, "never closed"),
        ("1d6)", 3, "never opened"),
        ("2(1d6)", 1, "operator"),
        ("1d6 a\0", 5, "cannot be shown"),
        ("1d6 a\ud800", 5, "cannot be shown"),
        ("\u200b５d10≥7ｈ", 7, "kh"),
        ("1000000d6", 0, "1,000"),
    ],
)
def test_a_refusal_gives_the_place_and_what_to_write(text, position, hint):
    with pytest.raises(NotationError) as caught:
        parse(text)
    assert caught.value.position == position
    assert hint in caught.value.message


@pytest.mark.parametrize(
    ("at_limit", "past_it"),
    [
        ("1d6 " + "a" * 496, "1d6 " + "a" * 497),
        ("500d6; 2#250d6", "501d6; 2#250d6"),
        ("998d6+1d20 adv", "999d6+1d20 adv"),
        ("1d1000000", "1d1000001"),
        ("100#1d6", "101#1d6"),
        ("(" * 20 + "1d6" + ")" * 20, "(" * 21 + "1d6" + ")" * 21),
        ("1d6+1000000000", "1d6+1000000001"),
        ("1d6*0.000001", "1d6*0.0000001"),
        ("1d1000000*1000000000", "1d1000000*1000000000+1"),
        ("1d6/1000000000/1000000", "1d6/1000000000/1000001"),
    ],
)
def test_each_limit_is_exact(at_limit, past_it):
    assert parse(at_limit).parts
    with pytest.raises(NotationError):
        parse(past_it)


@pytest.mark.parametrize("text", ["", "2d6 fire", "2#1d6", "1d6; 1d6", "1001d6", "1/0"])
def test_an_amount_is_one_sum_and_nothing_else(text):
    with pytest.raises(NotationError):
        parse_amount(text)


PIECES = [
    *"0126d()+-*/#;, !<>=.%fkro×≥",
    "1d20",
    "4d6",
    "3dF",
    "kh",
    "dl",
    "ro1",
    ">=",
    " adv",
    "round(",
    "max(",
    "[a]",
    "mi2",
    " vs 3",
    " plus ",
    " drop lowest",
    "{a;2:b}",
    "9" * 9,
]
NEARLY_NOTATION = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(max_examples=600)
@given(st.sampled_from(["", "2d6", "1d20+"]), NEARLY_NOTATION | st.text(st.characters(), max_size=20))
def test_any_text_gives_a_result_or_a_positioned_error(start, rest):
    text, error = start + rest, None
    try:
        notation = parse(text)
    except NotationError as caught:
        error = caught
    if error:
        assert error.message
        assert 0 <= error.position <= len(text)
        return
    dice = RecordedDice(proof_dice(bytes(32), b""))
    result = roll(notation, dice)
    assert result.drawn == dice.drawn
    assert roll_text(result)
    assert explain(notation)
    assert parse(notation.understood).parts == notation.parts
