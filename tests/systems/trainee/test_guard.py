import pytest

from tests.rules.table import GM
from tests.systems.trainee.cast import SUNDER, duel, party, until


@pytest.mark.parametrize(
    ("reading", "action", "face", "damage"),
    [
        ("half_modifier", "attack", 17, 0),
        ("half_modifier", "attack", 18, 2),
        ("half_modifier", "attack", 20, 4),
        ("half_modifier", "magic", 17, 0),
        ("half_modifier", "magic", 18, 3),
        ("half_strength", "attack", 19, 9),
        ("half_strength", "attack", 20, 18),
        ("half_strength", "magic", 18, 11),
    ],
)
def test_only_a_natural_18_pierces_and_defense_plays_no_part(reading, action, face, damage):
    table = duel({"defense": 50}, {"magic": 21}, pierce_damage=reading).do("Kai", "guard")
    assert table.do("Nox", action, face)["Kai"].hp == 30 - damage


def test_it_is_declared_in_brackets_and_takes_the_turn():
    table = duel().do("Kai", "guard", using="a bin lid")
    assert table.lines[0].text == "(Kai prepares an Initiative Defend with a bin lid.)"
    assert table.waiting == ["Nox"]


@pytest.mark.parametrize(("face", "defense"), [(17, 10), (18, 5)])
def test_effects_land_only_on_a_pierce(face, defense):
    table = duel(nox={"powers": [SUNDER]}).do("Kai", "guard").do("Nox", "magic", face, power="Sunder")
    assert (table["Kai"].stat("defense"), table["Nox"].stamina) == (defense, 18)


def test_a_natural_1_against_a_guard_still_fumbles():
    assert duel().do("Kai", "guard").do("Nox", "attack", 1, 3)["Nox"].hp == 25


def test_it_does_not_stop_an_allys_fumble():
    assert party().do("Kai", "guard").do("Ama", "attack", 1, 11, targets=["Nox"])["Kai"].hp == 25


def test_it_outlasts_allies_and_covers_the_gms_whole_post():
    table = until(party().do("Kai", "guard"), "Imp").do("Imp", "attack", 17, targets=["Kai"])
    assert (table["Kai"].hp, table["Kai"].effects) == (30, [])


def test_it_ends_with_the_next_enemy_players_post():
    table = until(party(), "Nox").do("Nox", "guard").do("Imp", "pass")
    table.do("Kai", "attack", 13, targets=["Nox"])
    assert table["Nox"].hp == 30
    assert table.do("Ama", "attack", 13, targets=["Nox"])["Nox"].hp == 22


def test_by_the_letter_an_allys_post_uses_it_up():
    table = party(guard_lasts="next_post").do("Kai", "guard").do("Ama", "guard")
    table.do("Nox", "attack", 13, targets=["Kai"]).do("Imp", "attack", 13, targets=["Ama"])
    assert (table["Kai"].hp, table["Ama"].hp) == (22, 30)


def test_a_community_can_switch_it_off():
    assert duel(guard=False).refusal("Kai", "guard") == "Guarding is not allowed in this battle."


def test_a_gm_can_ban_it_for_one_or_for_all():
    table = duel().do(GM, "ban_guard", fighter="Kai")
    assert table.refusal("Kai", "guard") == "A GM has barred Kai from guarding."
    table.do("Kai", "pass").do("Nox", "guard").do(GM, "allow_guard", fighter="Kai").do(GM, "ban_guards")
    assert ("guard" in table.legal("Kai"), table["Nox"].effects) == (False, [])
    assert "guard" in table.do(GM, "allow_guards").legal("Kai")


def test_an_allys_help_passes_through_it():
    table = party(ama={"powers": [{"name": "Rally", "modifies": {"strength": 3}}]}).do("Kai", "guard")
    assert table.do("Ama", "magic", 8, power="Rally", targets=["Kai"])["Kai"].stat("strength") == 20
