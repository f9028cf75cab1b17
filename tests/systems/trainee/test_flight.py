import pytest

from pbpsite.rules.problems import Refusal
from pbpsite.rules.systems.trainee import SYSTEM
from tests.rules.table import GM, Table
from tests.systems.trainee.cast import flight, ship, trainee, until


def unarmed():
    return flight().do("Kai", "cannon", 1).do("Ama", "cannon", 1)


def second_encounter():
    table = flight().set_pool("Gummi", "hp", 4).do("Kai", "charged_shot", 1).do("Ama", "cannon", 20)
    assert (table.state.winner, table.state.over) == ("A", True)
    return table.join(ship("Dart"))


@pytest.mark.parametrize(
    "line_up",
    [
        [trainee("Kai", "A"), ship("Raider")],
        [ship("Gummi", "A"), ship("Raider")],
        [ship("Gummi", "A"), ship("Spare", "A"), trainee("Kai", "A"), ship("Raider")],
        [ship("Gummi", "A"), trainee("Kai", "A"), trainee("Nox", "B")],
    ],
)
def test_a_flight_needs_a_crew_one_ship_and_enemy_ships(line_up):
    with pytest.raises(Refusal, match="Trainees"):
        Table(SYSTEM, *line_up, mode="gummi")


def test_the_shared_ship_takes_no_turn_even_if_a_gm_brings_it():
    assert flight({"npc": True}).state.order == ["Kai", "Ama", "Jun", "Raider"]


def test_a_crash_starts_the_flight_over():
    table = flight({"hp": 6}).do("Kai", "charged_shot", 12).do("Ama", "cannon", 1)
    until(table, "Raider").do("Raider", "cannon", 14)
    assert "Gummi is out: crashed." in table.log
    assert (table["Gummi"].hp, table["Gummi"].pools["charge"].now, table["Raider"].hp) == (6, 2, 20)
    assert (table.state.winner, table.waiting) == (None, ["Kai"])
    assert "cannon" in until(table, "Ama").legal("Ama")


def test_damage_charge_and_dead_cannons_carry_into_the_next_encounter():
    table = second_encounter()
    assert (table.state.winner, table.waiting) == (None, ["Kai"])
    assert (table["Gummi"].hp, table["Gummi"].pools["charge"].now) == (4, 1)
    assert table.legal("Kai") == ["pass", "forfeit"]


def test_after_a_crash_the_encounters_come_again_in_order():
    table = until(second_encounter(), "Dart").do("Dart", "cannon", 14)
    assert (table["Raider"].hp, table["Dart"].standing) == (20, False)
    table.do("Kai", "cannon", 20)
    assert (table["Dart"].hp, table.state.winner, table.waiting) == (20, None, ["Kai"])
    assert table.do("Kai", "cannon", 20).state.winner == "A"


def test_with_two_dead_cannons_the_gm_is_told_and_play_goes_on():
    table = unarmed().do("Jun", "repair", 9).do("Raider", "cannon", 14)
    assert (table["Gummi"].hp, table.waiting) == (24, ["Kai"])
    assert table.scene().prompts[1].startswith("For a GM: Both cannons are dead.")


@pytest.mark.parametrize(("action", "face"), [("cannon", 1), ("repair", 9)])
def test_the_gm_is_told_when_a_lone_trainee_cannot_fire(action, face):
    table = Table(SYSTEM, ship("Gummi", "A"), trainee("Kai", "A"), ship("Raider"), mode="gummi")
    assert table.do("Kai", action, face).state.gm_alert.startswith("Nobody aboard can fire.")
    assert table.do(GM, "reassign", fighter="Kai", station="2").state.gm_alert == ""


def test_only_ships_show_their_numbers():
    cards = flight().scene().cards
    assert [card.name for card in cards if card.pools or card.stats] == ["Gummi", "Raider"]


@pytest.mark.parametrize(
    ("power", "winner", "waiting"),
    [("escape", "draw", []), ("restart", None, ["Kai"]), ("restore_cannon", None, ["Jun"])],
)
def test_a_gm_settles_two_dead_cannons(power, winner, waiting):
    table = unarmed().do(GM, power)
    assert (table.state.gm_alert, table.state.winner, table.waiting) == ("", winner, waiting)


@pytest.mark.parametrize("leaving", [["Gummi"], ["Kai", "Ama", "Jun"]])
def test_the_flight_is_lost_without_its_ship_or_its_crew(leaving):
    table = flight()
    for name in leaving:
        table.do(name, "forfeit")
    assert table.state.winner == "B"
