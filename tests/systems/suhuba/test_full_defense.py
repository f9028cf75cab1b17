import pytest

from tests.systems.suhuba.cast import battle, boar, damage, duel, hp, pending, ren, tor, wait


def defending(**changes):
    return battle(tor(**changes), ren()).do("Tor", "full_defense")


@pytest.mark.parametrize(("face", "hits"), [(11, []), (12, [("Tor", 4.5)])])
def test_the_bonus_counts_twice_and_damage_is_halved(face, hits):
    assert pending(defending().do("Ren", "attack", face, 12)) == hits


def test_the_second_round_only_halves_and_the_third_is_normal():
    table = wait(defending(), "Ren").do("Tor", "attack", 2, 2).do("Ren", "attack", 8, 12)
    assert damage(table) == 4.5
    assert damage(wait(table, "Tor").do("Ren", "attack", 8, 12)) == 9


def test_a_penalty_is_not_doubled():
    assert pending(defending(defense=-1).do("Ren", "attack", 2, 12)) == []


def test_it_never_reduces_an_earlier_attack():
    assert hp(duel().do("Ren", "attack", 12, 12).do("Tor", "full_defense"), "Tor") == 21


def test_with_a_half_dodge_a_quarter_gets_through():
    assert hp(defending().do("Ren", "attack", 12, 12).do("Tor", "dodge", 11), "Tor") == 27.75


def test_it_cannot_follow_a_move():
    assert "full action" in duel().do("Ren", "move", direction="out").refusal("Ren", "full_defense")


def test_it_covers_every_attack_of_the_round():
    table = battle(ren(), tor(), boar()).do("Ren", "full_defense")
    table.do("Tor", "attack", 12, 12).do("Boar", "attack", 12, 6)
    assert pending(table) == [("Ren", 4.5), ("Ren", 3)]
