"""On PostgreSQL, two requests that take the same locks in opposite orders would each wait for the other."""

import threading
from contextlib import suppress

import pytest
from django.db import transaction
from django.utils import timezone

from battles.models import Kind
from battles.rolls.services.streams import current_stream, take_stream
from battles.services.log import ledger
from battles.services.seats import Pick
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.rolls.making import make_roll
from tests.rolls.test_streams import at_once


@pytest.fixture
def meet():
    """Holds one thread until the other has come as far, or has been kept from doing so."""
    gate = threading.Barrier(2)

    def wait():
        with suppress(threading.BrokenBarrierError):
            gate.wait(1)

    return wait


def test_standing_orders_in_two_battles_do_not_deadlock(
    transactional_db, player, rival, vex, mira, meet, monkeypatch
):
    turns = [(player, vex, mira), (rival, mira, vex)]
    rooms = [
        begin(who, Pick(one, "A"), Pick(other, "B"), settings=IN_JOINING_ORDER) for who, one, other in turns
    ]
    rooms[0].post(rival, "/orders/", defence="dodge")
    rooms[1].post(player, "/orders/", defence="dodge")

    def take_and_meet(*arguments):
        stream = take_stream(*arguments)
        meet()
        return stream

    monkeypatch.setattr(ledger, "take_stream", take_and_meet)

    def attack(index):
        who, attacker, target = turns[index]
        return rooms[index].act(who, attacker.name, "melee", targets=[target.name]).status_code

    assert at_once(2, attack) == [302, 302]
    assert [room.entries[-1].kind for room in rooms] == [Kind.ORDER, Kind.ORDER]


def test_a_roll_for_a_character_who_is_joining_a_battle_does_not_deadlock(
    transactional_db, player, vex, meet
):
    """Joining locks the character, then the stream. A roll has the stream, and points at the character."""

    @transaction.atomic
    def join_or_roll(index):
        if index:
            vex.lock()
            meet()
            return take_stream(player, timezone.now()).pk
        take_stream(player, timezone.now())
        meet()
        return make_roll(player, character=vex).stream_id

    stream = current_stream(player).pk
    assert at_once(2, join_or_roll) == [stream, stream]
