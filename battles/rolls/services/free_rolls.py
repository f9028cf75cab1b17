"""Rolls made from notation, outside any battle."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction

from battles.rolls.models import LABEL_LENGTH, Roll, RollRequest, SavedRoll
from battles.rolls.playable import playable_by
from battles.rolls.services.streams import PendingRoll, take_stream
from characters.models import Character
from pbpsite.communities.models import Member
from pbpsite.dice import rolling
from pbpsite.dice.expressions import Notation
from pbpsite.dice.proof import receipts
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import RateLimit, TooFast

ROLLS = RateLimit("rolls", times=600, per=timedelta(minutes=1))


@dataclass(frozen=True)
class Rolled:
    roll: Roll
    resent: bool  # True if an earlier copy of the same form made it.


def roll_freely(
    member: Member,
    notation: Notation,
    now: datetime,
    *,
    label: str = "",
    character: Character | None = None,
    nonce: bytes = b"",
    key: str = "",
    sealed: bool = False,
    request: RollRequest | None = None,
) -> Rolled:
    """Raises Refusal or TooFast, always before a die is drawn."""
    label = full_label(notation, label)
    _check(member, character, sealed)
    if request:
        key = request.code  # However it is sent, a request has one answer.
    elif key:
        # A form that was changed after going back a page is a new roll, though its key is the same.
        asked = (key, notation.understood, label, character and character.pk, sealed)
        key = receipts.digest(ascii(asked))[:32]
    body: dict[str, Any] = {"character": character.name if character else None, "label": label}
    try:
        with transaction.atomic():
            pending = PendingRoll(take_stream(member, now), nonce)
            ROLLS.hit(member.pk, now)
            body |= receipts.free_roll_fields(notation, rolling.roll(notation, pending.dice))
            if character and notation.values:
                body["stats"] = {name: str(value) for name, value in notation.values}
                body["sheet_version"] = character.current.number
                if not character.current.is_approved:
                    body["sheet_is_draft"] = True
            if request:
                body["request"] = request.code
            roll = pending.store(now, body, character=character, key=key, sealed=sealed, request=request)
    except (IntegrityError, TooFast):
        # A stream takes each key once. Nobody has seen the second copy's dice, and its secret is not used up.
        if key and (earlier := _sent_before(member, key)):
            return Rolled(earlier, resent=True)
        raise
    return Rolled(roll, resent=False)


def full_label(notation: Notation, label: str) -> str:
    """The words after the dice, then those given apart from them, on one line."""
    label = " ".join(f"{notation.label} {label}".split())
    if len(label) > LABEL_LENGTH:
        raise Refusal(f"A label can have {LABEL_LENGTH} characters at most; this has {len(label)}.")
    return label


def _sent_before(member: Member, key: str) -> Roll | None:
    # Saying that the key is not empty lets the database use the partial index.
    return next(iter(Roll.objects.filter(stream__member=member, key=key).exclude(key="")), None)


def _check(member: Member, character: Character | None, sealed: bool) -> None:
    if sealed and not member.is_gm:
        raise Refusal("Only a GM can seal a roll.")
    if character and not playable_by(member).filter(pk=character.pk).exists():
        raise Refusal("You can roll only for your own characters.")


MOST_SAVED = 50


def save_roll(
    member: Member, notation: Notation, typed: str, label: str, character: Character | None
) -> None:
    fields = {"expression": notation.understood, "label": full_label(notation, label), "character": character}
    if notation.values:  # As understood, it would keep today's stats for ever.
        fields |= {"expression": typed.strip(), "label": label}
    if member.saved_rolls.filter(**fields).exists():
        return
    if member.saved_rolls.count() >= MOST_SAVED:
        raise Refusal(f"You can keep {MOST_SAVED} saved rolls. Remove one first.")
    SavedRoll.objects.create(member=member, **fields)


def forget_roll(member: Member, pk: int) -> None:
    member.saved_rolls.filter(pk=pk).delete()
