import pytest

from tests.rules.table import GM
from tests.systems.trainee.cast import EXAMPLES, SPARK, flight, until


@pytest.mark.parametrize(("face", "hp"), [(7, 20), (8, 15), (14, 13), (20, 0)])
def test_a_cannon_adds_the_modifier_to_hit_and_power_to_damage(face, hp):
    assert flight().do("Kai", "cannon", face)["Raider"].hp == hp


def test_a_sheet_can_give_its_own_modifier():
    assert flight({"power_modifier": 7}).do("Kai", "cannon", 4)["Raider"].hp == 16
    assert flight({"power_modifier": 0}).do("Kai", "cannon", 10)["Raider"].hp == 20


@pytest.mark.parametrize(("face", "hp"), [(1, 20), (10, 20), (11, 14), (13, 13), (20, 0)])
def test_a_charged_shot_is_unmodified_and_always_spends_its_charge(face, hp):
    table = flight().do("Kai", "charged_shot", face)
    assert (table["Raider"].hp, table["Gummi"].pools["charge"].now) == (hp, 1)


def test_charge_runs_out_until_a_gm_restores_it():
    table = flight({"charge": 1}).do("Kai", "charged_shot", 2)
    assert table.refusal("Ama", "charged_shot") == "Gummi has no Charge."
    assert "charged_shot" in table.do(GM, "restore_charge").legal("Ama")


@pytest.mark.parametrize(
    ("before", "face", "after"), [(9, 1, 9), (9, 2, 10), (9, 13, 13), (9, 20, 23), (28, 14, 30)]
)
def test_a_repair_gives_a_third_of_the_roll(before, face, after):
    assert flight().set_pool("Gummi", "hp", before).do("Kai", "repair", face)["Gummi"].hp == after


def test_the_first_two_to_fire_and_the_first_to_repair_keep_their_stations():
    table = flight().do("Kai", "cannon", 2).do("Ama", "cannon", 2)
    assert table.legal("Jun") == ["repair", "pass", "forfeit"]
    assert until(table, "Kai").refusal("Kai", "repair") == "Kai is on a cannon, and cannot also repair."
    table = flight().do("Kai", "repair", 2)
    assert table.refusal("Ama", "repair") == "Only one Trainee repairs during a flight, and that is Kai."
    assert until(table, "Kai").legal("Kai") == ["repair", "pass", "forfeit"]


def test_a_gm_can_reassign_the_crew_and_leaving_frees_a_station():
    table = flight().do("Kai", "cannon", 2).do("Ama", "cannon", 2)
    table.do(GM, "reassign", fighter="Jun", station="1").do("Jun", "cannon", 2)
    assert "cannon" not in until(table, "Kai").legal("Kai")
    assert "cannon" in table.do("Ama", "forfeit").legal("Kai")


@pytest.mark.parametrize("shot", ["cannon", "charged_shot"])
def test_a_natural_1_kills_the_cannon_and_hurts_nobody(shot):
    table = until(flight().do("Kai", shot, 1).do("Ama", "cannon", 2), "Kai")
    assert table.refusal("Kai", "cannon") == "Kai's cannon is dead for the rest of the flight."
    assert [each.hp for each in table.state.fighters] == [30, 30, 30, 30, 20]


def test_nothing_personal_can_be_used_aboard():
    table = flight(kai={"powers": [SPARK], "catalog": [EXAMPLES["Potion"]]})
    assert table.legal("Kai") == ["cannon", "charged_shot", "repair", "pass", "forfeit"]


def test_an_enemy_critical_only_doubles():
    assert until(flight(), "Raider").do("Raider", "cannon", 20)["Gummi"].hp == 16


def test_an_enemy_can_only_fire_on_the_ship_until_it_wrecks_its_gun():
    table = until(flight(), "Raider")
    assert table.legal("Raider") == ["cannon", "pass", "forfeit"]
    assert "cannot be “Kai”" in table.refusal("Raider", "cannon", targets=["Kai"])
    assert until(table.do("Raider", "cannon", 1), "Raider").legal("Raider") == ["pass", "forfeit"]
    assert "cannon" in table.do(GM, "restore_gun", fighter="Raider").legal("Raider")


def test_the_ships_effects_run_once_a_round():
    table = flight().do(GM, "add_effect", fighter="Gummi", name="Leak", damage=2, turns=1)
    assert (until(table, "Raider")["Gummi"].hp, table["Gummi"].effects) == (28, [])
