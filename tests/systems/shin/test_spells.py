import pytest

from tests.rules.table import GM
from tests.systems.shin.cast import CRITICAL, EMBER, PLAIN, ash, battle, beast, bo, duel, hp, passes


def test_a_lone_spell_has_no_opener_needs_no_dex_and_meets_each_targets_res():
    table = battle(ash(dex=1), beast("Wolf"), beast("Bat", res=25), beast("Ogre", res=99))
    table.do("Ash", "cast", 1, spell="ember", targets=["Wolf", "Bat", "Ogre"])
    assert hp(table, "Wolf", "Bat", "Ogre") == [350, 365, 400]
    assert table["Ash"].pools["sp"].now == 12


def test_a_finisher_costs_fifty_cc_and_shares_the_critical():
    table = duel()
    assert "25 more than Dex" in table.refusal("Ash", "combo", moves=["stab"], spell="Ember")
    assert table.do("Ash", "combo", CRITICAL, moves=["slash"] * 2, spell="Ember")["Bo"].hp == 400 - 280


def test_dex_under_fifty_has_no_finisher():
    refusal = battle(ash(dex=49), bo(dex=1)).refusal("Ash", "combo", spell="Ember")
    assert refusal == "A closing spell costs 50 cc, and Dex is 49."


@pytest.mark.parametrize("action", ["cast", "combo"])
def test_sp_cannot_be_overspent_and_does_not_come_back(action):
    table = passes(battle(ash(sp=15), bo()).do("Ash", "cast", PLAIN, spell="Ember"), "Bo")
    assert table.refusal("Ash", action, spell="Ember") == "It costs 8 Sp, and 7 is left."


def test_a_spell_keeps_to_its_number_of_targets():
    table = battle(ash(spells=[EMBER | {"targets": 1}], weapon="whip"), beast("Wolf"), beast("Bat"))
    both = ["Wolf", "Bat"]
    assert "at most 1" in table.refusal("Ash", "cast", spell="Ember", targets=both)
    assert "at most 1" in table.refusal("Ash", "combo", spell="Ember", targets=both, spell_targets=both)
    assert hp(table.do("Ash", "combo", PLAIN, spell="Ember", targets=both), *both) == [320, 400]


def test_a_finisher_can_be_aimed_elsewhere():
    table = battle(ash(), beast("Wolf"), beast("Bat", 15), field=100)
    table.do("Ash", "combo", PLAIN, targets=["Wolf"], spell="Ember", spell_targets=["Bat"])
    assert hp(table, "Wolf", "Bat") == [370, 360]


def test_a_spells_status_is_rolled_before_the_critical():
    table = battle(ash(spells=[EMBER | {"status": "Scorched", "chance": 60}]), bo())
    table.do("Ash", "cast", 60, PLAIN, spell="Ember")
    assert (table["Bo"].hp, table.effects("Bo")) == (350, ["Scorched"])


@pytest.mark.parametrize(("feet", "damage"), [(10, 50), (11, 40), (20, 40), (21, 30), (29, 30)])
def test_distance_weakens_a_spell_after_res(feet, damage):
    table = battle(ash(), beast("Wolf", feet), field=100).do("Ash", "cast", PLAIN, spell="Ember")
    assert table["Wolf"].hp == 400 - damage


def test_a_spell_cannot_be_cast_from_thirty_feet():
    refusal = battle(ash(), beast("Wolf", 30), field=100).refusal("Ash", "cast", spell="Ember")
    assert refusal == "Wolf is 30 ft away, and Ember reaches 29 ft."


def test_a_gm_can_hand_out_an_extractor():
    table = duel().do(GM, "give_extractor", fighter="Ash", name="Frost", sp=20, multiplier="1.5")
    assert table.do("Ash", "cast", PLAIN, spell="Frost")["Bo"].hp == 365
