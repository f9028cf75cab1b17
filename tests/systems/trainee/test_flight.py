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
    assert "Gummi has crashed." in table.log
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


@pytest.mark.parametrize(
    ("mode", "sheet", "sides"),
    [
        ("gummi", {}, ["Crew"]),
        ("gummi", {"ship": True, "charge": 2}, ["Crew", "Enemy"]),
        ("gummi", {"ship": True}, ["Enemy", "Crew"]),
        ("foot", {}, []),
    ],
)
def test_trainees_join_the_crew_and_a_ship_without_charge_is_likely_heartless(mode, sheet, sides):
    assert list(SYSTEM.sides(SYSTEM.Settings(mode=mode), SYSTEM.Sheet(**sheet))) == sides


def test_only_a_flight_that_can_go_on_offers_a_next_encounter():
    going_on = [flight().do("Kai", "cannon", 20), flight().do(GM, "escape")]
    others = [flight(), flight().do("Gummi", "forfeit"), flight().do(GM, "end", winner="A")]
    assert {SYSTEM.display.sequel(table.state) for table in going_on} == {"Add the next encounter"}
    assert {SYSTEM.display.sequel(table.state) for table in others} == {""}


def test_ships_further_along_the_route_are_not_shown_as_wrecks():
    table = until(second_encounter(), "Dart").do("Dart", "cannon", 14)
    assert [card.name for card in table.scene().cards if card.pools] == ["Gummi", "Raider"]
    assert [each for each in ("Hp: 0", "HP 0/") if each in table.post("Dart")] == []


def test_a_post_tells_the_encounter_and_the_stations():
    post = second_encounter().do("Kai", "pass").post("Kai")
    assert "Encounter 2\nCannon 1: dead · Cannon 2: Ama · Repairs: free" in post


def test_the_ways_out_of_dead_cannons_are_put_first():
    urgent = [[each.key for each in SYSTEM.powers(t.state) if each.urgent] for t in (flight(), unarmed())]
    assert urgent == [[], ["escape", "restart", "restore_cannon"]]


def test_moving_to_a_station_says_who_gives_it_up():
    table = flight().do("Kai", "cannon", 2).do(GM, "reassign", fighter="Ama", station="1")
    assert table.log == "Ama takes over cannon 1 from Kai."


def test_a_gm_cannot_heal_a_pool_that_one_of_those_chosen_lacks():
    why = flight().refusal(GM, "heal", fighters=["Gummi", "Raider"], amount=1, pool="charge")
    assert why == "Raider has no Charge."
