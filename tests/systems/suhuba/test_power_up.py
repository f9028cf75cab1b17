import pytest

from tests.systems.suhuba.cast import damage, duel, hp, wait


def powered():
    return duel().do("Ren", "power_up")


def test_it_ends_the_turn_with_a_half_action_left():
    assert powered().waiting == ["Tor"]


@pytest.mark.parametrize(("face", "dealt"), [(5, 12), (20, 16.5)])
def test_it_adds_three_to_hit_and_three_damage_last(face, dealt):
    assert damage(wait(powered(), "Tor").do("Ren", "attack", face, 12)) == dealt


def test_it_keeps_until_used_and_does_not_stack():
    table = wait(wait(powered(), "Tor").do("Ren", "power_up"), "Tor", "Ren", "Tor")
    assert damage(table.do("Ren", "attack", 12, 12)) == 12


def test_a_miss_spends_it_and_a_fumble_ignores_it():
    table = wait(powered(), "Tor").do("Ren", "attack", 1, 12)
    assert (hp(table, "Ren"), table.effects("Ren")) == (27.75, [])


def test_it_applies_to_counters_and_retaliations():
    assert damage(powered().do("Tor", "attack", 12, 12).do("Ren", "counter", 5, 10)) == 7
    assert damage(powered().do("Tor", "attack", 12, 12).do("Ren", "dodge", 19).do("Ren", "retaliate")) == 8


@pytest.mark.parametrize(
    ("face", "ticked", "left", "kept"),
    [
        (15, True, 30, False),
        (8, True, 25.5, False),
        (14, True, 25.5, True),
        (18, True, 30, True),
        (15, False, 25.5, True),
    ],
)
def test_a_dodge_spends_it_only_when_ticked_and_it_improves_the_band(face, ticked, left, kept):
    table = powered().do("Tor", "attack", 12, 12).do("Ren", "dodge", face, power_up=ticked)
    assert (hp(table, "Ren"), "Power Up" in table.effects("Ren")) == (left, kept)


def test_asking_for_it_without_having_it_adds_nothing():
    assert hp(duel().do("Ren", "attack", 12, 12).do("Tor", "dodge", 10, power_up=True), "Tor") == 21
