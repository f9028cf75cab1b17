"""Healing, Evasion, the boosts and the environment."""

import pytest

from tests.rules.table import GM
from tests.systems.beata.cast import duel, teams


def damage_by_turn(fight, move, turns):
    """What Ash's move deals on each of Ash's next turns, in a duel where it is Bo's turn."""
    return [fight.passes().do("Ash", move).incoming[0][1] for _ in range(turns)]


@pytest.mark.parametrize(("gift", "amount"), [(1, 25), (2, 25), (3, 25), (4, 25), (5, 40)])
def test_healing_restores_the_chosen_pool(gift, amount):
    fight = duel({"gift": gift}).set("Ash", sp=0, hp=100)
    assert fight.do("Ash", "heal", pool="hp").pools("Ash") == (0, 100 + amount)
    assert fight.passes().do("Ash", "heal", pool="sp").pools("Ash") == (amount, 100 + amount)


def test_restored_sp_absorbs_hits_again():
    fight = duel().set("Ash", sp=0).do("Ash", "heal", pool="sp").do("Bo", "ranged").do("Ash", "take")
    assert fight.pools("Ash") == (0, 295)


def test_healing_cures_a_status_before_its_first_tick():
    fight = duel().do("Ash", "status").do("Bo", "heal")
    assert (fight.pools("Bo"), fight.effects("Bo")) == ((700, 300), [])


@pytest.mark.parametrize(("curable", "left"), [(None, []), (False, ["Weakening"])])
def test_the_caster_decides_whether_healing_ends_weakening(curable, left):
    assert duel().do("Ash", "weaken", curable=curable).do("Bo", "heal").effects("Bo") == left


def test_healing_reaches_an_ally_but_revives_nobody():
    assert teams().set("Cy", hp=1).do("Ash", "heal", targets=["Cy"]).pools("Cy") == (700, 26)
    assert "cannot be “Cy”" in teams().set("Cy", hp=0).refusal("Ash", "heal", targets=["Cy"])


@pytest.mark.parametrize(("face", "incoming"), [(8, []), (9, [("Ash", 55)])])
def test_an_attacker_needs_nine_against_evasion(face, incoming):
    fight = duel().do("Ash", "evade").do("Bo", "slash", face)
    assert (fight.incoming, fight.waiting) == (incoming, ["Ash"])
    assert "once a fight" in fight.refusal("Ash", "evade")


def test_evasion_covers_five_rounds_while_the_evader_attacks():
    fight = duel().do("Ash", "evade")
    for _ in range(5):
        fight.do("Bo", "status", 1).do("Ash", "physical")
    assert fight.do("Bo", "slash").incoming == [("Ash", 55)]


def test_evasion_covers_an_ally_for_five_rounds_whatever_the_order():
    fight = teams().do(GM, "reorder", order=["Ash", "Cy", "Bo", "Dee"]).do("Ash", "evade", targets=["Cy"])
    for _ in range(5):
        fight.passes().do("Bo", "slash", 1, targets=["Cy"]).passes(2)
    assert fight.passes().do("Bo", "slash", targets=["Cy"]).incoming == [("Cy", 55)]


def test_a_multi_attack_rolls_for_each_evading_target():
    fight = teams().do("Ash", "evade").passes().do("Cy", "evade")
    assert fight.do("Dee", "multi", 9, 8, targets=["Cy", "Ash"]).incoming == [("Cy", 30)]


def test_an_ace_needs_no_roll_against_evasion():
    assert duel().do("Ash", "evade").do("Bo", "ace").incoming == [("Ash", 100)]


def test_accuracy_sends_two_attacks_straight_to_hp():
    fight = duel().do("Ash", "accuracy").passes()
    for move in ("standard", "slash", "bash"):
        fight.do("Ash", move).passes()
    assert fight.pools("Bo") == (650, 185)


def test_accuracy_ends_enemy_evasion_for_good_and_can_still_be_blocked():
    fight = duel().passes().do("Bo", "evade").do("Ash", "accuracy")
    assert fight.effects("Bo") == []
    assert fight.passes().do("Ash", "slash").do("Bo", "block").pools("Bo") == (700, 300)


def test_accuracy_and_a_level_five_ace_drop_endurance_two():
    fight = (
        duel({"gift": 5}, {"endurance": 2}).do("Ash", "accuracy").passes().do("Ash", "ace").do("Bo", "take")
    )
    assert (fight.pools("Bo"), fight.state.winner) == ((700, 0), "A")


def test_physical_boost_lasts_five_attacks():
    assert damage_by_turn(duel().do("Ash", "boost"), "slash", 6) == [70, 70, 70, 70, 70, 55]


@pytest.mark.parametrize(
    ("move", "damage"),
    [("ranged", 45), ("lunge", 70), ("bash", 65), ("physical", 55), ("cheap", 0), ("standard", 60)],
)
def test_physical_boost_covers_the_martial_rows_only(move, damage):
    assert damage_by_turn(duel().do("Ash", "boost"), move, 1) == [damage]


def test_a_boost_on_an_ally_starts_with_their_next_turn():
    fight = teams().do("Ash", "boost", targets=["Cy"]).passes().do("Cy", "slash", targets=["Bo"])
    assert (fight.incoming, fight["Cy"].effect("boost").turns) == ([("Bo", 70)], 4)


def test_the_environment_adds_15_to_gift_attacks_for_five_turns():
    assert damage_by_turn(duel().do("Ash", "environment"), "standard", 6) == [75, 75, 75, 75, 75, 60]
    assert damage_by_turn(duel().do("Ash", "environment"), "slash", 1) == [55]


def test_a_storm_helps_the_electric_enemy_until_the_casters_turns_run_out():
    fight = duel().do("Ash", "environment", name="Storm", targets=["Bo"])
    assert fight.scene().board == ["Storm suits Ash, Bo."]
    assert fight.passes(8).do("Bo", "standard").incoming == [("Ash", 75)]
    assert fight.passes().do("Bo", "standard").incoming == [("Ash", 60)]


def test_a_player_can_claim_the_environment_for_free():
    assert duel().do("Ash", "environment").do("Bo", "gain").do("Bo", "standard").incoming == [("Ash", 75)]


def test_a_new_environment_replaces_the_old():
    fight = duel().do("Ash", "environment", name="Storm").do("Bo", "environment", name="Desert")
    assert (fight.effects("Ash"), fight.effects("Bo")) == ([], ["Desert"])
