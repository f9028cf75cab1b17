import pytest

from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.systems.beata import SYSTEM
from tests.systems.beata.cast import duel


def answer(fight, **orders):
    command = SYSTEM.standing_answer(fight.state, fight["Bo"], read(SYSTEM.Orders, orders))
    return command and command.do


@pytest.mark.parametrize("move", ["ace", "cheap", "dazzle"])
def test_orders_are_off_by_default(move):
    assert answer(duel().set("Bo", sp=0, hp=1).do("Ash", move)) is None


@pytest.mark.parametrize(("threshold", "expected"), [(60, "dodge"), (61, None)])
def test_a_defence_waits_for_the_threshold(threshold, expected):
    assert answer(duel().do("Ash", "standard"), defences=["dodge"], defend_from=threshold) == expected


def test_the_first_defence_that_can_be_used_is_chosen():
    fight = duel().do("Ash", "ace")
    orders = read(SYSTEM.Orders, {"defences": ["dodge", "redirect", "protect", "block"], "defend_from": 1})
    assert SYSTEM.standing_answer(fight.state, fight["Bo"], orders) == Command(
        "Bo", "protect", {"against": "Ash"}
    )


def test_a_hit_that_would_defeat_is_always_answered():
    assert answer(duel().set("Bo", sp=0, hp=60).do("Ash", "standard"), defences=["block"]) == "block"


def test_effects_are_answered_only_if_asked():
    fight = duel().do("Ash", "cheap")
    assert answer(fight, defences=["block"], defend_from=1) is None
    assert answer(fight, defences=["block"], defend_effects=True) == "block"


def test_orders_roll_against_dazzle_and_take_what_cannot_be_answered():
    fight = duel().do("Ash", "dazzle").do("Bo", "shake_off", 1).do("Ash", "slash")
    assert answer(fight, shake_off=True, take=True) == "shake_off"
    assert answer(fight.do("Bo", "shake_off", 1), shake_off=True, take=True) == "take"
