import pytest

from pbpsite.posts import read_back
from pbpsite.rules.joining import entrants
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.trainee import SYSTEM
from tests.rules.table import GM
from tests.systems.trainee.cast import SPARK, SUNDER, duel, flight, party, until


def test_a_post_opens_with_location_and_current_over_base():
    table = duel({"powers": [SUNDER]}, location="The pier").do("Kai", "magic", 12, power="Sunder")
    assert table.do("Nox", "attack", 1, 2).post("Nox").splitlines()[:6] == [
        "Location: The pier",
        "Hp: 25 / 30",
        "Strength: 17 / 17",
        "Defense: 5 / 10",
        "Magic: 13 / 13",
        "Stamina: 20 / 20",
    ]


def test_a_gm_changes_the_location_and_current_stats_but_not_the_base():
    table = duel().do(GM, "location", location="The roof")
    post = table.do(GM, "set", fighter="Kai", value="base:strength", to=9).do("Kai", "pass").post("Kai")
    assert post.startswith("Location: The roof\nHp: 30 / 30\nStrength: 9 / 17\n")


def test_a_crews_post_opens_with_their_ship():
    lines = read_back(flight().do("Kai", "charged_shot", 12).post("Kai")).splitlines()
    assert lines[1:5] == ["Name: Gummi", "Hp: 30 / 30", "Power: 12 / 12 (+3)", "Charge: 1 / 2"]


def test_an_npcs_block_says_whose_it_is():
    post = until(party(), "Nox").do("Nox", "pass").post("Nox")
    assert post.splitlines()[1:3] == ["Name: Nox", "Hp: 30 / 30"]


def test_hidden_numbers_stay_out_of_posts():
    table = party(nox={"hidden": True, "hp": 987, "strength": 76, "defense": 654})
    posts = table.do("Kai", "attack", 13, targets=["Nox"]).post("Kai")
    posts += table.do("Ama", "guard").do("Nox", "attack", 18, targets=["Ama"]).post("Nox")
    posts += flight(raider={"hidden": True, "hp": 987}).do("Kai", "cannon", 20).post("Kai")
    assert [number for number in ("987", "984", "76", "654") if number in posts] == []


def test_a_sheet_shows_its_modifiers():
    sheet, settings = SYSTEM.Sheet(hp=9, stamina=9, strength=18, magic=13), SYSTEM.Settings()
    assert [each.value for each in SYSTEM.sheets.figures(sheet, settings)] == ["d20 +5", "d20 +3"]
    assert SYSTEM.sheets.rolls(sheet, settings) == {
        "Attack": "1d20+5",
        "Magic": "1d20+3",
        "Adrenaline": "1d20",
    }


def test_two_powers_cannot_share_a_name():
    with pytest.raises(Invalid, match="two powers called spark"):
        entrants.read_sheet(SYSTEM, {"powers": [SPARK, {"name": "spark"}]}, npc=False)


def test_a_ships_sheet_leaves_out_what_only_a_trainee_has():
    assert set(SYSTEM.sheets.unused(SYSTEM.Sheet(ship=True))) >= {"strength", "defense", "magic", "stamina"}
    assert not SYSTEM.sheets.unused(SYSTEM.Sheet())


def test_a_sheet_puts_a_power_into_words():
    (sunder,) = entrants.read_sheet(SYSTEM, {"powers": [SUNDER | {"turns": 3}]}, npc=False).powers
    assert SYSTEM.sheets.describe_row("powers", sunder) == "Costs 2 Stamina. Defense -5, for 3 turns."
