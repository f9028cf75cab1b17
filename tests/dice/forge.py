"""Signs whatever it is told to, as an honest site would or as a crooked one might."""

import json
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from pbpsite.dice.notation import parse
from pbpsite.dice.proof import receipts
from pbpsite.dice.proof.receipts import Receipt, Record, Signed, Signer, commitment, digest
from pbpsite.dice.proof.verification import verify
from pbpsite.dice.rolling import roll
from pbpsite.dice.sources import proof_dice

VECTOR_FILE = Path(__file__).with_name("receipt.json")
VECTOR = json.loads(VECTOR_FILE.read_bytes())
SIGNER = Signer(b"k" * 32)
KEYS = [SIGNER.public_key]


def secret(number):
    return bytes([number]) * 32


def record(before=None, *, header=None, expression="2d20kh1+5", **changes):
    """The next record of a stream. With no expression it has no body."""
    number = json.loads(before.header)["number"] + 1 if before else 0
    body = _body(expression, {"secret": secret(number - 1)} | changes) if before and expression else None
    fields = {
        "site": "https://dice.example",
        "stream": "ash",
        "number": number,
        "id": body and f"roll{number}",
        "time": datetime(2027, 1, 2, tzinfo=UTC),
        "previous": before and digest(before.header),
        "next_commitment": commitment(secret(number)),
        "body_hash": body and digest(body),
    }
    text = receipts.write_header(**fields | (header or {}))
    return Record(text, body, SIGNER.sign(text), SIGNER.public_key)


def _body(expression, changes):
    notation = parse(expression)
    rolled = roll(notation, proof_dice(changes["secret"], b"n" * 16))
    fields = {"nonce": b"n" * 16, "roller": "ash", "character": None, "community": "Arena", "label": ""}
    return receipts.write_body(**fields | receipts.free_roll_fields(notation, rolled) | changes)


def receipt(before=None, **changes):
    before = before or record()
    made = record(before, **changes)
    previous = Signed(before.header, before.signature, before.public_key)
    return Receipt(made.header, made.body, made.signature, made.public_key, previous)


def checked(document, keys=KEYS):
    return verify(msgspec.json.encode(document), keys)


def failed(report):
    return [check.name for check in report.failures]
