"""The six checks of a roll. Each `_problem` function returns what is wrong, or nothing."""

import re
from collections.abc import Callable, Collection
from typing import TypeVar

from msgspec import DecodeError
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from pbpsite.dice.notation import NotationError, parse
from pbpsite.dice.numbers import number_text
from pbpsite.dice.proof.receipts import (
    SCHEME,
    Body,
    Header,
    Receipt,
    Record,
    Signed,
    commitment,
    digest,
    read_body,
    read_header,
)
from pbpsite.dice.proof.report import ROLL_CHECKS, Findings, Report
from pbpsite.dice.rolling import roll
from pbpsite.dice.sources import FixedDice, WrongDice, proof_dice

T = TypeVar("T")
BODY_CHECKS = ("body", "secret", "faces", "totals")
LONGEST_TEXT = 2**20  # Far past any real record. Parsed JSON can take 30 times its size in memory.
_LOWER_HEX = re.compile("[0-9a-f]+")


def check_receipt(receipt: Receipt, keys: Collection[str] | None) -> Report:
    """`keys` are the site's public keys in hex, or None if there are none to compare with."""
    findings = Findings(ROLL_CHECKS, keys)
    header, body = examine_receipt(receipt, findings)
    subject = f"Roll {header.id}, number {header.number} of its stream" if header else "A roll"
    if body:
        subject += f". {_told(body)}"
    return findings.report(subject)


def _told(body: Body) -> str:
    """Such as: ash, Zoë, Slash: 1d20+5 = 22"""
    result = f"{body.expression} = {', '.join(body.totals)}" if body.totals else body.result
    if body.stats:
        stats = ", ".join(f"{name} {value}" for name, value in body.stats.items())
        result += f", with {stats} from version {body.sheet_version} of the sheet"
    return f"{', '.join(filter(None, [body.roller, body.character, body.label]))}: {result}"


def examine_receipt(receipt: Receipt, findings: Findings) -> tuple[Header | None, Body | None]:
    header = examine_header(receipt, findings)
    if receipt.void:
        findings.voids.append(receipt.void.reason)
    if receipt.previous is None:
        findings.note("chain", "The record before it is missing.")
        return header, None
    before = examine_header(receipt.previous, findings)
    if not header or not before:
        return header, None
    findings.note("chain", link_problem(header, before, receipt.previous.header))
    if header.body_hash is None:
        findings.note("body", "This record holds no roll.")
    return header, examine_body(receipt.body, header, before, findings)


def examine_header(record: Record | Signed, findings: Findings) -> Header | None:
    problem = signature_problem(record.header, record.signature, record.public_key, findings.keys)
    findings.note("signatures", problem)
    header = read_or_none(read_header, record.header)
    if header is None or header.scheme != SCHEME:
        findings.note("chain", f"A header is not in the form of {SCHEME}.")
        return None
    return header


def examine_body(text: str | None, header: Header, before: Header, findings: Findings) -> Body | None:
    if text is None:
        if header.body_hash is not None:
            findings.withhold(*BODY_CHECKS)
        return None
    findings.note("body", "" if digest(text) == header.body_hash else "It is not the roll that was signed.")
    body = read_or_none(read_body, text)
    if body is None:
        findings.note("body", f"The roll is not in the form of {SCHEME}.")
        return None
    promised = commitment(bytes.fromhex(body.secret)) == before.next_commitment
    findings.note("secret", "" if promised else "It is not the secret that the record before promised.")
    findings.note("faces", _faces_problem(body))
    if body.expression is not None or body.totals is not None:
        findings.note("totals", _totals_problem(body) or _stats_problem(body))
    return body


def read_or_none(read: Callable[[str], T], text: str) -> T | None:
    try:
        return read(text) if len(text) <= LONGEST_TEXT else None
    except (DecodeError, UnicodeError, RecursionError):
        return None


def signature_problem(text: str, signature: str, key: str, keys: Collection[str] | None) -> str:
    if not _LOWER_HEX.fullmatch(signature + key):
        return "A signature or key is not lower-case hex."
    try:
        VerifyKey(bytes.fromhex(key)).verify(text.encode(), bytes.fromhex(signature))
    except (BadSignatureError, ValueError):
        return "A signature does not match what it signs."
    return "" if keys is None or key in keys else "It was signed with a key that is not the site's."


def link_problem(header: Header, before: Header, before_text: str) -> str:
    if header.stream != before.stream:
        return "The record before it is from another stream."
    if header.number != before.number + 1:
        return f"Number {header.number} comes after number {before.number}."
    if header.previous != digest(before_text):
        return "It was not made on top of the record before it."
    return ""


def _faces_problem(body: Body) -> str:
    dice = proof_dice(bytes.fromhex(body.secret), bytes.fromhex(body.nonce))
    for place, (sides, face) in enumerate(body.dice, 1):
        if (drawn := dice(sides)) != face:
            return f"Die {place}, a d{sides}, should show {drawn}."
    return ""


def _totals_problem(body: Body) -> str:
    try:
        replayed = roll(parse(body.expression or ""), FixedDice(face for _, face in body.dice))
    except NotationError as error:
        return f"The expression cannot be rolled. {error.message}"
    except WrongDice:
        replayed = None
    if replayed is None or replayed.drawn != body.dice:
        return "The expression does not use the dice that are listed."
    totals = [number_text(total) for total in replayed.totals]
    # 9.5 and 19/2 are both exact.
    if body.totals not in (totals, [str(total) for total in replayed.totals]):
        return f"Those faces give {', '.join(totals)}."
    return ""


def _stats_problem(body: Body) -> str:
    """A stat stands in the expression as its value, and its name follows unless it counts dice or sides."""
    expression = body.expression or ""
    for name, value in (body.stats or {}).items():
        figure, note = rf"(?<![\d.]){re.escape(value)}(?![\d.])", re.escape(f"[{name}]")
        if not re.search(rf"{figure}\)?{note}" if f"[{name}]" in expression else figure, expression):
            return f"The expression does not use the sheet's {name}, which was {value}."
    return ""
