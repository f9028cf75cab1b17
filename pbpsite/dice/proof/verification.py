"""Checks a file, whichever of our three kinds it is."""

import json
from collections.abc import Collection

import msgspec
from msgspec.json import decode

from pbpsite.dice.proof.battle_log import BATTLE_FORMAT, Battle, check_battle
from pbpsite.dice.proof.checks import check_receipt
from pbpsite.dice.proof.receipts import Receipt
from pbpsite.dice.proof.report import Report
from pbpsite.dice.proof.streams import STREAM_FORMAT, Stream, check_records

_KINDS = "a receipt, a stream or an exported battle"


class Unreadable(Exception):
    """The file is not one that can be checked."""


class _AnyFile(msgspec.Struct):
    format: str | None = None  # A receipt names none.


def verify(data: bytes, keys: Collection[str] | None) -> Report:
    """Only the fields that are checked are ever parsed, so that a large file of junk takes no memory."""
    try:
        data = _in_utf8(data)
        kind = decode(data, type=_AnyFile).format
        if kind == STREAM_FORMAT:
            return check_records(decode(data, type=Stream).records, keys)
        if kind == BATTLE_FORMAT:
            return check_battle(decode(data, type=Battle), keys)
        if kind is None:
            return check_receipt(decode(data, type=Receipt), keys)
    except msgspec.ValidationError as error:
        raise Unreadable(f"This is JSON, but not {_KINDS}. {error}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"This is not JSON, or is cut short. Save {_KINDS} just as it is served.") from error
    raise Unreadable(f"This file's format is neither {STREAM_FORMAT} nor {BATTLE_FORMAT}.")


def _in_utf8(data: bytes) -> bytes:
    """Windows saves text as UTF-16, or with a byte order mark."""
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding).encode()
