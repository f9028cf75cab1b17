from fractions import Fraction

import pytest

from tests.systems.suhuba.cast import battle, damage, duel, fighter, hp, ila, pending, tor, wait


def crowd(spell, size=4, **first):
    foes = [fighter(f"Foe {n}", "B", **(first if n == 1 else {})) for n in range(1, size + 1)]
    return battle(ila(spell), *foes), [foe.name for foe in foes]


def test_a_spell_attacks_with_the_magic_bonus():
    assert damage(battle(ila("fire 1"), tor()).do("Ila", "cast", 9, 12, 1, spell="fire 1")) == 8.5


def test_flare_needs_no_slot_and_deals_three_quarters_before_a_critical():
    assert damage(battle(ila(), tor()).do("Ila", "cast", 9, 11, spell="flare")) == 6
    assert damage(battle(ila(), tor()).do("Ila", "cast", 20, 11, spell="flare")) == 9
    assert hp(battle(ila(), tor()).do("Ila", "cast", 1, 11, spell="flare"), "Ila") == 28.5


def test_flare_is_only_for_magic_users():
    assert "cannot" in duel().refusal("Ren", "cast", spell="flare")


@pytest.mark.parametrize(
    ("spell", "uses"),
    [
        ("ice 1", 5),
        ("ice 2", 7),
        ("ice 3", 10),
        ("ice mastery", 25),
        ("life 1", 1),
        ("life 2", 2),
        ("life 3", 3),
        ("life mastery", 5),
    ],
)
def test_uses_go_by_level_and_a_miss_spends_one(spell, uses):
    table = battle(ila(spell, "fire 1"), tor())
    for _ in range(uses):
        wait(table.do("Ila", "cast", *([2] if "life" in spell else [2, 2, 2]), spell=spell), "Tor")
    assert "no uses left" in table.refusal("Ila", "cast", spell=spell)
    assert "cast:fire 1" in table.legal("Ila")


@pytest.mark.parametrize(("spell", "most"), [("ice 1", 1), ("ice 2", 3)])
def test_low_levels_limit_the_targets(spell, most):
    table, foes = crowd(spell)
    assert f"at most {most}" in table.refusal("Ila", "cast", spell=spell, targets=foes[: most + 1])


def test_damage_halves_from_each_target_to_the_next():
    table, _ = crowd("ice 2")
    table.do("Ila", "cast", 12, 19, 1, spell="ice 2", targets=["Foe 3", "Foe 1", "Foe 2"])
    assert pending(table) == [("Foe 3", 12), ("Foe 1", 6), ("Foe 2", 3)]


def test_halving_reaches_zero_below_a_hundredth():
    table, foes = crowd("ice mastery", 12)
    table.do("Ila", "cast", 12, 19, 1, spell="ice mastery", targets=foes)
    assert [hit.damage for hit in table.state.pending[-2:]] == [Fraction(12, 1024), 0]


def test_a_missed_target_uses_up_its_step_and_the_first_one_hit_gets_the_ailment():
    table, foes = crowd("ice 3", 3, defense=9)
    table.do("Ila", "cast", 12, 19, 20, spell="ice 3", targets=foes)
    assert [(hit.damage, hit.element) for hit in table.state.pending] == [(6, "ice"), (3, "")]


def test_power_up_is_added_before_the_halving():
    table, foes = crowd("ice 2", 2)
    wait(table.do("Ila", "power_up"), *foes).do("Ila", "cast", 12, 19, 1, spell="ice 2", targets=foes)
    assert pending(table) == [("Foe 1", 15), ("Foe 2", 7.5)]


def test_a_fumble_hurts_once_per_cast():
    table, foes = crowd("ice 3")
    assert hp(table.do("Ila", "cast", 1, 19, 1, spell="ice 3", targets=foes), "Ila") == 27


def test_nobody_is_struck_twice():
    assert "twice" in crowd("ice 2")[0].refusal("Ila", "cast", spell="ice 2", targets=["Foe 1", "Foe 1"])
