from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from battles.rolls.audit import audit_stream
from battles.rolls.keys import public_keys
from battles.rolls.models import Roll, Stream
from battles.rolls.services.streams import (
    PendingRoll,
    current_stream,
    retire_secrets,
    store_battle_roll,
    take_stream,
)
from pbpsite.dice.proof.checks import check_receipt
from tests.rolls.making import body_of, make_roll

BATTLE = {"battle": "B", "title": "", "entry": 1, "command": {}, "lines": [], "label": "", "character": None}


def faults():
    return audit_stream(Stream.objects.get(), public_keys())


def at_once(count, work):
    def run(index):
        try:
            return work(index)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_simultaneous_rolls_all_succeed_in_turn(transactional_db, player):
    rolls = at_once(10, lambda index: make_roll(player, key=str(index)))
    assert sorted(roll.number for roll in rolls) == list(range(1, 11))
    assert faults() == []


def test_simultaneous_copies_of_one_form_roll_once(transactional_db, player):
    assert len(set(at_once(10, lambda index: make_roll(player, key="same")))) == 1


def test_a_command_without_dice_stores_nothing(player):
    promised = current_stream(player).commitment
    throw = PendingRoll(take_stream(player, timezone.now()), b"")
    assert store_battle_roll(throw, timezone.now(), **BATTLE) is None
    assert current_stream(player).commitment == promised


def test_the_communitys_own_stream_rolls_for_a_deadline(community):
    with transaction.atomic():
        for number in (1, 2):
            throw = PendingRoll(take_stream(community, timezone.now()), b"")
            throw.dice(6)
            roll = store_battle_roll(throw, timezone.now(), automatic="deadline", **BATTLE)
            assert (roll.number, body_of(roll)["roller"]) == (number, None)
    assert faults() == []


def test_a_secret_cannot_be_used_twice(player):
    throw = PendingRoll(take_stream(player, timezone.now()), b"")
    throw.dice(6)
    store_battle_roll(throw, timezone.now(), **BATTLE)
    with pytest.raises(RuntimeError):
        store_battle_roll(throw, timezone.now(), **BATTLE)


def test_retiring_replaces_the_pending_secret_and_keeps_the_chain(player):
    make_roll(player)
    leaked = Stream.objects.get().secret
    assert retire_secrets(timezone.now()) == 1
    roll = make_roll(player)
    assert (roll.number, body_of(roll)["secret"] == leaked) == (3, False)
    assert check_receipt(roll.receipt(), public_keys()).verdict == "verified"
    assert faults() == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Roll.objects.filter(number=1).update(body="{}"),
        lambda: Roll.objects.filter(number=1).update(body=""),
        lambda: Roll.objects.filter(number=2).update(signature="00" * 64),
        lambda: Roll.objects.filter(number=1).update(number=9),
        lambda: Stream.objects.update(secret="00" * 32),
        lambda: Stream.objects.update(number=3),
    ],
)
def test_the_audit_finds_damage_even_under_a_seal(gm, damage):
    make_roll(gm, sealed=True)
    make_roll(gm)
    assert faults() == []
    damage()
    assert faults()


def test_many_receipts_take_one_query(player, django_assert_num_queries):
    for _ in range(3):
        make_roll(player)
    with django_assert_num_queries(1):
        assert all(roll.receipt().previous for roll in Roll.objects.rolled().with_receipts())
