import pytest

from tests.systems.suhuba.cast import battle, damage, hp, ila, ren, tor, wait


def cast(element, status=20, *, stage=2, hit=12, **target):
    """A hit for 4 is pending on Tor."""
    table = battle(ila(f"{element} 1", "air 2", stage=stage), tor(**target))
    return table.do("Ila", "cast", hit, 3, *([status] if status else []), spell=f"{element} 1")


def each_turn(table, name, stat, turns):
    """The stat in each of the fighter's next turns, once their hits are taken."""
    seen = []
    for _ in range(turns):
        while table.waiting != [name]:
            wait(table, *table.waiting)
        if table.state.pending:
            table.do(name, "take")
        seen.append(table[name].stat(stat))
        wait(table, name)
    return seen


@pytest.mark.parametrize(("stage", "needs"), [(2, 18), (3, 17), (4, 15)])
def test_the_status_die_goes_by_the_casters_stage(stage, needs):
    assert cast("fire", needs, stage=stage).do("Tor", "take").effects("Tor") == ["Burn"]
    assert cast("fire", needs - 1, stage=stage).do("Tor", "take").effects("Tor") == []


def test_stage_one_rolls_no_status_die():
    assert damage(cast("fire", None, stage=1)) == 4


def test_a_miss_rolls_the_status_die_for_nothing():
    assert wait(cast("fire", hit=2), "Tor").effects("Tor") == []
    assert cast("air", hit=2).effects("Ila") == []


@pytest.mark.parametrize(("face", "after"), [(17, ["Burn"]), (18, [])])
def test_only_a_full_dodge_stops_the_ailment(face, after):
    assert cast("fire").do("Tor", "dodge", face).effects("Tor") == after


def test_a_burn_ticks_three_times_from_the_turn_it_lands_in():
    table = cast("fire")
    assert [hp(wait(table, "Tor", "Ila"), "Tor") for _ in range(4)] == [25, 24, 23, 23]


def test_a_burn_ticks_at_the_first_action_and_allows_no_counter():
    table = wait(cast("fire"), "Tor", "Ila")
    assert hp(table, "Tor") == 25
    assert hp(table.do("Tor", "move", direction="out"), "Tor") == 24
    assert "hurt you" in table.refusal("Tor", "counter")
    assert hp(wait(table, "Tor"), "Tor") == 24


def test_a_burn_ticks_even_after_a_clean_dodge_and_can_knock_out():
    table = wait(cast("fire", hp=6), "Tor").do("Ila", "cast", 12, 3, spell="flare")
    assert table.do("Tor", "dodge", 20).state.winner == "A"


def test_a_lethal_burn_cannot_be_outrun_by_healing():
    table = wait(cast("fire", hp=6, spells=["heal 1"]), "Tor", "Ila")
    assert table.legal("Tor") == ["take", "end_turn", "forfeit"]


def test_earth_covers_three_rounds_of_attacks():
    table, seen = cast("earth"), []
    for _ in range(4):
        seen.append(wait(table, "Tor")["Tor"].stat("defense"))
        wait(table, "Ila")
    assert seen == [2, 2, 2, 4]


def test_ice_slows_for_three_turns():
    assert each_turn(cast("ice", speed=5), "Tor", "speed", 4) == [3, 3, 3, 5]


def test_ice_hinders_dodges_and_trips_and_not_the_order():
    table = wait(cast("ice", speed=5), "Tor").do("Ila", "cast", 12, 3, spell="flare")
    assert "9 + 2 half Speed" in table.do("Tor", "dodge", 9).log
    wait(wait(table, "Tor").do("Ila", "trip", 10), "Ila")
    assert "8 + 3 Speed" in table.do("Tor", "resist", 8).log
    assert table.state.order == ["Ila", "Tor"]


def test_water_lowers_attack_but_not_magic():
    assert each_turn(cast("water"), "Tor", "attack", 4) == [5, 5, 5, 6]
    assert each_turn(cast("water", magic=4), "Tor", "magic", 1) == [4]


def test_air_speeds_its_caster_for_their_next_three_turns():
    table = cast("air").do("Tor", "take")
    assert table.effects("Tor") == []
    assert each_turn(table, "Ila", "speed", 4) == [2, 2, 2, 0]


def test_lightning_can_be_dodged_and_otherwise_leaves_power_up():
    assert cast("lightning").legal("Tor") == ["dodge", "take", "power_up", "end_turn", "forfeit"]
    table = cast("lightning").do("Tor", "dodge", 11)
    assert table.legal("Tor") == ["power_up", "end_turn", "forfeit"]
    assert "attack" in wait(table.do("Tor", "power_up"), "Ila").legal("Tor")


def test_an_ailing_target_denies_the_third_die_even_to_air():
    table = wait(cast("fire"), "Tor").do("Ila", "cast", 12, 3, spell="air 2")
    assert table.effects("Ila") == []


def test_the_second_of_two_pending_ailments_does_not_take():
    table = battle(ila("ice 1"), ren(spells=["fire 1"], magic=5), tor())
    table.do("Ila", "cast", 12, 3, 20, spell="ice 1").do("Ren", "cast", 12, 3, 20, spell="fire 1")
    assert table.do("Tor", "take").effects("Tor") == ["Frozen"]
