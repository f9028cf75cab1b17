import pytest

from pbpsite.rules.inputs.declared import read
from pbpsite.rules.systems.ezarion import SYSTEM
from tests.systems.ezarion.cast import FANG, duel


def answer(table, **orders):
    name = table.waiting[0]
    command = SYSTEM.standing_answer(table.state, table[name], read(SYSTEM.Orders, orders))
    return command and command.do


def test_orders_answer_every_wait_of_an_attack_and_none_do_by_default():
    orders = {"defence": "tank", "saves": "save", "luck": 3}
    table = duel({"luck": 3, "weapons": [FANG]}, {"luck": 4}).do("Ash", "melee", 3, weapon="Fang")
    for action, *faces in [("reroll", 15), ("tank", 4), ("keep",), ("save", 2), ("reroll", 16)]:
        assert (answer(table), answer(table, **orders)) == (None, action)
        table.do(table.waiting[0], action, *faces)
    assert (table.state.turn, answer(table, **orders)) == ("Bo", None)


@pytest.mark.parametrize(("weapon", "action"), [("Fang", "dodge"), (None, "tank")])
def test_an_order_can_dodge_only_what_carries_an_effect(weapon, action):
    table = duel({"weapons": [FANG]}, {"resolve": 1}).do("Ash", "melee", 9, weapon=weapon)
    assert answer(table, defence="best", dodge_effects=True) == action


def test_an_order_allows_swaps_but_never_new_rules():
    assert answer(duel({"weapons": ["Axe", "Club", FANG]}).do("Ash", "swap"), swaps="agree") == "agree"
    assert answer(duel().do("Ash", "house_rule", rule="I win"), swaps="agree") is None


def test_an_order_can_spare():
    assert answer(duel(lethal=True).do("Bo", "forfeit"), spare=True) == "spare"
