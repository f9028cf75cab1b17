"""Receipts that every verifier must refuse."""

import copy
import json

from pbpsite.dice.proof.receipts import Signer, digest


def _changed(value):
    if isinstance(value, str):
        return ("1" if value[:1] == "0" else "0") + value[1:]
    return value + 1 if isinstance(value, int) else [] if value else "x"


def with_one_field_altered(receipt):
    for outer in (None, "previous"):
        record = receipt[outer] if outer else receipt
        for name in record.keys() - {"previous"}:
            if name in {"header", "body"}:
                fields = json.loads(record[name])
                values = {key: _text(fields | {key: _changed(value)}) for key, value in fields.items()}
            else:
                values = {"": _changed(record[name])}
            for key, value in values.items():
                forged = copy.deepcopy(receipt)
                (forged[outer] if outer else forged)[name] = value
                yield f"{outer} {name} {key}", forged


def signed_again(receipt, seed, body=None, header=None):
    signer = Signer(seed)
    text = _text(json.loads(receipt["body"]) | (body or {}))
    head = _text(json.loads(receipt["header"]) | {"body_hash": digest(text)} | (header or {}))
    before = receipt["previous"]["header"]
    previous = {"header": before, "signature": signer.sign(before), "public_key": signer.public_key}
    return {**previous, "header": head, "body": text, "signature": signer.sign(head), "previous": previous}


def forgeries(receipt, seed):
    """`seed` is the site's own key, and the receipt is for a single d20."""
    yield from with_one_field_altered(receipt)
    face = json.loads(receipt["body"])["dice"][0][1] % 20 + 1
    yield "wrong faces", signed_again(receipt, seed, body={"dice": [[20, face]], "totals": [str(face)]})
    yield "wrong secret", signed_again(receipt, seed, body={"secret": "00" * 32, "dice": []})
    yield "gap", signed_again(receipt, seed, header={"number": json.loads(receipt["header"])["number"] + 1})
    yield "another key", signed_again(receipt, bytes(32))
    yield "nothing before", receipt | {"previous": None}


def _text(fields):
    return json.dumps(fields, separators=(",", ":"), ensure_ascii=False)
