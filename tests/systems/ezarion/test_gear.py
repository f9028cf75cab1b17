import pytest

from pbpsite.rules.problems import Refusal
from tests.rules.table import GM
from tests.systems.ezarion.cast import BOLT, FANG, duel

SABRE = {"name": "Sabre", "roll": 1, "damage": 3}
AXE = {"name": "Axe", "two_handed": True, "style": "melee"}
BOW = {"name": "Bow", "two_handed": True, "style": "ranged"}
MAIL = {"name": "Mail", "reduction": 2}


@pytest.mark.parametrize(("defence", "hp"), [(10, 16), (11, 20)])
def test_a_roll_bonus_widens_the_margin_and_a_damage_bonus_needs_a_hit(defence, hp):
    table = duel({"weapons": [SABRE]}).do("Ash", "melee", 10, weapon="Sabre").do("Bo", "tank", defence)
    assert table["Bo"].hp == hp


def test_a_tie_won_by_the_attacker_deals_only_the_damage_bonus():
    table = duel({"weapons": [SABRE]}, ties="attacker").do("Ash", "melee", 10, weapon="Sabre")
    assert table.do("Bo", "tank", 11)["Bo"].hp == 17


@pytest.mark.parametrize(("defence", "hp"), [(5, 17), (9, 20)])
def test_armour_lowers_physical_damage_to_zero_at_the_least(defence, hp):
    assert duel(bo={"armour": [MAIL]}).do("Ash", "melee", 10).do("Bo", "tank", defence)["Bo"].hp == hp


def test_armour_leaves_a_spells_damage_alone():
    table = duel({"spells": [BOLT]}, {"armour": [MAIL]}).do("Ash", "cast", 10, spell="Bolt")
    assert table.do("Bo", "tank", 5)["Bo"].hp == 15


def test_gear_may_pass_the_cap_and_adds_no_hp():
    bo = {"level": 1, "resolve": 2, "armour": [{"name": "Shield", "stat": "resolve", "by": 3}]}
    table = duel(bo=bo).do("Ash", "melee", 10).do("Bo", "tank", 4)
    assert "4 + 2 Resolve + 3 Shield = 9" in table.log
    assert table["Bo"].hp == 23


def test_an_unmet_requirement_disables_the_item():
    heavy = {"needs": "strength", "least": 3}
    table = duel({"strength": 2, "weapons": [SABRE | heavy]}, {"armour": [MAIL | heavy]})
    assert table.refusal("Ash", "melee", weapon="Sabre") == "Sabre needs Strength 3."
    assert table.do("Ash", "melee", 8).do("Bo", "tank", 5)["Bo"].hp == 15


@pytest.mark.parametrize(("weapon", "offhand", "hp"), [("Sabre", "Fang", 11), ("Fang", "Sabre", 15)])
def test_two_weapons_give_the_first_ones_bonuses_and_both_effects(weapon, offhand, hp):
    table = duel({"weapons": [SABRE | {"effect": {"name": "Bleed", "turns": 1}}, FANG]})
    table.do("Ash", "melee", 10, weapon=weapon, offhand=offhand).do("Bo", "tank", 5)
    table.do("Bo", "accept").do("Bo", "accept")
    assert (table["Bo"].hp, sorted(table.effects("Bo"))) == (hp, ["Bleed", "Venom"])


def test_a_gm_decides_what_can_be_dual_wielded():
    table = duel({"weapons": [SABRE, FANG]}).do(GM, "dual_wield", fighter="Ash", weapons=["Sabre"])
    assert table.refusal("Ash", "melee", weapon="Sabre", offhand="Fang") == "Fang cannot be paired."


def test_a_bow_makes_no_melee_attack():
    assert "melee:Bow" not in duel({"weapons": [BOW]}).legal("Ash")


def test_a_fighter_chooses_what_to_hold_on_joining():
    assert duel({"weapons": [AXE, BOW], "options": {"held": ["Bow"]}})["Ash"].held == ["Bow"]
    with pytest.raises(Refusal, match="more than two hands"):
        duel({"weapons": [AXE, FANG], "options": {"held": ["Axe", "Fang"]}})


def test_a_spare_weapon_is_locked_unless_the_sheet_calls_it_a_sidearm():
    table = duel({"weapons": [AXE, FANG]})
    assert "gear is locked" in table.refusal("Ash", "melee", weapon="Fang")


def test_a_sidearm_is_drawn_for_free_and_drops_what_it_displaces():
    table = duel({"weapons": [AXE, SABRE | {"sidearm": True}]}).do("Ash", "melee", 5, weapon="Sabre")
    assert "Ash drops Axe and draws Sabre." in table.log
    assert "was dropped" in table.do("Bo", "tank", 9).do("Bo", "pass").refusal("Ash", "melee", weapon="Axe")


@pytest.mark.parametrize(
    ("by", "answer", "held"), [("Bo", "agree", "Bow"), (GM, "approve", "Bow"), ("Bo", "refuse", "Axe")]
)
def test_a_swap_needs_an_opponent_or_a_gm_and_costs_no_turn(by, answer, held):
    table = duel({"weapons": [AXE, BOW]}).do("Ash", "swap", weapon="Bow")
    assert table.waiting == ["Bo"]
    assert (table.do(by, answer)["Ash"].held, table.waiting) == ([held], ["Ash"])
    assert "already asked" in table.refusal("Ash", "swap")


def test_a_gm_can_swap_weapons_unasked():
    assert "ranged:Bow" in duel({"weapons": [AXE, BOW]}).do(GM, "swap", fighter="Ash", held=["Bow"]).legal(
        "Ash"
    )


def test_a_swap_keeps_the_chosen_weapon_in_the_other_hand():
    table = duel({"weapons": ["Club", SABRE, FANG]}).do("Ash", "swap", weapon="Fang", keep="Sabre")
    assert table.do("Bo", "agree")["Ash"].held == ["Fang", "Sabre"]


def test_the_working_names_every_source_of_damage():
    table = duel({"weapons": [SABRE]}, {"armour": [MAIL]}).do("Ash", "melee", 10, weapon="Sabre")
    table.do(GM, "change_hit", hit="1", damage=4).do("Bo", "tank", 5)
    assert "11 attack - 5 defence + 3 Sabre + 1 GM's correction - 2 Mail = 8" in table.log
