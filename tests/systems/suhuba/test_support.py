import pytest

from tests.systems.suhuba.cast import battle, hp, ila, ren, tor, wait


def hurt(*spells):
    return (
        battle(ila(*spells), tor(spells=["fire 1"], magic=5), ren())
        .set_pool("Ila", "hp", 10)
        .set_pool("Ren", "hp", 10)
    )


def test_heal_is_a_half_action_for_a_fifth_and_can_be_cast_twice():
    table = hurt("heal 1").do("Ila", "cast", 12, spell="heal 1")
    table.do("Ila", "cast", 5, spell="heal 1", targets=["Ren"])
    assert (hp(table, "Ila"), hp(table, "Ren"), table.waiting) == (13.4, 12, ["Tor"])


def test_life_is_a_full_action_for_a_half_on_one_target():
    table = hurt("life 3")
    assert "at most 1" in table.refusal("Ila", "cast", spell="life 3", targets=["Ila", "Ren"])
    assert (hp(table.do("Ila", "cast", 12, spell="life 3"), "Ila"), table.waiting) == (18.5, ["Tor"])


def test_one_roll_heals_several_undivided_up_to_their_maximum():
    table = (
        hurt("heal 2").set_pool("Ila", "hp", 29).do("Ila", "cast", 15, spell="heal 2", targets=["Ila", "Ren"])
    )
    assert (hp(table, "Ila"), hp(table, "Ren")) == (30, 14)


def test_heal_needs_the_spell_and_an_ally():
    assert "not one of the choices" in hurt("life 1").refusal("Ila", "cast", spell="heal 1")
    assert "cannot be" in hurt("heal 1").refusal("Ila", "cast", spell="heal 1", targets=["Tor"])


def test_an_ally_can_be_healed_before_a_lethal_hit_lands_but_not_after():
    def doomed():
        return battle(tor(), ila("life 2"), ren(hp=30)).do("Tor", "attack", 12, 12, targets=["Ren"])

    saved = doomed().set_pool("Ren", "hp", 9).do("Ila", "cast", 5, spell="life 2", targets=["Ren"])
    assert hp(saved.do("Ren", "take"), "Ren") == 5
    lost = wait(wait(doomed().set_pool("Ren", "hp", 9), "Ila").do("Ren", "take"), "Tor")
    assert "cannot be" in lost.refusal("Ila", "cast", spell="life 2", targets=["Ren"])


@pytest.mark.parametrize(("face", "by"), [(5, 0), (6, 1), (10, 1), (11, 2), (14, 2), (15, 3)])
def test_a_buff_goes_by_the_total(face, by):
    table = hurt("force 1").do("Ila", "cast", face, spell="force 1")
    assert (table["Ila"].stat("attack"), table["Ila"].stat("magic")) == (1 + by, 5 + by)


@pytest.mark.parametrize("target", ["Ila", "Ren"])
@pytest.mark.parametrize(("spell", "stat", "turns"), [("force 1", "magic", 2), ("speed 1", "speed", 3)])
def test_a_buff_lasts_its_bearers_next_turns(target, spell, stat, turns):
    table, boosted = hurt(spell).do("Ila", "cast", 15, spell=spell, targets=[target]), 0
    for name in ["Tor", "Ren", "Ila"] * 5:
        boosted += name == target and table[name].stat(stat) == table[name].base[stat] + 3
        wait(table, name)
    assert boosted == turns


@pytest.mark.parametrize("order", [("Tor", "Ren"), ("Ren", "Tor")])
@pytest.mark.parametrize("target", ["Ila", "Ren"])
def test_wall_covers_two_rounds_of_enemy_attacks(order, target):
    table, seen = battle(ila("wall 1"), *({"Tor": tor(), "Ren": ren()}[name] for name in order)), []
    table.do("Ila", "cast", 15, spell="wall 1", targets=[target])
    for name in [*order, "Ila"] * 3:
        seen += [table[target].stat("defense")] * (name == "Tor")
        wait(table, name)
    assert seen == [7, 7, 4]


def test_recasting_renews_and_does_not_stack():
    table = wait(hurt("speed 1").do("Ila", "cast", 15, spell="speed 1"), "Tor", "Ren", "Ila", "Tor", "Ren")
    table.do("Ila", "cast", 15, spell="speed 1")
    assert [(effect.stats, effect.turns) for effect in table["Ila"].effects] == [({"speed": 3}, 3)]


@pytest.mark.parametrize(("face", "after"), [(10, ["Burn"]), (11, ["Repel"])])
def test_repel_clears_an_ailment_on_sixteen(face, after):
    table = wait(hurt("repel 1"), "Ila").do("Tor", "cast", 12, 1, 20, spell="fire 1", targets=["Ila"])
    assert wait(table, "Ren").do("Ila", "cast", face, spell="repel 1").effects("Ila") == after


@pytest.mark.parametrize(("rounds", "burnt"), [(4, False), (5, True)])
def test_repel_blocks_ailments_for_five_turns(rounds, burnt):
    table = wait(hurt("repel 1").do("Ila", "cast", 11, spell="repel 1"), *["Tor", "Ren", "Ila"] * rounds)
    wait(table.do("Tor", "cast", 12, 1, 20, spell="fire 1", targets=["Ila"]), "Ren", "Ila")
    assert ("Burn" in table.effects("Ila")) == burnt
