import pytest

from tests.rules.table import GM
from tests.systems.ezarion.cast import FANG, STORM, duel, trio


def test_a_natural_one_with_one_luck_is_rerolled_once_whatever_the_strength():
    table = duel({"luck": 1, "strength": 2}).do("Ash", "melee", 1)
    assert table.waiting == ["Ash"]
    assert table.do("Ash", "reroll", 1).waiting == ["Bo"]
    assert "re-roll the 1. 1 + 2 Strength = 3" in table.log


def test_a_face_above_luck_is_not_asked_about():
    assert duel({"luck": 3}).do("Ash", "melee", 4).waiting == ["Bo"]


@pytest.mark.parametrize(("answer", "hp"), [(("keep",), 16), (("reroll", 2), 19), (("reroll", 11), 10)])
def test_luck_is_a_choice_and_the_new_die_stands(answer, hp):
    table = duel({"luck": 5}).do("Ash", "melee", 5).do("Ash", *answer).do("Bo", "tank", 1)
    assert table["Bo"].hp == hp


def test_a_failed_defence_waits_for_luck_before_any_damage():
    table = duel(bo={"luck": 2}).do("Ash", "melee", 12).do("Bo", "dodge", 2)
    assert (table["Bo"].hp, table.legal("Bo")) == (20, ["reroll", "keep", "forfeit"])
    assert table.do("Bo", "reroll", 9)["Bo"].hp == 17


def test_a_defender_or_saver_who_has_succeeded_is_not_asked():
    table = duel({"weapons": [FANG]}, {"luck": 5}).do("Ash", "melee", 2, weapon="Fang")
    assert "keep" not in table.do("Bo", "tank", 2).legal("Bo")
    assert "pass" in table.do("Bo", "save", 2).legal("Bo")


def test_a_failed_save_can_be_rerolled():
    table = duel({"weapons": [FANG]}, {"luck": 1}).do("Ash", "melee", 9, weapon="Fang").do("Bo", "tank", 9)
    assert table.do("Bo", "save", 1).do("Bo", "reroll", 9).effects("Bo") == []


def test_one_reroll_serves_every_target_and_costs_no_more_mana():
    table = trio({"luck": 1, "spells": [STORM]}).do("Ash", "cast", 1, spell="Storm", targets=["Bo", "Cy"])
    table.do("Ash", "reroll", 17)
    assert [hit.total for hit in table.state.pending] == [17, 17]
    assert table["Ash"].pools["mana"].now == 6


def test_a_one_off_modifier_survives_the_reroll_and_is_then_gone():
    table = duel({"luck": 1}).do(GM, "one_off", fighter="Ash", stat="rolls", by=4).do("Ash", "melee", 1)
    assert table.do("Ash", "reroll", 10).state.pending[0].total == 14
    assert table.effects("Ash") == []
