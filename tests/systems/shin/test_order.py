from tests.rules.table import GM
from tests.systems.shin.cast import PLAIN, ash, battle, beast, bo, duel, passes, player


def party(*beasts):
    return battle(*beasts or [beast("Wolf", dex=999), beast("Bat")], ash(), player("Cy", "A"))


def test_the_players_party_goes_first_however_quick_the_beasts_are():
    assert party().waiting == ["Ash", "Cy"]


def test_a_party_acts_in_any_order_and_once_each():
    table = passes(party(), "Cy")
    assert table.refusal("Cy", "defend") == "It is not Cy's move. Waiting for Ash."
    assert passes(table, "Ash").waiting == ["Wolf", "Bat"]
    assert passes(table, "Bat", "Wolf").waiting == ["Ash", "Cy"]
    assert table.state.round == 2


def test_an_npc_ally_acts_with_the_players():
    assert battle(beast("Wolf"), beast("Mule", side="A"), ash()).waiting == ["Mule", "Ash"]


def test_players_against_players_go_by_dex_and_so_do_their_npcs():
    table = battle(bo(), beast("Wolf", dex=70), ash())
    assert table.state.order == ["Ash", "Wolf", "Bo"]
    assert passes(table, "Ash", "Wolf", "Bo").waiting == ["Ash"]


def test_everyone_tied_in_dex_rolls_one_d20_in_joining_order():
    table = battle(bo(), ash(), player("Cy", "A"), player("Di", "B", dex=100), dice=[4, 2, 9, 20])
    assert table.state.order == ["Di", "Ash", "Cy", "Bo"]


def test_a_tied_roll_off_goes_to_whoever_joined_first():
    assert battle(bo(), ash(dex=50), dice=[7, 7]).state.order == ["Bo", "Ash"]


def test_a_latecomer_acts_after_this_turn_and_is_then_last_whatever_their_dex():
    table = duel().join(player("Cy", "B", dex=999))
    assert passes(table, "Ash", "Cy", "Bo", "Ash", "Bo").waiting == ["Cy"]


def test_latecomers_on_the_last_turn_of_a_round_act_once_each_in_order_of_arrival():
    table = passes(duel(), "Ash").join(player("Cy", "B")).join(player("Di", "A"))
    assert passes(table, "Bo", "Cy", "Di").waiting == ["Ash"]


def test_against_beasts_a_latecomer_joins_the_players_phase():
    assert party().join(player("Di", "A")).waiting == ["Ash", "Cy", "Di"]


def test_a_latecomer_in_the_beasts_phase_waits_for_the_players_next():
    table = passes(party(), "Ash", "Cy").join(player("Di", "A"))
    assert passes(table, "Wolf", "Bat").waiting == ["Ash", "Cy", "Di"]


def test_a_beast_added_in_the_players_phase_acts_with_the_beasts():
    table = party().join(beast("Ogre"))
    assert passes(table, "Ash", "Cy").waiting == ["Wolf", "Bat", "Ogre"]


def test_a_gm_closes_the_phase_on_whoever_is_absent():
    assert passes(party(), "Ash").do(GM, "close_phase").waiting == ["Wolf", "Bat"]


def test_skipping_one_of_a_party_leaves_the_others_their_turns():
    assert party().do(GM, "skip", fighter="Ash").waiting == ["Cy"]


def test_a_new_order_gives_nobody_two_turns_in_a_round():
    table = passes(battle(ash(), bo(), player("Cy", "A", dex=10)), "Ash")
    table.do(GM, "reorder", order=["Bo", "Ash", "Cy"])
    assert passes(table, "Bo", "Cy").waiting == ["Bo"]


def test_a_player_at_zero_is_knocked_out_and_the_last_side_wins():
    table = battle(ash(), bo(hp=30)).do("Ash", "combo", PLAIN)
    assert (table["Bo"].out, table.state.winner, table.waiting) == ("knocked out", "A", [])


def test_the_last_of_a_phase_can_forfeit():
    assert passes(party(), "Ash").do("Cy", "forfeit").waiting == ["Wolf", "Bat"]
