"""Taking a stream, drawing its dice and adding a signed record to it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from battles.rolls import words
from battles.rolls.keys import signing_key
from battles.rolls.models import CODE_LENGTHS, Roll, Stream
from pbpsite.communities.ids import new_id
from pbpsite.communities.models import Community, Member
from pbpsite.dice.proof import receipts
from pbpsite.dice.sources import RecordedDice, proof_dice
from pbpsite.rules.battle.log import LogLine
from pbpsite.rules.problems import Refusal

_NONCE = re.compile(r"(?:[0-9a-fA-F]{32})?")


def nonce_from(data: Mapping[str, Any]) -> bytes:
    """The browser's half of a roll's randomness. Empty when the form was sent without JavaScript."""
    nonce = data.get("nonce") or ""
    if not isinstance(nonce, str) or not _NONCE.fullmatch(nonce):
        raise Refusal("A nonce is 32 hexadecimal digits, or empty.")
    return bytes.fromhex(nonce)


class PendingRoll:
    """The dice of a stream's next roll. Nothing is used up until `store`."""

    def __init__(self, stream: Stream, nonce: bytes) -> None:
        self.stream = stream
        self._secret, self._nonce = bytes.fromhex(stream.secret), nonce
        self.dice = RecordedDice(proof_dice(self._secret, nonce))

    def store(self, now: datetime, body: dict[str, Any], **columns: Any) -> Roll:
        """`body` is signed with the dice and who rolled them; `columns` are the Roll's own."""
        stream = self.stream
        if self._secret.hex() != stream.secret:
            raise RuntimeError("This secret has been used. Start a new PendingRoll for each roll.")
        body = {**body, "dice": self.dice.drawn, "roller": stream.member.name if stream.member else None}
        text = receipts.write_body(
            secret=self._secret, nonce=self._nonce, community=stream.community.name, **body
        )
        roll = Roll(code=new_code(stream.community), body=text, **columns)
        roll.words, roll.purpose = words.search_words(body), words.purpose(body)
        return _append(stream, roll, now, counted=() if roll.sealed else self.dice.drawn)


def new_code(community: Community) -> str:
    """A receipt holds the header before it, id and all.

    If that id were the whole address, one link would open all of a private member's earlier rolls.
    """
    return new_id() if community.public else (new_id() + new_id())[: max(CODE_LENGTHS)]


def take_stream(roller: Member | Community, now: datetime) -> Stream:
    """The roller's stream, which nobody else can add to until the caller's transaction ends."""
    if not transaction.get_connection().in_atomic_block:
        raise RuntimeError("A stream can be taken only inside a transaction.")
    community, member = (roller.community, roller) if isinstance(roller, Member) else (roller, None)
    stream = _locked(community, member) or _open(community, member, now)
    stream.community, stream.member = community, member
    return stream


def current_stream(member: Member) -> Stream:
    """For a form to show its `commitment`. The first look opens it, since the promise must come first."""
    with suppress(Stream.DoesNotExist):
        return Stream.objects.only("secret", "number").get(member=member)
    with transaction.atomic():
        return take_stream(member, timezone.now())


def retire_secrets(now: datetime) -> int:
    """Replace every pending secret, as after a restore. Returns how many streams there are."""
    ids = list(Stream.objects.values_list("pk", flat=True))
    for pk in ids:
        with transaction.atomic():
            _append(Stream.objects.select_for_update().get(pk=pk), Roll(), now)
    return len(ids)


def _locked(community: Community, member: Member | None) -> Stream | None:
    # SQLite ignores the row lock: there, a transaction holds the whole database from its start.
    streams = Stream.objects.select_for_update()
    with suppress(Stream.DoesNotExist):
        return streams.get(member=member) if member else streams.get(community=community, member=None)
    return None


def _open(community: Community, member: Member | None, now: datetime) -> Stream:
    try:
        with transaction.atomic():
            stream = Stream.objects.create(community=community, member=member)
            _append(stream, Roll(), now)
            return stream
    except IntegrityError:
        # Another request opened it first.
        return Stream.objects.select_for_update().get(community=community, member=member)


def _append(stream: Stream, roll: Roll, now: datetime, counted: Sequence[tuple[int, int]] = ()) -> Roll:
    secret, key = receipts.new_secret(), signing_key()
    roll.stream, roll.community_id, roll.previous_id = stream, stream.community_id, stream.head_id
    roll.number = stream.number + 1 if stream.head_id else 0
    roll.header = receipts.write_header(
        site=settings.SITE_URL,
        stream=stream.pk,
        number=roll.number,
        id=roll.signed_id,
        time=now,
        previous=stream.head_hash or None,
        next_commitment=receipts.commitment(secret),
        body_hash=receipts.digest(roll.body) if roll.body else None,
    )
    roll.signature, roll.public_key = key.sign(roll.header), key.public_key
    roll.save(force_insert=True)
    stream.secret, stream.number, stream.faces = secret.hex(), roll.number, with_faces(stream.faces, counted)
    stream.head_id, stream.head_hash = roll.pk, receipts.digest(roll.header)
    stream.save(update_fields=["secret", "number", "faces", "head", "head_hash"])
    return roll


COUNTED_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
Counts = dict[str, list[int]]


def with_faces(counts: Counts, drawn: Iterable[tuple[int, int]]) -> Counts:
    """Adds the faces to `counts`, and returns it."""
    for sides, face in drawn:
        if sides in COUNTED_SIDES:
            counts.setdefault(str(sides), [0] * sides)[face - 1] += 1
    return counts


def store_battle_roll(
    pending: PendingRoll,
    now: datetime,
    *,
    battle: str,
    title: str,
    entry: int,
    command: Any,
    lines: Sequence[LogLine],
    label: str,
    character: str | None,
    character_id: Any = None,
    automatic: str = "",
) -> Roll | None:
    """Stores nothing if no die was drawn. Whoever holds the link can read everything given here."""
    if not pending.dice.drawn:
        return None
    body = {
        "character": character,
        "label": label,
        "result": " ".join(line.text for line in lines),
        "battle": battle,
        "battle_title": title,
        "entry": entry,
        "command": command,
        "lines": lines,
    }
    if automatic:
        body["automatic"] = automatic
    return pending.store(now, body, battle=battle, character_id=character_id)
