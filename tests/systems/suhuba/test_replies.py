import pytest

from tests.rules.table import GM
from tests.systems.suhuba.cast import battle, boar, damage, duel, hp, pending, ren, tor, wait


def struck(**target):
    return battle(ren(), tor(**{"attack": 4} | target)).do("Ren", "attack", 12, 12)


def test_a_counter_takes_the_hit_and_deals_a_quarter_of_die_and_bonus():
    table = struck().do("Tor", "counter", 10, 10)
    assert (hp(table, "Tor"), damage(table), table.waiting) == (21, 3.5, ["Tor"])


def test_a_counter_can_be_critical_or_fumbled():
    assert damage(struck().do("Tor", "counter", 20, 12)) == 6
    assert hp(struck().do("Tor", "counter", 1, 12), "Tor") == 20


def test_a_counter_needs_damage_and_half_is_enough():
    assert "hurt you" in duel().refusal("Ren", "counter")
    assert "hurt you" in struck().do("Tor", "dodge", 18).refusal("Tor", "counter")
    assert damage(struck().do("Tor", "dodge", 11).do("Tor", "counter", 10, 12)) == 4


def test_each_hit_allows_one_counter_and_only_that_turn():
    assert "hurt you" in struck().do("Tor", "counter", 2, 2).refusal("Tor", "counter")
    assert "hurt you" in wait(struck(), "Tor", "Ren").refusal("Tor", "counter")


def test_a_counter_can_be_countered():
    table = wait(struck().do("Tor", "counter", 10, 10), "Tor").do("Ren", "counter", 10, 10)
    assert pending(table) == [("Tor", 4)]


def test_a_counter_is_aimed_at_whoever_hit_you_since_your_last_turn():
    table = battle(tor(), boar(), ren()).do("Tor", "attack", 12, 12).do("Boar", "end_turn")
    assert "Boar" in table.refusal("Ren", "counter", targets=["Boar"])
    assert pending(table.do("Ren", "counter", 10, 10, targets=["Tor"])) == [("Tor", 4)]


def test_a_magic_counter_spends_a_use_and_rolls_no_ailment():
    table = struck(magic=8, spells=["fire 1"]).do("Tor", "counter", 6, 12, spell="fire 1")
    assert damage(table) == 5
    assert "4 of 5 uses left" in table.log


@pytest.mark.parametrize("spell", ["flare", "heal 1", "ice 1"])
def test_a_magic_counter_needs_a_carried_attack_spell(spell):
    assert "Choose from: Fire 1" in struck(spells=["fire 1", "heal 1"]).refusal("Tor", "counter", spell=spell)


def test_retaliation_is_a_fifth_of_the_natural_dodge_die_and_attack():
    table = struck(speed=4, magic=9, spells=["fire 1"]).do("Tor", "dodge", 16).do("Tor", "retaliate")
    assert (damage(table), table.waiting) == (4, ["Ren"])
    assert hp(table.do("Ren", "dodge", 11), "Ren") == 28


def test_a_natural_20_to_dodge_is_no_critical_retaliation():
    assert damage(struck().do("Tor", "dodge", 20).do("Tor", "retaliate")) == 4.8


def test_a_half_dodge_allows_no_retaliation():
    assert "avoids all damage" in struck().do("Tor", "dodge", 17).refusal("Tor", "retaliate")


def test_one_dodge_allows_one_retaliation():
    table = struck().do(GM, "grant_half", fighter="Tor").do("Tor", "dodge", 18).do("Tor", "retaliate")
    assert "avoids all damage" in table.refusal("Tor", "retaliate")
