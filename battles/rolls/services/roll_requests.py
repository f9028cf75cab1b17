"""A GM's call for a roll, and its answers."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from battles.rolls.models import RollRequest
from battles.rolls.services import moderation
from battles.rolls.services.free_rolls import Rolled, full_label, roll_freely
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.dice.expressions import Notation
from pbpsite.dice.notation import parse
from pbpsite.notifications.services.notices import notify, set_withheld_by_gm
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
    rolled = roll_freely(
        member, notation, now, label=request.shown_purpose, character=character, nonce=nonce, request=request
    )
    if not rolled.resent and member != request.issued_by and not _unanswered(request).exists():
        notify([request.issued_by.user], "Everyone has answered your roll request.", _results(request))
    return rolled


@transaction.atomic
def close(request: RollRequest) -> None:
    if RollRequest.objects.filter(pk=request.pk, closed=False).update(closed=True):
        late = (member.user for member in _unanswered(request).select_related("user"))
        notify(late, "A roll request was closed before you answered.", _results(request))


def _unanswered(request: RollRequest) -> QuerySet[Member]:
    return request.members.active().exclude(stream__records__request=request)


def _results(request: RollRequest) -> str:
    """Not the bare address: a notice with that is withheld along with the purpose."""
    return f"{request.get_absolute_url()}#results"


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
    set_withheld_by_gm(request.get_absolute_url(), withheld)


def _news(request: RollRequest) -> str:
    return f"{request.issued_by.name} asks you to roll {request.expression}: {request.shown_purpose}"
