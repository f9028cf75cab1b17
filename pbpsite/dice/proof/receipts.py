"""The signed records of scheme pbp-roll/1. Their texts are hashed, so field order and spacing are fixed."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from nacl.signing import SigningKey

from pbpsite.dice.expressions import Notation
from pbpsite.dice.numbers import number_text
from pbpsite.dice.rolling import Roll
from pbpsite.dice.wording import roll_text

SCHEME = "pbp-roll/1"


class Header(Struct):
    scheme: str
    site: str
    stream: str
    number: Annotated[int, Meta(ge=0, le=2**53)]
    id: str | None
    time: str
    previous: str | None
    next_commitment: str
    body_hash: str | None


class Body(Struct):
    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    nonce: Annotated[str, Meta(pattern=r"\A(?:[0-9a-f]{2}){0,64}\Z")]
    roller: str | None
    character: str | None
    community: str | None
    label: str | None
    dice: list[tuple[Annotated[int, Meta(ge=1, le=2**32)], int]]
    result: str
    expression: str | None = None
    totals: list[str] | None = None
    battle: str | None = None
    entry: int | None = None
    command: Any = None
    stats: dict[str, str] | None = None  # Those that the expression names, as the character's sheet had them.
    sheet_version: int | None = None


class Signed(Struct):
    header: str
    signature: str
    public_key: str


class Record(Struct):
    header: str
    body: str | None  # None when sealed or withheld, or when the record holds no roll.
    signature: str
    public_key: str


class Void(Struct):
    reason: str


class Receipt(Record, omit_defaults=True):
    previous: Signed | None
    void: Void | None = None  # A later note, which is not signed.


class Signer:
    """An Ed25519 key. `seed` is its private half."""

    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self._key = SigningKey(seed)
        self.public_key = bytes(self._key.verify_key).hex()

    def sign(self, text: str) -> str:
        return self._key.sign(text.encode()).signature.hex()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def json_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def json_items(items: Iterable[object]) -> Iterator[bytes]:
    """The inside of a JSON array, one item to a line, for exports that are never held whole."""
    for index, item in enumerate(items):
        yield (b",\n" if index else b"\n") + msgspec.json.encode(item)


def write_header(
    *,
    site: str,
    stream: str,
    number: int,
    id: str | None,  # noqa: A002
    time: datetime,
    previous: str | None,
    next_commitment: str,
    body_hash: str | None,
) -> str:
    moment = time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return json_text(Header(SCHEME, site, stream, number, id, moment, previous, next_commitment, body_hash))


def write_body(
    *,
    secret: bytes,
    nonce: bytes,
    roller: str | None,
    character: str | None,
    community: str,
    label: str,
    dice: Sequence[Sequence[int]],
    result: str,
    **more: object,
) -> str:
    who = {"roller": roller, "character": character, "community": community}
    what = {"label": label, "dice": dice, "result": result}
    return json_text({"secret": secret.hex(), "nonce": nonce.hex(), **who, **what, **more})


def free_roll_fields(notation: Notation, roll: Roll) -> dict[str, Any]:
    """What `write_body` needs to know of a roll made from notation."""
    return {
        "dice": roll.drawn,
        "result": roll_text(roll),
        "expression": notation.understood,
        "totals": [number_text(total) for total in roll.totals],
    }


def read_header(text: str) -> Header:
    return msgspec.json.decode(text, type=Header)


def read_body(text: str) -> Body:
    return msgspec.json.decode(text, type=Body)
