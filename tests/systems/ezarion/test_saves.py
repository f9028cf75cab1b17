import pytest

from tests.rules.table import GM
from tests.systems.ezarion.cast import FANG, VENOM, duel


def stabbed(bo=None, weapon=FANG, **settings):
    return duel({"weapons": [weapon]}, bo, **settings).do("Ash", "melee", 12, weapon="Fang")


def test_a_dodge_avoids_the_effect():
    table = stabbed().do("Bo", "dodge", 12)
    assert "save" not in table.legal("Bo")
    assert table.effects("Bo") == []


def test_a_tank_that_holds_still_faces_the_effect():
    table = stabbed().do("Bo", "tank", 20)
    assert table.legal("Bo") == ["save", "accept", "forfeit"]
    assert (table.do("Bo", "accept")["Bo"].hp, table.effects("Bo")) == (20, ["Venom"])


@pytest.mark.parametrize("defence", ["tank", "dodge"])
def test_a_save_never_removes_damage(defence):
    table = stabbed().do("Bo", defence, 8).do("Bo", "save", 20)
    assert (table["Bo"].hp, table.effects("Bo")) == (16, [])


@pytest.mark.parametrize(("face", "left"), [(9, []), (8, ["Venom"])])
def test_die_plus_resistance_must_meet_the_attack_total(face, left):
    assert stabbed({"resistance": 3}).do("Bo", "tank", 20).do("Bo", "save", face).effects("Bo") == left


@pytest.mark.parametrize(("against", "left"), [(5, []), (6, ["Venom"]), ("attack_total", ["Venom"])])
def test_a_community_can_fix_the_save_number(against, left):
    assert stabbed(save_against=against).do("Bo", "tank", 20).do("Bo", "save", 5).effects("Bo") == left


def test_an_effects_own_number_comes_first():
    table = stabbed(weapon={"name": "Fang", "effect": VENOM | {"save": 3}}, save_against=15)
    assert table.do("Bo", "tank", 20).do("Bo", "save", 3).effects("Bo") == []


def test_a_gm_can_set_one_save_number():
    table = stabbed().do("Bo", "tank", 20).do(GM, "set_save", hit="1", number=19)
    assert table.do("Bo", "save", 18).effects("Bo") == ["Venom"]


def test_damage_over_time_ticks_at_the_end_of_each_of_the_bearers_turns():
    table = stabbed().do("Bo", "tank", 20).do("Bo", "accept")
    seen = [table.do(name, "pass")["Bo"].hp for name in ["Bo", "Ash", "Bo", "Ash", "Bo"]]
    assert seen == [18, 18, 16, 16, 16]


def test_an_attackers_effect_ticks_once_the_attack_is_answered():
    table = stabbed().do("Bo", "tank", 20).do("Bo", "accept").do("Bo", "melee", 3)
    assert table["Bo"].hp == 20
    assert table.do("Ash", "dodge", 9)["Bo"].hp == 18


def test_a_winning_blow_comes_before_the_winners_own_tick():
    table = stabbed(base_hp=2).do("Bo", "tank", 20).do("Bo", "accept").do("Bo", "melee", 9)
    assert table.do("Ash", "dodge", 1).state.winner == "B"


def test_the_same_effect_restarts_and_does_not_stack():
    table = stabbed().do("Bo", "tank", 20).do("Bo", "accept").do("Bo", "pass")
    table.do("Ash", "melee", 2, weapon="Fang").do("Bo", "tank", 20).do("Bo", "accept")
    assert [effect.turns for effect in table["Bo"].effects] == [2]


def test_damage_is_known_after_the_defence_and_lands_after_the_saves():
    table = stabbed().do("Bo", "tank", 8)
    assert "Ash's Fang hits Bo. Its 4 damage lands after the saves. 12 attack - 8 defence = 4" in table.log
    assert table.scene().incoming == [
        "Ash's Fang threatens Bo with Venom (2 damage a turn, 2 turns). Its 4 damage lands whatever the save."
    ]
    assert table["Bo"].hp == 20
    assert table.do("Bo", "accept")["Bo"].hp == 16


def test_no_save_prevents_a_knockout():
    assert stabbed(base_hp=5).do("Bo", "tank", 1).do("Bo", "save", 20).state.winner == "A"


def test_an_effect_does_not_change_the_damage_that_it_arrives_with():
    rust = {"name": "Fang", "effect": {"name": "Rust", "stat": "armour", "by": -3}}
    assert stabbed(weapon=rust).do("Bo", "tank", 8).do("Bo", "accept")["Bo"].hp == 16


def test_a_gm_can_change_the_damage_while_a_save_is_awaited():
    table = stabbed().do("Bo", "tank", 8).do(GM, "change_hit", hit="1", damage=1)
    assert table.do("Bo", "accept")["Bo"].hp == 19


def test_every_effect_can_be_accepted_at_once_but_a_defence_must_be_rolled():
    thorn = {"name": "Thorn", "effect": {"name": "Itch"}}
    table = duel({"weapons": [FANG, thorn]}).do("Ash", "melee", 12, weapon="Fang", offhand="Thorn")
    assert table.refusal("Bo", "take") == "Bo cannot do “take” now."
    table.do("Bo", "tank", 8).do("Bo", "take")
    assert (table["Bo"].hp, table.effects("Bo")) == (16, ["Venom", "Itch"])


def test_a_stun_takes_the_next_turn():
    table = stabbed(weapon={"name": "Fang", "effect": {"name": "Daze", "turns": 1, "stuns": True}})
    assert table.do("Bo", "tank", 20).do("Bo", "accept").waiting == ["Ash"]
    assert table.do("Ash", "pass").waiting == ["Bo"]
