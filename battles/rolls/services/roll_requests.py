"""A GM's call for a roll, and its answers."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from battles.rolls.models import RollRequest
from battles.rolls.services.free_rolls import Rolled, full_label, roll_freely
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.communities.notices import notify
from pbpsite.communities.throttle import REQUESTS
from pbpsite.dice.expressions import Notation
from pbpsite.dice.notation import parse
from pbpsite.rules.problems import Refusal

MOST_MEMBERS = 200


@transaction.atomic
def issue(
    gm: Member, notation: Notation, purpose: str, members: Sequence[Member], now: datetime
) -> RollRequest:
    REQUESTS.hit(gm.pk, now)
    request = RollRequest.objects.create(
        community=gm.community,
        issued_by=gm,
        expression=notation.understood,
        purpose=full_label(notation, purpose),
        created_at=now,
    )
    request.members.set(members)
    news = f"{gm.name} asks you to roll {request.expression}: {request.purpose}"
    notify((member.user for member in members if member != gm), news, request.get_absolute_url())
    return request


def answer(
    request: RollRequest, member: Member, character: Character | None, nonce: bytes, now: datetime
) -> Rolled:
    """A second answer returns the first."""
    if not request.members.filter(pk=member.pk).exists():
        raise Refusal("This request does not name you.")
    if request.closed and not request.rolls.filter(stream__member=member).exists():
        raise Refusal("This request is closed.")
    notation = parse(request.expression)
    return roll_freely(
        member, notation, now, label=request.purpose, character=character, nonce=nonce, request=request
    )


def close(request: RollRequest) -> None:
    RollRequest.objects.filter(pk=request.pk).update(closed=True)
