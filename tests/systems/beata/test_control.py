"""Status Infliction, stuns, Weakening and Dazzle."""

import pytest

from tests.systems.beata.cast import duel, teams


@pytest.mark.parametrize(("gift", "tick"), [(2, 10), (3, 10), (4, 10), (5, 15)])
def test_status_ticks_five_times_at_the_end_of_the_victims_turn(gift, tick):
    fight = duel({"gift": gift}).do("Ash", "status").do("Bo", "take")
    assert fight.pools("Bo") == (700, 300)
    assert fight.passes().pools("Bo") == (700 - tick, 300)
    assert (fight.passes(12).pools("Bo"), fight.effects("Bo")) == ((700 - 5 * tick, 300), [])


def test_a_second_status_refreshes_instead_of_stacking():
    fight = duel().do("Ash", "status").passes().do("Ash", "status").passes(13)
    assert fight.pools("Bo") == (640, 300)


def test_a_fireball_leaves_no_status_and_boosts_leave_ticks_alone():
    assert duel().do("Ash", "standard").passes().effects("Bo") == []
    assert duel().do("Ash", "environment").passes().do("Ash", "status").passes().pools("Bo") == (690, 300)


@pytest.mark.parametrize("stun", ["cheap", "immobilize"])
def test_a_stun_deals_nothing_costs_one_turn_and_cannot_repeat(stun):
    fight = duel().do("Ash", stun)
    assert "would cost Bo this move" in fight.refusal("Bo", "slash")
    assert (fight.do("Bo", "take").pools("Bo"), fight.waiting) == ((700, 300), ["Ash"])
    assert "twice in a row" in fight.refusal("Ash", stun)
    assert "slash" in fight.passes().legal("Bo")


def test_a_stun_that_lands_after_a_failed_dodge_costs_no_second_turn():
    assert "slash" in duel().do("Ash", "cheap").do("Bo", "dodge", 1).passes().legal("Bo")


def test_other_hits_land_with_a_stun():
    fight = teams().do("Ash", "cheap", targets=["Dee"]).passes().do("Cy", "slash", targets=["Dee"])
    assert (fight.do("Dee", "take").pools("Dee"), fight.waiting) == ((645, 300), ["Ash"])


def test_stuns_can_alternate_by_default():
    assert duel().do("Ash", "cheap").do("Bo", "take").do("Ash", "immobilize").do("Bo", "take").waiting == [
        "Ash"
    ]


def test_a_barred_stun_lock_gives_a_turn_between_stuns():
    fight = duel(stun_lock="barred").do("Ash", "cheap").do("Bo", "take")
    assert "stun locks are barred" in fight.refusal("Ash", "immobilize", targets=["Bo"])
    assert "immobilize" in fight.passes(2).legal("Ash")


def test_weakening_takes_15_off_five_attacks():
    fight, dealt = duel().do("Ash", "weaken"), []
    for _ in range(6):
        dealt.append(fight.do("Bo", "standard").incoming[0][1])
        fight.passes()
    assert dealt == [45, 45, 45, 45, 45, 60]


def test_weakened_damage_stops_at_zero():
    assert duel(bo={"martial": 1}).do("Ash", "weaken").do("Bo", "physical").incoming == [("Ash", 0)]


def test_boosts_weakening_and_the_ace_reduction_add_up():
    fight = duel({"gift": 4}).do("Ash", "environment").do("Bo", "weaken").do("Ash", "ace")
    assert "150 at Gift Power 4 + 15 Environmental Change - 15 Weakening = 150" in fight.log
    assert fight.do("Bo", "block").pools("Bo") == (575, 300)


def test_dazzle_rolls_on_three_turns_starting_as_it_lands():
    fight = duel().do("Ash", "dazzle")
    assert "Dazzle is incoming" in fight.refusal("Bo", "slash")
    fight.do("Bo", "take")
    for _ in range(3):
        assert "must first roll" in fight.refusal("Bo", "slash")
        fight.do("Bo", "shake_off", 6).do("Bo", "slash").passes()
    assert "shake_off" not in fight.legal("Bo")


def test_a_failed_roll_costs_the_defence_too_but_nothing_limited():
    fight = duel().do("Ash", "dazzle").do("Bo", "shake_off", 5)
    assert "twice in a row" in fight.refusal("Ash", "dazzle")
    fight.do("Ash", "slash").do("Bo", "shake_off", 1)
    assert fight.refusal("Bo", "block") == "Bo is too dazzled to move."
    assert "ace" in fight.do("Bo", "take").passes().do("Bo", "shake_off", 10).legal("Bo")


def test_a_stunned_turn_has_no_dazzle_roll_and_still_counts():
    fight = teams().do("Ash", "dazzle", targets=["Dee"]).passes().do("Cy", "cheap", targets=["Dee"])
    assert fight.do("Dee", "take").waiting == ["Ash"]
    assert fight["Dee"].effect("dazzle").turns == 2
