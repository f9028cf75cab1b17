"""Checks a file, whichever kind it is."""

import gzip
import json
import zlib
from collections.abc import Collection
from io import BytesIO

import msgspec
from msgspec.json import decode

from pbpsite.dice.proof.battle_log import BATTLE_FORMAT, Battle, check_battle
from pbpsite.dice.proof.checks import check_receipt
from pbpsite.dice.proof.receipts import Receipt
from pbpsite.dice.proof.report import Report
from pbpsite.dice.proof.roll_log import OwnData, RollLog, check_log, check_own_data
from pbpsite.dice.proof.streams import STREAM_FORMAT, Stream, check_records

MOST_BYTES = 256 * 2**20
_KINDS = "a receipt, a stream, a roll log or a battle"
GZIP = b"\x1f\x8b"


class Unreadable(Exception):
    """The file is not one that can be checked."""


class _AnyFile(msgspec.Struct):
    format: str | None = None  # Only a stream and a battle name one.
    rolls: msgspec.Raw = msgspec.Raw()
    memberships: msgspec.Raw = msgspec.Raw()


def verify(data: bytes, keys: Collection[str] | None, most_bytes: int = MOST_BYTES) -> Report:
    """Only the fields that are checked are ever parsed, so that a large file of junk takes no memory."""
    try:
        data = _in_utf8(_unpacked(data, most_bytes))
        file = decode(data, type=_AnyFile)
        kind = file.format
        if file.memberships:
            return check_own_data(decode(data, type=OwnData), keys)
        if file.rolls:
            return check_log(decode(data, type=RollLog), keys)
        if kind == STREAM_FORMAT:
            return check_records(decode(data, type=Stream).records, keys)
        if kind == BATTLE_FORMAT:
            return check_battle(decode(data, type=Battle), keys)
        if kind is None:
            return check_receipt(decode(data, type=Receipt), keys)
    except msgspec.ValidationError as error:
        raise Unreadable(f"This is JSON, but not {_KINDS}. {error}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if data.removeprefix(b"\xef\xbb\xbf").startswith(b"time,link,"):
            raise Unreadable("A CSV holds no proof. Export the same log as JSON, and check that.") from error
        raise Unreadable(f"This is not JSON, or is cut short. Save {_KINDS} just as it is served.") from error
    raise Unreadable(f"This file's format is neither {STREAM_FORMAT} nor {BATTLE_FORMAT}.")


def _unpacked(data: bytes, most_bytes: int) -> bytes:
    if data.startswith(GZIP):
        try:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(most_bytes + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Unreadable("This gzip file is damaged or cut short.") from error
    if len(data) > most_bytes:
        raise Unreadable(f"This file is too big: the limit here is {most_bytes // 2**20} MB.")
    return data


def _in_utf8(data: bytes) -> bytes:
    """Windows saves text as UTF-16, or with a byte order mark."""
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).encode()
