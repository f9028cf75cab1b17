"""Checking a stored stream from end to end, sealed rolls included."""

from collections.abc import Collection, Iterator

from battles.rolls.models import Roll, Stream
from pbpsite.dice.receipts import Record, digest, read_header
from pbpsite.dice.streams import check_records

BATCH = 500


def records_of(stream: Stream) -> Iterator[Roll]:
    """Up to the head that `stream` was loaded with. Batches hold no cursor open for a slow reader."""
    records = Roll.objects.filter(stream=stream, number__lte=stream.number).order_by("number")
    for start in range(0, stream.number + 1, BATCH):
        yield from records.filter(number__gte=start, number__lt=start + BATCH)


def audit_stream(stream: Stream, keys: Collection[str]) -> list[str]:
    """What is wrong with the stream, if anything."""
    records = (Record(r.header, r.body or None, r.signature, r.public_key) for r in records_of(stream))
    report = check_records(records, keys)
    if report.failures:
        return [check.detail for check in report.failures]
    if report.verdict == "sealed":
        return ["A roll has lost its body."]
    head = Roll.objects.filter(stream=stream, number=stream.number).first()
    if head is None or digest(head.header) != stream.head_hash:
        return ["The stream's latest record is missing."]
    if read_header(head.header).next_commitment != stream.commitment:
        return ["The pending secret is not the one that the latest record promises."]
    return []
