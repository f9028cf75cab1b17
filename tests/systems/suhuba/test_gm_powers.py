import pytest

from tests.rules.table import GM
from tests.systems.suhuba.cast import battle, boar, damage, duel, hp, ila, offer, ren, tor, wait


def test_a_bonus_can_be_set_or_modified_once():
    table = duel().do(GM, "set", fighter="Ren", value="base:attack", to=8)
    table.do(GM, "one_off", fighter="Ren", stat="damage", by=2).do("Ren", "attack", 6, 12)
    assert (damage(table), table.effects("Ren")) == (12, [])


def test_stage_and_dodge_bands_can_be_changed():
    table = duel().do(GM, "set_stage", fighter="Tor", stage=3)
    table.do(GM, "dodge_bands", bands={"3": {"half": 12, "none": 21}}).do("Ren", "attack", 12, 12)
    assert hp(table.do("Tor", "dodge", 20), "Tor") == 25.5


def test_spell_uses_and_cooldowns_can_be_set():
    table = battle(ila("fire 1", catalog=[{"name": "Rap", "attack": "weapon", "cooldown": 5}]), tor())
    wait(table.do("Ila", "use", 2, 2, ability="Rap", targets=["Tor"]), "Tor")
    table.do(GM, "set", fighter="Ila", value="used:Fire 1", to=5).do(
        GM, "set", fighter="Ila", value="ready:Rap", to=0
    )
    assert {"cast:fire 1", "use:Rap"} & set(table.legal("Ila")) == {"use:Rap"}


def test_a_weapon_can_be_marked_thrown_and_returned():
    table = battle(ren(weapon="spear"), tor()).do(GM, "disarm", fighter="Ren")
    assert "thrown" in table.refusal("Ren", "attack")
    assert "attack" in table.do(GM, "return_weapon", fighter="Ren").legal("Ren")


def test_a_stalemate_can_be_ended():
    assert "attack" in wait(duel().do("Ren", "retreat", 11), "Ren").do(GM, "close_in").legal("Tor")


def test_changing_or_cancelling_a_lethal_hit_frees_its_target():
    def doomed():
        return battle(ren(), tor(hp=9)).do("Ren", "attack", 12, 12)

    assert hp(doomed().do(GM, "change_hit", hit="1", damage="2.5").do("Tor", "attack", 2, 2), "Tor") == 6.5
    assert "attack" in doomed().do(GM, "cancel_hit", hit="1").legal("Tor")


def test_a_trip_can_be_cancelled():
    assert "attack" in wait(duel().do("Ren", "trip", 9), "Ren").do(GM, "cancel_trip", fighter="Tor").legal(
        "Tor"
    )


def test_a_granted_half_action_is_for_one_turn():
    table = duel().do(GM, "grant_half", fighter="Tor").do("Ren", "attack", 12, 12)
    assert table.do("Tor", "dodge", 18).do("Tor", "attack", 2, 2).waiting == ["Ren"]
    assert wait(table, "Ren").do("Tor", "attack", 2, 2).waiting == ["Ren"]


def test_a_skipped_fighter_takes_what_is_pending():
    table = duel().do("Ren", "attack", 12, 12).do("Tor", "counter", 12, 10).do("Tor", "trip", 9)
    table.do(GM, "skip", fighter="Ren")
    assert (hp(table, "Ren"), table.waiting, table.state.trips) == (26, ["Tor"], [])


def test_removing_someone_keeps_the_turn_where_it_belongs():
    assert wait(battle(ren(), tor(), ila()), "Ren").do(GM, "remove", fighter="Ren").waiting == ["Tor"]
    table = wait(battle(ren(), tor(), ila()), "Ren", "Tor").do(GM, "remove", fighter="Ila")
    assert (table.waiting, table.state.round) == (["Ren"], 2)


def test_a_beast_joining_causes_no_extra_tick():
    table = battle(ila("fire 1"), tor()).do("Ila", "cast", 12, 3, 20, spell="fire 1").do("Tor", "take")
    table.join(boar(npc=True), 1)
    assert (hp(table, "Tor"), table["Tor"].effects[0].turns, table.waiting) == (25, 3, ["Tor"])


def test_an_effect_can_last_until_someone_elses_turn_starts():
    table = wait(battle(ren(), tor(), ila()), "Ren", "Tor")
    table.do(GM, "add_effect", fighter="Ila", name="Dust", turns=1, clock="Tor", edge="start")
    assert wait(table, "Ila").effects("Ila") == ["Dust"]
    assert wait(table, "Ren").effects("Ila") == []


@pytest.mark.parametrize(
    ("value", "reason"), [("used:Rap", "no Rap left"), ("ready:Rap", "ready in 2 turns")]
)
def test_an_entry_can_be_ruled_out_before_its_first_use(value, reason):
    table = battle(ren(catalog=[{"name": "Rap", "attack": "weapon", "uses": 2, "cooldown": 5}]), tor())
    assert reason in table.do(GM, "set", fighter="Ren", value=value, to=2).refusal(
        "Ren", "use", ability="Rap"
    )


def test_the_dodge_bands_open_as_they_stand_and_are_told_briefly():
    table = duel(dodge_bands={"3": [12, 21]})
    table.do(GM, "dodge_bands", **offer(table, GM, "dodge_bands").suggested)
    assert table.log == "A dodge now needs 11 for half damage and 18 for none; Stage 3: 12 and 21."


def test_only_a_weapon_that_can_be_thrown_is_marked_so():
    legal = battle(ren(weapon="spear"), tor(), ila()).legal(GM)
    assert [each for each in legal if each.startswith("disarm")] == ["disarm:Ren"]


def test_an_inflicted_ailment_is_the_spells_own():
    table = duel().do(GM, "inflict", fighter="Tor", element="fire")
    table.do(GM, "inflict", fighter="Tor", element="ice")
    assert table.effects("Tor") == ["Burn"]
    assert hp(wait(table, *["Ren", "Tor"] * 4), "Tor") == 27


def test_a_burn_inflicted_in_mid_turn_still_ticks_three_times():
    table = duel().do("Ren", "move", direction="out").do(GM, "inflict", fighter="Ren", element="fire")
    assert hp(wait(table, *["Ren", "Tor"] * 5), "Ren") == 27


def test_paralysis_inflicted_in_mid_turn_costs_the_whole_of_the_next():
    table = duel().do("Ren", "move", direction="out").do(GM, "inflict", fighter="Ren", element="lightning")
    assert wait(table, "Ren", "Tor").legal("Ren") == ["power_up", "end_turn", "forfeit"]
