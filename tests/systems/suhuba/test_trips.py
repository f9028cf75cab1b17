from tests.systems.suhuba.cast import battle, boar, duel, ren, tor, wait


def tripping(**target):
    """Ren's trip totals 14."""
    return wait(battle(ren(), tor(speed=3, **target)).do("Ren", "trip", 8), "Ren")


def test_the_target_must_roll_first():
    assert tripping().legal("Tor") == ["resist", "forfeit"]


def test_beating_the_roll_leaves_a_normal_turn_with_nothing_to_counter():
    legal = tripping().do("Tor", "resist", 12).legal("Tor")
    assert "attack" in legal
    assert "counter" not in legal


def test_a_tie_trips_and_leaves_one_half_action():
    table = tripping().do("Tor", "resist", 11)
    assert "tripped" in table.refusal("Tor", "attack")
    assert table.do("Tor", "move", direction="out").waiting == ["Ren"]
    assert "attack" in wait(table, "Ren").legal("Tor")


def test_a_tripped_fighter_can_dodge_but_not_counter():
    table = duel().do("Ren", "attack", 12, 12).do("Tor", "counter", 12, 10).do("Tor", "trip", 20)
    table.do("Ren", "resist", 1)
    assert "cannot attack" in table.refusal("Ren", "counter")
    assert table.do("Ren", "dodge", 18).waiting == ["Tor"]


def test_each_target_can_be_tried_once_a_turn():
    table = battle(ren(), tor(), boar()).do("Ren", "trip", 8, targets=["Tor"])
    assert "already tried" in table.refusal("Ren", "trip", targets=["Tor"])
    assert table.do("Ren", "trip", 8, targets=["Boar"]).waiting == ["Tor"]
