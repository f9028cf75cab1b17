import pytest

from tests.systems.trainee.cast import MEND, SPARK, SUNDER, duel, party, until


def using(power, *faces, nox=None, **arguments):
    return duel({"powers": [power]}, nox).do("Kai", "magic", *faces, power=power["name"], **arguments)


@pytest.mark.parametrize(("face", "hp"), [(18, 22), (7, 30)])
def test_a_power_costs_its_stamina_hit_or_miss(face, hp):
    table = using(SPARK, face)
    assert (table["Nox"].hp, table["Kai"].stamina) == (hp, 16)


def test_stamina_cannot_be_overspent():
    table = duel({"stamina": 3, "powers": [SPARK]})
    assert table.refusal("Kai", "magic", power="Spark") == "It costs 4 Stamina, and 3 is left."


@pytest.mark.parametrize(("face", "defense"), [(7, 19), (8, 14), (19, 14), (20, 9)])
def test_only_a_critical_changes_the_size_of_an_effect(face, defense):
    nox = using(SUNDER, face, nox={"defense": 19})["Nox"]
    assert (nox.stat("defense"), nox.hp, nox.sheet.defense) == (defense, 30, 19)


def test_effects_last_the_battle_add_up_and_stop_at_zero():
    table = using(SUNDER, 12, nox={"defense": 8}).do("Nox", "pass")
    assert table["Nox"].stat("defense") == 3
    assert table.do("Kai", "magic", 12, power="Sunder")["Nox"].stat("defense") == 0


def test_later_attacks_use_current_stats():
    assert using(SUNDER, 12, nox={"defense": 19}).do("Nox", "pass").do("Kai", "attack", 13)["Nox"].hp == 22


def test_a_critical_doubles_the_duration_only_of_an_effect_with_no_size():
    assert using({"name": "Flash", "condition": "Blind", "turns": 2}, 20)["Nox"].effects[0].turns == 4
    assert using(SUNDER | {"turns": 2}, 20)["Nox"].effects[0].turns == 2


def test_a_timed_effect_ends_after_its_turns():
    assert using(SUNDER | {"turns": 1}, 12).do("Nox", "pass")["Nox"].stat("defense") == 10


@pytest.mark.parametrize(("faces", "hp"), [((18, 3), 19), ((20, 3), 8), ((7,), 30)])
def test_extra_dice_are_rolled_only_on_a_hit_and_add_to_the_damage(faces, hp):
    assert using(SPARK | {"dice": "1d6"}, *faces)["Nox"].hp == hp


def test_a_profile_can_roll_with_strength_or_not_at_all():
    assert using(SPARK | {"roll": "strength"}, 7)["Nox"].hp == 24
    assert using(SUNDER | {"roll": "none"})["Nox"].stat("defense") == 5


def test_one_roll_serves_every_target():
    table = party({"powers": [SPARK | {"most_targets": 2, "dice": "1d4"}]})
    table.do("Kai", "magic", 18, 2, power="Spark", targets=["Nox", "Imp"])
    assert (table["Nox"].hp, table["Imp"].hp) == (20, 20)


def test_a_fumbled_effect_goes_astray_even_if_it_is_helpful():
    assert using(SUNDER, 1, 4)["Kai"].stat("defense") == 5
    table = party({"powers": [{"name": "Rally", "modifies": {"strength": 3}}]})
    table.do("Kai", "magic", 1, 11, power="Rally")
    assert (table["Kai"].stat("strength"), table["Ama"].stat("strength")) == (17, 20)


@pytest.mark.parametrize(("face", "hp", "next_up"), [(7, 0, "Nox"), (8, 6, "Ama"), (20, 12, "Ama")])
def test_healing_magic_needs_its_roll_and_revives_in_the_same_place(face, hp, next_up):
    table = party({"powers": [MEND]}).set_pool("Ama", "hp", 0)
    table.do("Kai", "magic", face, power="Mend", targets=["Ama"])
    assert (table["Ama"].hp, table.waiting) == (hp, [next_up])


def test_a_power_can_drain_stamina():
    table = using({"name": "Sap", "modifies": {"stamina": -8}}, 20, 11)
    assert until(table, "Kai")["Nox"].stamina == 10


def test_only_healing_reaches_the_unconscious():
    table = party({"powers": [SUNDER]}).set_pool("Nox", "hp", 0)
    assert table.refusal("Kai", "magic", power="Sunder", targets=["Nox"]) == "Nox is out: unconscious."
