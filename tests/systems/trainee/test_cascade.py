import pytest

from tests.rules.table import GM
from tests.systems.trainee.cast import EXAMPLES, SPARK, duel, party, until


@pytest.mark.parametrize(("hp", "stamina", "left"), [(14, 20, 20), (13, 20, 10), (13, 11, 6), (8, 20, 20)])
def test_stamina_halves_at_5_hp_but_not_on_a_knockout(hp, stamina, left):
    assert duel(nox={"hp": hp, "stamina": stamina}).do("Kai", "attack", 13)["Nox"].stamina == left


def test_it_halves_once_until_healing_rearms_it():
    table = duel(nox={"stamina": 40}).set_pool("Nox", "hp", 5)
    assert table.set_pool("Nox", "hp", 2)["Nox"].stamina == 20
    assert table.set_pool("Nox", "hp", 6)["Nox"].stamina == 20
    assert table.set_pool("Nox", "hp", 5)["Nox"].stamina == 10


@pytest.mark.parametrize(("face", "stamina"), [(1, 0), (10, 0), (11, 10), (20, 10)])
def test_adrenaline_is_rolled_at_once_with_no_criticals(face, stamina):
    nox = duel(nox={"hp": 13, "stamina": 10}).do("Kai", "attack", 13, face)["Nox"]
    assert (nox.hp, nox.stamina) == (5, stamina)


def test_the_power_is_resolved_before_its_users_adrenaline():
    table = duel({"stamina": 9, "powers": [SPARK]}, {"hp": 13, "stamina": 10})
    table.do("Kai", "magic", 18, 11, 2, power="Spark")
    assert (table["Nox"].hp, table["Nox"].stamina, table["Kai"].stamina) == (5, 10, 0)


def test_adrenaline_recovers_to_10_whatever_the_base_at_every_crossing():
    table = duel({"stamina": 8, "powers": [SPARK]}).do("Kai", "magic", 2, 11, power="Spark")
    assert "Stamina: 10 / 8" in table.post("Kai")
    until(table, "Kai").do("Kai", "magic", 2, power="Spark")
    assert (table["Kai"].stamina, table["Kai"].pools["stamina"].most) == (6, 8)
    assert until(table, "Kai").do("Kai", "magic", 2, 15, power="Spark")["Kai"].stamina == 10


def test_a_sheet_that_starts_low_rolls_when_it_first_drops():
    table = until(duel({"stamina": 5, "powers": [SPARK]}).do("Kai", "attack", 2), "Kai")
    assert table.do("Kai", "magic", 2, 11, power="Spark")["Kai"].stamina == 10


def test_straight_to_0_gives_no_roll_and_the_battle_waits_for_the_flight():
    table = duel({"stamina": 4, "powers": [SPARK]}).do("Kai", "magic", 2, power="Spark")
    table.do("Nox", "attack", 13)
    assert (table["Kai"].hp, table.legal("Kai")) == (22, ["flee", "forfeit"])
    assert table.refusal("Kai", "guard") == "Kai has no Stamina left, and can only flee."
    assert table.do("Kai", "flee").state.winner == "B"


def test_an_ally_can_restore_stamina_in_time():
    table = party({"catalog": [EXAMPLES["Trail biscuit"]]}).set_pool("Ama", "stamina", 0)
    table.do("Kai", "use", ability="Trail biscuit", targets=["Ama"])
    assert (table["Ama"].stamina, "attack" in table.legal("Ama")) == (6, True)


def test_a_gm_can_block_or_allow_flight():
    table = duel({"stamina": 0, "catalog": [EXAMPLES["Potion"], EXAMPLES["Firecracker"]]})
    table.do(GM, "fleeing", fighter="Kai", may_flee="blocked")
    assert table.legal("Kai") == ["other", "pass", "use:Potion", "forfeit"]
    assert "no Stamina left flees" in table.do("Kai", "pass").refusal("Nox", "flee")
    assert table.do(GM, "fleeing", fighter="Nox", may_flee="allowed").do("Nox", "flee").state.winner == "A"


def test_a_gm_can_waive_or_force_adrenaline():
    table = duel().do(GM, "waive_adrenaline", fighter="Kai").set_pool("Kai", "stamina", 3)
    assert table["Kai"].stamina == 3
    assert table.do(GM, "force_adrenaline", 11, fighter="Kai")["Kai"].stamina == 10
