"""Voiding, unsealing and withholding: notes on a roll that leave what was signed alone."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal

from battles.rolls.models import Roll, Stream
from battles.rolls.services.streams import with_faces
from pbpsite.accounts.models import User
from pbpsite.communities.models import Member
from pbpsite.dice.proof.receipts import read_body
from pbpsite.notifications.services.notices import notify
from pbpsite.rules.problems import Refusal

# How battles, of which rolls know nothing, learn of it. It is sent with `rolls`, inside the transaction
# and before any stream is locked, since battles are locked first.
text_withheld_or_restored = Signal()


def void_rolls(ids: Iterable[int], by: Member | None, reason: str, now: datetime) -> int:
    """A void is permanent: a roll that is void already keeps its first reason."""
    rolls = Roll.objects.filter(pk__in=ids, voided_at=None)
    return _note(rolls, voided_at=now, voided_by=by, void_reason=reason)


@transaction.atomic
def unseal(roll: Roll, now: datetime) -> None:
    if _note(Roll.objects.filter(pk=roll.pk, sealed=True), sealed=False, unsealed_at=now):
        stream = Stream.objects.get(pk=roll.stream_id)
        stream.faces = with_faces(stream.faces, read_body(roll.body).dice)
        stream.save(update_fields=["faces"])


def withhold(rolls: QuerySet[Roll], by: User) -> int:
    shown = rolls.filter(code__isnull=False, withheld_by_site=False)
    return _note(shown, withheld=True, withheld_by_site=by.is_administrator)


def restore(roll: Roll, by: User) -> None:
    if roll.withheld_by_site and not by.is_administrator:
        raise Refusal("The site's administrator withheld this roll, so only an administrator can restore it.")
    _note(Roll.objects.filter(pk=roll.pk), withheld=False, withheld_by_site=False)


@transaction.atomic
def void_free_roll(roll: Roll, by: Member, reason: str, now: datetime) -> None:
    if roll.battle:
        raise Refusal("A battle's roll is voided by undoing it in the battle.")
    if not void_rolls([roll.pk], by, reason, now):
        raise Refusal("This roll is void already.")
    if (roller := roll.stream.member) and roller != by:
        notify([roller.user], f"{by} has voided your roll number {roll.number}.", roll.get_absolute_url())


@transaction.atomic
def _note(rolls: QuerySet[Roll], **note: Any) -> int:
    """Every cached page is keyed by its stream's revision, so no server shows the old one again."""
    if "withheld" in note:
        text_withheld_or_restored.send(Roll, rolls=rolls)
    streams = Stream.objects.filter(pk__in=rolls.values("stream"))
    ids = list(streams.select_for_update().order_by("pk").values_list("pk", flat=True))
    Stream.objects.filter(pk__in=ids).update(revision=F("revision") + 1)
    return rolls.update(**note)
