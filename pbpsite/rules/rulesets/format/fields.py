"""The kinds of field that only a rule set has. A builder can tell them apart to offer the right help."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from pbpsite.dice.grammar.scanner import MAX_LENGTH
from pbpsite.rules.inputs.fields import Field, Text
from pbpsite.rules.problems import Invalid

LONGEST_LABEL = 40
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")
_ANY_TEXT = Text("A value", 2000, multiline=True, optional=True)


def key_from(label: str) -> str:
    """The key that a part gets when it is first made: "Sleight of Hand" gives sleight_of_hand."""
    letters = "".join(
        char for char in unicodedata.normalize("NFKD", label) if not unicodedata.combining(char)
    )
    key = "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", letters).casefold()))
    return (key if key[:1].isalpha() else f"n{key}")[:LONGEST_LABEL].rstrip("_")


@dataclass(frozen=True, eq=False)
class Key(Text):
    def read(self, raw: Any) -> str:
        key = super().read(raw)
        if key and key != key_from(key):
            raise Invalid.because(f"A key has only small letters, digits and _, such as {key_from(key)}.")
        return key


@dataclass(frozen=True, eq=False)
class FormulaText(Text):
    longest: int = MAX_LENGTH
    _: KW_ONLY
    dice: bool = False  # whether it may roll

    def read(self, raw: Any) -> str:
        return super().read(str(raw) if isinstance(raw, float) else int(raw) if raw is True else raw)


@dataclass(frozen=True, eq=False)
class Sentence(Text):
    """Words with names or formulas in braces."""

    longest: int = 300


@dataclass(frozen=True, eq=False)
class PartKey(Text):
    """The key of another part of the rule set, from one of the lists named in `among`."""

    _: KW_ONLY
    among: tuple[str, ...] = ()
    kind: str = ""  # of a sheet field


@dataclass(frozen=True, eq=False)
class Sample(Field):
    """Values for a form that the rule set itself defines, such as its sheet."""

    def blank(self) -> dict[str, Any]:
        return {}

    def read(self, raw: Any) -> Any:
        if not isinstance(raw, Mapping):
            raise Invalid.because(f"{self.label} must be named values.")
        return self._plain(raw, depth=4)

    def _plain(self, raw: Any, depth: int) -> Any:
        if isinstance(raw, Mapping) and depth:
            given = {key: value for key, value in raw.items() if value is not None}
            return {_ANY_TEXT.read(key): self._plain(value, depth - 1) for key, value in given.items()}
        if isinstance(raw, list) and depth:
            return [self._plain(value, depth - 1) for value in raw]
        if isinstance(raw, int) and abs(raw) < 10**9:
            return raw
        text = _ANY_TEXT.read(str(raw) if isinstance(raw, float) else raw)
        return int(text) if _WHOLE.fullmatch(text) else text  # so that quoting a number changes no hash
