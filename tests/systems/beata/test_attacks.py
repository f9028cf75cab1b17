import pytest

from tests.systems.beata.cast import duel, teams

CHART = {
    "ace": (None, None, 100, 150, 250),
    "power": (None, None, 75, 100, 200),
    "multi": (None, None, 30, 40, 100),
    "standard": (None, None, 60, 85, 150),
    "drain": (None, 20, 25, 30, 50),
    "ranged": (5, 15, 30, 55, 70),
    "lunge": (15, 35, 55, 75, 80),
    "slash": (15, 35, 55, 75, 80),
    "bash": (10, 30, 50, 70, 75),
    "physical": (5, 20, 40, 50, 65),
}


@pytest.mark.parametrize("move", CHART)
def test_damage_comes_from_the_chart(move):
    rank = "martial" if CHART[move][0] else "gift"
    for level, damage in enumerate(CHART[move], 1):
        fight = duel({rank: level})
        if damage is None:
            assert "needs Gift Power" in fight.refusal("Ash", move)
        else:
            assert fight.do("Ash", move).incoming == [("Bo", damage)]


def test_a_hit_waits_for_its_target_who_takes_it_and_acts_in_one_command():
    fight = duel().do("Ash", "standard")
    assert (fight.pools("Bo"), fight.waiting) == ((700, 300), ["Bo"])
    fight.do("Bo", "bash")
    assert (fight.pools("Bo"), fight.incoming) == ((640, 300), [("Ash", 50)])


def test_damage_spills_from_sp_into_hp():
    assert duel({"gift": 4}).set("Bo", sp=30).do("Ash", "standard").do("Bo", "take").pools("Bo") == (0, 245)


@pytest.mark.parametrize(
    ("move", "gift", "sp"),
    [("power", 3, 680), ("power", 5, 680), ("ace", 3, 680), ("ace", 4, 700), ("ace", 5, 700)],
)
def test_recoil_is_for_power_attacks_and_a_level_three_ace(move, gift, sp):
    assert duel({"gift": gift}).do("Ash", move).pools("Ash") == (sp, 300)


def test_recoil_comes_even_on_a_miss_and_ignores_modifiers():
    fight = duel().do("Ash", "environment").do("Bo", "evade").do("Ash", "power", 1)
    assert (fight.pools("Ash"), fight.incoming) == ((680, 300), [])


def test_recoil_and_status_can_be_set_to_hit_hp():
    fight = duel(recoil_and_status_hit="hp").do("Ash", "status").do("Bo", "power")
    assert fight.pools("Bo") == (700, 270)


def test_an_ace_is_once_a_fight():
    assert "once a fight" in duel().do("Ash", "ace").passes(5).refusal("Ash", "ace")


def test_each_target_of_a_multi_attack_answers_alone():
    fight = teams().do("Ash", "multi", targets=["Bo", "Dee"]).do("Bo", "block").passes(2)
    assert (fight.pools("Bo"), fight.pools("Dee")) == ((700, 300), (670, 300))


def test_other_attacks_have_one_target_who_is_an_enemy():
    assert "at most 1" in teams().refusal("Ash", "standard", targets=["Bo", "Dee"])
    assert "cannot be “Cy”" in teams().refusal("Ash", "standard", targets=["Cy"])


@pytest.mark.parametrize(("gift", "victim"), [(2, 280), (5, 250)])
def test_draining_passes_sp_by_and_gives_25_when_it_lands(gift, victim):
    fight = duel({"gift": gift}).set("Ash", hp=100).do("Ash", "drain")
    assert fight.pools("Ash") == (700, 100)
    fight.do("Bo", "take")
    assert (fight.pools("Ash"), fight.pools("Bo")) == ((700, 125), (700, victim))


def test_a_stopped_draining_gives_nothing_and_is_ready_five_turns_on():
    fight = duel().set("Ash", hp=100).do("Ash", "drain").do("Bo", "block").passes(6)
    assert fight.pools("Ash") == (700, 100)
    assert fight.refusal("Ash", "drain") == "Draining is ready in 1 turn."
    assert "drain" in fight.passes(2).legal("Ash")


def test_draining_can_heal_an_ally_up_to_the_maximum():
    fight = teams().set("Cy", hp=290).do("Ash", "drain", targets=["Bo"], heals="Cy").do("Bo", "take")
    assert fight.pools("Cy") == (700, 300)


def test_a_community_can_change_one_number_of_a_chart():
    chart = [{"move": "slash", "level_3": 90}, {"move": "ace", "level_2": 500}]
    assert duel(chart=chart).do("Ash", "slash").incoming == [("Bo", 90)]
    assert duel({"martial": 4}, chart=chart).do("Ash", "slash").incoming == [("Bo", 75)]
    assert "needs Gift Power" in duel({"gift": 2}, chart=chart).refusal("Ash", "ace")
