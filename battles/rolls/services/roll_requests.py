"""A GM's call for a roll, and its answers."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from battles.rolls.models import RollRequest
from battles.rolls.services import moderation
from battles.rolls.services.free_rolls import Rolled, full_label, roll_freely
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.dice.expressions import Notation
from pbpsite.dice.notation import parse
from pbpsite.notifications.services.notices import notify, reword
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import REQUESTS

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
    notify((member.user for member in members if member != gm), _news(request), request.get_absolute_url())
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
        member, notation, now, label=request.shown_purpose, character=character, nonce=nonce, request=request
    )


def close(request: RollRequest) -> None:
    RollRequest.objects.filter(pk=request.pk).update(closed=True)


@transaction.atomic
def withhold_purpose(request: RollRequest, gm: Member) -> None:
    """The answers were signed with the purpose as their label, so they are withheld too."""
    _set_withheld(request, True)
    moderation.withhold(request.rolls.all(), gm.user)


@transaction.atomic
def restore_purpose(request: RollRequest) -> None:
    """The answers stay withheld, since one of them may have been for a reason of its own."""
    _set_withheld(request, False)


def _set_withheld(request: RollRequest, withheld: bool) -> None:
    request.withheld = withheld
    request.save(update_fields=["withheld"])
    reword(request.get_absolute_url(), _news(request))


def _news(request: RollRequest) -> str:
    return f"{request.issued_by.name} asks you to roll {request.expression}: {request.shown_purpose}"
