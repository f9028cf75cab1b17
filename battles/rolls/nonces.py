"""The browser's half of a roll's randomness."""

import re
from collections.abc import Mapping
from typing import Any

from pbpsite.rules.problems import Refusal

_NONCE = re.compile(r"(?:[0-9a-fA-F]{32})?")


def nonce_from(data: Mapping[str, Any]) -> bytes:
    """Empty when the form was sent without JavaScript."""
    nonce = data.get("nonce") or ""
    if not isinstance(nonce, str) or not _NONCE.fullmatch(nonce):
        raise Refusal("A nonce is 32 hexadecimal digits, or empty.")
    return bytes.fromhex(nonce)
