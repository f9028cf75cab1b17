from fractions import Fraction

from tests.systems.ezarion.cast import FANG, STORM, duel, trio


def test_an_even_blow():
    # Of 400 pairs, 20 - m win by m: 190 hits, 1,330 damage in all, and 5 + 4 + 3 + 2 + 1 win by 15 or more.
    odds = duel(base_hp=15).odds("Ash", "melee", targets=["Bo"])
    bo = odds.targets["Bo"]
    assert odds.exact
    assert (bo.hit, bo.damage, bo.knockout) == (Fraction(190, 400), Fraction(1330, 400), Fraction(15, 400))


def test_an_area_spell_is_exact_against_each_targets_better_defence():
    # Against +2 the die must win by 3 or more: 17 + 16 + ... + 1 = 153 pairs.
    table = trio({"spells": [STORM], "luck": 5}, cy={"acrobatics": 2, "resolve": 1})
    odds = table.odds("Ash", "cast", spell="Storm", targets=["Bo", "Cy"])
    assert odds.exact
    assert odds.targets["Bo"].hit == Fraction(190, 400)
    assert (odds.targets["Cy"].hit, odds.targets["Cy"].damage) == (Fraction(153, 400), Fraction(765, 400))


def test_a_blow_that_carries_an_effect_has_the_same_chance_of_a_knockout():
    odds = duel({"weapons": [FANG]}, base_hp=15).odds("Ash", "melee", weapon="Fang", targets=["Bo"])
    assert odds.targets["Bo"].knockout == Fraction(15, 400)


def test_a_hundred_sided_die_is_exact():
    # Of 10,000 pairs, 100 are ties and half of the rest are wins.
    odds = duel(die=100).odds("Ash", "melee", targets=["Bo"])
    assert odds.exact
    assert odds.targets["Bo"].hit == Fraction(4950, 10_000)
