"""Checks a file, whichever of our three kinds it is."""

import json
from collections.abc import Collection

import msgspec

from pbpsite.dice.battle_log import BATTLE_FORMAT, Battle, check_battle
from pbpsite.dice.checks import check_receipt
from pbpsite.dice.receipts import Receipt
from pbpsite.dice.report import Report
from pbpsite.dice.streams import STREAM_FORMAT, Stream, check_records

_KINDS = "a receipt, a stream or an exported battle"


class Unreadable(Exception):
    """The file is not one that can be checked."""


def verify(data: bytes, keys: Collection[str] | None) -> Report:
    document = _document(data)
    kind = document.get("format")
    try:
        if kind == STREAM_FORMAT:
            return check_records(msgspec.convert(document, Stream).records, keys)
        if kind == BATTLE_FORMAT:
            return check_battle(msgspec.convert(document, Battle), keys)
        if kind is None:
            return check_receipt(msgspec.convert(document, Receipt), keys)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Unreadable(f"This is not {_KINDS}. {error}.") from error
    raise Unreadable(f"This file's format is neither {STREAM_FORMAT} nor {BATTLE_FORMAT}.")


def _document(data: bytes) -> dict[str, object]:
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"This is not JSON (see {where}). Save {_KINDS} just as it is served.") from error
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"This is not JSON in UTF-8. Save {_KINDS} just as it is served.") from error
    if not isinstance(document, dict):
        raise Unreadable(f"This is JSON, but not {_KINDS}.")
    return document
