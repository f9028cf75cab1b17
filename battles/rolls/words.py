"""A roll's words as they are stored beside it, for the log's search and for finding its other tries."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from pbpsite.dice.proof.receipts import digest

PURPOSE_LENGTH = 16
SEARCHED = ("label", "character", "roller", "expression", "battle_title")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_FILLER = {"a", "an", "the", "to", "at", "my", "his", "her", "their", "again", "retry", "reroll", "roll"}
_WORD = re.compile(r"\w+|[^\w\s!-~]")  # An emoji is a word too.


def folded(text: str) -> str:
    """Without capitals or accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)


def search_words(body: Mapping[str, Any]) -> str:
    return folded(" ".join(filter(None, map(body.get, SEARCHED))))


def purpose(body: Mapping[str, Any]) -> str:
    """Equal for two free rolls that try the same thing, and empty for a battle's roll.

    That is the same label on the same kinds of dice, whatever the bonus. With no label, the same notation.
    """
    if not body.get("expression"):
        return ""
    words = sorted(set(_WORD.findall(folded(body["label"] or ""))) - _FILLER)
    dice = sorted({sides for sides, _ in body["dice"]}) if words else body["expression"]
    return digest(ascii((words, dice)))[:PURPOSE_LENGTH]
