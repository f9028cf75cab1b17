"""Checking a stored stream from end to end, sealed rolls included."""

from collections.abc import Collection, Iterator

from battles.rolls.models import Roll, Stream
from battles.rolls.services.streams import Counts, with_faces
from pbpsite.dice.proof.checks import read_or_none
from pbpsite.dice.proof.receipts import Record, commitment, digest, read_body, read_header
from pbpsite.dice.proof.streams import check_records

BATCH = 500


def records_of(stream: Stream) -> Iterator[Roll]:
    """Up to the head that `stream` was loaded with. Batches hold no cursor open for a slow reader."""
    records = Roll.objects.filter(stream=stream, number__lte=stream.number).order_by("number")
    for start in range(0, stream.number + 1, BATCH):
        yield from records.filter(number__gte=start, number__lt=start + BATCH)


def audit_stream(stream: Stream, keys: Collection[str]) -> list[str]:
    """The first failure of each check. On a live site, load `stream` and call this in one snapshot."""
    filing = _Filing(stream)
    failures = [check.detail for check in check_records(filing.records(), keys).failures]
    return [*failures, *filing.faults.values(), *filing.ending_faults()]


class _Filing:
    """Compares what was signed with the columns by which the site finds and counts it."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.faults: dict[str, str] = {}
        self._last: Roll | None = None
        self._faces: Counts = {}

    def records(self) -> Iterator[Record]:
        for roll in records_of(self.stream):
            for problem in self._problems(roll):
                self.faults.setdefault(problem, f"Record {roll.number}: {problem}")
            self._last = roll
            yield Record(roll.header, roll.body or None, roll.signature, roll.public_key)

    def ending_faults(self) -> Iterator[str]:
        stream, last = self.stream, self._last
        header = last and read_or_none(read_header, last.header)
        head = (stream.head_id, stream.number, stream.head_hash)
        if last is None or (last.pk, last.number, digest(last.header)) != head:
            yield "The stream's latest record is missing."
        elif header and header.next_commitment != _commitment(stream.secret):
            yield "The pending secret is not the one that the latest record promises."
        if stream.records.filter(number__gt=stream.number).exists():
            yield f"There are records after number {stream.number}, which the stream takes for its latest."
        if self._faces != stream.faces:
            yield "The counts on the fairness page are not those of its rolls."

    def _problems(self, roll: Roll) -> Iterator[str]:
        header, body = read_or_none(read_header, roll.header), read_or_none(read_body, roll.body)
        if header and (header.stream, header.number, header.id) != (
            roll.stream_id,
            roll.number,
            roll.signed_id,
        ):
            yield "It is filed under another stream, number or address than it was signed with."
        if roll.previous_id != (self._last and self._last.pk):
            yield "Its receipt would show the wrong record before it."
        if header and header.body_hash and not roll.body:
            yield "The roll has lost its body."
        if body and not roll.sealed:
            with_faces(self._faces, [(sides, face) for sides, face in body.dice if 1 <= face <= sides])


def _commitment(secret: str) -> str | None:
    try:
        return commitment(bytes.fromhex(secret))
    except ValueError:
        return None
