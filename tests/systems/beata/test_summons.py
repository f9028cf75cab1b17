import pytest

from tests.systems.beata.cast import duel, teams


def with_hound(**ash):
    """It is Bo's turn."""
    return duel(ash).do("Ash", "summon_big", name="Hound")


def with_pack():
    """It is Ash's turn, with two summons ready."""
    return with_hound().passes().do("Ash", "summon_small", name="Imp").passes()


@pytest.mark.parametrize(("gift", "big", "small"), [(2, 35, 5), (3, 50, 10), (4, 65, 15), (5, 80, 25)])
def test_summons_strike_by_their_owners_gift_power(gift, big, small):
    fight = with_hound(gift=gift).passes().do("Ash", "summon_small", name="Imp").passes()
    fight.do("Hound", "strike", targets=["Bo"]).do("Imp", "strike", targets=["Bo"])
    assert (fight.incoming, fight.waiting) == ([("Bo", big), ("Bo", small)], ["Ash"])


def test_a_big_summon_has_350_hp_no_turn_and_comes_once():
    fight = with_hound()
    assert (fight.pools("Hound"), fight.state.order, fight.legal("Hound")) == ((0, 350), ["Ash", "Bo"], [])
    assert "once a fight" in fight.passes().refusal("Ash", "summon_big")


def test_each_summon_strikes_once_a_turn():
    fight = with_pack().do("Ash", "strike", summons=["Imp"])
    assert (fight.legal("Imp"), fight.legal("Hound")) == ([], ["strike"])
    assert "once a turn" in fight.do("Ash", "strike").refusal("Ash", "strike")


def test_all_strike_my_target_goes_with_the_move():
    fight = with_pack().do("Ash", "slash", with_summons=True)
    assert (fight.incoming, fight.waiting) == ([("Bo", 50), ("Bo", 10), ("Bo", 55)], ["Bo"])


def test_the_move_is_kept_if_the_summons_finish_the_target():
    fight = with_hound().do("Bo", "summon_small", name="Rat")
    fight.do("Ash", "slash", targets=["Rat"], with_summons=True)
    assert (fight["Rat"].out, fight.waiting) == ("defeated", ["Ash"])


def test_a_summon_takes_hits_at_once():
    fight = with_hound().do("Bo", "standard", targets=["Hound"])
    assert (fight.pools("Hound"), fight.incoming) == ((0, 290), [])


@pytest.mark.parametrize("move", ["physical", "cheap", "status"])
def test_any_hit_destroys_a_small_summon(move):
    fight = duel(bo={"martial": 1}).do("Ash", "summon_small", name="Imp").do("Bo", move, targets=["Imp"])
    assert (fight["Imp"].standing, fight["Imp"].hp) == (False, 0)


def test_fallen_small_summons_do_not_pile_up():
    fight = duel()
    for _ in range(30):
        fight.do("Ash", "summon_small", name="Imp").do("Bo", "physical", targets=["Imp"])
    assert [each.name for each in fight.state.fighters] == ["Ash", "Bo", "Imp"]


def test_the_cap_counts_small_summons_that_are_standing():
    fight = duel(small_summon_cap=2).do("Ash", "summon_small").passes().do("Ash", "summon_small").passes()
    assert "at most 2" in fight.refusal("Ash", "summon_small")
    assert "summon_small" in fight.passes().do("Bo", "slash", targets=["Minion 2"]).legal("Ash")


def test_summons_strike_after_their_owner_defends_or_is_stunned():
    for answer in ("block", "take"):
        fight = with_hound().do("Bo", "cheap", targets=["Ash"]).do("Ash", answer)
        assert fight.legal("Ash") == ["strike", "pass", "forfeit"]
        assert fight.do("Hound", "strike").waiting == ["Bo"]


def test_a_strike_rolls_against_evasion_and_feels_no_boost_or_weakening():
    assert with_hound().do("Bo", "evade").do("Hound", "strike", 8).incoming == []
    fight = (
        with_hound().passes().do("Ash", "accuracy").do("Bo", "weaken", targets=["Ash"]).do("Hound", "strike")
    )
    assert fight.passes().do("Bo", "take").pools("Bo") == (650, 300)


def test_a_redirected_strike_hurts_the_summon():
    assert with_hound().passes().do("Ash", "strike").passes().do("Bo", "redirect").pools("Hound") == (0, 325)


def test_a_summons_effects_run_on_its_owners_turns():
    assert with_hound().do("Bo", "status", targets=["Hound"]).passes(14).pools("Hound") == (0, 300)
    fight = with_hound().do("Bo", "cheap", targets=["Hound"])
    assert (fight.legal("Hound"), fight.passes(2).legal("Hound")) == ([], ["strike"])
    assert with_hound().do("Bo", "dazzle", targets=["Hound"]).do("Hound", "strike", 5).incoming == []


def test_summons_vanish_with_their_owner_and_win_nothing():
    assert teams().do("Ash", "summon_big", name="Hound").set("Ash", hp=0)["Hound"].out == "vanished"
    assert with_hound().do("Ash", "forfeit").state.winner == "B"


@pytest.mark.parametrize("boost", ["accuracy", "boost"])
def test_a_boost_is_not_wasted_on_a_summon(boost):
    assert "nothing for a summon" in with_pack().refusal("Ash", boost, targets=["Hound"])
