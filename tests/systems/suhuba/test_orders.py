import pytest

from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.declared import read
from tests.systems.suhuba.cast import SYSTEM, battle, duel, ila, ren, tor, wait


def answer(table, name, **orders):
    return SYSTEM.standing_answer(table.state, table[name], read(SYSTEM.Orders, orders))


def dodge(against, *, power_up=False):
    return Command("Tor", "dodge", {"against": against, "power_up": power_up})


def test_orders_are_off_by_default():
    assert answer(battle(ren(), tor(hp=1)).do("Ren", "attack", 12, 12), "Tor") is None
    assert answer(wait(duel().do("Ren", "trip", 9), "Ren"), "Tor") is None


@pytest.mark.parametrize(("face", "expected"), [(10, None), (11, dodge("Ren"))])
def test_dodge_anything_over_eight(face, expected):
    assert answer(duel().do("Ren", "attack", 12, face), "Tor", dodge_over=8) == expected


def test_the_worst_hit_is_dodged_first():
    table = battle(ren(), ila(), tor()).do("Ren", "attack", 12, 2).do("Ila", "cast", 12, 11, spell="flare")
    assert answer(table, "Tor", dodge_over=0) == dodge("Ila")


@pytest.mark.parametrize(("left", "expected"), [(10, None), (9, dodge("Ren"))])
def test_dodge_a_knockout(left, expected):
    assert (
        answer(battle(ren(), tor(hp=left)).do("Ren", "attack", 12, 12), "Tor", dodge_knockouts=True)
        == expected
    )


def test_dodge_an_ailment_with_power_up():
    table = battle(tor(), ila("ice 1")).do("Tor", "power_up").do("Ila", "cast", 12, 1, 20, spell="ice 1")
    assert answer(table, "Tor", dodge_ailments=True, dodge_with_power=True) == dodge("Ila", power_up=True)


def test_resist_a_trip():
    assert answer(wait(duel().do("Ren", "trip", 9), "Ren"), "Tor", resist_trips=True) == Command(
        "Tor", "resist"
    )


def test_power_up_when_paralysed():
    table = (
        battle(ila("lightning 1"), tor()).do("Ila", "cast", 12, 1, 20, spell="lightning 1").do("Tor", "take")
    )
    assert answer(table, "Tor", power_up_if_paralysed=True) == Command("Tor", "power_up")
