import pytest

from tests.rules.table import GM
from tests.systems.ezarion.cast import BOLT, duel, trio

MEND = {"name": "Mend", "mana": 2, "healing": 6}


@pytest.mark.parametrize("defence", [4, 13])
def test_winning_by_ten_or_by_one_deals_the_same_and_focus_adds_no_damage(defence):
    table = duel({"focus": 4, "spells": [BOLT]}).do("Ash", "cast", 10, spell="Bolt")
    assert table.do("Bo", "dodge", defence)["Bo"].hp == 15


def test_mana_is_paid_on_a_miss_and_never_returns_or_goes_below_zero():
    table = duel({"spells": [BOLT]})
    for _ in range(2):
        table.do("Ash", "cast", 1, spell="Bolt").do("Bo", "tank", 20).do("Bo", "pass")
    assert table.refusal("Ash", "cast", spell="Bolt") == "Bolt costs 4 mana, and 2 is left."


def test_a_spell_has_one_target_unless_it_says_otherwise():
    table = trio({"spells": [BOLT]})
    assert "at most 1" in table.refusal("Ash", "cast", spell="Bolt", targets=["Bo", "Cy"])


def test_healing_takes_the_turn_rolls_nothing_and_stops_at_the_maximum():
    table = duel({"spells": [MEND]}).do(GM, "set", fighter="Ash", value="pool:hp", to=17)
    table.do("Ash", "cast", spell="Mend")
    assert (table["Ash"].hp, table["Ash"].pools["mana"].now, table.waiting) == (20, 8, ["Bo"])


def test_healing_does_not_revive():
    table = trio(bo={"spells": [MEND]}).do(GM, "set", fighter="Cy", value="pool:hp", to=0).do("Ash", "pass")
    assert "cannot be “Cy”" in table.refusal("Bo", "cast", spell="Mend", targets=["Cy"])


def test_a_friendly_spell_gives_its_effect_with_no_roll():
    blessed = {"name": "Blessed", "stat": "rolls", "by": 2, "turns": 1}
    table = duel({"spells": [{"name": "Bless", "mana": 2, "friendly": True, "effect": blessed}]})
    assert "cannot be “Bo”" in table.refusal("Ash", "cast", spell="Bless", targets=["Bo"])
    table.do("Ash", "cast", spell="Bless").do("Bo", "pass").do("Ash", "melee", 10).do("Bo", "dodge", 10)
    assert (table["Bo"].hp, table["Ash"].pools["mana"].now, table.effects("Ash")) == (18, 8, [])
