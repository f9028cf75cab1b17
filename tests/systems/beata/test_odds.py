from fractions import Fraction

from pbpsite.rules.odds import TargetOdds
from tests.systems.beata.cast import duel


def test_an_unanswered_attack_is_certain():
    assert duel().odds("Ash", "standard", targets=["Bo"]).targets == {"Bo": TargetOdds(1, 60, 0)}


def test_evasion_lets_two_in_ten_through():
    odds = duel().set("Ash", sp=0, hp=55).do("Ash", "evade").odds("Bo", "slash", targets=["Ash"])
    assert odds.exact
    assert odds.targets == {"Ash": TargetOdds(Fraction(1, 5), 11, Fraction(1, 5))}


def test_summons_that_strike_with_the_move_count():
    fight = duel().do("Ash", "summon_big").do("Bo", "evade")
    odds = fight.odds("Ash", "slash", targets=["Bo"], with_summons=True)
    assert odds.targets == {"Bo": TargetOdds(Fraction(9, 25), 21, 0)}  # 1 - 0.8², and (50 + 55) / 5
