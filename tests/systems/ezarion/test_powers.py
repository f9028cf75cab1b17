import pytest

from pbpsite.rules.systems.ezarion import SYSTEM
from tests.rules.table import GM
from tests.systems.ezarion.cast import FANG, duel, trio


def feat(**bo):
    return duel(bo=bo).do(GM, "set_feat", fighter="Bo", name="Lift the gate", stat="strength", difficulty=15)


@pytest.mark.parametrize(("face", "result"), [(12, "Bo succeeds."), (11, "Bo fails.")])
def test_a_feat_is_die_plus_stat_against_the_gms_number_and_costs_no_turn(face, result):
    table = feat(strength=3).do("Bo", "feat", face)
    assert (table.lines[-1].text, table.waiting) == (result, ["Ash"])


def test_luck_works_on_a_feat():
    assert "Bo succeeds." in feat(luck=2).do("Bo", "feat", 2).do("Bo", "reroll", 15).log


def test_a_feat_can_be_declined():
    assert feat().do("Bo", "decline").waiting == ["Ash"]


@pytest.mark.parametrize(("answer", "board"), [("agree", ["House rule: No biting"]), ("refuse", [])])
def test_a_house_rule_needs_the_other_sides_consent(answer, board):
    assert duel().do("Ash", "house_rule", rule="No biting").do("Bo", answer).scene().board == board


def test_a_gms_house_rule_asks_one_fighter_of_every_side():
    assert trio().do(GM, "house_rule", rule="No biting").waiting == ["Ash", "Bo"]


@pytest.mark.parametrize("blank", ["attack total", None])
def test_a_gm_can_change_the_die_and_the_save_number(blank):
    table = duel(save_against=9).do(GM, "set_rules", die=6, save_against=blank)
    assert table.do("Ash", "melee", 6).lines[-1].dice == [(6, 6)]
    assert table.state.settings.save_against is None


@pytest.mark.parametrize(
    ("name", "stat", "hp"),
    [("Ash", "attack", 13), ("Ash", "damage", 13), ("Bo", "defence", 17), ("Bo", "armour", 17)],
)
def test_a_one_off_modifier_reaches_any_part_of_an_attack(name, stat, hp):
    table = (
        duel().do(GM, "one_off", fighter=name, stat=stat, by=2).do("Ash", "melee", 15).do("Bo", "tank", 10)
    )
    assert (table["Bo"].hp, table.effects(name)) == (hp, [])


def test_a_gm_can_change_a_pending_total():
    table = duel().do("Ash", "melee", 15).do(GM, "change_hit", hit="1", total=12)
    assert table.do("Bo", "tank", 10)["Bo"].hp == 18


def test_cancelling_an_attack_ends_the_turn():
    table = duel({"luck": 1}).do("Ash", "melee", 1).do(GM, "cancel_hit", hit="1")
    assert "pass" in table.legal("Bo")


def test_a_skipped_defender_rolls_the_better_defence_and_gives_up_luck_and_saves():
    table = duel({"weapons": [FANG]}, {"resolve": 2, "luck": 3}).do("Ash", "melee", 10, weapon="Fang")
    table.do(GM, "skip", 3, fighter="Bo")
    assert (table["Bo"].hp, table.effects("Bo"), table.state.turn) == (19, ["Venom"], "Bo")


def test_a_ruling_on_weapons_opens_with_what_is_in_force():
    table = duel({"weapons": [FANG, {"name": "Club"}, {"name": "Dirk"}]})
    opening = {offer.id: offer.suggested for offer in SYSTEM.powers(table.state)}
    assert opening["swap:Ash"] == {"held": ["Fang", "Club"]}
    assert opening["dual_wield:Ash"] == {"weapons": ["Fang", "Club", "Dirk"]}
