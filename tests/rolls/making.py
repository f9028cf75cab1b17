"""Rolls for any test that needs them."""

import itertools
import json

from django.db import transaction
from django.utils import timezone

from battles.rolls.models import Roll, Stream
from battles.rolls.services.free_rolls import roll_freely
from battles.rolls.services.streams import PendingRoll, current_stream, store_battle_roll, take_stream
from pbpsite.dice.notation import parse
from pbpsite.dice.sources import proof_dice
from pbpsite.rules.battle.log import LogLine

ROLLER = "/c/arena/roll/"


def nonce_for(member, sides, faces):
    """A nonce that gives these faces, as only someone who holds the database could find."""
    secret = bytes.fromhex(Stream.objects.get(pk=current_stream(member).pk).secret)
    nonces = (count.to_bytes(16, "big") for count in itertools.count())
    return next(n for n in nonces if list(map(proof_dice(secret, n), [sides] * len(faces))) == faces)


def make_roll(member, text="1d20+5", faces=None, sides=20, now=None, **options):
    nonce = nonce_for(member, sides, faces) if faces else bytes(16)
    return roll_freely(member, parse(text), now or timezone.now(), nonce=nonce, **options).roll


def make_battle_roll(member, **options):
    """Ash rolls 12 against Bo, and hits."""
    nonce = nonce_for(member, 20, [12])
    with transaction.atomic():
        throw = PendingRoll(take_stream(member, timezone.now()), nonce)
        lines = [
            LogLine("Ash strikes at Bo.", "d20 12 + 3 = 15", [(20, throw.dice(20))]),
            LogLine("Bo takes 7 damage.", "20 − 7 = 13 HP"),
        ]
        command = {"action": "strike", "targets": ["Bo"]}
        details = {
            "battle": "B" * 16,
            "title": "The bridge",
            "entry": 3,
            "label": "Strike",
            "character": "Ash",
        }
        return store_battle_roll(throw, timezone.now(), command=command, lines=lines, **details | options)


def post_roll(client, expression="1d20+5", **fields):
    reply = client.post(ROLLER, {"expression": expression, **fields})
    assert reply.status_code == 302, reply.context["form"].errors
    return Roll.objects.get(code=reply.url.removeprefix("/r/"))


def manage(client, roll, action, **fields):
    return client.post(f"/r/{roll.code}/manage/", {"action": action, **fields})


def body_of(roll):
    return json.loads(roll.body)


def content_of(reply):
    assert reply.status_code == 200
    return reply.getvalue().decode()
