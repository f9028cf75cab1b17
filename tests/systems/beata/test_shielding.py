"""Ash attacks Bo, and Bo's ally Dee steps in out of turn."""

from tests.systems.beata.cast import teams


def attacked(move="standard", **settings):
    return teams(**settings).do("Ash", move, targets=["Bo"])


def test_only_shields_are_offered_out_of_turn_and_only_to_allies():
    fight = attacked()
    assert (fight.legal("Dee"), fight.legal("Cy")) == (["block", "protect", "forfeit"], ["forfeit"])
    assert fight.waiting == ["Bo"]


def test_a_blocker_takes_it_all_at_once_and_their_turn_passes_without_a_post():
    fight = attacked().do("Dee", "block", targets=["Bo"])
    assert (fight.pools("Dee"), fight.incoming, fight.waiting) == ((640, 300), [], ["Bo"])
    assert fight.passes(2).waiting == ["Ash"]
    assert fight.passes(3).waiting == ["Dee"]


def test_protection_takes_nothing():
    fight = attacked().do("Dee", "protect", targets=["Bo"])
    assert (fight.pools("Dee"), fight.incoming) == ((700, 300), [])


def test_a_blocker_takes_an_ace_in_full():
    assert attacked("ace").do("Dee", "block", targets=["Bo"]).pools("Dee") == (600, 300)


def test_a_protected_ally_takes_25_less_from_an_ace_and_no_second_shield_helps():
    fight = attacked("ace").do("Dee", "protect", targets=["Bo"])
    assert "already cut through" in fight.refusal("Bo", "block")
    assert fight.do("Bo", "take").pools("Bo") == (625, 300)


def test_a_blocker_takes_the_effect_too():
    fight = attacked("status").do("Dee", "block", targets=["Bo"])
    assert (fight.effects("Dee"), fight.effects("Bo")) == (["Status Infliction"], [])


def test_a_shield_saves_one_target_of_a_multi_attack_and_the_shielder_cannot_defend():
    fight = teams().do("Ash", "multi", targets=["Bo", "Dee"]).do("Dee", "protect", targets=["Bo"]).passes(2)
    assert fight.legal("Dee") == ["take", "immune", "pass", "forfeit"]
    assert (fight.do("Dee", "take").pools("Dee"), fight.waiting) == ((670, 300), ["Ash"])


def test_shielding_on_your_own_turn_is_that_turns_move_and_your_own_hits_land():
    fight = teams().do("Ash", "multi", targets=["Bo", "Dee"]).do("Bo", "protect", targets=["Dee"])
    assert (fight.pools("Bo"), fight.incoming, fight.waiting) == ((670, 300), [], ["Cy"])


def test_one_move_shields_once():
    fight = teams().passes(2).do("Cy", "slash", targets=["Bo"]).do("Dee", "slash", targets=["Cy"])
    fight.do("Ash", "slash", targets=["Bo"]).do("Dee", "block", targets=["Bo"])
    assert (fight.incoming, fight.legal("Dee")) == ([("Cy", 55), ("Bo", 55)], ["forfeit"])


def test_shielding_counts_for_twice_in_a_row():
    fight = attacked().do("Dee", "block", targets=["Bo"]).passes(2).do("Ash", "slash", targets=["Bo"])
    assert fight.legal("Dee") == ["protect", "forfeit"]


def test_shielding_spends_the_move_even_where_defences_are_free():
    assert attacked(defence_uses_move=False).do("Dee", "block", targets=["Bo"]).passes(2).waiting == ["Ash"]


def dazzled_beside_a_threatened_ally():
    fight = teams().do("Ash", "dazzle", targets=["Bo"]).do("Bo", "shake_off", 9).passes()
    return fight.do("Cy", "slash", targets=["Dee"])


def test_the_dazzled_roll_early_to_shield_out_of_turn():
    fight = dazzled_beside_a_threatened_ally()
    assert fight.legal("Bo") == ["shake_off", "forfeit"]
    fight.do("Bo", "shake_off", 6).do("Bo", "block", targets=["Dee"])
    assert (fight.pools("Bo"), fight.incoming, fight.waiting) == ((645, 300), [], ["Dee"])


def test_an_early_dazzle_roll_that_fails_costs_the_next_turn():
    fight = dazzled_beside_a_threatened_ally().do("Bo", "shake_off", 5)
    assert (fight.legal("Bo"), fight.passes(2).waiting) == (["forfeit"], ["Cy"])
