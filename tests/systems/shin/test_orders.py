from pbpsite.rules.commands import Command
from pbpsite.rules.systems.shin import SYSTEM
from pbpsite.rules.systems.shin.orders import Orders
from tests.rules.table import GM
from tests.systems.shin.cast import ash, battle, beast, duel, passes


def answer(table, **orders):
    return SYSTEM.standing_answer(table.state, table["Ash"], Orders(**orders))


def test_orders_are_off_by_default():
    assert answer(duel()) is None


def test_orders_stop_after_their_last_round():
    table = duel()
    assert answer(table, turn="defend", until_round=1) == Command("Ash", "defend")
    assert answer(passes(table, "Ash", "Bo"), turn="defend", until_round=1) is None


def test_orders_stop_when_hp_runs_low():
    assert answer(duel().do(GM, "set", fighter="Ash", value="pool:hp", to=100), turn="attack") is None


def test_an_attack_order_closes_in_and_spends_all_its_dex():
    table = battle(ash(), beast("Wolf", 20), field=100)
    assert table.do("Ash", "combo", 1, **answer(table, turn="attack").args)["Wolf"].hp == 250


def test_an_attack_order_advances_on_guard_when_nobody_is_in_reach():
    table = battle(ash(), beast("Wolf", 20), field=100, move_limit=5)
    assert answer(table, turn="attack") == Command("Ash", "defend", {"move_to": 5})


def test_an_attack_order_leaves_waiting_monsters_alone():
    assert answer(battle(ash(), beast("Wolf", waiting=True)), turn="attack") is None


def test_orders_given_late_in_a_battle_are_followed():
    assert answer(passes(duel(), *["Ash", "Bo"] * 5), turn="defend") == Command("Ash", "defend")


def test_a_beast_under_orders_uses_its_own_move():
    wolf = beast("Wolf", dex=30, moves=[{"name": "Maul", "cost": 15, "multiplier": 2}])
    table = passes(battle(ash(), wolf), "Ash")
    assert SYSTEM.standing_answer(table.state, table["Wolf"], Orders("attack")).args["moves"] == ["Maul"] * 2
