"""A member's whole stream as one file, which shows that no roll was left out."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from pbpsite.dice.proof.checks import examine_body, examine_header, link_problem
from pbpsite.dice.proof.receipts import Header, Record, json_items
from pbpsite.dice.proof.report import ROLL_CHECKS, Findings, Report

STREAM_FORMAT = "pbp-stream/1"


class Stream(Struct):
    records: list[Record]


def write_stream(records: Iterable[Record]) -> Iterator[bytes]:
    yield f'{{"format":"{STREAM_FORMAT}","records":['.encode()
    yield from json_items(records)
    yield b"\n]}\n"


def check_records(records: Iterable[Record], keys: Collection[str] | None) -> Report:
    findings = Findings(ROLL_CHECKS, keys)
    before, before_text = None, None
    for place, record in enumerate(records):
        findings.where = f"Record {place}: "
        header = examine_header(record, findings)
        if header and place == 0:
            findings.note("chain", _opening_problem(header, record))
        elif header and before and before_text:
            findings.note("chain", link_problem(header, before, before_text))
            examine_body(record.body, header, before, findings)
        before, before_text = header, record.header
    if before_text is None:
        findings.note("chain", "There are no records, not even the one that opens a stream.")
    # Nothing in a file can prove that its last record is the latest, so say where it ends.
    ending = f"Stream {before.stream}, up to number {before.number} at {before.time}" if before else ""
    return findings.report(ending or "A stream")


def _opening_problem(header: Header, record: Record) -> str:
    if header.number != 0:
        return f"The stream starts at number {header.number}, so earlier records are missing."
    if (header.id, header.previous, header.body_hash, record.body) != (None,) * 4:
        return "The record that opens a stream cannot hold a roll or follow another."
    return ""
