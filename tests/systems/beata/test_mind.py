import pytest

from tests.systems.beata.cast import duel, teams


def turned(mode):
    return teams().do("Ash", "mind", targets=["Bo"], mode=mode)


def test_an_ally_attacks_their_own_side_and_spares_the_casters():
    fight = turned("ally")
    assert fight.refusal("Bo", "slash", targets=["Ash"]) == "Mind Alteration keeps Bo from attacking Ash."
    assert fight.do("Bo", "slash", targets=["Dee"]).incoming == [("Dee", 55)]


def test_an_ally_helps_the_casters_side():
    assert turned("ally").set("Cy", hp=100).do("Bo", "heal", targets=["Cy"]).pools("Cy") == (700, 125)


def test_a_friend_can_knock_them_out_of_it_and_they_act_freely_at_once():
    fight = turned("ally").passes(2).do("Dee", "physical", targets=["Bo"]).passes()
    assert fight.do("Bo", "slash", targets=["Ash"]).effects("Bo") == []


def test_a_mind_alteration_that_has_not_landed_changes_nobodys_side():
    assert turned("ally").legal("Cy") == ["forfeit"]


def test_a_human_shield_receives_the_hit_aimed_at_the_caster():
    fight = turned("shield").passes(2).do("Dee", "standard", targets=["Ash"])
    assert fight.incoming == [("Bo", 60)]
    assert (fight.passes().do("Bo", "take").pools("Bo"), fight.effects("Bo")) == ((640, 300), [])


def test_the_disarmed_keep_their_fists_and_their_gift():
    legal = set(turned("disarm").legal("Bo"))
    assert {"physical", "cheap", "standard"} <= legal
    assert not {"slash", "lunge", "bash", "ranged"} & legal


def test_it_has_no_time_limit_and_defeats_nobody():
    fight = duel().do("Ash", "mind").passes(21)
    assert (fight.effects("Bo"), fight.state.winner) == (["Mind Alteration"], None)


@pytest.mark.parametrize(("move", "left"), [("status", []), ("weaken", ["Mind Alteration", "Weakening"])])
def test_a_tick_ends_it_and_a_harmless_hit_does_not(move, left):
    fight = duel().do("Ash", "mind").passes().do("Ash", move).passes()
    assert [name for name in fight.effects("Bo") if name != "Status Infliction"] == left
