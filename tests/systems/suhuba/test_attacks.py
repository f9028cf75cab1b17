import pytest

from tests.systems.suhuba.cast import battle, damage, duel, hp, pending, ren, tor


@pytest.mark.parametrize(("face", "hits"), [(7, []), (8, [("Tor", 9)])])
def test_meeting_ten_plus_defense_hits_for_half_of_die_and_bonus(face, hits):
    assert pending(duel().do("Ren", "attack", face, 12)) == hits


def test_a_hit_waits_for_its_targets_turn():
    table = duel().do("Ren", "attack", 12, 12)
    assert (hp(table, "Tor"), table.waiting) == (30, ["Tor"])
    assert hp(table.do("Tor", "take"), "Tor") == 21
    assert table.waiting == ["Tor"]


def test_taking_a_hit_and_acting_is_one_command():
    table = duel().do("Ren", "attack", 12, 12).do("Tor", "attack", 12, 4)
    assert (hp(table, "Tor"), pending(table)) == (21, [("Ren", 5)])


def test_a_natural_20_hits_any_defense_for_half_as_much_again():
    assert damage(battle(ren(), tor(defense=30)).do("Ren", "attack", 20, 12)) == 13.5


@pytest.mark.parametrize(("face", "dealt"), [(1, 3.5), (20, 13)])
def test_the_damage_die_is_never_a_critical_or_a_fumble(face, dealt):
    table = duel().do("Ren", "attack", 12, face)
    assert (damage(table), hp(table, "Ren")) == (dealt, 30)


def test_a_natural_1_costs_a_quarter_of_the_damage_at_once():
    table = duel().do("Ren", "attack", 1, 12)
    assert (hp(table, "Ren"), pending(table)) == (27.75, [])


def test_a_natural_1_still_hits_in_full_if_the_total_is_enough():
    table = battle(ren(), tor(defense=-3)).do("Ren", "attack", 1, 12)
    assert (hp(table, "Ren"), damage(table)) == (27.75, 9)


def test_damage_is_never_negative():
    assert damage(battle(ren(attack=-5), tor()).do("Ren", "attack", 19, 2)) == 0


def test_the_log_shows_the_working():
    assert duel().do("Ren", "attack", 20, 12).log == (
        "Ren's attack critically hits Tor for 13.5. To hit 20 + 6 Attack = 26 against 10 + 4 Defense = 14; "
        "Damage (12 + 6 Attack) / 2 = 9, × 1.5 critical = 13.5"
    )


def test_nobody_acts_out_of_turn():
    assert "not Tor's move" in duel().refusal("Tor", "attack")
