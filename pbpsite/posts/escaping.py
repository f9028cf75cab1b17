"""Keeps text from becoming markup, a smiley, a link or a mention on a forum.

Backslashes, entities and zero-width spaces each fail on some forum, so markup characters are swapped
for look-alikes, and what is left is broken up with an invisible word joiner.
"""

import re
import unicodedata
from functools import lru_cache

JOINER = "\N{WORD JOINER}"
LOOK_ALIKES = {
    "[": "\u27e6",
    "]": "\u27e7",
    "<": "\u2039",
    ">": "\u203a",
    "*": "\u2217",
    "_": "\u02cd",
    "`": "\u02cb",
    "~": "\u223c",
    "^": "\u02c6",
    "|": "\u2223",
    "\\": "\u2216",
    "@": "(at)",
}
_SWAPS = str.maketrans(LOOK_ALIKES)
_UNPRINTABLE = {"Cc", "Cf", "Co", "Cs"}
_LINE_BREAKS = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]+")
# A joiner inside a word or an emoji, and the tags that make a region's flag.
_SPELLING = re.compile(
    r"((?<=[^\s\x00-\x7f\u200b-\u206f])[\u200c\u200d](?=[^\s\x00-\x7f\u200b-\u206f])"
    r"|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f)"
)
_RISKY_GAPS = re.compile(
    r"""
      (?<=[:;&\#])(?=[^ ])                  # smileys, entities, hashtags
    | (?<=/)(?=[^\W\d_])                    # /me, r/name
    | (?<=\.)(?=[^\d ])                     # domain names
    | (?<=8)(?=\))
    | (?<=(?<!\d)\d/)(?=\d(?!\d))           # fraction signs
    | (?<=(?<!\d)1/)(?=10(?!\d))
    | (?<=\+)(?=-)                          # the plus-minus sign
    | (?<=\()(?=(?:c|r|tm)\))
    | (?<=\?)(?=\?)
    | (?<=-)(?=-)
    | (?<=www)(?=\.)
    | (?<=[!-/:-@{-~])\Z                    # whatever comes next could finish a smiley
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RISKY_START = re.compile(r"\s*(?:[!-/:-@{-~]|\d+[.)](?!\d))")


@lru_cache(maxsize=512)  # a post is printed in each dialect in turn
def escape(text: str) -> str:
    """The text on one line, looking the same but meaning nothing to a forum's parser."""
    text = printable(text).translate(_SWAPS)
    start = JOINER if _RISKY_START.match(text) else ""
    return start + _RISKY_GAPS.sub(JOINER, text)


def printable(text: str) -> str:
    """The text on one line, without invisible characters other than those that spell a word or an emoji."""
    if not text.isprintable():
        pieces = _SPELLING.split(_LINE_BREAKS.sub(" ", text))
        pieces[::2] = (
            "".join(char for char in piece if unicodedata.category(char) not in _UNPRINTABLE)
            for piece in pieces[::2]
        )
        text = "".join(pieces)
    return unicodedata.normalize("NFC", text)
