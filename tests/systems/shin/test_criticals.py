import pytest

from pbpsite.dice.sources import WrongDice
from tests.rules.table import GM
from tests.systems.shin.cast import CRITICAL, PLAIN, STATUS, ash, battle, beast, bo, duel, passes


@pytest.mark.parametrize(("face", "left"), [(3, 340), (7, 340), (21, 340), (98, 340), (1, 370), (100, 370)])
def test_a_multiple_of_three_or_seven_doubles_once_and_after_def(face, left):
    assert duel().do("Ash", "combo", face)["Bo"].hp == left


def test_the_die_has_as_many_sides_as_dex():
    with pytest.raises(WrongDice):
        passes(duel(), "Ash").do("Bo", "combo", 51)


def test_a_beast_without_dex_rolls_no_die():
    assert passes(battle(ash(), beast("Wolf")), "Ash").do("Wolf", "combo")["Ash"].hp == 370


@pytest.mark.parametrize(("face", "left"), [(PLAIN, 385), (CRITICAL, 370)])
def test_defend_halves_damage_and_makes_a_critical_normal(face, left):
    assert duel().do("Ash", "defend").do("Bo", "combo", face)["Ash"].hp == left


def test_defend_covers_spells_but_not_statuses_or_bleeding():
    table = passes(battle(ash(dex=125), bo()), "Ash").do("Bo", "defend")
    table.do("Ash", "combo", STATUS, PLAIN, moves=["stab"], spell="Ember").do("Bo", "defend")
    assert table["Bo"].hp == 400 - 70 - 20


def test_defend_covers_a_whole_enemy_phase_and_ends_with_the_next_turn():
    table = battle(ash(), beast("Wolf"), beast("Bat")).do("Ash", "defend")
    table.do("Wolf", "combo").do("Bat", "combo")
    assert (table["Ash"].hp, table.effects("Ash")) == (370, [])


def test_focus_survives_a_hit_and_gives_one_critical_without_a_die():
    table = duel().do("Ash", "focus").do("Bo", "combo", PLAIN).do("Ash", "combo")
    assert table["Bo"].hp == 340
    assert passes(table, "Bo").do("Ash", "combo", PLAIN)["Bo"].hp == 310


def test_focus_does_not_stack():
    table = passes(passes(duel().do("Ash", "focus"), "Bo").do("Ash", "focus"), "Bo")
    assert (table.do("Ash", "combo")["Bo"].hp, table.effects("Ash")) == (340, [])


def test_focus_is_lost_on_a_turn_without_an_attack():
    assert passes(duel().do("Ash", "focus"), "Bo", "Ash").effects("Ash") == []


def test_focus_is_lost_with_a_dizzy_turn():
    table = duel().do("Ash", "focus").do("Bo", "combo", STATUS, PLAIN, moves=["hit with hilt"])
    assert (table.waiting, table.effects("Ash")) == (["Bo"], [])


@pytest.mark.parametrize(("stat", "by", "left"), [("atk", 5, 360), ("damage", 5, 365), ("critical", 2, 340)])
def test_a_one_off_modifier_counts_once(stat, by, left):
    table = duel().do(GM, "one_off", fighter="Ash", stat=stat, by=by).do("Ash", "combo", PLAIN)
    assert (table["Bo"].hp, table.effects("Ash")) == (left, [])
