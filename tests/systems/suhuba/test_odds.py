from fractions import Fraction

from tests.rules.table import GM
from tests.systems.suhuba.cast import battle, boar, duel, ila, ren, tor


def figures(odds, name="Tor"):
    assert odds.exact
    target = odds.targets[name]
    return target.hit, target.damage, target.knockout


def test_an_attack():
    # Faces 8-19 hit for a mean of 8.25, and a 20 for half as much again. To deal 12 takes a damage die
    # of 18 or more, or of 10 or more on a critical.
    odds = battle(ren(), tor(hp=12)).odds("Ren", "attack")
    assert figures(odds) == (
        Fraction(13, 20),
        Fraction("8.25") * Fraction("13.5") / 20,
        Fraction(12 * 3 + 11, 400),
    )
    assert odds.assuming == "no dodge"


def test_a_natural_1_that_hits_is_counted_exactly():
    odds = battle(ren(hp=1), tor(defense=-3)).odds("Ren", "attack")
    assert figures(odds) == (1, Fraction("8.25") * Fraction("20.5") / 20, 0)


def test_a_burn_counts_towards_a_knockout():
    # Faces 9-19 deal 12 on a damage die of 19 or 20, and 11 on 17 or 18, which needs the burn (3 in 20).
    # A critical deals 12 on 11 or more, and 11.25 on a 10.
    odds = battle(ila("fire 1"), tor(hp=12)).odds("Ila", "cast", spell="fire 1")
    burn = Fraction(3, 20)
    assert figures(odds) == (
        Fraction(12, 20),
        Fraction("7.75") * Fraction("12.5") / 20,
        (11 * (2 + 2 * burn) + 10 + burn) / 400,
    )


def test_a_charge_must_arrive_first():
    table = duel().do(GM, "place", fighter="Ren", position="long")
    assert figures(table.odds("Ren", "charge"))[:2] == (
        Fraction(13, 40),
        Fraction("4.125") * Fraction("13.5") / 40,
    )


def test_each_target_of_a_spell_has_its_own_odds():
    odds = battle(ila("ice 2"), tor(), boar(defense=9)).odds(
        "Ila", "cast", spell="ice 2", targets=["Tor", "Boar"]
    )
    assert figures(odds, "Boar") == (Fraction(7, 20), Fraction("3.875") * Fraction("7.5") / 20, 0)


def test_a_retaliation_is_certain():
    table = duel().do("Ren", "attack", 12, 12).do("Tor", "dodge", 19)
    assert figures(table.odds("Tor", "retaliate"), "Ren") == (1, 5, 0)
