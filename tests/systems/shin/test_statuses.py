from tests.rules.table import GM
from tests.systems.shin.cast import (
    NO_STATUS,
    PLAIN,
    STATUS,
    ash,
    battle,
    beast,
    bo,
    duel,
    passes,
    player,
)


def stabbed(table):
    return table.do("Ash", "combo", STATUS, PLAIN, moves=["stab"])


def losses_over_five_turns(table):
    losses = []
    for _ in range(5):
        before = table["Bo"].hp
        losses.append(before - passes(table, "Bo", "Ash")["Bo"].hp)
    return losses


def test_dizzy_loses_one_turn_without_a_post_however_often_it_lands():
    table = duel().do("Ash", "combo", STATUS, STATUS, PLAIN, moves=["hit with hilt"] * 2)
    assert table.waiting == ["Ash"]
    assert passes(table, "Ash").waiting == ["Bo"]


def test_a_dizzy_member_is_left_out_of_the_partys_phase():
    table = passes(battle(ash(), player("Cy", "A"), beast("Wolf", dex=50, weapon="sword")), "Ash", "Cy")
    table.do("Wolf", "combo", STATUS, PLAIN, targets=["Cy"], moves=["hit with hilt"])
    assert table.waiting == ["Ash"]


def test_dizzy_can_be_a_label_left_to_the_gm():
    table = duel(dizzy="label").do("Ash", "combo", STATUS, PLAIN, moves=["hit with hilt"])
    assert passes(table, "Bo", "Ash").effects("Bo") == ["Dizzy"]


def test_bleeding_takes_five_percent_rounded_down_at_the_end_of_three_turns():
    assert losses_over_five_turns(stabbed(battle(ash(), bo(hp=419)))) == [20, 20, 20, 0, 0]


def test_bleeding_again_only_restarts_the_count():
    assert losses_over_five_turns(stabbed(passes(stabbed(duel()), "Bo"))) == [20, 20, 20, 0, 0]


def test_bleeding_follows_the_settings():
    assert losses_over_five_turns(stabbed(duel(bleeding_percent=10, bleeding_turns=2))) == [40, 40, 0, 0, 0]


def test_bleeding_at_no_percent_is_a_label():
    table = stabbed(duel(bleeding_percent=0))
    assert (table.effects("Bo"), losses_over_five_turns(table)) == (["Bleeding"], [0] * 5)


def test_a_dizzy_turn_still_bleeds():
    table = battle(ash(dex=125), bo()).do(
        "Ash", "combo", STATUS, STATUS, PLAIN, moves=["stab", "hit with hilt"]
    )
    assert (table["Bo"].hp, table.waiting) == (400 - 140 - 20, ["Ash"])


def test_status_dice_go_by_move_then_by_target_and_need_no_damage():
    table = battle(
        ash(weapon="bazooka"), beast("Wolf", defence=99), beast("Bat"), radius="all_in_reach", dizzy="label"
    )
    table.do("Ash", "combo", NO_STATUS, STATUS, PLAIN, targets=["Bat"], moves=["focus"])
    assert (table["Wolf"].hp, table.effects("Wolf"), table.effects("Bat")) == (400, ["Dizzy"], [])


def test_bleeding_can_decide_the_battle():
    assert passes(stabbed(battle(ash(), bo(hp=92))), "Bo").state.winner == "A"


def test_a_winning_blow_comes_before_the_winner_bleeds():
    table = stabbed(battle(ash(hp=30), bo(hp=92))).do("Bo", "combo", PLAIN)
    assert (table.state.winner, table["Bo"].hp) == ("B", 2)


def test_a_gm_can_give_bleeding_a_new_meaning():
    table = duel().do(GM, "define_status", name="bleeding", turns=1, percent=25)
    assert losses_over_five_turns(stabbed(table)) == [100, 0, 0, 0, 0]


def test_a_gm_can_define_a_status_for_an_added_action():
    table = duel().do(GM, "define_status", name="Sundered", turns=2, stat="def", by=-10)
    table.do(GM, "add_action", name="Sunder", cost=10, status="Sundered", chance=50)
    assert table.do("Ash", "combo", 50, PLAIN, moves=["sunder"])["Bo"].stat("def") == 0


def test_a_status_cannot_take_turns_away_for_ever():
    assert "needs a number of turns" in duel().refusal(GM, "define_status", name="Stone", loses_turn=True)


def test_a_gm_inflicts_a_status_without_a_roll():
    table = duel().do(GM, "inflict", fighter="Ash", status="Bleeding")
    assert table.do("Ash", "pass")["Ash"].hp == 380


def test_a_status_that_names_a_stat_needs_a_change():
    assert duel().refusal(GM, "define_status", name="Rust", stat="def") == "Say by how much the stat changes."
