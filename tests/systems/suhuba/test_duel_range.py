from tests.systems.suhuba.cast import battle, damage, duel, hp, pending, ren, tor, wait


def apart(second=None):
    return wait(battle(ren(), second or tor(attack=4)).do("Ren", "retreat", 11), "Ren")


def test_everyone_starts_in_range_whatever_their_weapon():
    table = battle(ren(weapon="bow", options={"position": "long"}), tor())
    assert "already in range" in table.refusal("Ren", "charge")
    assert damage(table.do("Ren", "attack", 12, 12)) == 9


def test_a_failed_retreat_spends_the_half_action():
    table = duel().do("Ren", "retreat", 10).do("Ren", "retreat", 10)
    assert "attack" in table.legal("Tor")


def test_retreat_can_be_set_to_need_no_roll():
    table = wait(duel(retreat_rolls=False).do("Ren", "retreat"), "Ren")
    assert "out of range" in table.refusal("Tor", "attack")


def test_out_of_range_not_even_bows_and_spells_attack_but_all_else_is_allowed():
    assert apart(tor(weapon="bow", spells=["fire 1", "heal 1", "wall 1"])).legal("Tor") == [
        "cast:heal 1",
        "cast:wall 1",
        "trip",
        "power_up",
        "full_defense",
        "move:in",
        "end_turn",
        "forfeit",
    ]


def test_retreating_and_countering_never_share_a_turn():
    def struck():
        return duel().do("Ren", "attack", 12, 12)

    assert "have attacked" in struck().do("Tor", "counter", 2, 2).refusal("Tor", "retreat")
    assert "retreat" in struck().do("Tor", "retreat", 3).refusal("Tor", "counter")


def test_a_move_may_follow_a_counter():
    table = duel().do("Ren", "attack", 12, 12).do("Tor", "counter", 2, 2).do("Tor", "move", direction="out")
    assert table.scene().board == ["The fighters are in range but half-way out."]


def test_a_charge_arrives_on_eleven_and_divides_by_four():
    table = apart().do("Tor", "charge", 11, 10, 10)
    assert damage(table) == 3.5
    assert "attack" in table.legal("Ren")


def test_a_stumbled_charge_rolls_three_dice_and_does_nothing():
    table = apart().do("Tor", "charge", 10, 1, 20)
    assert (pending(table), hp(table, "Tor")) == ([], 30)
    assert "out of range" in table.refusal("Ren", "attack")


def test_magic_users_never_charge():
    assert "Magic users" in apart(tor(weapon="defensive magic")).refusal("Tor", "charge")


def test_range_changes_only_at_either_end():
    table = wait(duel().do("Ren", "move", direction="out"), "Ren")
    assert "attack" in table.legal("Tor")
    wait(table.do("Tor", "move", direction="out"), "Tor")
    wait(table.do("Ren", "move", direction="in"), "Ren")
    assert "out of range" in table.refusal("Tor", "attack")
    assert "attack" in wait(table.do("Tor", "move", direction="in"), "Tor").legal("Ren")


def test_move_is_once_a_turn():
    assert "once a turn" in duel().do("Ren", "move", direction="out").refusal("Ren", "move", direction="out")


def test_a_move_or_retreat_may_name_the_opponent():
    table = (
        duel().do("Ren", "move", direction="out", targets=["Tor"]).do("Ren", "retreat", 11, targets=["Tor"])
    )
    assert "out of range" in table.refusal("Tor", "attack")
