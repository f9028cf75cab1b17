import pytest

from pbpsite.rules.problems import Refusal
from pbpsite.rules.systems.trainee import SYSTEM
from pbpsite.rules.systems.trainee.orders import Orders
from tests.rules.table import GM, Table
from tests.systems.trainee.cast import duel, flight, party, ship, trainee, until


def three():
    return Table(SYSTEM, trainee("Ash", "A"), trainee("Bo", "B"), trainee("Cy", "C"))


def test_players_go_before_npcs_and_so_do_late_ones():
    table = Table(SYSTEM, trainee("Imp", "B", npc=True), trainee("Kai", "A"))
    table.join(trainee("Nox", "B", npc=True)).join(trainee("Ama", "A"))
    assert (table.state.order, table.waiting) == (["Kai", "Ama", "Imp", "Nox"], ["Kai"])


def test_anything_else_takes_the_turn():
    table = duel().do("Kai", "other", deed="bars the door")
    assert (table.log, table.waiting) == ("Kai acts: bars the door.", ["Nox"])


def test_the_unconscious_are_skipped_until_revived():
    table = party().set_pool("Ama", "hp", 0).do("Kai", "pass")
    assert (table.waiting, table.legal("Ama")) == (["Nox"], [])
    assert until(table.do(GM, "revive", fighter="Ama", hp=3), "Ama")["Ama"].hp == 3


def test_a_fumble_can_lose_the_battle():
    assert duel({"hp": 5}).do("Kai", "attack", 1, 2).state.winner == "B"


def test_removing_a_fighter_keeps_the_turn_right():
    assert three().do("Ash", "pass").do(GM, "remove", fighter="Ash").waiting == ["Bo"]
    table = until(three(), "Cy").do(GM, "remove", fighter="Cy")
    assert (table.waiting, table.state.round) == (["Ash"], 2)


def test_a_newcomer_causes_no_tick():
    table = three().do(GM, "add_effect", fighter="Ash", name="Burning", damage=2, turns=3)
    table.join(trainee("Dee", "B"))
    assert (table["Ash"].hp, table["Ash"].effects[0].turns, len(table.lines)) == (30, 3, 1)


def test_an_effect_can_last_until_anothers_turn_starts():
    table = until(three(), "Cy")
    table.do(GM, "add_effect", fighter="Cy", name="Ward", turns=1, clock="Bo", edge="start")
    assert table.do("Cy", "pass")["Cy"].effects
    assert not table.do("Ash", "pass")["Cy"].effects


def test_a_winning_blow_comes_before_the_winners_poison():
    table = duel({"hp": 2}, {"hp": 8}).do(GM, "add_effect", fighter="Kai", name="Poison", damage=2)
    assert table.do("Kai", "attack", 13).state.winner == "A"


def test_a_ship_cannot_fight_on_foot():
    with pytest.raises(Refusal, match="only join a Gummi battle"):
        duel().join(ship("Raider"))


def test_a_fumble_strays_onto_the_next_standing_ally_in_turn_order():
    table = party().join(trainee("Jun", "A")).do("Kai", "pass").do("Ama", "attack", 1, 11, targets=["Nox"])
    assert (table["Kai"].hp, table["Jun"].hp) == (30, 25)
    table.set_pool("Kai", "hp", 0).do("Jun", "attack", 1, 11, targets=["Nox"])
    assert table["Ama"].hp == 25


def test_a_gm_can_name_the_nearest_ally():
    table = party().join(trainee("Jun", "A")).do(GM, "nearest", fighter="Kai", ally="Jun")
    table.do("Kai", "attack", 1, 11, targets=["Nox"])
    assert (table["Ama"].hp, table["Jun"].hp) == (30, 25)


def test_a_gm_can_add_a_power_without_touching_the_profile():
    table = duel().do(GM, "add_power", fighter="Kai", name="Spark", stamina=4, damage=True)
    assert "already has one" in table.refusal(GM, "add_power", fighter="Kai", name="spark")
    table.do("Kai", "magic", 18, power="Spark")
    assert (table["Nox"].hp, table["Kai"].sheet.powers) == (22, [])


def order(table, name, **orders):
    command = SYSTEM.standing_answer(table.state, table[name], Orders(**orders))
    return command and command.do


def test_standing_orders_are_off_until_set_and_cover_only_forced_turns():
    spent = duel({"stamina": 0})
    assert [order(spent, "Kai"), order(spent, "Kai", flee=True)] == [None, "flee"]
    assert order(duel(), "Kai", flee=True) is None
    table = flight().do("Kai", "repair", 5).do("Ama", "cannon", 1)
    assert order(until(table, "Kai"), "Kai", repair=True, idle=True) == "repair"
    assert order(until(table, "Ama"), "Ama", repair=True, idle=True) == "pass"
    assert order(until(table, "Jun"), "Jun", repair=True, idle=True) is None
