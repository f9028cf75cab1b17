from fractions import Fraction

from tests.systems.trainee.cast import duel, flight


def test_an_attack():
    # Faces 7-10 deal 6, 6, 7, 7; 11-14 deal 7, 7, 8, 8; 15-19 deal 8, 8, 9, 9, 9; and 20 deals 18.
    odds = duel(nox={"hp": 9}).odds("Kai", "attack", targets=["Nox"])
    nox = odds.targets["Nox"]
    assert (odds.exact, nox.hit, nox.damage, nox.knockout) == (True, *(Fraction(n, 20) for n in (14, 117, 4)))


def test_an_attack_on_a_guard():
    kai = duel().do("Kai", "guard").odds("Nox", "attack", targets=["Kai"]).targets["Kai"]
    assert (kai.hit, kai.damage) == (Fraction(3, 20), Fraction(2 + 2 + 4, 20))


def test_a_charged_shot():
    # Faces 11-19 deal 6, 6, 7, 7, 8, 8, 9, 9, 10, and 20 takes all 20 HP.
    raider = flight().odds("Kai", "charged_shot", targets=["Raider"]).targets["Raider"]
    assert (raider.hit, raider.damage, raider.knockout) == (Fraction(1, 2), Fraction(90, 20), Fraction(1, 20))
