from pbpsite.rules.systems.ezarion import SYSTEM
from tests.rules.table import GM, Table
from tests.systems.ezarion.cast import duel, fighter, trio


def test_order_is_one_bare_die_each_with_ties_rolled_again_and_no_luck():
    everyone = [fighter("Ash", "A", luck=14, dexterity=14), fighter("Bo", "B"), fighter("Cy", "B")]
    assert Table(SYSTEM, *everyone, dice=[7, 7, 9, 4, 4, 1, 2]).state.order == ["Cy", "Bo", "Ash"]


def test_removing_an_earlier_fighter_leaves_the_turn_alone():
    table = trio().join(fighter("Dee", "A")).do("Ash", "pass").do(GM, "remove", fighter="Ash")
    assert table.waiting == ["Bo"]


def test_removing_the_last_fighter_on_their_turn_starts_the_next_round():
    table = trio().do("Ash", "pass").do("Bo", "pass").do(GM, "remove", fighter="Cy")
    assert (table.waiting, table.state.round) == (["Ash"], 2)


def test_a_latecomer_goes_last_and_causes_no_tick():
    table = (
        duel().do(GM, "add_effect", fighter="Ash", name="Burn", damage=2, turns=2).join(fighter("Dee", "B"))
    )
    assert (table["Ash"].hp, table["Ash"].effects[0].turns, table.state.order[-1]) == (20, 2, "Dee")


def test_an_effect_can_last_until_anothers_turn_starts():
    table = trio().do("Ash", "pass").do("Bo", "pass")
    table.do(GM, "add_effect", fighter="Cy", name="Ward", turns=1, clock="Bo", edge="start")
    assert table.do("Cy", "pass").effects("Cy") == ["Ward"]
    assert table.do("Ash", "pass").effects("Cy") == []


def test_an_attack_still_arrives_after_its_maker_forfeits():
    table = trio(bo={"luck": 5}).do("Ash", "pass").do("Bo", "melee", 5).do("Bo", "forfeit")
    assert (table.do("Ash", "tank", 1)["Ash"].hp, table.waiting) == (16, ["Cy"])


def test_a_target_who_forfeits_releases_the_turn():
    assert trio().do("Ash", "melee", 9, targets=["Bo"]).do("Bo", "forfeit").waiting == ["Cy"]


def test_an_honor_room_keeps_order_and_reported_pools_without_dice():
    table = Table(SYSTEM, fighter("Ash", "A"), fighter("Bo", "B"), mode="honor")
    assert table.legal("Ash") == ["pass", "house_rule", "report", "forfeit"]
    table.do("Ash", "pass", deed="A low feint", mana=7).do("Ash", "report", hp=12)
    assert (table["Ash"].hp, table["Ash"].pools["mana"].now, table.waiting) == (12, 7, ["Bo"])
    assert table.do("Bo", "pass", hp=0).state.winner == "A"
