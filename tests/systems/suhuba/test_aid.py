from tests.systems.suhuba.cast import battle, boar, fighter, hp, ila, ren, tor, wait


def aided(helper=None, ally=None):
    """Ila aids Ren, and both enemies strike before Ren's turn."""
    table = battle(helper or ila(), tor(spells=["fire 1"], magic=6), boar(), ally or ren())
    return table.do("Ila", "aid", targets=["Ren"])


def test_each_takes_half_from_every_attacker_after_the_dodge():
    table = aided().do("Tor", "attack", 12, 12, targets=["Ren"]).do("Boar", "attack", 12, 6, targets=["Ren"])
    table.do("Ren", "dodge", 11).do("Ren", "take")
    assert (hp(table, "Ren"), hp(table, "Ila")) == (24.75, 24.75)


def test_the_helper_can_neither_dodge_nor_counter_their_share():
    table = wait(aided().do("Tor", "attack", 12, 12, targets=["Ren"]), "Boar", "Ren")
    assert not {"dodge", "counter"} & set(table.legal("Ila"))


def test_it_ends_at_the_helpers_next_turn():
    table = wait(aided(), "Tor", "Boar", "Ren", "Ila").do("Tor", "attack", 12, 12, targets=["Ren"])
    wait(table, "Boar", "Ren")
    assert (hp(table, "Ren"), hp(table, "Ila")) == (21, 30)


def test_ailments_stay_on_the_ally():
    table = wait(aided().do("Tor", "cast", 12, 12, 20, spell="fire 1", targets=["Ren"]), "Boar", "Ren")
    assert (hp(table, "Ren"), hp(table, "Ila"), table.effects("Ila")) == (24.5, 25.5, [])


def test_a_hit_that_is_only_lethal_in_full_does_not_limit_the_ally():
    table = wait(aided(ally=ren(hp=9)).do("Tor", "attack", 12, 12, targets=["Ren"]), "Boar")
    assert "attack" in table.legal("Ren")


def test_a_helper_whom_their_share_would_fell_cannot_be_healed_back():
    table = aided(ila(hp=4), ren(spells=["heal 1"]))
    wait(table.do("Tor", "attack", 12, 12, targets=["Ren"]), "Boar")
    assert "knock Ila out" in table.refusal("Ren", "cast", spell="heal 1", targets=["Ila"])


def test_nobody_aids_themselves_or_someone_already_aided():
    table = battle(ila(), fighter("Mo", "A"), ren(), tor())
    assert "cannot be" in table.refusal("Ila", "aid", targets=["Ila"])
    assert "already aiding" in table.do("Ila", "aid", targets=["Ren"]).refusal("Mo", "aid", targets=["Ren"])
