import pytest

from tests.systems.ezarion.cast import BOLT, FANG, STORM, duel, trio


def test_fifteen_against_ten_deals_five():
    table = duel().do("Ash", "melee", 15).do("Bo", "dodge", 10)
    assert table["Bo"].hp == 15
    assert "15 attack - 10 defence = 5; HP 20 → 15" in table.log


@pytest.mark.parametrize(("action", "hp"), [("melee", 17), ("ranged", 15)])
def test_melee_adds_strength_and_ranged_adds_dexterity(action, hp):
    table = duel({"strength": 3, "dexterity": 5}).do("Ash", action, 10).do("Bo", "dodge", 10)
    assert table["Bo"].hp == hp


@pytest.mark.parametrize(("action", "hp"), [("tank", 16), ("dodge", 19)])
def test_tanking_adds_resolve_and_dodging_adds_acrobatics(action, hp):
    table = duel(bo={"resolve": 2, "acrobatics": 5}).do("Ash", "melee", 15).do("Bo", action, 5)
    assert table["Bo"].hp == hp


@pytest.mark.parametrize(("ties", "hp"), [("defender", 20), ("attacker", 15)])
def test_a_tie_goes_where_the_setting_says(ties, hp):
    table = duel({"spells": [BOLT]}, ties=ties).do("Ash", "cast", 9, spell="Bolt").do("Bo", "dodge", 9)
    assert table["Bo"].hp == hp


def test_no_face_is_a_critical_or_a_fumble():
    table = duel().do("Ash", "melee", 20).do("Bo", "tank", 19).do("Bo", "melee", 1).do("Ash", "tank", 1)
    assert (table["Ash"].hp, table["Bo"].hp) == (20, 19)


def test_the_defender_sees_the_total_and_can_only_defend():
    table = duel({"strength": 2}).do("Ash", "melee", 13)
    assert table.scene().prompts == ["Bo to tank or dodge Ash's melee attack (15)."]
    assert table.legal("Bo") == ["dodge", "tank", "forfeit"]
    assert table.legal("Ash") == ["forfeit"]
    assert table["Bo"].hp == 20


def test_defending_does_not_use_a_turn():
    table = trio().do("Ash", "melee", 5, targets=["Cy"]).do("Cy", "tank", 9)
    assert table.waiting == ["Bo"]
    assert table.do("Bo", "pass").waiting == ["Cy"]


def test_the_die_is_a_setting():
    assert duel(die=100).do("Ash", "melee", 87).lines[-1].dice == [(100, 87)]


def test_a_plain_attack_has_one_target():
    assert "at most 1" in trio().refusal("Ash", "melee", targets=["Bo", "Cy"])


def test_an_area_attack_is_one_roll_answered_in_any_order():
    table = trio({"spells": [STORM]}).do("Ash", "cast", 12, spell="Storm", targets=["Bo", "Cy"])
    assert table.waiting == ["Bo", "Cy"]
    assert table.do("Cy", "dodge", 11).waiting == ["Bo"]
    table.do("Bo", "tank", 12)
    assert (table["Bo"].hp, table["Cy"].hp, table["Ash"].pools["mana"].now) == (20, 15, 6)


def test_zero_hp_ends_the_fight_only_for_that_fighter():
    table = trio(base_hp=5).do("Ash", "melee", 20, targets=["Bo"]).do("Bo", "tank", 1)
    assert (table["Bo"].hp, table.state.winner, table.waiting) == (0, None, ["Cy"])


def test_a_hidden_npcs_working_stays_out_of_the_post():
    table = duel({"npc": True, "hidden": True, "strength": 7}).do("Ash", "melee", 4)
    assert "4 + 7 Strength = 11" in table.log
    assert "Strength" not in table.post("Ash")


def test_a_hit_that_waits_for_a_save_keeps_a_hidden_npcs_numbers_out_of_the_post():
    ogre = {"npc": True, "hidden": True, "resolve": 3, "armour": [{"name": "Hide", "reduction": 2}]}
    table = duel({"weapons": [FANG]}, ogre).do("Ash", "melee", 15, weapon="Fang")
    posts = table.do("Bo", "tank", 4).post("Bo") + table.do("Bo", "accept").post("Bo")
    assert "Its 6 damage lands" in posts
    assert not any(secret in posts for secret in ("Resolve", "Hide", "7 defence", "26"))
