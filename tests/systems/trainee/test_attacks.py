import pytest

from tests.rules.table import GM
from tests.systems.trainee.cast import duel, party


@pytest.mark.parametrize(
    ("strength", "defense", "face", "damage"),
    [
        (17, 10, 13, 8),  # the rulebook's example
        (14, 19, 16, 4),  # the rulebook's example of a higher Defense
        (17, 17, 13, 8),
        (17, 18, 13, 3),
        (17, 10, 7, 6),
        (17, 10, 6, 0),
        (18, 10, 6, 6),  # a modifier of 4.5 goes up
        (14, 10, 12, 7),  # and so does damage of 6.5
        (17, 10, 20, 18),
        (14, 19, 20, 10),  # the rulebook's 5, doubled
    ],
)
def test_one_die_decides_the_hit_and_its_damage(strength, defense, face, damage):
    table = duel({"strength": strength}, {"defense": defense}).do("Kai", "attack", face)
    assert table["Nox"].hp == 30 - damage
    assert table.waiting == ["Nox"]


@pytest.mark.parametrize(("face", "damage"), [(18, 8), (8, 5), (7, 0), (20, 16)])
def test_plain_magic_is_free_and_ignores_defense(face, damage):
    table = duel(nox={"defense": 99}).do("Kai", "magic", face)
    assert (table["Nox"].hp, table["Kai"].stamina) == (30 - damage, 20)


def test_the_log_shows_the_working():
    log = duel().do("Kai", "attack", 13, move="vaults the rail").log
    assert log.splitlines() == [
        "Kai moves: vaults the rail.",
        "Kai's attack hits Nox. 13 + 4 Strength modifier = 17 against 11",
        "Nox takes 8 damage from Kai's attack. (13 + 17 Strength) / 4 = 7.5 → 8; HP 30 → 22",
    ]


def test_allies_and_the_fallen_cannot_be_attacked():
    table = party(nox={"hp": 8})
    assert "cannot be “Ama”" in table.refusal("Kai", "attack", targets=["Ama"])
    table.do("Kai", "attack", 13, targets=["Nox"])
    assert table.refusal("Ama", "attack", targets=["Nox"]) == "Nox is out: unconscious."


@pytest.mark.parametrize(("second", "victim"), [(1, "Kai"), (10, "Kai"), (11, "Ama"), (20, "Ama")])
def test_a_fumble_lands_on_its_user_or_an_ally_and_never_doubles(second, victim):
    table = party().do("Kai", "attack", 1, second, targets=["Nox"])
    assert {each.name: each.hp for each in table.state.fighters if each.hp < 30} == {victim: 25}


def test_a_fumble_misses_whatever_the_modifier_and_with_no_ally_rebounds():
    table = duel({"strength": 43}).do("Kai", "attack", 1, 15)
    assert (table["Kai"].hp, table["Nox"].hp) == (19, 30)


def test_a_fumble_meets_the_new_victims_defense_and_can_deal_nothing():
    assert party(ama={"defense": 18}).do("Kai", "attack", 1, 11, targets=["Nox"])["Ama"].hp == 30


def test_one_off_modifiers_change_one_attack():
    table = duel().do(GM, "one_off", fighter="Kai", stat="to_hit", by=4)
    table.do(GM, "one_off", fighter="Kai", stat="damage", by=2).do("Kai", "attack", 3)
    assert (table["Nox"].hp, table["Kai"].effects) == (23, [])
