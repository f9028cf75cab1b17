from tests.rules.table import GM
from tests.systems.shin.cast import PLAIN, ash, battle, beast, passes


def ambush(**changes):
    return battle(
        ash(), beast("Wolf"), beast("Ogre", 50, waiting=True, **changes), beast("Imp", 70, waiting=True)
    )


def felled():
    return battle(ash(), beast("Golem", hp=30, undying=True)).do("Ash", "combo", PLAIN)


def test_a_waiting_monster_takes_no_turns_until_it_is_hurt():
    table = passes(ambush(), "Ash", "Wolf")
    assert table.do("Ash", "combo", PLAIN, targets=["Ogre"]).waiting == ["Wolf", "Ogre"]


def test_a_hit_that_does_nothing_does_not_wake_it():
    assert ambush(defence=99).do("Ash", "combo", PLAIN, targets=["Ogre"]).waiting == ["Wolf"]


def test_a_gm_wakes_the_nearest_group_by_default():
    assert passes(ambush().do(GM, "wake"), "Ash").waiting == ["Wolf", "Ogre"]


def test_the_battle_goes_on_while_every_enemy_waits():
    table = passes(ambush().do(GM, "set_waiting", fighter="Wolf"), "Ash")
    assert (table.waiting, table.state.round) == (["Ash"], 2)


def test_waiting_monsters_wake_when_nobody_else_is_left():
    table = battle(ash(), beast("Mule", side="A", waiting=True), beast("Ogre", waiting=True))
    assert table.do("Ash", "forfeit").waiting == ["Mule"]


def test_a_beast_that_may_survive_pauses_the_battle_for_a_gm():
    table = felled()
    assert (table.state.winner, table.waiting) == (None, [])
    assert "waiting for a GM: Golem is at 0 HP" in table.refusal("Ash", "defend")


def test_a_gm_can_let_it_die():
    assert felled().do(GM, "let_die", fighter="Golem").state.winner == "A"


def test_kept_alive_at_zero_it_fights_on_until_it_is_hurt_again():
    table = felled().do(GM, "keep_alive", fighter="Golem").do("Golem", "combo")
    assert (table["Golem"].hp, table["Ash"].hp) == (0, 370)
    assert table.do("Ash", "combo", PLAIN).state.needs_gm


def test_a_second_form_has_new_numbers_and_then_dies_as_usual():
    table = felled().do(GM, "second_form", fighter="Golem", hp=25, atk=50).do("Golem", "combo")
    assert table["Ash"].hp == 310
    assert table.do("Ash", "combo", PLAIN).state.winner == "A"


def test_a_slain_beast_can_still_be_given_a_second_form():
    table = (
        battle(ash(), beast("Wolf", hp=30)).do("Ash", "combo", PLAIN).do(GM, "second_form", fighter="Wolf")
    )
    assert (table.state.winner, table.waiting, table["Wolf"].hp) == (None, ["Wolf"], 30)


def test_a_gm_can_flag_a_beast_mid_battle():
    table = battle(ash(), beast("Wolf", hp=30)).do(GM, "undying", fighter="Wolf")
    assert table.do("Ash", "combo", PLAIN).state.needs_gm


def test_players_are_not_told_that_a_hidden_beast_is_at_0_hp():
    table = battle(ash(), beast("Golem", hp=30, undying=True)).do(GM, "hide", fighter="Golem")
    table.do("Ash", "combo", PLAIN)
    for told in (table.post("Ash"), table.refusal("Ash", "defend"), repr(table.scene())):
        assert "0 HP" not in told
        assert "falls" not in told
    assert table.scene(gm=True).prompts == ["For a GM: Golem is at 0 HP. Does it live, change or die?"]
