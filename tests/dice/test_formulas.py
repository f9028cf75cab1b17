from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbpsite.dice.formulas.formula import Formula
from pbpsite.dice.formulas.running import Run
from pbpsite.dice.formulas.tree import Bounds, Name, scope_of
from pbpsite.dice.notation import NotationError
from pbpsite.dice.sources import FixedDice, proof_dice


def stat(label, value, owner="Ash"):
    def read(run):
        run.owners.add(owner)
        return value

    return Name(label, read, Bounds(0, 9))


SCOPE = scope_of(
    *(stat(*each) for each in [("Might", 3), ("Might bonus", 1), ("Zéro", 0), ("Sp. Atk", 7), ("Dex", 2)]),
    Name("target", members=scope_of(stat("Guard", 12, "Bo"))),
)


def worked(text, *faces):
    dice = FixedDice(faces)
    result = Formula(text, SCOPE).work(Run(None, dice))
    dice.finish()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "value"),
    [
        ("might  BONUS + Might", [], 4),
        ('"Sp. Atk" / Dex', [], Fraction(7, 2)),
        ("round(Might / Dex) + abs(-Dex) + ZÉRO", [], 4),
        ("1d20 + Might >= target.Guard", [9], 1),
        ("1d20 + 1d4 >= 15", [12, 3], 1),
        ("1d100<=Might+10", [13], 1),
        ("(2d6) >= 7", [3, 4], 1),
        ("2d6 >= Might", [1, 2], 1),
        ("(Might + Dex)d10>=8", [8, 7, 10, 1, 9], 3),
        ("3d10>=Might", [2, 3, 4], 2),
        ("(Might)d10kh(Dex)", [2, 9, 5], 14),
        ("(Zéro - 1)d6", [], 0),
        ("if(Dex > 2 or not Zéro and Might <> 3, 1d6, 1d8 + 1)", [8], 9),
        ("1d20 + Might adv", [4, 15], 18),
        ("3d6>=2dl", [1, 2, 3], 2),
        ("twice(1d6 + 1)", [2, 3], 6),
    ],
)
def test_known_faces_give_known_values(text, faces, value):
    assert worked(text, *faces).value == value


def test_evaluating_gives_the_working_and_whose_numbers_were_read():
    assert worked("2d6+might-target.guard", 6, 5) == (
        2,
        "2d6 (6, 5) + Might (3) - target.Guard (12) = 2",
        {"Ash", "Bo"},
    )
    assert worked("if(Might, 1, target.Guard)").owners == {"Ash"}


def test_dividing_by_zero_gives_zero_and_says_so():
    assert worked("6 / Zéro + 1")[:2] == (1, "6 / Zéro (0) + 1 = 1, as dividing by 0 gives 0")


@pytest.mark.parametrize(
    ("text", "position", "hint"),
    [
        ("1d20 + Mihgt", 7, "nearest is Might"),
        ("target.Gard", 7, "nearest is Guard"),
        ("Sp Atk", 0, 'nearest is "Sp. Atk"'),
        ("target + 1", 0, "target.Guard"),
        ("Might Dex", 6, "operator"),
        ("1 < Dex < 3", 8, "two things"),
        ("if(Dex, 1)", 0, "three parts"),
        ("sum(Dex)", 0, "list"),
    ],
)
def test_a_mistake_is_pointed_at(text, position, hint):
    with pytest.raises(NotationError, match=hint) as caught:
        Formula(text, SCOPE)
    assert caught.value.position == position


PIECES = [
    *'0129d()+-*/,. !<>="',
    "Might",
    "Zéro",
    "target",
    ".Guard",
    "if(",
    "max(",
    "twice(",
    " and ",
    "not ",
    "3d6",
    "kh",
]


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20))
def test_any_text_is_refused_or_runs(text):
    try:
        formula = Formula(text, SCOPE)
        formula.check_limits()
    except NotationError:
        return
    assert abs(formula.work(Run(None, proof_dice(bytes(32), b""))).value) <= 10**15
