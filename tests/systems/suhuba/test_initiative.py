from tests.rules.table import Table
from tests.systems.suhuba.cast import SYSTEM, boar, duel, ila, ren, tor


def test_the_gear_bonus_is_added_to_a_die_the_size_of_base_speed():
    table = Table(SYSTEM, tor(), ren(base_speed=15, initiative=2, speed=9), dice=[11, 10])
    assert table.state.order == ["Ren", "Tor"]
    assert [die for line in table.lines for die in line.dice] == [(20, 11), (15, 10)]
    assert "10 + 2 gear = 12" in table.log


def test_a_tie_goes_to_the_higher_base_speed():
    assert Table(SYSTEM, ren(), tor(base_speed=22), dice=[9, 9]).waiting == ["Tor"]


def test_a_second_tie_is_rolled_again_until_it_breaks():
    assert Table(SYSTEM, ren(), tor(), dice=[9, 9, 4, 4, 2, 3]).waiting == ["Tor"]


def test_a_tie_between_one_sided_dice_can_be_broken():
    assert Table(SYSTEM, ren(base_speed=1), tor(base_speed=1), dice=[1, 1, 1, 2]).waiting == ["Tor"]


def test_any_number_of_fighters_go_from_highest_to_lowest():
    table = Table(SYSTEM, ren(), ila(), tor(), boar(), dice=[3, 18, 1, 7])
    assert table.state.order == ["Ila", "Boar", "Ren", "Tor"]


def test_a_latecomer_slots_in_by_their_roll_without_taking_the_turn():
    table = duel().join(boar(npc=True), 20)
    assert (table.state.order, table.waiting) == (["Boar", "Ren", "Tor"], ["Ren"])
