import pytest

from tests.systems.suhuba.cast import battle, damage, hp, pending, ren, tor, wait


def familiar(passive=None, active=None, targets="self"):
    entry = {"name": "Pip", "kind": "familiar", "action": "free", "uses": 2, "targets": targets}
    actives = [{"stat": active[0], "by": active[1], "turns": 1}] if active else []
    return entry | {"passives": [passive or {"stat": "speed", "by": 1}], "stat_changes": actives}


def announced(stat, by, targets="self"):
    table = battle(
        ren(catalog=[familiar(active=(stat, by), targets=targets)], spells=["ice 1"], magic=6), tor()
    )
    return table.do("Ren", "use", ability="Pip", targets=["Ren" if targets == "self" else "Tor"])


@pytest.mark.parametrize(("stat", "total"), [("attack", 7), ("defense", 5), ("magic", 1), ("speed", 1)])
def test_a_passive_lasts_all_battle(stat, total):
    table = battle(ren(catalog=[familiar({"stat": stat, "by": 1})]), tor())
    assert wait(table, *["Ren", "Tor"] * 6)["Ren"].stat(stat) == total


def test_a_passive_can_slow_the_opponent():
    table = battle(ren(catalog=[familiar({"stat": "speed", "by": -1, "on": "enemies"})]), tor(speed=3))
    assert hp(table.do("Ren", "attack", 12, 12).do("Tor", "dodge", 9), "Tor") == 21


@pytest.mark.parametrize(
    ("stat", "by", "face", "weapon", "spell"),
    [
        ("magic_damage", 3, 8, 9, 12),
        ("physical_damage", 3, 8, 12, 9),
        ("hit", 3, 5, 9, 9),
        ("critical", 1, 8, 13.5, 13.5),
    ],
)
def test_an_active_helps_the_attack_of_that_turn(stat, by, face, weapon, spell):
    assert damage(announced(stat, by).do("Ren", "attack", face, 12)) == weapon
    assert damage(announced(stat, by).do("Ren", "cast", face, 12, 1, spell="ice 1")) == spell


def test_an_active_lasts_one_turn():
    assert damage(wait(announced("critical", 1), "Ren", "Tor").do("Ren", "attack", 8, 12)) == 9


@pytest.mark.parametrize(("stat", "hits"), [("hit", []), ("damage", [("Ren", 6)])])
def test_an_active_can_hinder_the_opponents_next_turn(stat, hits):
    table = wait(announced(stat, -3, "enemy"), "Ren").do("Tor", "attack", 10, 12)
    assert pending(table) == hits
    assert damage(wait(table, "Ren").do("Tor", "attack", 10, 12)) == 9


def test_an_active_works_twice_a_battle_and_once_a_turn():
    table = announced("hit", 3)
    assert "already been used" in table.refusal("Ren", "use", ability="Pip")
    wait(wait(table, "Ren", "Tor").do("Ren", "use", ability="Pip"), "Ren", "Tor")
    assert "no Pip left" in table.refusal("Ren", "use", ability="Pip")


def test_an_active_comes_at_the_start_of_the_turn_and_leaves_hits_to_dodge():
    def struck():
        return battle(tor(), ren(catalog=[familiar(active=("hit", 3))])).do("Tor", "attack", 12, 12)

    assert "dodge" in struck().do("Ren", "use", ability="Pip").legal("Ren")
    assert "start of the turn" in struck().do("Ren", "dodge", 5).refusal("Ren", "use", ability="Pip")
